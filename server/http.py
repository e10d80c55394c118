"""The server over streamable HTTP. It is stateless, so any number can stand behind one load balancer."""

import ipaddress
import secrets
import socket

import uvicorn
from mcp.server.transport_security import TransportSecuritySettings
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from server.mcp.app import build_server
from server.mcp.dispatch import Dispatcher
from store.reader import State, state_of

_HEALTH_PATH = "/health"
_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def build_app(dispatcher: Dispatcher, host: str, token: str | None) -> Starlette:
    def health(request: Request) -> JSONResponse:
        state, _ = state_of(dispatcher.location)
        ready = state is State.READY
        return JSONResponse(
            {"status": "ok" if ready else "unavailable", "state": state}, 200 if ready else 503
        )

    local = [f"{name}{port}" for name in (*_LOOPBACK_NAMES, in_url(host)) for port in ("", ":*")]
    app = build_server(dispatcher).streamable_http_app(
        stateless_http=True,
        json_response=True,
        transport_security=TransportSecuritySettings(
            allowed_hosts=local,
            allowed_origins=[f"http://{each}" for each in local],
            # Beyond loopback we cannot know our own names, and the token keeps a rebound page out.
            validate_host=is_loopback(host),
        ),
        custom_starlette_routes=[Route(_HEALTH_PATH, health)],
    )
    if token:
        app.add_middleware(RequireToken, token=token)
    return app


class RequireToken:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] == "http" and scope["path"] != _HEALTH_PATH:
            scheme, _, given = Headers(scope=scope).get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not secrets.compare_digest(given.encode("latin-1"), self._token):
                answer = JSONResponse(
                    {"error": "a bearer token is required"}, 401, {"WWW-Authenticate": "Bearer"}
                )
        await answer(scope, receive, send)


def serve_http(app: Starlette, listener: socket.socket) -> None:
    config = uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=5)
    uvicorn.Server(config).run([listener])
