"""Making a store without a crawl.

    build_store(path, "laws", "history", egov=egov)

Each source is read by its own parsers and stored by the store's ingest, but every page is handed straight
over from the site's object. No Scrapy engine runs, nothing goes over HTTP, and PDFs are read in this process.
"""

import asyncio
import tempfile
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from scrapy.http import Response

from cli.writing import writing
from formats.pdf.guidance import read_document
from formats.pdf.reading import PdfLimits, PdfReader
from legal.sources import EGOV_HOST, KFS_HOST, NTA_HOST
from migrations.upgrade import upgrade
from store.location import Location
from tests.support.client import connect, crawl_into
from tests.support.site import Reply


def build_store(path, *argv, egov=None, nta=None, kfs=None):
    """`argv` is that of `houki crawl`. A site is anything with `answer(path)`; `nta` stands in for `kfs`."""
    sites = {EGOV_HOST.origin: egov, NTA_HOST.origin: nta, KFS_HOST.origin: kfs or nta}

    def run_spider(spider_class, job, run):
        spider = spider_class(job=job, run=run)
        spider.crawler = SimpleNamespace(engine=_Engine(spider.site, sites[spider.site.origin]))
        asyncio.run(spider.mirror())

    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(empty_store())
    with patch("crawler.runner._run_spider", run_spider), patch.object(PdfReader, "read", read_in_process):
        crawl_into(path, *argv)
    return path


def built(folder, *argv, profile="all", **sites):
    """Tools over a new store, for a `with` block in a fixture that a whole module shares."""
    return connect(build_store(folder / "houki.db", *argv, **sites), profile)


@cache
def empty_store():
    """The bytes of a store that has its tables and nothing else."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "houki.db"
        with writing(Location(path)) as writer:
            upgrade(writer)
        return path.read_bytes()


async def read_in_process(_, data, *, as_lines=False):
    """Stands in for `PdfReader.read`, whose worker takes longer to start than a small PDF takes to read."""
    return _text_of(data, as_lines)


@cache
def _text_of(data, as_lines):
    return read_document(data, PdfLimits.pages, lambda pages_done: None, as_lines=as_lines)


class _Engine:
    """The one method of Scrapy's engine that a spider calls."""

    def __init__(self, host, site):
        self._host, self._site = host, site

    async def download_async(self, request):
        reply = self._site.answer(self._host.path_of(request.url))
        if isinstance(reply, bytes):
            reply = Reply(200, reply)
        return Response(request.url, status=reply.status, headers=reply.headers, body=reply.body)
