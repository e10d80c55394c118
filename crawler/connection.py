"""Connecting to a site: trusted certificates, retries with backoff, and what to tell the user on failure."""

import asyncio
import re
import ssl
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from enum import StrEnum
from urllib.parse import urlsplit

import truststore
from aiohttp import ClientHttpProxyError, ClientProxyConnectionError
from scrapy import Request
from scrapy.core.downloader.handlers._aiohttp import AiohttpDownloadHandler
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadCancelledError, IgnoreRequest
from scrapy.http import Response

from store.credentials import without_credentials

PROXY_AUTHENTICATION_REQUIRED = 407
PROXY_WANTS_PASSWORD = (
    "HTTP 407, Proxy Authentication Required; check the user name and password in HTTPS_PROXY"
)


class Obstacle(StrEnum):
    """Each value begins the message, and the site's address follows it."""

    NETWORK = "cannot reach"
    TLS = "TLS failure with"
    PROXY = "proxy failure on the way to"


class SiteUnreachable(Exception):
    """The site has not answered once."""

    def __init__(self, obstacle: Obstacle, why: str) -> None:
        super().__init__(why)
        self.obstacle = obstacle


class SystemTrustHandler(AiohttpDownloadHandler):
    """Scrapy's handler, trusting the system's certificates, where offices install their own authority."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._ssl_context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._ssl_context.load_default_certs()  # so that SSL_CERT_FILE counts on Windows and macOS too

    def _extract_proxy_url_with_creds(self, request: Request) -> str | None:
        """Scrapy leaves a `/` in the password unescaped, which would make the user's name the host."""
        url = super()._extract_proxy_url_with_creds(request)
        if not url or "@" not in url:
            return url
        scheme = urlsplit(url).scheme
        credentials, _, address = url.removeprefix(f"{scheme}://").rpartition("@")
        return f"{scheme}://{credentials.replace('/', '%2F')}@{address}"


def diagnose(error: Exception) -> SiteUnreachable:
    """`error` is one of Scrapy's, whose cause is aiohttp's."""
    cause = error.__cause__
    # aiohttp's message prints its SSL context, which tells the reader nothing.
    why = without_credentials(re.sub(r" ssl:<[^>]*>", "", str(error))) or type(error).__name__
    if isinstance(cause, ClientHttpProxyError):
        wants_password = cause.status == PROXY_AUTHENTICATION_REQUIRED
        return SiteUnreachable(
            Obstacle.PROXY, PROXY_WANTS_PASSWORD if wants_password else f"HTTP {cause.status}"
        )
    if isinstance(cause, ClientProxyConnectionError):
        return SiteUnreachable(Obstacle.PROXY, f"{why}; check HTTPS_PROXY")
    if isinstance(cause, ssl.SSLCertVerificationError):
        return SiteUnreachable(
            Obstacle.TLS,
            f"its certificate is not trusted ({why}); if your office inspects TLS, add its certificate"
            " authority to the system's store, or name a PEM file of it in SSL_CERT_FILE",
        )
    return SiteUnreachable(Obstacle.TLS if isinstance(cause, ssl.SSLError) else Obstacle.NETWORK, why)


ATTEMPTS = 6
_RETRIED_STATUSES = (408, 429, 500, 502, 503, 504)
_LONGEST_WAIT_SECONDS = 300
_FIRST_CONTACT_SECONDS = 4
_FIRST_CONTACT_ATTEMPTS = 2


class BackoffMiddleware:
    """Scrapy's own RetryMiddleware neither waits nor reads Retry-After."""

    def __init__(self, first_wait: float, timeout: float) -> None:
        self._first_wait = first_wait
        self._timeout = timeout
        self._has_answered = False
        self._unreachable: SiteUnreachable | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> "BackoffMiddleware":
        settings = crawler.settings
        return cls(settings.getfloat("FIRST_RETRY_WAIT"), settings.getfloat("DOWNLOAD_TIMEOUT"))

    def process_request(self, request: Request) -> None:
        if self._unreachable:  # robots.txt is asked for first, and its middleware swallows the failure
            raise self._unreachable
        if not self._has_answered and request.url.endswith("/robots.txt"):
            # A first connection that hangs is soon tried again; a slow proxy then gets all the time allowed.
            is_retry = "attempt" in request.meta
            short = min(self._timeout, _FIRST_CONTACT_SECONDS)
            request.meta["download_timeout"] = self._timeout if is_retry else short

    async def process_response(self, request: Request, response: Response) -> Request | Response:
        if response.status == PROXY_AUTHENTICATION_REQUIRED:  # over plain HTTP, a proxy answers as the site
            self._unreachable = SiteUnreachable(Obstacle.PROXY, PROXY_WANTS_PASSWORD)
            raise self._unreachable
        self._has_answered = True
        is_final = response.status in request.meta.get("final_statuses", ())
        if is_final or response.status not in _RETRIED_STATUSES:
            return response
        return await self._again(request, ATTEMPTS, _retry_after(response)) or response

    async def process_exception(self, request: Request, exception: Exception) -> Request | None:
        if isinstance(exception, IgnoreRequest | DownloadCancelledError | SiteUnreachable):
            return None
        again = await self._again(request, ATTEMPTS if self._has_answered else _FIRST_CONTACT_ATTEMPTS, 0)
        if again is None and not self._has_answered:
            self._unreachable = diagnose(exception)
        return again

    async def _again(self, request: Request, attempts: int, asked_wait: float) -> Request | None:
        attempt = request.meta.get("attempt", 1)
        if attempt >= attempts or asked_wait > _LONGEST_WAIT_SECONDS:
            return None
        await asyncio.sleep(max(asked_wait, self._first_wait * 2 ** (attempt - 1)))
        return request.replace(meta=request.meta | {"attempt": attempt + 1})


def _retry_after(response: Response) -> float:
    value = (response.headers.get("Retry-After") or b"").decode("latin-1").strip()
    if value.isdecimal():
        return float(value)
    try:
        return (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
    except (TypeError, ValueError):
        return 0
