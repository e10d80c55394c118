"""What a query cites, as hits."""

from contextlib import suppress
from dataclasses import dataclass, field

from legal.address import Address, ClauseAddress, StatuteAddress
from legal.layout.spans import MarkedText
from research.addresses import Found, FoundClause, FoundStatute, find, find_statute, resolve
from research.errors import Problem, Refusal
from research.locating import Locator
from research.mirror import Mirror
from research.notices import Notice
from research.searching.excerpts import ProvisionHit, opening_of
from research.searching.scope import notice_of
from store.search.guidance import PassageMatch, cited_passage

_MOST_CITED = 20


@dataclass
class Cited:
    statutes: list[FoundStatute] = field(default_factory=list)
    clauses: list[ClauseAddress] = field(default_factory=list)
    passages: list[PassageMatch] = field(default_factory=list)
    cites: list[str] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)  # of what could not be found

    @property
    def provisions(self) -> list[int]:
        return list(dict.fromkeys(each.provision.id for each in self.statutes if each.provision))


def find_cited(mirror: Mirror, locator: Locator, addresses: list[Address]) -> Cited:
    cited = Cited()
    for address in addresses[:_MOST_CITED]:
        try:
            _add(mirror, cited, _find(mirror, locator, address))
        except Refusal as refusal:
            cited.notices.append(notice_of(mirror, refusal))
            if refusal.problem is Problem.AMBIGUOUS:
                _add_candidates(mirror, locator, cited, refusal)
    return cited


def _find(mirror: Mirror, locator: Locator, address: Address) -> Found:
    if isinstance(address, StatuteAddress):
        return find_statute(mirror, locator, address)
    return find(mirror, address, locator.day)


def _add(mirror: Mirror, cited: Cited, found: Found) -> None:
    cited.cites.append(found.cite)
    if isinstance(found, FoundStatute):
        cited.statutes.append(found)
    elif isinstance(found, FoundClause):
        cited.clauses.append(found.address)
        cited.passages += [cited_passage(mirror.store, each.document, each.id) for each in found.clauses]
    else:
        cited.passages.append(cited_passage(mirror.store, found.document.id))


def _add_candidates(mirror: Mirror, locator: Locator, cited: Cited, refusal: Refusal) -> None:
    for candidate in refusal.candidates[:_MOST_CITED]:
        with suppress(Refusal):
            _add(mirror, cited, resolve(mirror, candidate.cite, locator.day))


def cited_hit(found: FoundStatute) -> ProvisionHit:
    edition = found.edition
    heading = found.chain[-1].title if found.chain else ""
    caption = found.provision.caption if found.provision else heading
    snippet = MarkedText(edition.law.law_num) if found.element is None else opening_of(found.element)
    law, day = edition.law, edition.day
    repeal = f"{law.title}は {law.repealed_on} に廃止されています" if law.is_repealed(day) else None
    return ProvisionHit(found.address, law, caption, snippet, caution=repeal or law.lasting_effect_note(day))
