"""`/browse`: by tax, the topics, laws and 通達."""

from datetime import date

from starlette.responses import Response

from research.browsing import listings
from research.mirror import Mirror
from research.provenance import freshness
from research.topics import MODEL_WRITTEN
from server.web.visit import Visit


def show(visit: Visit, mirror: Mirror, day: date) -> Response:
    return visit.page(
        "browse.html",
        listings=listings(mirror, day),
        model_written=MODEL_WRITTEN,
        freshness=freshness(mirror),
    )
