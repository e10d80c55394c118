"""MCP and the pages over HTTP. It is stateless, so any number can stand behind one load balancer."""

import ipaddress
from urllib.parse import urlsplit

import uvicorn
from mcp.server.transport_security import TransportSecuritySettings
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from research.mirror import State, program
from research.status import health_of
from server.mcp.app import build_server
from server.mcp.dispatch import Dispatcher
from server.web.access import Access, GuardPages
from server.web.app import add_pages
from server.web.crawling import Crawler
from server.web.settings import EXAMPLES, Examples, PageSettings

_MCP_PATH = "/mcp"
_HEALTH_PATH = "/health"
_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def build_app(
    dispatcher: Dispatcher,
    host: str,
    token: str,
    public_origin: str = "",
    examples: Examples = EXAMPLES,
    crawler: Crawler | None = None,
) -> Starlette:
    """`public_origin` is where a proxy in front is reached, such as https://houki.example.

    `crawler` is offered on the pages only if they are for this machine's own user.
    """

    def health(request: Request) -> JSONResponse:
        state = health_of(dispatcher.location)
        ready = state is State.READY
        return JSONResponse(
            {"status": "ok" if ready else "unavailable", "state": state}, 200 if ready else 503
        )

    local = [*_LOOPBACK_NAMES, in_url(host)]
    public = [in_url(urlsplit(public_origin).hostname or "")] if public_origin else []
    origins = [f"http://{name}{port}" for name in local for port in ("", ":*")]
    app = build_server(dispatcher).streamable_http_app(
        stateless_http=True,
        json_response=True,
        transport_security=TransportSecuritySettings(
            allowed_hosts=[f"{name}{port}" for name in local + public for port in ("", ":*")],
            allowed_origins=[*origins, public_origin] if public_origin else origins,
            # Beyond loopback we cannot know our own names, and the token defeats DNS rebinding.
            validate_host=is_loopback(host),
        ),
        custom_starlette_routes=[Route(_HEALTH_PATH, health)],
    )
    is_private = is_loopback(host) and not public_origin
    settings = PageSettings(
        dispatcher.mirror,
        dispatcher.query_seconds,
        public_origin,
        examples,
        needs_token=bool(token),
        program=tuple(program()) if is_private else (),
        crawler=crawler if is_private else None,
    )
    add_pages(app, settings)
    access = Access(token, public_origin, local + public if is_loopback(host) else None)
    app.add_middleware(GuardPages, access=access, others=(_MCP_PATH, _HEALTH_PATH))
    if token:
        app.add_middleware(RequireBearer, access=access)
    return app


class RequireBearer:
    """Requires the bearer token at /mcp, where the pages' cookie is not accepted."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        is_mcp = scope["type"] == "http" and scope["path"].startswith(_MCP_PATH)
        if is_mcp and not self._access.has_bearer(Request(scope)):
            answer = JSONResponse(
                {"error": "a bearer token is required"}, 401, {"WWW-Authenticate": "Bearer"}
            )
        await answer(scope, receive, send)


def http_server(app: Starlette) -> uvicorn.Server:
    """It keeps no access log, since the URLs would reveal what a firm's clients are asking about."""
    return uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=5))
