"""Who may see the pages, and the headers that keep what is on them inert."""

import hmac
import re
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import parse_qs

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from server.web.rendering import render, static_files

_COOKIE = "houki_session"
_COOKIE_SECONDS = 90 * 24 * 3600
_LOGIN_PATH = "/login"
_LONGEST_LOGIN = 64 * 1024
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
        " form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # what a firm looks up is not the linked site's business
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


@dataclass(frozen=True)
class Access:
    token: str
    public_origin: str
    host_names: Collection[str] | None  # without ports; None if we cannot know our own

    def has_bearer(self, request: Request) -> bool:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        return scheme.lower() == "bearer" and hmac.compare_digest(
            given.encode("latin-1"), self.token.encode()
        )

    @property
    def session(self) -> str:
        """Not the token, so a cookie is of no use at /mcp. It is the same on every server that shares the token."""
        return hmac.new(self.token.encode(), b"houki pages", "sha256").hexdigest()

    def admits(self, request: Request) -> bool:
        cookie = request.cookies.get(_COOKIE, "").encode()
        return (
            not self.token or self.has_bearer(request) or hmac.compare_digest(cookie, self.session.encode())
        )


class GuardPages:
    def __init__(self, app: ASGIApp, access: Access, others: Collection[str]) -> None:
        """`others` are the paths that are no pages."""
        self._app, self._access, self._others = app, access, others

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"].rstrip("/") in self._others:
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        answer = await self._in_its_place(Request(scope, receive)) or self._app
        await answer(scope, receive, send_with_headers)

    async def _in_its_place(self, request: Request) -> Response | None:
        access, path = self._access, request.scope["path"]
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin", "").lower()
        if access.host_names is not None and re.sub(r":\d+$", "", host) not in access.host_names:
            return HTMLResponse(render("refused.html"), 421)
        if origin not in ("", f"http://{host}", f"https://{host}", access.public_origin):
            return HTMLResponse(render("refused.html"), 403)
        if path == _LOGIN_PATH and request.method == "POST":
            return await self._log_in(request, is_secure=origin.startswith("https:"))
        if _is_static_file(path) or access.admits(request):
            return RedirectResponse("/", 303) if path == _LOGIN_PATH else None
        query = request.scope["query_string"].decode("latin-1")
        return _asking(f"{path}?{query}" if query else path)

    async def _log_in(self, request: Request, *, is_secure: bool) -> Response:
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > _LONGEST_LOGIN:
                return _asking("/", was_wrong=True)
        form = {name: values[0] for name, values in parse_qs(body.decode("latin-1")).items()}
        wanted = form["next"] if _OWN_PATH.fullmatch(form.get("next", "")) else "/"
        if not hmac.compare_digest(form.get("token", "").strip().encode(), self._access.token.encode()):
            return _asking(wanted, was_wrong=True)
        response = RedirectResponse(wanted, 303)
        response.set_cookie(
            _COOKIE, self._access.session, _COOKIE_SECONDS, secure=is_secure, httponly=True, samesite="lax"
        )
        return response


def _is_static_file(path: str) -> bool:
    """Any other address under /static/ is answered with a page."""
    folder, _, name = path.rpartition("/")
    return folder == "/static" and name in static_files()


def _asking(wanted: str, *, was_wrong: bool = False) -> Response:
    page = render("login.html", wanted=wanted, was_wrong=was_wrong)
    return HTMLResponse(page, 401, {"WWW-Authenticate": "Bearer"})
