"""One search over the statutes and every kind of guidance, for keywords, a citation or a whole question.

It takes three steps: `retrieve` finds candidates, `fuse` orders them, and `present` makes a page of hits.
"""

from collections.abc import Sequence
from datetime import date

from legal.search.query import split_terms
from research.errors import Problem, Refusal
from research.locating import Locator
from research.mirror import Mirror, today
from research.searching.fusing import fuse
from research.searching.presenting import SearchResults, present
from research.searching.retrieving import retrieve
from research.searching.scope import ANY_CASE, CaseFilter, scope_of

MAX_QUERY_LENGTH = 2000


def search(
    mirror: Mirror,
    query: str,
    *,
    terms: Sequence[str] = (),
    kinds: Sequence[str] = (),
    law: str = "",
    day: date | None = None,
    cases: CaseFilter = ANY_CASE,
    start: int = 0,
    limit: int = 10,
) -> SearchResults:
    """`terms` are the statutes' own words for a layperson's. `start` and `limit` apply to each list."""
    if len(query) > MAX_QUERY_LENGTH:
        raise Refusal(Problem.INVALID, f"{MAX_QUERY_LENGTH} 文字以下で指定してください", argument="query")
    if not split_terms(query):
        raise Refusal(Problem.INVALID, "探す語を指定してください", argument="query")
    scope = scope_of(mirror, list(kinds), law, day or today(), cases)
    locator = Locator(mirror.store, scope.day)
    candidates = retrieve(mirror, locator, scope, query, terms)
    return present(locator, candidates, fuse(mirror.store, candidates), slice(start, start + limit))
