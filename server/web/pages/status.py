"""`/status`: what is held, and how to connect a client."""

import json
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from research.mirror import State
from research.status import status_of
from server.web.error_pages import unavailable
from server.web.settings import PageSettings
from server.web.visit import Visit


def show(site: PageSettings, request: Request) -> Response:
    visit, status = Visit(site, request), status_of(site.location)
    configuration = json.dumps({"mcpServers": {"houki": _mcp_server(visit)}}, ensure_ascii=False, indent=2)
    failure = None if status.state is State.READY else unavailable(status.state, site.location)
    return visit.page(
        "status.html",
        failure.status if failure else 200,
        status=status,
        failure=failure,
        configuration=configuration,
    )


def _mcp_server(visit: Visit) -> dict[str, Any]:
    """A visitor from another machine connects by address, and is not told the server's paths."""
    site = visit.site
    if not site.program:
        headers = {"headers": {"Authorization": "Bearer （トークン）"}} if site.needs_token else {}
        return {"type": "http", "url": f"{visit.origin}/mcp", **headers}
    command, *arguments = site.program
    # Even the default store is named: a client drops variables such as XDG_DATA_HOME, which move it.
    store = ("--db-path", str(site.location.path))
    return {"command": command, "args": [*arguments, "serve", "--profile", "research", *store]}
