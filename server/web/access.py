"""Who may see the pages, how much they may send, and the headers that keep what is on the pages inert."""

import hmac
import re
from base64 import b64decode
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import parse_qs

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from formats.limits import MAX_FILE_BYTES
from server.web.rendering import render, static_files

_COOKIE = "houki_session"
_COOKIE_SECONDS = 90 * 24 * 3600
_LOGIN_PATH = "/login"
_LOGOUT_PATH = "/logout"
_CHECK_PATH = "/check"
_FEED_PATH = "/changes.atom"
MOST_UPLOAD_BYTES = 2 * MAX_FILE_BYTES
# 200,000 Japanese characters. Undoing %-escapes takes 80 times their size in memory.
MOST_ENCODED_BYTES = 2 << 20
MOST_OTHER_BYTES = 64 << 10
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


class BodyTooLarge(Exception):
    """Raised by reading a request's body. Its words are for the sender."""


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

    def has_basic_password(self, request: Request) -> bool:
        """Whether the token came as a Basic password, which is all that feed readers can send. Any user name will do."""
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        try:
            password = b64decode(given).partition(b":")[2]
        except ValueError:
            return False
        return scheme.lower() == "basic" and hmac.compare_digest(password, self.token.encode())

    @property
    def session(self) -> str:
        """The cookie's value. It is derived from the token, so every server accepts it, but it does not open /mcp."""
        return hmac.new(self.token.encode(), b"houki pages", "sha256").hexdigest()

    def admits(self, request: Request) -> bool:
        cookie = request.cookies.get(_COOKIE, "").encode()
        return (
            not self.token
            or self.has_bearer(request)
            or hmac.compare_digest(cookie, self.session.encode())
            or (request.scope["path"] == _FEED_PATH and self.has_basic_password(request))
        )


class GuardPages:
    def __init__(self, app: ASGIApp, access: Access, others: Collection[str]) -> None:
        """Requests for the paths in `others` pass untouched."""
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

        receive = _within_limit(Request(scope), receive)
        try:
            answer = await self._intercept(Request(scope, receive)) or self._app
        except BodyTooLarge as error:
            answer = PlainTextResponse(str(error), 413)
        except ClientDisconnect:
            return
        await answer(scope, receive, send_with_headers)

    async def _intercept(self, request: Request) -> Response | None:
        """None lets the request through to its page."""
        access, path = self._access, request.scope["path"]
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin", "").lower()
        if access.host_names is not None and re.sub(r":\d+$", "", host) not in access.host_names:
            return HTMLResponse(render("refused.html"), 421)
        if origin not in ("", f"http://{host}", f"https://{host}", access.public_origin):
            return HTMLResponse(render("refused.html"), 403)
        if path != _CHECK_PATH or request.method != "POST":
            await request.body()  # only /check reads its own
        if path == _LOGIN_PATH and request.method == "POST":
            return await self._log_in(request, is_secure=origin.startswith("https:"))
        if path == _LOGOUT_PATH and request.method == "POST":
            return _logged_out()
        if _is_static_file(path) or access.admits(request):
            return RedirectResponse("/", 303) if path == _LOGIN_PATH else None
        query = request.scope["query_string"].decode("latin-1")
        response = _login_page(f"{path}?{query}" if query else path)
        if path == _FEED_PATH:  # a feed reader asks its user for a password only on this challenge
            response.headers["WWW-Authenticate"] = 'Basic realm="houki", charset="UTF-8"'
        return response

    async def _log_in(self, request: Request, *, is_secure: bool) -> Response:
        body = await request.body()
        form = {name: values[0] for name, values in parse_qs(body.decode("latin-1")).items()}
        wanted = form["next"] if _OWN_PATH.fullmatch(form.get("next", "")) else "/"
        if not hmac.compare_digest(form.get("token", "").strip().encode(), self._access.token.encode()):
            return _login_page(wanted, was_wrong=True)
        response = RedirectResponse(wanted, 303)
        response.set_cookie(
            _COOKIE, self._access.session, _COOKIE_SECONDS, secure=is_secure, httponly=True, samesite="lax"
        )
        return response


def _limit_of(request: Request) -> tuple[int, str]:
    """The most bytes that its body may have, and how to say so."""
    if request.scope["path"] != _CHECK_PATH or request.method != "POST":
        return MOST_OTHER_BYTES, f"このアドレスに送れるのは {MOST_OTHER_BYTES >> 10} KiB までです"
    if is_multipart(request):
        return (
            MOST_UPLOAD_BYTES,
            f"一度に送れるのは合計 {MOST_UPLOAD_BYTES >> 20} MiB、1 ファイル {MAX_FILE_BYTES >> 20} MiB までです",
        )
    return (
        MOST_ENCODED_BYTES,
        f"URL エンコードで送れるのは {MOST_ENCODED_BYTES >> 20} MiB までです。長い文章は multipart/form-data で送ってください",
    )


def is_multipart(request: Request) -> bool:
    return request.headers.get("content-type", "").lower().startswith("multipart/form-data")


def _within_limit(request: Request, receive: Receive) -> Receive:
    """A declared length is refused before anything is read, and a chunked body as soon as it passes the limit."""
    limit, words = _limit_of(request)
    declared, received = request.headers.get("content-length", ""), 0

    async def limited() -> Message:
        nonlocal received
        if declared.isdecimal() and int(declared) > limit:
            raise BodyTooLarge(words)
        message = await receive()
        if (received := received + len(message.get("body", b""))) > limit:
            raise BodyTooLarge(words)
        return message

    return limited


def _is_static_file(path: str) -> bool:
    """Only real files need no token: any other address under /static/ gets the 404 page."""
    folder, _, name = path.rpartition("/")
    return folder == "/static" and name in static_files()


def _logged_out() -> Response:
    # Without clearing the cache, Back would show the last user's pages and reports.
    response = RedirectResponse("/", 303, {"Clear-Site-Data": '"cache"'})
    response.delete_cookie(_COOKIE, httponly=True, samesite="lax")
    return response


def _login_page(wanted: str, *, was_wrong: bool = False) -> Response:
    page = render("login.html", wanted=wanted, was_wrong=was_wrong)
    return HTMLResponse(page, 401, {"WWW-Authenticate": "Bearer"})
