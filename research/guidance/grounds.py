"""The provisions and clauses that a 質疑応答事例 lists as its grounds."""

from dataclasses import dataclass

from legal.address import StatuteAddress
from legal.citations.dictionary import Dictionary
from legal.citations.models import ClauseCitation, Library, StatuteCitation, Why
from legal.citations.prose import citations_in_prose
from legal.guidance.citations import short_names_in
from legal.guidance.tsutatsu import Tsutatsu
from legal.sources import DocType
from legal.text.patterns import compiled
from research.mirror import Mirror
from store.citations.library import Catalogue
from store.clock import today
from store.sources import CATALOGUE, is_complete

_SUBDIVISION = compiled(r"[(（]([0-9０-９]{1,2})[)）]")


@dataclass(frozen=True)
class StatuteGround:
    raw: str
    law_name: str
    numbers: StatuteAddress
    can_be_fetched: bool


@dataclass(frozen=True)
class ClauseGround:
    raw: str
    tsutatsu: Tsutatsu
    number: str
    subdivision: str


def grounds_of(mirror: Mirror, text: str, taxonomy: str) -> list[StatuteGround | ClauseGround]:
    has_catalogue = is_complete(mirror.store, CATALOGUE)
    library: Library = Catalogue(mirror.store, today()) if has_catalogue else Dictionary()
    grounds: list[StatuteGround | ClauseGround] = []
    for citation in citations_in_prose(text, library, short_names_in(DocType.QA, taxonomy)):
        raw = text[citation.start : citation.end]
        if isinstance(citation, ClauseCitation) and citation.tsutatsu:
            finer = _SUBDIVISION.search(raw)
            subdivision = f"({int(finer[1])})" if finer else ""
            grounds.append(ClauseGround(raw, citation.tsutatsu, citation.number, subdivision))
        elif isinstance(citation, StatuteCitation) and (citation.place or citation.name):
            place = citation.place
            numbers = place or citation.written.numbers
            # With no catalogue in this store, the server that has one can still try a name as it is written.
            is_named = place or (not has_catalogue and citation.why is Why.UNKNOWN_LAW)
            can_be_fetched = bool(is_named and numbers.article and not numbers.supplement)
            grounds.append(
                StatuteGround(raw, place.law.title if place else citation.name, numbers, can_be_fetched)
            )
    return grounds
