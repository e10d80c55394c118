"""`/`: where to start, and what changed lately."""

from datetime import date, timedelta

from starlette.responses import Response

from research.history.changes.listing import list_changes, window_of
from research.history.changes.models import EventKind
from research.mirror import Mirror, today
from research.provenance import freshness
from server.web.visit import Visit

_CHANGES_SHOWN = 6
_PERIOD = timedelta(days=180)
_LATELY = (EventKind.AMENDED, EventKind.PUBLISHED, EventKind.REVISED, EventKind.WITHDRAWN)


def show(visit: Visit, mirror: Mirror, day: date) -> Response:
    lately = list_changes(mirror, window_of(today() - _PERIOD, None), kinds=_LATELY, limit=_CHANGES_SHOWN)
    return visit.page(
        "home.html", lately=lately, freshness=freshness(mirror), examples=visit.site.examples.queries
    )
