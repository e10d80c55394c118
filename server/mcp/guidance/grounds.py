"""The provisions and clauses that a 質疑応答事例 lists as its grounds."""

import re
from collections.abc import Mapping

from legal import numbering
from legal.citations.models import ClauseCitation, Library, StatuteCitation, Why
from legal.citations.prose import Dictionary, citations_in_prose
from server.mcp.errors import Json, action, present
from server.mcp.guidance.statute_links import statute_action
from server.mcp.tool import Call
from store.citations.library import Catalogue
from store.clock import today
from store.sources import CATALOGUE, is_complete

_SUBDIVISION = re.compile(r"[(（][0-9０-９]{1,2}[)）]")


def grounds_of(call: Call, text: str, short_names: Mapping[str, str]) -> Json:
    library: Library = Catalogue(call.store, today()) if is_complete(call.store, CATALOGUE) else Dictionary()
    laws, clauses, actions = [], [], []
    for citation in citations_in_prose(text, library, short_names):
        raw = text[citation.start : citation.end]
        if isinstance(citation, ClauseCitation) and citation.tsutatsu:
            named = {"name": citation.tsutatsu.title, "clause": citation.number}
            subdivision = _SUBDIVISION.search(raw)
            finer = f"({int(subdivision[0][1:-1])})" if subdivision else ""
            clauses.append(named | {"clause": citation.number + finer, "raw": raw})
            if citation.tsutatsu.parts:
                actions.append(action("nta_get_tsutatsu", "根拠の通達を確認できます", named))
        elif isinstance(citation, StatuteCitation) and (provision := _provision(citation)):
            laws.append(provision | {"raw": raw})
            if "article" in provision and _can_be_fetched(citation, library):
                actions.append(statute_action(call, provision))
    distinct = list({str(each): each for each in actions}.values())
    answer = {"related_laws": laws, "related_tsutatsu": clauses, "next_actions": distinct}
    return {key: entries for key, entries in answer.items() if entries}


def _provision(citation: StatuteCitation) -> Json | None:
    place = citation.place
    numbered = place or citation.written.numbers
    if not (name := place.law.title if place else citation.name):
        return None
    item = numbering.as_argument(numbered.item)
    return present(
        {
            "law_name": f"{name}附則" if numbered.supplement else name,
            "article": numbering.as_argument(numbered.article) or None,
            "paragraph": int(numbered.paragraph) if numbered.paragraph.isdecimal() else None,
            "item": int(item) if item.isdecimal() else item or None,
            "appendix": numbered.appendix or None,
        }
    )


def _can_be_fetched(citation: StatuteCitation, library: Library) -> bool:
    if citation.place:
        return not citation.place.supplement
    # With no catalogue in this store, the server that has one can still try a name as it is written.
    return (
        isinstance(library, Dictionary)
        and citation.why is Why.UNKNOWN_LAW
        and not citation.written.numbers.supplement
    )
