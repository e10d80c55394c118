"""The last days of a cited provision, and the notices of them."""

from datetime import date

from legal.history.sunsets import Sunset, paragraphs_built_on
from legal.history.wording import position_label
from legal.text.dates import era_date
from research.history.calendars import Calendars, plain_supplement
from research.history.cited import Cited, some_of
from research.history.texts import has_own_supplement, wording
from research.locating import Locator
from research.notices import Notice, NoticeKind
from store.caches import Cache
from store.editions import Edition, HeldProvision

_MOST_NOTICES = 4
_law_ends = Cache[tuple[HeldProvision, Sunset] | None](2000)


def sunsets_of(cited: Cited, calendars: Calendars) -> list[Sunset]:
    """Those set in the cited part or by the sentence that leads into it; else by a 項 that it builds on."""
    if not cited.provision:
        return []
    position, sunsets = cited.position, calendars.sunsets(cited.provision)
    own = [
        each
        for each in sunsets
        if (position.holds(each.position) or (each.position.holds(position) and each.governs))
        and (not each.is_outlived or (position.item if each.position.item else position.paragraph))
    ]
    if not (sunsets and position.paragraph) or any(each.governs for each in own):
        return own
    built_on = paragraphs_built_on(wording(cited.edition.reader, cited.provision), position.paragraph)
    return own + [each for each in sunsets if each.governs and each.position.paragraph in built_on]


def expiry(cited: Cited) -> list[Notice]:
    """One for each last day, as the edition's own day sees it. Those that govern a 項 come first."""
    edition, calendars = cited.edition, Calendars(cited.edition)
    by_day: dict[date, list[Sunset]] = {}
    for sunset in sorted(sunsets_of(cited, calendars), key=lambda each: not each.governs):
        by_day.setdefault(sunset.day, []).append(sunset)
    notices = [_expiry_notice(edition, cited.provision, each) for each in by_day.values() if cited.provision]
    if (ending := _law_end(calendars)) and ending[0] != cited.provision:
        notices.append(_expiry_notice(edition, ending[0], [ending[1]]))
    return notices[:_MOST_NOTICES]


def _expiry_notice(edition: Edition, provision: HeldProvision, sunsets: list[Sunset]) -> Notice:
    first = sunsets[0]
    has_passed = first.day < edition.day
    places = list(dict.fromkeys(filter(None, (position_label(each.position) for each in sunsets))))
    where = some_of(places)
    if first.ends_law:
        message = f"この法令は{era_date(first.day)}限りで効力を{'失いました' if has_passed else '失います'}"
    else:
        what = f"{where or 'この規定'}の{'期限' if first.governs else '一部の期限'}"
        message = f"{what}は{era_date(first.day)}{'で、既に過ぎています' if has_passed else 'です'}:「{first.words}」"
    cite = Locator(edition.reader, edition.day).address_of(edition, provision, first.position).cite
    return Notice(NoticeKind.EXPIRED if has_passed else NoticeKind.EXPIRING, message, cite, first.day)


def _law_end(calendars: Calendars) -> tuple[HeldProvision, Sunset] | None:
    """A 限時法 says so in the 附則 that it was enacted with."""
    edition = calendars.edition

    def find() -> tuple[HeldProvision, Sunset] | None:
        if not has_own_supplement(edition):
            return None
        lapsing = (each.provision for each in plain_supplement(edition, 1) if "効力を失" in each.text)
        return next(
            ((each, end) for each in lapsing for end in calendars.sunsets(each) if end.ends_law), None
        )

    return _law_ends.get(edition.reader, edition.revision.id, find)
