"""One search over the statutes and every kind of guidance, for keywords, a citation or a whole question."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice

from legal.address import Address, StatuteAddress
from legal.citations.cites import Unreadable, parse_cite
from legal.search.query import split_terms, term_of
from legal.search.questions import is_question, term_to_define
from research.defining.define import define
from research.errors import Problem, Refusal
from research.locating import Locator
from research.mirror import Mirror, today
from research.notices import Notice
from research.searching.advice import glossary_notes
from research.searching.cited import Cited, cited_hit, find_cited
from research.searching.excerpts import SNIPPET_WIDTH, ProvisionHit, provision_hit
from research.searching.guidance import GuidanceHit, hit_of
from research.searching.listing import in_order
from research.searching.query import may_be_a_cite, read_query, split_citations
from research.searching.ranking import Ranked, about_citation, by_citation, by_keywords, by_question
from research.searching.scope import SearchScope, narrowed, scope_of
from store.citations.library import Catalogue
from store.search.guidance import one_of_each, passage_text
from store.search.provisions import in_place

__all__ = ["GuidanceHit", "ProvisionHit"]
MAX_QUERY_LENGTH = 2000
_LONGEST_ABOUT_A_CITATION = 40
_DEFINITIONS, _DEFINITIONS_READ = 3, 20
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
    split = split_citations(query, Catalogue(mirror.store, scope.day))
    page = slice(start, start + limit)
    if not terms and (term_to_define(split.words) or not is_question(split.words)):
        return _for_keywords(mirror, locator, scope, query, page)
    cited = find_cited(mirror, locator, list(split.addresses))
    if cited.cites and not terms and len(split.words) <= _LONGEST_ABOUT_A_CITATION:
        return _results(locator, scope, cited, about_citation(locator, scope, split.words, cited), page)
    ranked = by_question(locator, scope, query, list(terms), cited)
    # What a long question cites is often only its background, and so does not come first.
    return _results(locator, scope, replace(cited, statutes=[]), ranked, page)


def _for_keywords(
    mirror: Mirror, locator: Locator, scope: SearchScope, text: str, page: slice
) -> SearchResults:
    query = read_query(mirror.store, text, scope.day)
    whole = None if query.cited else _whole_cite(mirror, text, scope.day)
    addresses = [whole] if whole else query.cited
    is_citation = bool(whole or (query.cited and not query.terms))
    scope = narrowed(mirror, scope, query)
    if scope.has_statutes and (term := term_to_define(" ".join(each.typed for each in query.terms))):
        query.terms = [term_of(each) for each in split_terms(term)]
        addresses = [*_definitions(mirror, scope, term), *addresses]
    cited = find_cited(mirror, locator, addresses)
    ranked = by_keywords(locator, scope, query, cited) if query.terms else by_citation(locator, scope, cited)
    results = _results(locator, scope, cited, ranked, page)
    return replace(results, cite=cited.cites[0]) if is_citation and len(cited.cites) == 1 else results


def _definitions(mirror: Mirror, scope: SearchScope, term: str) -> list[StatuteAddress]:
    meanings = islice(
        define(mirror, term, None, scope.day).found, _DEFINITIONS_READ if scope.laws else _DEFINITIONS
    )
    return [each.address for each in meanings if scope.filters.admits(each.address.law.key)][:_DEFINITIONS]


def _whole_cite(mirror: Mirror, query: str, day: date) -> Address | None:
    """A law's or a 通達's name, a URL, or another cite that prose would not hold."""
    library = Catalogue(mirror.store, day)
    if len(query.split()) > 1 or not may_be_a_cite(query.strip(), library):
        return None
    address = parse_cite(query, library)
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
    passages = one_of_each([*leading, *in_order(store, scope, ranked.passages, ranked.provisions)])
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
