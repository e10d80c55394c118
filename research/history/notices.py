"""Notices of what is to change or is running out. Quick enough to ask for every citation."""

from datetime import date

from legal.days import era_date
from legal.sunsets import Sunset
from legal.wording import position_label
from research.addresses import Found, FoundStatute
from research.history.calendars import Calendars, plain_supplement
from research.history.changed import basis_changed
from research.history.cited import Cited, cited_by, is_changed_by, sides, some_of, what_changes
from research.history.memo import Memo
from research.history.steps import Step, act_name, is_announced, steps_of, when
from research.history.texts import acts_of
from research.locating import Locator
from research.mirror import Mirror
from research.notices import Notice, NoticeKind
from store.editions import Edition, HeldProvision

_MOST_OF_A_KIND = 4
_law_ends = Memo[tuple[HeldProvision, Sunset] | None](2000)


def history_notices(mirror: Mirror, found: Found, day: date) -> list[Notice]:
    """`pending`, `expiring` and `expired` for a statute; `basis_changed` for guidance."""
    if not isinstance(found, FoundStatute):
        return basis_changed(mirror.store, found, day)
    cited = cited_by(found)
    return [*pending(cited), *expiry(cited)]


def _announced_steps(edition: Edition) -> list[Step]:
    later = [each for each in edition.timeline.after(edition.revision) if is_announced(each)]
    waiting = [
        each for each in edition.timeline.revisions if each.is_placeholder and each != edition.revision
    ]
    return (
        [step for step in steps_of(edition) if step.revision in later + waiting] if later or waiting else []
    )


def _pending_notice(step: Step, what: str) -> Notice:
    revision = step.revision
    timing = f"。{when(revision)}" if revision.is_placeholder else f"（{when(revision)} 施行）"
    return Notice(
        NoticeKind.PENDING,
        f"{act_name(revision)}による{what}が予定されています{timing}",
        date=revision.starts_on,
    )


def pending(cited: Cited) -> list[Notice]:
    """Only amendments that change these very words. One whose day is not set has no `date`."""
    edition = cited.edition
    notices = [
        _pending_notice(step, what_changes(edition.reader, *sides(cited, step), cited.position))
        for step in _announced_steps(edition)
        if is_changed_by(cited, step)
    ]
    unread = [
        each for each in edition.timeline.after(edition.revision) if is_announced(each) and not each.has_text
    ]
    if unread:
        message = f"{act_name(unread[0])}による改正（{when(unread[0])}）は本文が未取得で、この規定に及ぶかは不明です"
        notices.append(Notice(NoticeKind.CAUTION, message))
    return notices


def sunsets_of(cited: Cited, calendars: Calendars) -> list[Sunset]:
    """Those set in the cited part, or by the sentence that leads into it."""
    if not cited.provision:
        return []
    position = cited.position
    return [
        each
        for each in calendars.sunsets(cited.provision)
        if (position.holds(each.position) or (each.position.holds(position) and each.governs))
        and (position.paragraph or not each.is_outlived)
    ]


def expiry(cited: Cited) -> list[Notice]:
    """One for each last day, as the edition's own day sees it. Those that govern a 項 come first."""
    edition, calendars = cited.edition, Calendars(cited.edition)
    by_day: dict[date, list[Sunset]] = {}
    for sunset in sorted(sunsets_of(cited, calendars), key=lambda each: not each.governs):
        by_day.setdefault(sunset.day, []).append(sunset)
    notices = [_expiry_notice(edition, cited.provision, each) for each in by_day.values() if cited.provision]
    if (ending := _law_end(calendars)) and ending[0] != cited.provision:
        notices.append(_expiry_notice(edition, ending[0], [ending[1]]))
    return notices[:_MOST_OF_A_KIND]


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
        if not acts_of(edition) or acts_of(edition)[0].key:
            return None
        lapsing = (each.provision for each in plain_supplement(edition, 1) if "効力を失" in each.text)
        return next(
            ((each, end) for each in lapsing for end in calendars.sunsets(each) if end.ends_law), None
        )

    return _law_ends.get(edition.reader, edition.revision.id, find)
