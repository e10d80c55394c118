"""Downloader middleware: retries with backoff and Retry-After, and a quick verdict on a site that is down."""

import asyncio
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadCancelledError, IgnoreRequest
from scrapy.http import Response

from crawler.connection import (
    PROXY_AUTHENTICATION_REQUIRED,
    PROXY_WANTS_PASSWORD,
    Obstacle,
    SiteUnreachable,
    diagnose,
)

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
