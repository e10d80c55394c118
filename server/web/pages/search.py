"""`/search`: provisions and guidance on one page, from what binds most to what binds least."""

from datetime import date

from starlette.responses import RedirectResponse, Response

from legal.guidance.cases import TAX_NAMES, Outcome
from legal.sources import GROUPS
from research.errors import Refusal
from research.mirror import Mirror
from research.periods.governing import text_for
from research.provenance import freshness
from research.searching.presenting import GuidanceHit, ProvisionHit, SearchResults
from research.searching.scope import ANY_CASE, CaseFilter
from research.searching.search import MAX_QUERY_LENGTH, search
from server.web.visit import Paging, Visit

_PAGE_SIZE = 15
_STATUTES = "法令"
_FILTERS = ("kind", "law", "outcome", "tax", "since", "until")
_ACTS = ("Act", "Constitution")


def show(visit: Visit, mirror: Mirror, day: date) -> Response:
    query, kind, law, paging = (
        visit.text("q"),
        visit.text("kind"),
        visit.text("law"),
        Paging.of(visit, _PAGE_SIZE),
    )
    kinds = GROUPS.get(kind, [kind]) if kind else ()
    results, failure, cases = None, None, ANY_CASE
    is_narrowed = any(map(visit.text, _FILTERS))
    try:
        cases = CaseFilter(visit.text("outcome"), visit.text("tax"), visit.day("since"), visit.day("until"))
        if query:
            results = search(
                mirror,
                query,
                kinds=kinds,
                law=law,
                day=visit.period or day,
                cases=cases,
                start=paging.start,
                limit=paging.size,
            )
    except Refusal as refusal:  # the form stays, so that the words can be mended
        failure = visit.failure(refusal)
    if results and results.cite and not (is_narrowed or visit.text("page")):
        return RedirectResponse(visit.links.read(results.cite), 303)
    return visit.page(
        "search.html",
        failure.status if failure else 200,
        failure=failure,
        results=results,
        cited=_cited(visit, mirror) if is_narrowed and query else "",
        groups=_grouped(results) if results else {},
        kinds=[_STATUTES, *GROUPS],
        outcomes=list(Outcome),
        taxes=list(TAX_NAMES.values()),
        unfiltered=visit.again(page="", **dict.fromkeys(_FILTERS, "")) if is_narrowed else "",
        cases=cases,
        has_cases=cases or bool(results and any(hit.case for hit in results.guidance)),
        paging=paging,
        freshness=freshness(mirror),
        examples=visit.site.examples.queries,
    )


def _cited(visit: Visit, mirror: Mirror) -> str:
    """A filter that was left on from the last search must not hide a citation."""
    try:
        return text_for(mirror, visit.text("q")[:MAX_QUERY_LENGTH], visit.when).found.cite
    except Refusal:
        return ""


def _grouped(results: SearchResults) -> dict[str, list[ProvisionHit] | list[GuidanceHit]]:
    groups: dict[str, list[ProvisionHit] | list[GuidanceHit]] = {
        "法律": [hit for hit in results.provisions if hit.law.law_type.startswith(_ACTS)],
        "政省令": [hit for hit in results.provisions if not hit.law.law_type.startswith(_ACTS)],
    }
    for name, doc_types in GROUPS.items():
        groups[name] = [hit for hit in results.guidance if hit.document.doc_type in doc_types]
    return {name: hits for name, hits in groups.items() if hits}
