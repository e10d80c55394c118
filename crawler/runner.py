"""Running spiders one after another, and recording each run."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from typing import Any

from scrapy.crawler import AsyncCrawlerRunner
from scrapy.utils.misc import load_object

from crawler.connection import BackoffMiddleware, SiteUnreachable, SystemTrustHandler
from crawler.sites import Site
from crawler.spider import CrawlError, FetchError, Job, MirrorSpider
from legal.sources import SOURCES
from store.clock import timestamp
from store.credentials import without_credentials
from store.ingest.deriving import merge_search_indexes
from store.ingest.progress import Progress
from store.ingest.runs import finish_run, start_run
from store.reader import StoreUnavailable
from store.sources import Run, RunOutcome
from store.writer import StoreWriteError
from workers.process import WorkerLost

logger = logging.getLogger(__name__)


def crawl(sources: Sequence[str], job: Job) -> list[Run]:
    """A source that fails does not stop the next. Ctrl-C does, and so does a fault of the store."""
    runs = []
    unreachable: dict[Site, Exception] = {}
    for source in sources:
        spider_class: type[MirrorSpider] = load_object(SOURCES[source].spider)
        run = Run(source, timestamp())
        runs.append(run)
        with job.writer.transaction() as tx:
            run_id = start_run(tx, run)
        error: Exception | None = None
        try:
            error = unreachable.get(spider_class.site) or _run_spider(spider_class, job, run)
            _conclude(run, spider_class.site, error)
        finally:
            _record_end(job, run_id, run)
        if isinstance(error, SiteUnreachable):
            unreachable[spider_class.site] = error
        if isinstance(error, StoreWriteError | StoreUnavailable):
            raise error
    merge_search_indexes(job.writer)
    return runs


def _conclude(run: Run, site: Site, error: Exception | None) -> None:
    if error is None:
        run.outcome = RunOutcome.INCOMPLETE if run.failures else RunOutcome.DONE
        return
    run.outcome = RunOutcome.FAILED
    if isinstance(error, SiteUnreachable):
        why = f"{error.obstacle} {site.fetch_origin}: {error}"
    elif isinstance(error, CrawlError | FetchError | StoreWriteError | StoreUnavailable | WorkerLost):
        why = str(error)
    else:
        logger.error("%s failed", run.source, exc_info=error)
        why = f"internal error: {error!r}"
    run.failures.append({"what": site.name, "why": why})


def _record_end(job: Job, run_id: int, run: Run) -> None:
    """Removes credentials from the run's messages, before they are printed or stored."""
    if run.outcome is RunOutcome.RUNNING:
        run.outcome = RunOutcome.INTERRUPTED
    run.finished_at = timestamp()
    run.failures = [{key: without_credentials(text) for key, text in each.items()} for each in run.failures]
    run.dead_links = [without_credentials(url) for url in run.dead_links]
    with job.writer.transaction() as tx:
        finish_run(tx, run_id, run)


def _run_spider(spider_class: type[MirrorSpider], job: Job, run: Run) -> Exception | None:
    async def run_to_end() -> Exception | None:
        main = asyncio.current_task()
        assert main
        runner = AsyncCrawlerRunner(_settings(spider_class.site, job))
        crawler = runner.create_crawler(spider_class)
        watched = replace(job, progress=_Interruptible(job.progress, main))
        try:
            # Ctrl-C cancels this task. Unshielded, Scrapy would take that for the ordinary end of one spider.
            await asyncio.shield(runner.crawl(crawler, job=watched, run=run))
        except asyncio.CancelledError:
            # The loop now cancels Scrapy's tasks, and would report each connection that they leave open.
            asyncio.get_running_loop().set_exception_handler(lambda loop, context: None)
            raise
        spider = crawler.spider
        assert isinstance(spider, MirrorSpider)
        return None if spider.finished else spider.error or CrawlError("the spider was stopped")

    return asyncio.run(run_to_end())


@dataclass(frozen=True)
class _Interruptible:
    """Lets Ctrl-C stop a spider that goes long without awaiting, as when it reads stored pages again."""

    progress: Progress
    main: asyncio.Task[Any]

    def stage(self, subject: str, description: str, total: int | None) -> None:
        self.progress.stage(subject, description, total)

    def advance(self, steps: int) -> None:
        self.progress.advance(steps)
        if self.main.cancelling():
            raise asyncio.CancelledError


def _settings(site: Site, job: Job) -> dict[str, Any]:
    headers: dict[str, str | bytes] = {"Accept": "*/*", "Accept-Language": "ja"}
    if site.authorization:  # safe as a default header, since no request goes to another host
        headers["Authorization"] = site.authorization
    return {
        "TWISTED_REACTOR_ENABLED": False,  # a reactor cannot be restarted, and each source is a run of its own
        "USER_AGENT": f"houki-mirror/{version('houki-mirror')} (offline mirror of statutes and circulars)",
        "ROBOTSTXT_OBEY": True,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 1,
        "DOWNLOAD_DELAY": 0 if site.is_local else 1,
        "DOWNLOAD_DELAY_JITTER": 0,
        "DOWNLOAD_TIMEOUT": job.options.timeout_seconds,
        "DOWNLOAD_HANDLERS": {"http": SystemTrustHandler, "https": SystemTrustHandler},
        "DOWNLOAD_VERIFY_CERTIFICATES": True,
        "DOWNLOAD_WARNSIZE": 0,
        "DEFAULT_REQUEST_HEADERS": headers,
        "DOWNLOADER_MIDDLEWARES": {BackoffMiddleware: 550},
        "FIRST_RETRY_WAIT": 0.01 if site.is_local else 1,
        "HTTPPROXY_ENABLED": not site.is_local,
        # MirrorSpider.fetch follows redirects itself, to keep them on the site.
        "REDIRECT_ENABLED": False,
        "METAREFRESH_ENABLED": False,
        "RETRY_ENABLED": False,
        "COOKIES_ENABLED": False,
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
        "MEMUSAGE_ENABLED": False,
        "LOG_INSTALL_ROOT_HANDLER": False,
    }
