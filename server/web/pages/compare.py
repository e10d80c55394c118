"""`/compare`: two days' texts as a 新旧対照表."""

from datetime import date, timedelta

from starlette.responses import Response

from legal.history.named_days import ONE_DAY
from render.links import Links
from research.errors import Problem, Refusal
from research.history.compare import LawComparison, compare
from research.history.finding import find_ever
from research.history.versions import versions_of
from research.mirror import Mirror
from research.reading.read import origin_of
from server.web.visit import Paging, Visit

_PAGE_SIZE = 20
_A_YEAR = timedelta(days=365)


def show(visit: Visit, mirror: Mirror, day: date) -> Response:
    earlier, later = visit.day("from"), visit.day("to") or day
    values: dict[str, object] = {"comparison": None, "trouble": None}
    status = 200
    try:
        if visit.text("cite"):
            earlier = earlier or _before_last_change(mirror, visit.cite, later)
            if earlier > later:
                raise Refusal(Problem.INVALID, "改正前の日付は、改正後の日付より前にしてください")
            comparison = compare(mirror, visit.cite, earlier, later)
            origin = origin_of(mirror, find_ever(mirror, visit.cite, later))
            is_law = isinstance(comparison, LawComparison)
            values |= {"comparison": comparison, "is_law": is_law, "origin": origin}
    except Refusal as refusal:  # the form stays, since another date is the usual remedy
        values["trouble"] = trouble = visit.trouble(refusal)
        status = trouble.status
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


def _before_last_change(mirror: Mirror, cite: str, day: date) -> date:
    """For a whole law, a year before."""
    versions = versions_of(mirror.store, find_ever(mirror, cite, day))
    if latest := next((each for each in versions if each.since <= day and not each.is_undated), None):
        return latest.since if latest.before is None else latest.since - ONE_DAY
    return max(day, date.min + _A_YEAR) - _A_YEAR
