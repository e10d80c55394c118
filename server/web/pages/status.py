"""`/status`: what is held, and how fresh it is."""

from starlette.requests import Request
from starlette.responses import Response

from research.mirror import State
from research.status import status_of
from server.web.error_pages import unavailable
from server.web.visit import Site, Visit


def show(site: Site, request: Request) -> Response:
    visit, status = Visit(site, request), status_of(site.location)
    if status.state is not State.READY:
        return visit.page("trouble.html", 503, trouble=unavailable(status.state, site.location))
    return visit.page("status.html", status=status)
