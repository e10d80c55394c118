"""Getting the site's pages and PDFs: conditionally, and never letting a bad answer replace a good copy."""

from dataclasses import dataclass, replace

from crawler.nta.page import Page, UnreadablePage, is_error_page, parse_page
from crawler.sites import NTA
from crawler.spider import FetchError, MirrorSpider, TooLarge
from formats.pdf.reading import MAX_PDF_BYTES, PDF_PARSER_VERSION, PdfReader
from legal.pdf_text import PdfState, PdfText
from store.clock import timestamp
from store.ingest.documents import mark_file_checked, save_file, save_pdf
from store.site_files import SiteFile, find_file, find_pdf

_MAX_PAGE_BYTES = 10 * 1024 * 1024
_ERROR_PAGE = "/error/404.htm"


class DeadLink(Exception):
    """The site says that there is no such page. That is no failure of the crawl."""


@dataclass
class Fetcher:
    """With `revalidate` off, a file that is held is not asked for. Raises DeadLink or FetchError."""

    spider: MirrorSpider
    pdf_reader: PdfReader

    def held_page(self, path: str) -> Page | None:
        held = find_file(self.spider.writer.reader, NTA.origin + path)
        return parse_page(path, held.body) if held else None

    async def page(self, path: str, *, revalidate: bool = True) -> tuple[Page, str]:
        """The page, and when it was last fetched or confirmed."""
        held = find_file(self.spider.writer.reader, NTA.origin + path)
        file = held if held and not revalidate else await self._get(path, held, _MAX_PAGE_BYTES)
        try:
            page = parse_page(path, file.body)
        except UnreadablePage as error:
            raise FetchError(f"not a page that we can read: {error}") from error
        if not page.blocks:
            raise FetchError("not a page that we can read: it is empty")
        self._keep(file, held)
        return page, file.fetched_at

    async def pdf(self, path: str, *, revalidate: bool = True) -> tuple[PdfText, str]:
        reader = self.spider.writer.reader
        held = find_file(reader, NTA.origin + path)
        try:
            file = held if held and not revalidate else await self._get(path, held, MAX_PDF_BYTES)
        except TooLarge as error:
            return self._record(path, PdfText(PdfState.TOO_LARGE, str(error))), timestamp()
        is_same = held is not None and held.body == file.body
        if (
            is_same
            and (text := find_pdf(reader, NTA.origin + path, PDF_PARSER_VERSION))
            and not self.spider.options.refresh
        ):
            self._keep(file, held)
            return text, file.fetched_at
        text = await self.pdf_reader.read(file.body)
        if text.state is PdfState.BROKEN and not is_same:
            if held:
                raise FetchError(f"no longer a readable PDF ({text.reason}); the earlier copy is kept")
            return self._record(path, text), file.fetched_at
        return self._record(path, text, file), file.fetched_at

    def _record(self, path: str, text: PdfText, file: SiteFile | None = None) -> PdfText:
        with self.spider.writer.transaction() as tx:
            save_pdf(tx, NTA.origin + path, text, PDF_PARSER_VERSION)
            if file:
                save_file(tx, file)
        self.spider.count("PDFs read" if text.state is PdfState.READ else f"PDFs unread ({text.state})")
        return text

    def _keep(self, file: SiteFile, held: SiteFile | None) -> None:
        if file != held:
            with self.spider.writer.transaction() as tx:
                if held and file == replace(held, fetched_at=file.fetched_at):
                    mark_file_checked(tx, file.url, file.fetched_at)
                else:
                    save_file(tx, file)

    async def _get(self, path: str, held: SiteFile | None, max_bytes: int) -> SiteFile:
        conditions = {}
        if held and not self.spider.options.refresh:
            validators = {"If-None-Match": held.etag, "If-Modified-Since": held.last_modified}
            conditions = {name: value for name, value in validators.items() if value}
        response = await self.spider.fetch(
            path,
            headers=conditions,
            accept=(200, 404, 410, *[304] * bool(conditions)),
            max_bytes=max_bytes,
            dead_end=_ERROR_PAGE,
        )
        if held and response.status == 304:
            return replace(held, fetched_at=timestamp())
        if response.status != 200 or is_error_page(response.body):
            raise DeadLink(path)
        etag, modified = (
            (response.headers.get(name) or b"").decode("latin-1") for name in ("ETag", "Last-Modified")
        )
        return SiteFile(NTA.origin + path, etag or None, modified or None, timestamp(), response.body)
