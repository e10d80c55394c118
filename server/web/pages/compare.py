"""`/compare`: two days' texts as a 新旧対照表."""

from datetime import date

from starlette.responses import Response

from render.links import Links
from research.addresses import FoundStatute
from research.errors import Problem, Refusal
from research.history.compare import (
    ClauseComparison,
    LawComparison,
    compare,
    compare_undated,
    last_change_eve,
    transitional_for,
)
from research.history.provision import history_of
from research.history.versions import Version, find_ever
from research.mirror import Mirror
from research.reading.read import origin_of
from server.web.visit import Paging, Visit

_PAGE_SIZE = 20


def _is_due(version: Version, day: date) -> bool:
    return version.is_announced and (version.is_undated or version.since > day)


def show(visit: Visit, mirror: Mirror, day: date) -> Response:
    earlier, later = visit.day("from"), visit.day("to") or day
    values: dict[str, object] = {"comparison": None, "failure": None, "due": [], "transitional": []}
    status = 200
    try:
        if visit.text("cite"):
            found = find_ever(mirror, visit.cite, later)
            history = (
                history_of(mirror, found) if isinstance(found, FoundStatute) and found.provision else None
            )
            values["due"] = (
                [each for each in history.versions[::-1] if _is_due(each, later)] if history else []
            )
            comparison: LawComparison | ClauseComparison
            if visit.text("undated"):
                comparison = compare_undated(mirror, visit.cite)
                earlier = comparison.before.day
            else:
                earlier = earlier or last_change_eve(mirror, visit.cite, later)
                if earlier > later:
                    raise Refusal(Problem.INVALID, "改正前の日付は、改正後の日付より前にしてください")
                comparison = compare(mirror, visit.cite, earlier, later)
            is_law = isinstance(comparison, LawComparison)
            if history and isinstance(comparison, LawComparison):
                values["transitional"] = transitional_for(history, comparison)
            values |= {"comparison": comparison, "is_law": is_law, "origin": origin_of(found)}
    except Refusal as refusal:  # the form stays, since another date is the usual remedy
        values["failure"] = failure = visit.failure(refusal)
        status = failure.status
    return visit.page(
        "compare.html",
        status,
        earlier=earlier,
        later=later,
        before=Links(earlier),
        after=Links(later),
        paging=Paging.of(visit, _PAGE_SIZE),
        **values,
    )
