"""When a measure ends or is suspended, judged by its trigger, and the notices that say so."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from legal.history.named_days import NamedDay
from legal.history.sunsets import (
    Sunset,
    Suspension,
    has_ended,
    is_yet_to_start,
    paragraphs_built_on,
    sunsets_in,
    suspensions_in,
)
from legal.history.triggers import Trigger, TriggerKind
from legal.history.wording import WordingLine, position_label
from legal.layout.blocks import Position
from legal.text.dates import era_date
from legal.text.messages import some_of
from legal.text.periods import Period, When
from research.history.calendars import Calendars, plain_supplement
from research.history.differences import CitedPart
from research.history.paragraphs import paragraph_sentences
from research.history.texts import has_own_supplement
from research.locating import Locator
from research.provenance import Notice, NoticeKind
from store.caches import Cache
from store.editions import Edition, HeldProvision

_MOST_NOTICES = 4
_law_ends = Cache[tuple[HeldProvision, Sunset] | None](2000)
_last_days = Cache[Sunset | None](20_000)
_suspensions = Cache[list[Suspension]](20_000)


def last_days_of(cited: CitedPart) -> list[Sunset]:
    """Every last day of the part, those that govern a 項 first. The end of a suspension is none."""
    if not cited.provision:
        return []
    suspending = {each.by for each in _suspensions_of(cited.edition, cited.provision)}
    sunsets = Calendars(cited.edition).sunsets_at(cited.provision, cited.position)
    kept = (
        each
        for each in sunsets
        if each.position.paragraph not in suspending or each.position.paragraph == cited.position.paragraph
    )
    return sorted(kept, key=lambda each: not each.governs)


def last_day_of(cited: CitedPart) -> Sunset | None:
    """The one that ends the measure itself, if its words set one. For a whole 条, that is its first 項's.

    Only a 項's own sentence can set it, or that of a 項 which it builds on, so nothing else is read.
    """
    if not (provision := cited.provision):
        return None
    edition, paragraph = cited.edition, cited.position.paragraph or "1"

    def read() -> Sunset | None:
        sentences = paragraph_sentences(edition.reader, provision.id)

        def last_in(paragraphs: set[str]) -> Sunset | None:
            lines = tuple(each for each in sentences if each.position.paragraph in paragraphs)
            sunsets = sunsets_in(lines, partial(_days_in, edition, provision))
            return max((each for each in sunsets if each.governs), key=lambda each: each.day, default=None)

        if own := last_in({paragraph}):
            return own
        suspending = {each.by for each in _suspensions_of(edition, provision)}
        return last_in(paragraphs_built_on(sentences, paragraph) - suspending)

    return _last_days.get(edition.reader, (_read_in(edition, provision), paragraph), read)


def _days_in(edition: Edition, provision: HeldProvision, line: WordingLine) -> Iterator[NamedDay]:
    return Calendars(edition).days_in(provision, line)


def _read_in(edition: Edition, provision: HeldProvision) -> tuple[int, int]:
    """A cache's key. Only in a 附則 do the days depend on the text around the provision."""
    return provision.id, edition.revision.id if provision.suppl_index else 0


def _suspensions_of(edition: Edition, provision: HeldProvision) -> list[Suspension]:
    def read() -> list[Suspension]:
        sentences = paragraph_sentences(edition.reader, provision.id)
        return suspensions_in(sentences, partial(_days_in, edition, provision))

    return _suspensions.get(edition.reader, _read_in(edition, provision), read)


def suspensions_for(cited: CitedPart, when: When) -> list[Suspension]:
    """Those of the part that may hold for the period, or for one that is running on that day."""
    return [
        each
        for each in (_suspensions_of(cited.edition, cited.provision) if cited.provision else [])
        if cited.position.paragraph in ("", *each.paragraphs) and may_reach(each.trigger, when)
    ]


def may_reach(trigger: Trigger, when: When) -> bool:
    """For a day: whether it has started by then, and a period that is still running could qualify."""
    if isinstance(when, Period):
        return trigger.covers(when) is not False
    return (trigger.first or when) <= when and not has_ended(trigger, when)


def suspended(cited: CitedPart, period: Period | None = None) -> list[Notice]:
    edition, notices = cited.edition, []
    for each in suspensions_for(cited, period or edition.day):
        assert cited.provision
        cite = (
            Locator(edition.reader, edition.day).address_of(edition, cited.provision, Position(each.by)).cite
        )
        what = some_of([position_label(Position(paragraph)) for paragraph in each.paragraphs])
        cases = f"{each.trigger.label}については" if each.trigger.last else "当分の間"
        message = f"{what}は、{position_label(Position(each.by))}により、{cases}適用されません"
        notices.append(Notice(NoticeKind.SUSPENDED, message, cite, each.trigger.last))
    return notices


def expiry(cited: CitedPart, period: Period | None = None) -> list[Notice]:
    """One for each last day and trigger. With no period, as the edition's own day sees it."""
    edition, when = cited.edition, period or cited.edition.day
    alike: dict[tuple[date, bool], list[Sunset]] = {}
    for sunset in last_days_of(cited):
        alike.setdefault((sunset.day, has_ended(sunset.trigger, when)), []).append(sunset)
    notices = [
        _expiry_notice(edition, cited.provision, each, when) for each in alike.values() if cited.provision
    ]
    if (ending := _law_end(edition)) and ending[0] != cited.provision:
        notices.insert(0, _expiry_notice(edition, ending[0], [ending[1]], when))
    return notices[:_MOST_NOTICES]


def _expiry_notice(edition: Edition, provision: HeldProvision, sunsets: list[Sunset], when: When) -> Notice:
    first = sunsets[0]
    is_over = has_ended(first.trigger, when)
    if first.ends_law:
        message = f"この法令は{era_date(first.day)}限りで効力を{'失いました' if is_over else '失います'}"
    else:
        places = (position_label(each.position) for each in sunsets if each.governs == first.governs)
        where = some_of(list(dict.fromkeys(filter(None, places)))) or "この規定"
        what = f"{where}の{'期限' if first.governs else '一部の期限'}"
        message = f"{what}は{era_date(first.day)}{_verdict(first, when)}:「{first.words}」"
    cite = Locator(edition.reader, edition.day).address_of(edition, provision, first.position).cite
    return Notice(NoticeKind.EXPIRED if is_over else NoticeKind.EXPIRING, message, cite, first.day)


def _verdict(sunset: Sunset, when: When) -> str:
    trigger = sunset.trigger
    if isinstance(when, date):
        if has_ended(trigger, when):
            return "で、既に過ぎています"
        return f"ですが、{_last_year(trigger)}は今も対象です" if sunset.day < when else _by_year(trigger)
    if has_ended(trigger, when):
        return f"で、{when.label}はそれより後です"
    if is_yet_to_start(trigger, when):
        return f"です。{when.label}は、対象の期間が始まる前です"
    if trigger.covers(when):
        return f"で、{when.label}は期限内です"
    if trigger.is_event:
        return f"です。{when.label}のうち、対象の期間内のものに限られます"
    return f"です。{when.label}が対象かどうかは、{trigger.subject or '年分'}の区切りによります"


def _by_year(trigger: Trigger) -> str:
    runs_on = trigger.kind in (TriggerKind.YEAR_BEGINS, TriggerKind.YEAR_CONTAINS)
    return f"で、{_last_year(trigger)}が対象です" if runs_on else "です"


def _last_year(trigger: Trigger) -> str:
    how = "に開始した" if trigger.kind is TriggerKind.YEAR_BEGINS else "の日の属する"
    return f"同日まで{how}{trigger.subject or '年'}"


def _law_end(edition: Edition) -> tuple[HeldProvision, Sunset] | None:
    """A 限時法 says so in the 附則 that it was enacted with."""

    def find() -> tuple[HeldProvision, Sunset] | None:
        if not has_own_supplement(edition):
            return None
        lapsing = (each.provision for each in plain_supplement(edition, 1) if "効力を失" in each.text)
        sunsets = Calendars(edition).sunsets
        return next(((each, end) for each in lapsing for end in sunsets(each) if end.ends_law), None)

    return _law_ends.get(edition.reader, edition.revision.id, find)
