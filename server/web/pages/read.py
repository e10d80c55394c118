"""`/read`: the reader, with the previews and the PDFs that it links to."""

from datetime import date

from starlette.responses import Response

from research.addresses import Found, FoundClause, FoundDocument, FoundStatute, resolve
from research.history.provision import VersionHistory, history_of
from research.mirror import Mirror
from research.reading.contents import neighbours_of
from research.reading.enclosures import amended_clauses, comparison_in, stored_pdf
from research.reading.previews import preview
from research.reading.read import read
from research.reading.texts import part_cites, whole_cite
from research.tracing.trace import surroundings
from server.web.pages.related import groups_of
from server.web.visit import Visit

_PREVIEW_LENGTH = 2000
# A browser's own viewer is an embedded object with styles of its own.
_PDF_POLICY = "default-src 'none'; object-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'none'"


def show(visit: Visit, mirror: Mirror, day: date) -> Response:
    reading = read(
        mirror,
        visit.cite,
        day,
        rows=visit.text("rows"),
        as_applied_by=visit.text("as_applied_by"),
        annotated=True,
    )
    found = reading.found
    around = surroundings(mirror, found, day) if _is_one_provision(found) else None
    return visit.page(
        "read.html",
        day=day,
        reading=reading,
        text=reading.blocks,
        cite=found.cite,
        whole=whole_cite(found),
        cites=part_cites(found, [*reading.lead_in, *reading.blocks]),
        statute=found if isinstance(found, FoundStatute) else None,
        document=found.document if isinstance(found, FoundDocument) else None,
        neighbours=neighbours_of(mirror, found),
        groups=groups_of(around) if around else [],
        coverage=around.coverage if around else [],
        history=_history(mirror, found),
        comparisons=[comparison_in(mirror, each) for each in reading.pdfs],
        amended=amended_clauses(mirror, found),
    )


def _is_one_provision(found: Found) -> bool:
    if isinstance(found, FoundStatute):
        return found.provision is not None
    return isinstance(found, FoundClause) and bool(found.clauses)


def _history(mirror: Mirror, found: Found) -> VersionHistory | None:
    return history_of(mirror, found) if _is_one_provision(found) else None


def glance(visit: Visit, mirror: Mirror, day: date) -> Response:
    found = resolve(mirror, visit.cite, day)
    return visit.page(
        "preview.html", preview=preview(mirror, found, day, _PREVIEW_LENGTH, visit.text("term"))
    )


def pdf(visit: Visit, mirror: Mirror, day: date) -> Response:
    order = visit.number("n")
    body = stored_pdf(mirror, resolve(mirror, visit.cite, day), order)
    headers = {
        "Content-Disposition": f'inline; filename="attachment-{order}.pdf"',
        "Content-Security-Policy": _PDF_POLICY,
    }
    return Response(body, headers=headers, media_type="application/pdf")
