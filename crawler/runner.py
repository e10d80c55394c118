"""Running spiders one after another, and recording each run."""

import asyncio
import logging
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

from scrapy.crawler import AsyncCrawlerRunner
from scrapy.utils.misc import load_object

from crawler.job import Job
from crawler.retry import BackoffMiddleware, SiteUnreachable
from crawler.sites import Site
from crawler.spider import CrawlError, FetchError, MirrorSpider
from legal.sources import SOURCES
from store.clock import timestamp
from store.ingest.runs import finish_run, start_run
from store.sources import Outcome, Run
from store.writer import StoreWriteError

logger = logging.getLogger(__name__)
UNREACHABLE = "cannot reach"


def crawl(sources: Sequence[str], job: Job) -> list[Run]:
    """A source that fails does not stop the next; a store that cannot be written to does."""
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
            error = unreachable.get(spider_class.site) or asyncio.run(_run_spider(spider_class, job, run))
            _conclude(run, spider_class.site, error)
        finally:
            if run.outcome is Outcome.RUNNING:
                run.outcome = Outcome.INTERRUPTED
            run.finished_at = timestamp()
            with job.writer.transaction() as tx:
                finish_run(tx, run_id, run)
        if isinstance(error, SiteUnreachable):
            unreachable[spider_class.site] = error
        if isinstance(error, StoreWriteError):
            raise error
    return runs


def _conclude(run: Run, site: Site, error: Exception | None) -> None:
    if error is None:
        run.outcome = Outcome.INCOMPLETE if run.failures else Outcome.DONE
        return
    run.outcome = Outcome.FAILED
    if isinstance(error, SiteUnreachable):
        why = f"{UNREACHABLE} {site.fetch_origin}: {error}"
    elif isinstance(error, CrawlError | FetchError | StoreWriteError):
        why = str(error)
    else:
        logger.error("%s failed", run.source, exc_info=error)
        why = f"internal error: {error!r}"
    run.failures.append({"what": site.name, "why": why})


async def _run_spider(spider_class: type[MirrorSpider], job: Job, run: Run) -> Exception | None:
    runner = AsyncCrawlerRunner(_settings(spider_class.site, job))
    crawler = runner.create_crawler(spider_class)
    await runner.crawl(crawler, job=job, run=run)
    assert isinstance(crawler.spider, MirrorSpider)
    return None if crawler.spider.finished else crawler.spider.error or CrawlError("the spider was stopped")


def _settings(site: Site, job: Job) -> dict[str, Any]:
    return {
        "TWISTED_REACTOR_ENABLED": False,  # a reactor cannot be restarted, and each source is a run of its own
        "USER_AGENT": f"houki-mirror/{version('houki-mirror')} (offline mirror of statutes and circulars)",
        "ROBOTSTXT_OBEY": True,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 1,
        "DOWNLOAD_DELAY": 0 if site.is_local else 1,
        "DOWNLOAD_DELAY_JITTER": 0,
        "DOWNLOAD_TIMEOUT": job.options.timeout_seconds,
        "DOWNLOAD_VERIFY_CERTIFICATES": True,
        "DOWNLOAD_WARNSIZE": 0,
        "DEFAULT_REQUEST_HEADERS": {"Accept": "*/*", "Accept-Language": "ja"},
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
