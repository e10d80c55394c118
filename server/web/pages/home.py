"""`/` and `/status`: where to start, what changed lately, and what is held."""

from datetime import date, timedelta

from starlette.requests import Request
from starlette.responses import Response

from research.history.changes.listing import list_changes, window_of
from research.history.changes.models import EventKind
from research.mirror import Mirror, State, today
from research.provenance import freshness
from research.status import status_of
from server.web.error_pages import unavailable
from server.web.visit import PageSettings, Visit

_CHANGES_SHOWN = 6
_PERIOD = timedelta(days=180)
_LATELY = (EventKind.AMENDED, EventKind.PUBLISHED, EventKind.REVISED, EventKind.WITHDRAWN)


def show(visit: Visit, mirror: Mirror, day: date) -> Response:
    lately = list_changes(mirror, window_of(today() - _PERIOD, None), kinds=_LATELY, limit=_CHANGES_SHOWN)
    return visit.page(
        "home.html", lately=lately, freshness=freshness(mirror), examples=visit.site.examples.queries
    )


def show_status(site: PageSettings, request: Request) -> Response:
    visit, status = Visit(site, request), status_of(site.location)
    if status.state is not State.READY:
        return visit.page("error.html", 503, failure=unavailable(status.state, site.location))
    return visit.page("status.html", status=status)
