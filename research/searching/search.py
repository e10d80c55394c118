"""One search over the statutes and every kind of guidance, for keywords, a citation or a whole question."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from legal.address import Address
from legal.citations.cites import Unreadable, parse_cite, split_query
from legal.questions import is_question
from legal.search_query import split_terms
from research.errors import Problem, Refusal
from research.locating import Locator
from research.mirror import Mirror, today
from research.notices import Notice
from research.searching.advice import glossary_notes
from research.searching.cited import Cited, cited_hit, find_cited
from research.searching.excerpts import SNIPPET_WIDTH, ProvisionHit, provision_hit
from research.searching.guidance import GuidanceHit, hit_of
from research.searching.listing import in_order
from research.searching.query import read_query
from research.searching.ranking import Ranked, by_citation, by_keywords, by_question
from research.searching.scope import KINDS, SearchScope, narrowed, scope_of
from store.citations.library import Catalogue
from store.search.guidance import one_of_each, passage_text
from store.search.provisions import in_place

__all__ = ["KINDS", "GuidanceHit", "ProvisionHit"]
MAX_QUERY_LENGTH = 2000
_APPROXIMATE = "すべての語を含むものは無かったため、語の一部が合うものを挙げています"
_NOTHING = "該当するものはありません。法令の用語に言い換えるか、語を減らしてください"


@dataclass(frozen=True)
class SearchResults:
    provisions: list[ProvisionHit]
    guidance: list[GuidanceHit]
    length: int  # of the longer list, over all its pages
    notices: list[Notice]  # above all, where it could not look
    notes: list[str]  # how the query was read
    cite: str | None = None  # when the query is the citation of one thing, and nothing else


def search(
    mirror: Mirror,
    query: str,
    *,
    terms: Sequence[str] = (),
    kinds: Sequence[str] = (),
    law: str = "",
    day: date | None = None,
    start: int = 0,
    limit: int = 10,
) -> SearchResults:
    """`terms` are the statutes' own words for a layperson's. `start` and `limit` apply to each list."""
    if len(query) > MAX_QUERY_LENGTH:
        raise Refusal(Problem.INVALID, f"{MAX_QUERY_LENGTH} 文字以下で指定してください", argument="query")
    if not split_terms(query):
        raise Refusal(Problem.INVALID, "探す語を指定してください", argument="query")
    scope = scope_of(mirror, list(kinds), law, day or today())
    locator = Locator(mirror.store, scope.day)
    split = split_query(query, Catalogue(mirror.store, scope.day))
    if terms or is_question(split.words):
        cited = find_cited(mirror, locator, list(split.addresses))
        ranked = by_question(locator, scope, query, list(terms), cited)
        return _results(locator, scope, replace(cited, statutes=[]), ranked, slice(start, start + limit))
    keywords = read_query(mirror.store, query, scope.day)
    whole = _whole_cite(mirror, query, scope.day) if not keywords.cited else None
    cited = find_cited(mirror, locator, [whole] if whole else keywords.cited)
    scope = narrowed(mirror, scope, keywords)
    is_citation = bool(whole or (keywords.cited and not keywords.terms))
    ranked = (
        by_keywords(locator, scope, keywords, cited) if keywords.terms else by_citation(locator, scope, cited)
    )
    results = _results(locator, scope, cited, ranked, slice(start, start + limit))
    return replace(results, cite=cited.cites[0]) if is_citation and len(cited.cites) == 1 else results


def _whole_cite(mirror: Mirror, query: str, day: date) -> Address | None:
    """A law's or a 通達's name, a URL, or another cite that prose would not hold."""
    if " " in query.strip() or len(query) < 2:
        return None
    address = parse_cite(query, Catalogue(mirror.store, day))
    return None if isinstance(address, Unreadable) else address


def _results(
    locator: Locator, scope: SearchScope, cited: Cited, ranked: Ranked, page: slice
) -> SearchResults:
    """What was cited comes first."""
    store, day, start, end = locator.reader, scope.day, page.start, page.stop
    first = cited.statutes if scope.has_statutes else []
    shown_first = {each.provision.id for each in first if each.provision}
    provisions = [key for key in ranked.provisions if key not in shown_first] if scope.has_statutes else []
    leading = [match for match in cited.passages if match.doc_type in scope.doc_types]
    passages = one_of_each([*leading, *in_order(store, scope, ranked.passages)])
    places = in_place(store, provisions[max(0, start - len(first)) : max(0, end - len(first))], day)
    length = max(len(first) + len(provisions), len(passages))
    notes = glossary_notes(ranked.glosses)
    if ranked.is_approximate or not length:
        notes.append(_APPROXIMATE if length else _NOTHING)
    return SearchResults(
        provisions=[
            *map(cited_hit, first[start:end]),
            *(provision_hit(locator, place, ranked.marker) for place in places),
        ],
        guidance=[
            hit_of(store, match, ranked.marker.densest(passage_text(store, match.passage), SNIPPET_WIDTH))
            for match in passages[start:end]
        ],
        length=length,
        notices=[*cited.notices, *scope.notices],
        notes=notes,
    )
