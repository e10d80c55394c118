"""A search for a period: its hits are the wordings that govern it, whichever days they were in force on."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest
from typing import NamedTuple

from legal.address import StatuteAddress
from legal.search.snippets import Marker
from legal.text.periods import Period
from research.addresses import FoundStatute
from research.errors import Refusal
from research.locating import Locator
from research.mirror import Mirror
from research.periods.governing import governing
from research.periods.models import GoverningText
from research.searching.fusing import Candidates, FusedOrder
from research.searching.presenting import ProvisionHit, SearchResults, cited_hit, present, provision_hit
from store.search.plain_text import searchable_text
from store.search.provisions import InPlace, in_place

_STILL_FITS = 0.9  # of the weight that the searched words have in the wording that matched


class DaySearch(NamedTuple):
    """The same search in the texts of one day."""

    locator: Locator
    candidates: Candidates
    order: FusedOrder


def present_for(mirror: Mirror, period: Period, searches: list[DaySearch], page: slice) -> SearchResults:
    """The guidance and the notes are those of the first search in which the query's citations were found."""
    searches = list(filter(_is_exact, searches)) or searches
    main = next((each for each in searches if each.candidates.cited.statutes), searches[0])
    results = present(*main, page)
    if not main.candidates.scope.has_statutes:
        return results
    hits = list(
        islice(_hits(mirror, period, [main, *(each for each in searches if each is not main)]), page.stop + 1)
    )
    # A full page of either list may have more behind it, which the main search has counted.
    is_full = bool(hits[page.stop :]) or len(results.guidance) == page.stop - page.start
    guidance_end = page.start + len(results.guidance) if results.guidance else 0
    length = max(len(hits), results.length if is_full else guidance_end)
    notes = [
        *(results.notes if results.length or not hits else []),
        f"法令は、{period.label}に適用される文言で示しています",
    ]
    return replace(results, provisions=hits[page], length=length, notes=notes)


def _is_exact(search: DaySearch) -> bool:
    """A text that has only some of the words is no hit, when another day's has them all."""
    candidates = search.candidates
    return bool(candidates.cited.statutes or (search.order.provisions and not candidates.is_approximate))


def _hits(mirror: Mirror, period: Period, searches: list[DaySearch]) -> Iterator[ProvisionHit]:
    main = searches[0]
    seen: set[StatuteAddress] = set()
    for cited in main.candidates.cited.statutes:
        if (text := _governing(mirror, cited.address, period)) and isinstance(text.found, FoundStatute):
            seen.add(cited.address.whole)
            yield _with_doubt(cited_hit(text.found), text)
    for keys in zip_longest(*(each.order.provisions for each in searches)):
        for search, key in zip(searches, keys, strict=True):
            for place in in_place(mirror.store, [key] if key else [], search.candidates.scope.day):
                address = search.locator.address_of(place.edition, place.provision)
                if address not in seen and (
                    hit := _hit(mirror, period, search, place, address, is_main=search is main)
                ):
                    seen.add(address)
                    yield hit


def _hit(
    mirror: Mirror,
    period: Period,
    search: DaySearch,
    place: InPlace,
    address: StatuteAddress,
    *,
    is_main: bool,
) -> ProvisionHit | None:
    """None if the wording that governs is not there, or does not fit the query."""
    text, marker = _governing(mirror, address, period), search.candidates.marker
    if not text or not isinstance(found := text.found, FoundStatute) or not found.provision:
        return None
    if found.provision.id != place.provision.id:
        matched, place = place, InPlace(found.edition, found.provision, found.edition.xml(found.provision))
        if (
            not is_main
            or _weight(place, marker) < _STILL_FITS * _weight(matched, marker)
            or not _weight(place, marker)
        ):
            return None
    return _with_doubt(provision_hit(search.locator, place, marker), text)


def _weight(place: InPlace, marker: Marker) -> float:
    return marker.weigh(searchable_text(place.xml))


def _governing(mirror: Mirror, address: StatuteAddress, period: Period) -> GoverningText | None:
    try:
        return governing(mirror, address, period)
    except Refusal:
        return None


def _with_doubt(hit: ProvisionHit, text: GoverningText) -> ProvisionHit:
    return replace(hit, caution=hit.caution or text.remark or None)
