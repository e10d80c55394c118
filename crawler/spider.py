"""The base of every spider.

A spider is one coroutine, `mirror`, that awaits each response and commits as it goes. The sites are asked
one request at a time anyway, and what to ask next depends on what was stored.
"""

from collections.abc import AsyncIterator, Collection, Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import urljoin

from scrapy import Request, Spider
from scrapy.exceptions import DownloadCancelledError
from scrapy.http import Response

from crawler.connection import SiteUnreachable, diagnose
from crawler.sites import Site
from store.ingest.progress import Progress
from store.sources import Run
from store.writer import Writer, named_store_errors


@dataclass(frozen=True)
class Options:
    refresh: bool = False  # fetch everything again, however recently it was checked
    accept_doubted: bool = False  # believe the answers that the last crawl doubted, if they come again
    routine: bool = False  # no source was named: update what the store holds, and add no source or tax
    health_check: bool = False  # probe each source, and store nothing
    from_zip: Path | None = None
    laws: tuple[str, ...] = ()  # `history` of these alone
    day: date | None = None  # one day's zip alone, leaving the sync state as it is
    only: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by source: these taxes, or these 通達
    revalidate_after_days: int = 5
    timeout_seconds: int = 60
    zip_attempts: int = 3
    max_daily_gap: int = 90  # e-Gov keeps daily zips for three months


@dataclass(frozen=True)
class Job:
    writer: Writer
    options: Options
    progress: Progress


_MAX_REDIRECTS = 5
_MAX_FAILURES_IN_A_ROW = 8
MAX_PAGE_BYTES = 50 * 1024 * 1024


class FetchError(Exception):
    """One address could not be had, retries included. The crawl can go on."""


class TooLarge(FetchError):
    pass


class CrawlError(Exception):
    """This source cannot go on. The message is for the user."""


class MirrorSpider(Spider):
    site: ClassVar[Site]

    def __init__(self, job: Job, run: Run, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.writer = job.writer
        self.options = job.options
        self.progress = job.progress
        self.run = run
        self.error: Exception | None = None
        self.finished = False
        self._failures_in_a_row = 0

    async def mirror(self) -> None:
        raise NotImplementedError

    async def check_health(self) -> None:
        """Fetches and parses a few fixed pages, storing nothing, and calls `fail` for each that is wrong."""
        raise NotImplementedError

    async def start(self) -> AsyncIterator[Any]:
        try:
            with named_store_errors():
                await (self.check_health() if self.options.health_check else self.mirror())
            self.finished = True
        except Exception as error:  # Scrapy would only log it; the runner must see it
            self.error = error
        return
        yield

    async def fetch(
        self,
        url: str,
        *,
        headers: Mapping[str, str] | None = None,
        accept: Collection[int] = (200,),
        max_bytes: int = MAX_PAGE_BYTES,
        timeout_factor: int = 1,
        dead_end: str | None = None,
    ) -> Response:
        """`url` is a path or a real address, and so is the response's, after redirects within the site.

        A status in `accept` is returned as it is, and never retried. So is a redirect to the path `dead_end`.
        """
        assert self.crawler.engine
        for _ in range(_MAX_REDIRECTS):
            if (path := self.site.path_of(url)) is None:
                raise FetchError(f"leads to another host, which is not followed: {url}")
            meta = {
                "final_statuses": accept,
                "download_maxsize": max_bytes,
                "download_timeout": self.options.timeout_seconds * timeout_factor,
            }
            try:
                request = Request(self.site.fetch_origin + path, headers=headers, meta=meta)
                response = await self.crawler.engine.download_async(request)
            except SiteUnreachable:
                raise
            except DownloadCancelledError as error:
                raise TooLarge(f"larger than {max_bytes >> 20} MiB") from error
            except Exception as error:
                raise self._fetch_error(str(diagnose(error))) from error
            location = response.headers.get("Location")
            if response.status in accept or (dead_end and location and location.endswith(dead_end.encode())):
                self._failures_in_a_row = 0
                return response.replace(url=self.site.origin + path)
            if response.status not in (301, 302, 303, 307, 308) or not location:
                raise self._fetch_error(f"HTTP {response.status}")
            url = urljoin(response.url, location.decode("latin-1"))
        raise FetchError("too many redirects")

    def count(self, what: str, number: int = 1) -> None:
        if number:
            self.run.counts[what] = self.run.counts.get(what, 0) + number

    def fail(self, what: str, why: object, *, counted_as: str = "failed") -> None:
        """Records something that could not be fetched or read. The run then ends as incomplete."""
        self.count(counted_as)
        self.run.failures.append({"what": what, "why": str(why)})

    def stage(self, description: str, total: int | None = None) -> None:
        self.progress.stage(self.run.source, description, total)

    def _fetch_error(self, why: str) -> Exception:
        self._failures_in_a_row += 1
        if self._failures_in_a_row >= _MAX_FAILURES_IN_A_ROW:
            return CrawlError(
                f"{self.site.name} has stopped answering ({why}); the next crawl carries on from here"
            )
        return FetchError(why)
