"""One search over the statutes and every kind of guidance, for keywords, a citation or a whole question.

It takes three steps: `retrieve` finds candidates, `fuse` orders them, and `present` makes a page of hits.
"""

from collections.abc import Sequence
from datetime import date

from legal.search.query import split_terms
from legal.text.periods import Period, When
from research.errors import Problem, Refusal
from research.locating import Locator
from research.mirror import Mirror, today
from research.periods.governing import on_days_of
from research.searching.for_period import DaySearch, present_for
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
    day: When | None = None,
    cases: CaseFilter = ANY_CASE,
    start: int = 0,
    limit: int = 10,
) -> SearchResults:
    """`terms` are the statutes' own words for a layperson's. `start` and `limit` apply to each list."""
    if len(query) > MAX_QUERY_LENGTH:
        raise Refusal(Problem.INVALID, f"{MAX_QUERY_LENGTH} 文字以下で指定してください", argument="query")
    if not split_terms(query):
        raise Refusal(Problem.INVALID, "探す語を指定してください", argument="query")
    page = slice(start, start + limit)

    def on(day: date) -> DaySearch:
        scope = scope_of(mirror, list(kinds), law, day, cases)
        locator = Locator(mirror.store, scope.day)
        candidates = retrieve(mirror, locator, scope, query, terms)
        return DaySearch(locator, candidates, fuse(mirror.store, candidates))

    if isinstance(day, Period):
        return present_for(mirror, day, on_days_of(day, on), page)
    return present(*on(day or today()), page)
