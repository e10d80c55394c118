"""Last days that fall in a window, as today's texts set them, and the derivation of the table that finds them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from legal.address import StatuteAddress
from legal.history.sunsets import Sunset, may_set_last_day, names_year_from, still_meaningful, sunsets_in
from legal.history.timeline import HISTORY_STARTS
from legal.history.wording import position_label, wording_of
from legal.layout.blocks import blocks_of
from legal.supplements import year_of
from legal.text.dates import ONE_DAY
from legal.text.messages import some_of
from legal.text.patterns import compiled
from research.addresses import FoundStatute
from research.history.calendars import Calendars
from research.history.changes.amendments import (
    captioned,
    describe_law,
    describe_provision,
    listing,
    rank_of,
    seen_on,
)
from research.history.changes.models import ChangeDescription, EventKind, LazyChange, Window
from research.history.texts import WHOLE, acts_of, counterpart, held_edition, in_revision
from research.locating import Locator
from research.mirror import today
from research.periods.notices import effect_of, interim_rules
from research.periods.rules import HeldRule
from store.caches import Cache
from store.editions import Edition, HeldProvision, edition_on, provision_in
from store.last_days import LastDay, last_days_between
from store.laws import Law, law_by_key
from store.reader import Reader

if TYPE_CHECKING:  # a reader must not load the code that writes
    from store.ingest.derived_rows import DerivedRow, ParsedProvision

_YEARS_A_PERIOD_RUNS = 14  # from an act's promulgation to the last 経過する日 that it counts from its 施行日
_NAMES_A_DAY = compiled("年|経過する日|施行日|施行の日")
_listed = Cache[list[tuple[Law, date, list[LastDay]]]](200)
_descriptions = Cache[ChangeDescription](5000)


@dataclass(frozen=True)
class Ending:
    """A provision, and what it ends on one day."""

    provision: HeldProvision
    day: date
    sunsets: tuple[Sunset, ...]  # those that govern a 項 first


def last_day_rows(provision: "ParsedProvision") -> "list[DerivedRow]":
    """Whether a day that is not final still means anything depends on the text's date, so the query decides."""
    held, text = provision.held, provision.text
    enacted = year_of(provision.amending_act or provision.law.law_num) if held.suppl_index else None
    may_count = (enacted or 0) + _YEARS_A_PERIOD_RUNS >= HISTORY_STARTS.year and _NAMES_A_DAY.search(text)
    if not (may_count or names_year_from(text, HISTORY_STARTS.year - 1)) or not may_set_last_day(text):
        return []
    days_in = partial(provision.for_edition(Calendars).days_in, held)
    sunsets = sunsets_in(wording_of(blocks_of(provision.element)), days_in)
    final = {each.day for each in still_meaningful(sunsets, date.max) if not each.is_outlived}
    return [
        (
            each.day.toordinal(),
            each.sunsets[0].governs,
            each.day in final,
            any(sunset.ends_law for sunset in each.sunsets),
        )
        for each in _by_day(held, still_meaningful(sunsets, date.min))
        if each.day >= HISTORY_STARTS
    ]


def _standing(edition: Edition, rows: Iterable[LastDay]) -> Iterator[LastDay]:
    """Those of one law that end something, and that no announced amendment extends."""
    for row in rows:
        is_cut_off = not row.is_final and row.day < edition.revision.day
        is_extended = row.is_amended_first and not _stands(
            edition, provision_in(edition, row.provision), row.day
        )
        if not (is_cut_off or is_extended):
            yield row


def _by_day(provision: HeldProvision, sunsets: Iterable[Sunset]) -> Iterator[Ending]:
    ordered = sorted(sunsets, key=lambda each: not each.governs)
    for day in dict.fromkeys(each.day for each in ordered):
        yield Ending(provision, day, tuple(each for each in ordered if each.day == day))


def _stands(edition: Edition, provision: HeldProvision, day: date) -> bool:
    """False if an announced amendment extends it in time."""
    then = edition.timeline.in_force(day + ONE_DAY) if edition.day <= day < date.max else None
    if not then or not then.has_text or then == edition.revision:
        return True
    later = in_revision(edition, then)
    amended = counterpart(edition, provision, later)
    if not amended or amended.id == provision.id:
        return True
    days = [each.day for each in Calendars(later).sunsets(amended)]
    return day in days or all(each < day for each in days)


def law_changes(reader: Reader, window: Window) -> Iterator[LazyChange]:
    """One for each law and day."""
    for law, seen, rows in _listed.get(reader, window, lambda: list(_by_law_and_day(reader, window))):
        day = rows[0].day
        name = f"{law.law_id}/expiring/{day}"
        describe = partial(_descriptions.get, reader, name, partial(_describe_law, reader, law, rows))
        rank = rank_of(law, weight=len(rows))
        yield LazyChange(day, EventKind.EXPIRING, name, rank, describe, law.title, seen_on=seen)


def _by_law_and_day(reader: Reader, window: Window) -> Iterator[tuple[Law, date, list[LastDay]]]:
    """Each with the day on which the law's text was first seen."""
    found = last_days_between(reader, window.since, window.until, today())
    for key, of_law in groupby(found, key=lambda row: row.law):
        if edition := held_edition(reader, law_by_key(reader, key), today()):
            for _, rows in groupby(_standing(edition, of_law), key=lambda row: row.day):
                yield edition.law, seen_on(edition.revision), list(rows)


def _describe_law(reader: Reader, law: Law, rows: list[LastDay]) -> ChangeDescription:
    edition = edition_on(reader, law, today())
    if any(row.ends_law for row in rows):
        return describe_law(edition, "この日限りで法令が効力を失います")
    locator = Locator(reader, today())
    governs = {provision_in(edition, row.provision): row.governs for row in rows}
    labels = []
    for provision in sorted(governs, key=lambda each: each.position):
        label = (
            locator.address_of(edition, provision).label + provision.caption
            if provision.suppl_index
            else captioned(provision)
        )
        labels.append(label if governs[provision] else f"{label}の一部")
    return describe_law(edition, f"この日を期限とする規定が {len(labels)} 件: {listing(law, labels)}")


def watched_changes(found: FoundStatute, window: Window) -> Iterator[LazyChange]:
    edition = found.edition
    if found.provision:
        endings = _by_day(found.provision, Calendars(edition).sunsets_at(found.provision, found.position))
        kept = [each for each in endings if _stands(edition, each.provision, each.day)]
        yield from _ends_of_rules(found, window)
    else:
        rows = last_days_between(edition.reader, window.since, window.until, edition.day, edition.law.id)
        ended = ((provision_in(edition, row.provision), row.day) for row in _standing(edition, rows))
        kept = [
            ending
            for provision, day in ended
            if _is_in(found, provision)
            for ending in _by_day(provision, Calendars(edition).sunsets_at(provision, WHOLE))
            if ending.day == day
        ]
    for ending in kept:
        if ending.day in window:
            provision = ending.provision
            act = acts_of(edition)[provision.suppl_index - 1].key if provision.suppl_index else ""
            key = f"{edition.law.law_id}/expiring/{ending.day}/{act}/{provision.kind}/{provision.num}"
            describe = partial(_describe_ending, edition, ending)
            remembered = partial(_descriptions.get, edition.reader, (key, ending.sunsets), describe)
            yield LazyChange(
                ending.day,
                EventKind.EXPIRING,
                key,
                rank_of(edition.law, provision.position),
                remembered,
                edition.title,
                widened=partial(_describe_whole, edition, ending),
                seen_on=seen_on(edition.revision),
            )


def _ends_of_rules(found: FoundStatute, window: Window) -> Iterator[LazyChange]:
    """The days on which a 附則 stops having the provision read otherwise."""
    edition, provision = found.edition, found.provision
    assert provision
    whole = Locator(edition.reader, edition.day).address_of(edition, provision)
    for held in interim_rules(found):
        trigger = held.rule.trigger
        if trigger and trigger.first and (day := trigger.last) and day in window:
            rule = f"{held.act_key}/{held.address.article}/{held.rule.paragraph}"
            key = f"{edition.law.law_id}/expiring/{day}/{provision.num}/{rule}"
            describe = partial(_describe_rule, found, whole, held)
            rank = rank_of(edition.law, provision.position)
            yield LazyChange(
                day, EventKind.EXPIRING, key, rank, describe, edition.title, seen_on=seen_on(edition.revision)
            )


def _describe_rule(found: FoundStatute, whole: StatuteAddress, held: HeldRule) -> ChangeDescription:
    assert found.provision
    summary = f"経過措置（{held.cite}）の期限: {held.rule.label}については、「{effect_of(held)}」"
    return describe_provision(found.edition, whole, found.provision, summary)


def _is_in(found: FoundStatute, provision: HeldProvision) -> bool:
    if found.chain:
        return found.chain[-1].start <= provision.position < found.chain[-1].end
    return found.suppl_index in (0, provision.suppl_index)


def _describe_whole(edition: Edition, ending: Ending) -> ChangeDescription:
    sunsets = Calendars(edition).sunsets(ending.provision)
    return _describe_ending(
        edition, next(each for each in _by_day(ending.provision, sunsets) if each.day == ending.day)
    )


def _describe_ending(edition: Edition, ending: Ending) -> ChangeDescription:
    first = ending.sunsets[0]
    address = Locator(edition.reader, edition.day).address_of(edition, ending.provision)
    places = list(dict.fromkeys(filter(None, (position_label(each.position) for each in ending.sunsets))))
    what = (
        "法令の効力"
        if first.ends_law
        else (some_of(places) or "この規定") + ("" if first.governs else "の一部")
    )
    return describe_provision(edition, address, ending.provision, f"{what}の期限:「{first.words}」")
