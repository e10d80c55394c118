"""What a full-text keyword asks for: provisions by citation, or words within some laws."""

import re
from dataclasses import dataclass, field

from legal import numbering
from legal.abbreviations import find_entry
from legal.address import StatuteAddress
from legal.citations.models import StatuteCitation
from legal.citations.prose import citations_in_prose
from legal.search_query import Term, term_of
from legal.text import fold_name
from server.mcp.errors import Json
from server.mcp.keywords import typed_terms
from server.mcp.tool import Call
from store.citations.library import Catalogue
from store.clock import today

_NUMBERED = re.compile("[0-9０-９]|[条②-⑳①]")


@dataclass
class Query:
    cited: list[StatuteAddress] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)
    articles: set[str] = field(default_factory=set)
    laws: dict[int, Json] = field(default_factory=dict)  # as `law_scope` shows them
    expansion: Json | None = None


def read_query(call: Call, keyword: str) -> Query:
    library, typed = Catalogue(call.store, today()), typed_terms(call, keyword)
    if cited := _as_citation(keyword, library):
        laws = {each.law.key: _scope(keyword.split()[0], each.law.title, each.law.law_id) for each in cited}
        return Query(cited, laws=laws)
    query = Query()
    names = {
        word: library.titled(word) or library.abbreviated(fold_name(word)) for word in typed if len(typed) > 1
    }
    words = [word for word in typed if not names.get(word)]
    if words:
        query.laws = {
            law.key: _scope(word, law.title, law.law_id) for word, laws in names.items() for law in laws
        }
    numbers = {word: numbering.parse_article(word) for word in words if "条" in word}
    query.articles = set(filter(None, numbers.values()))
    query.terms = [
        term_of(word) for word in [each for each in words if not numbers.get(each)] or words or typed
    ]
    entry = find_entry(keyword)
    if (
        entry
        and len(query.terms) == 1
        and fold_name(keyword) in (entry.abbr, *entry.also)
        and entry.abbr != entry.formal
    ):
        term, formal = query.terms[0], term_of(entry.formal, expand=False)
        # 法法 and 消法 are mostly chance neighbours inside other words.
        term.readings = formal.readings + term.readings * (len(keyword) > 2)
        query.expansion = {"from": keyword, "to": entry.formal}
    elif glossed := next((term.glossed for term in query.terms if term.glossed), None):
        trade_word, wordings = next(iter(glossed.items()))
        query.expansion = {"from": trade_word, "to": wordings[0]}
    return query


def _scope(token: str, title: str, law_id: str) -> Json:
    return {"token": token, "law_title": title, "law_id": law_id}


def _as_citation(keyword: str, library: Catalogue) -> list[StatuteAddress]:
    citations = citations_in_prose(" ".join(keyword.split()), library) if _NUMBERED.search(keyword) else []
    text = " ".join(keyword.split())
    is_whole = (
        citations
        and not text[: citations[0].start].strip("「『")
        and not text[citations[-1].end :].strip("」』 ")
    )
    places = [
        each.place
        for each in citations
        if isinstance(each, StatuteCitation) and each.place and (each.place.article or each.place.appendix)
    ]
    return places if is_whole and len(places) == len(citations) else []
