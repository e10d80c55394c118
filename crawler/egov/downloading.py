"""Fetching one of e-Gov's zips into a scratch folder."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from crawler.egov.archive import Archive, BadArchive, EmptyArchive, read_archive
from crawler.spider import CrawlError, FetchError, MirrorSpider
from store.scratch import scratch_folder

_MAX_ZIP_BYTES = 900 * 1024 * 1024


class ZipFailed(CrawlError):
    pass


@asynccontextmanager
async def download(spider: MirrorSpider, query: str, *, may_be_absent: bool) -> AsyncIterator[Archive | None]:
    """One that may be absent may be empty too, and then raises EmptyArchive."""
    with scratch_folder() as folder:
        url = f"/bulkdownload?{query}&only_xml_flag=true"
        try:
            archive = await _download_to(spider, folder / "laws.zip", url, may_be_absent)
        except (FetchError, BadArchive, OSError) as error:
            if may_be_absent and isinstance(error, EmptyArchive):
                raise
            raise ZipFailed(f"{url}: {error}") from error
        yield archive


async def _download_to(spider: MirrorSpider, path: Path, url: str, may_be_absent: bool) -> Archive | None:
    attempts_left = spider.options.zip_attempts
    accept = (200, 404, 500) if may_be_absent else (200,)
    while True:
        response = await spider.fetch(url, accept=accept, max_bytes=_MAX_ZIP_BYTES, timeout_factor=20)
        if response.status != 200:
            # A day without changes answers 500, exactly as an outage does.
            await spider.fetch("/bulkdownload/")
            return None
        path.write_bytes(response.body)
        del response
        try:
            return read_archive(path)
        except BadArchive as error:
            attempts_left -= 1
            if not attempts_left or isinstance(error, EmptyArchive):
                raise
