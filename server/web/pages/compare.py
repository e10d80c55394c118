"""`/compare`: two days' texts as a 新旧対照表."""

from datetime import date

from starlette.responses import Response

from render.links import Links
from research.errors import Problem, Refusal
from research.history.compare import LawComparison, compare, last_change_eve
from research.history.versions import find_ever
from research.mirror import Mirror
from research.reading.read import origin_of
from server.web.visit import Paging, Visit

_PAGE_SIZE = 20


def show(visit: Visit, mirror: Mirror, day: date) -> Response:
    earlier, later = visit.day("from"), visit.day("to") or day
    values: dict[str, object] = {"comparison": None, "failure": None}
    status = 200
    try:
        if visit.text("cite"):
            earlier = earlier or last_change_eve(mirror, visit.cite, later)
            if earlier > later:
                raise Refusal(Problem.INVALID, "改正前の日付は、改正後の日付より前にしてください")
            comparison = compare(mirror, visit.cite, earlier, later)
            origin = origin_of(mirror, find_ever(mirror, visit.cite, later))
            is_law = isinstance(comparison, LawComparison)
            values |= {"comparison": comparison, "is_law": is_law, "origin": origin}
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
