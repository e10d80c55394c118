"""Last days that fall in a window, as today's texts set them. The search index says which provisions to read."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial

from legal.history.sunsets import Sunset, months_it_may_end_in, year_names
from legal.history.timeline import HISTORY_STARTS
from legal.history.wording import position_label
from legal.supplements import year_spellings
from legal.text.dates import ONE_DAY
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
from research.history.differences import some_of
from research.history.texts import WHOLE, acts_of, counterpart, held_edition, in_revision
from research.locating import Locator
from research.mirror import today
from store.amendments import MatchingProvision, provision_text, provisions_saying
from store.caches import Cache
from store.editions import Edition, HeldProvision, edition_on
from store.laws import Law, law_by_key, timeline_of
from store.reader import Reader
from store.search.plain_text import searchable_text

YEARS_BACK = 2  # unwatched, no earlier year is searched: every old 附則 of every law would have to be read
_YEARS_A_PERIOD_RUNS = 14  # from an act's promulgation to the last 経過する日 that it counts from its 施行日
_LAST_YEAR = 2082  # 令和六十四年
_matches = Cache[dict[int, list[MatchingProvision]]](200)
_endings = Cache[list["Ending"]](20_000)
_months = Cache[set[int]](50_000)
_laws = Cache[Law](10_000)
_descriptions = Cache[ChangeDescription](5000)


@dataclass(frozen=True)
class Ending:
    """A provision, and what it ends on one day."""

    provision: HeldProvision
    day: date
    sunsets: tuple[Sunset, ...]  # those that govern a 項 first


def _candidates(reader: Reader, year: int) -> dict[int, list[MatchingProvision]]:
    """By law: the provisions that name that year, or count a period from a recent act's commencement."""

    def search() -> dict[int, list[MatchingProvision]]:
        named = year_names(year)
        acts = [each for back in range(_YEARS_A_PERIOD_RUNS) for each in year_spellings(year - back)[-2:]]
        matches = provisions_saying(reader, named, day=today()) if named else []
        matches += provisions_saying(reader, ["を経過する日"], headed=acts, day=today()) if acts else []
        by_law: dict[int, list[MatchingProvision]] = {}
        for match in dict.fromkeys(matches):
            by_law.setdefault(match.law, []).append(match)
        return by_law

    return _matches.get(reader, year, search)


def _endings_in(reader: Reader, law: int, year: int, window: Window) -> list[Ending]:
    """At least those of that year that are in the window."""
    first = window.since.month if window.since.year == year else 1
    last = window.until.month if window.until.year == year else 12
    candidates = _candidates(reader, year).get(law, [])
    matches = tuple(
        each for each in candidates if not _months_of(reader, each, year).isdisjoint(range(first, last + 1))
    )

    def read() -> list[Ending]:
        edition = held_edition(reader, law_by_key(reader, law), today())
        if not edition:
            return []
        calendars, wanted = Calendars(edition), {match.provision for match in matches}
        numbered = (
            each
            for num, kind in {(each.num, each.kind) for each in matches}
            for each in edition.numbered(num, kind)
        )
        provisions = sorted((each for each in numbered if each.id in wanted), key=lambda each: each.position)
        endings = (
            ending for each in provisions for ending in _by_day(each, calendars.sunsets_at(each, WHOLE))
        )
        return [each for each in endings if each.day.year == year and _stands(edition, each)]

    return _endings.get(reader, (matches, year), read) if matches else []


def _months_of(reader: Reader, match: MatchingProvision, year: int) -> set[int]:
    """The months of that year in which it may end something. Most that name a year only start something."""

    def glance() -> set[int]:
        return months_it_may_end_in(searchable_text(provision_text(reader, match.provision)[1]), year)

    return _months.get(reader, (match.provision, year), glance)


def _by_day(provision: HeldProvision, sunsets: Iterable[Sunset]) -> Iterator[Ending]:
    ordered = sorted(sunsets, key=lambda each: not each.governs)
    for day in dict.fromkeys(each.day for each in ordered):
        yield Ending(provision, day, tuple(each for each in ordered if each.day == day))


def _stands(edition: Edition, ending: Ending) -> bool:
    """False if an announced amendment extends it in time."""
    then = edition.timeline.in_force(ending.day + ONE_DAY) if edition.day <= ending.day < date.max else None
    if not then or not then.has_text or then == edition.revision:
        return True
    later = in_revision(edition, then)
    provision = counterpart(edition, ending.provision, later)
    if not provision or provision.id == ending.provision.id:
        return True
    days = [each.day for each in Calendars(later).sunsets(provision)]
    return ending.day in days or all(day < ending.day for day in days)


def _years(window: Window, first: int) -> range:
    return range(max(window.since.year, first), min(window.until.year, _LAST_YEAR) + 1)


def law_changes(reader: Reader, window: Window) -> Iterator[LazyChange]:
    for year in _years(window, today().year - YEARS_BACK):
        for key in _candidates(reader, year):
            by_day: dict[date, list[Ending]] = {}
            for ending in _endings_in(reader, key, year, window):
                if ending.day in window:
                    by_day.setdefault(ending.day, []).append(ending)
            for day, endings in by_day.items():
                law = _laws.get(reader, key, partial(law_by_key, reader, key))
                name = f"{law.law_id}/expiring/{day}"
                describe = partial(
                    _descriptions.get, reader, name, partial(_describe_law, reader, law, endings)
                )
                rank = rank_of(law, weight=len(endings))
                yield LazyChange(
                    day, EventKind.EXPIRING, name, rank, describe, law.title, seen_on=_seen_on(reader, key)
                )


def _seen_on(reader: Reader, law: int) -> date:
    timeline = timeline_of(reader, law)
    return seen_on(timeline.in_force(today()) or timeline.revisions[-1])


def _describe_law(reader: Reader, law: Law, endings: list[Ending]) -> ChangeDescription:
    edition = edition_on(reader, law, today())
    if any(sunset.ends_law for ending in endings for sunset in ending.sunsets):
        return describe_law(edition, "この日限りで法令が効力を失います")
    locator = Locator(reader, today())
    labels = []
    for ending in endings:
        provision = ending.provision
        label = (
            locator.address_of(edition, provision).label + provision.caption
            if provision.suppl_index
            else captioned(provision)
        )
        labels.append(label if ending.sunsets[0].governs else f"{label}の一部")
    return describe_law(edition, f"この日を期限とする規定が {len(labels)} 件: {listing(law, labels)}")


def watched_changes(found: FoundStatute, window: Window) -> Iterator[LazyChange]:
    edition = found.edition
    if found.provision:
        endings = _by_day(found.provision, Calendars(edition).sunsets_at(found.provision, found.position))
        kept = [each for each in endings if _stands(edition, each)]
    else:
        first = edition.law.promulgated_on.year if edition.law.promulgated_on else 1900
        years = _years(window, max(first, HISTORY_STARTS.year))
        kept = [
            each
            for year in years
            for each in _endings_in(edition.reader, edition.law.id, year, window)
            if _is_in(found, each)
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


def _is_in(found: FoundStatute, ending: Ending) -> bool:
    if found.chain:
        return found.chain[-1].start <= ending.provision.position < found.chain[-1].end
    return found.suppl_index in (0, ending.provision.suppl_index)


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
