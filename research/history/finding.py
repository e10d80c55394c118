"""Finding what a cite names on any day that the store holds: a 条 may be gone, or yet to come."""

from dataclasses import replace
from datetime import date

from legal.address import Address, ClauseAddress, StatuteAddress
from legal.citations.cites import Unreadable, parse_cite
from research.addresses import Found, FoundClause, FoundStatute, find, resolve
from research.errors import Problem, Refusal
from research.locating import Locator
from research.mirror import Mirror
from store.citations.library import Catalogue
from store.editions import Edition
from store.guidance_versions import clause_versions
from store.laws import law_by_key, timeline_of


def find_ever(mirror: Mirror, cite: str, day: date) -> Found:
    address = parse_cite(cite, Catalogue(mirror.store, day))
    if isinstance(address, Unreadable):
        return resolve(mirror, cite, day)  # it words the refusal
    return find_address_ever(mirror, address, day)


def find_address_ever(mirror: Mirror, address: Address, day: date) -> Found:
    """As on that day; failing that, in the latest text that has it."""
    try:
        return _as_asked(find(mirror, address, day), address)
    except Refusal as refusal:
        if refusal.problem in (Problem.INVALID, Problem.AMBIGUOUS):
            raise
        if isinstance(address, ClauseAddress) and clause_versions(
            mirror.store, address.tsutatsu, address.number
        ):
            return FoundClause(address, [])
        if isinstance(address, StatuteAddress) and (found := _in_any_text(mirror, address, day)):
            return found
        raise


def _as_asked(found: Found, address: Address) -> Found:
    """A 条 that now lies in a run of deleted ones is followed by its own number."""
    if not (isinstance(found, FoundStatute) and isinstance(address, StatuteAddress) and found.provision):
        return found
    if ":" not in found.provision.num or not address.article:
        return found
    provision = replace(found.provision, num=address.article)
    return replace(found, provision=provision, address=found.address._replace(article=address.article))


def _in_any_text(mirror: Mirror, address: StatuteAddress, day: date) -> FoundStatute | None:
    if not address.law.key or address.division:
        return None
    reader = mirror.store
    law, timeline = law_by_key(reader, address.law.key), timeline_of(reader, address.law.key)
    locator = Locator(reader, day)
    for revision in reversed(timeline.revisions):
        if not revision.has_text:
            continue
        edition = Edition(reader, law, timeline, revision, revision.day)
        located = locator.locate_in(edition, address)
        if located.lack:
            continue
        if located.provision:
            named = locator.address_of(edition, located.provision, located.position)
        else:
            named = locator.division_address(edition, suppl_index=located.suppl_index)
        return FoundStatute(
            named, edition, located.provision, located.element, suppl_index=located.suppl_index
        )
    return None
