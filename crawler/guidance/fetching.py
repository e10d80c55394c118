"""Getting a site's pages and PDFs: conditionally, and never letting a bad answer replace a good copy."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from crawler.guidance.layouts import Layout
from crawler.guidance.page import Page, UnreadablePage, is_error_page, parse_page
from crawler.guidance.quarantine import Doubted, Suspicion
from crawler.guidance.response_checks import (
    index_loss,
    is_cut,
    is_notice,
    page_loss,
    pdf_loss,
    pdf_words,
    possible_notice,
)
from crawler.spider import FetchError, MirrorSpider, TooLarge
from formats.pdf.reading import MAX_PDF_BYTES, PDF_PARSER_VERSION, PdfReader
from legal.guidance.pdf_text import PdfState, PdfText
from store.clock import timestamp
from store.ingest.versions import keep_past_file, mark_file_checked, save_file, save_pdf, settle_doubt
from store.site_files import SiteFile, find_file, find_pdf
from store.writer import Transaction

_MAX_PAGE_BYTES = 10 * 1024 * 1024
_NOTICE = "a notice stands in place of the page"


class DeadLink(Exception):
    """The site says that there is no such page. That alone is no failure of the crawl."""


class Postponed(Exception):
    """The page could be a notice, so it is judged last, once it is known whether others say the same."""


@dataclass(frozen=True)
class _Arrival:
    file: SiteFile
    held: SiteFile | None
    is_reworded: bool = False  # so the held one is kept beside it


class Fetcher:
    """With `revalidate` off, a file that is held and not in doubt is not asked for.

    Raises DeadLink, FetchError or Postponed. Pages wait in memory until `keep_pages`, so that they are
    stored together with the document that was read from them, or not at all.
    """

    def __init__(self, spider: MirrorSpider, layout: Layout, pdf_reader: PdfReader) -> None:
        self.layout = layout
        self.pdf_reader = pdf_reader
        self.suspicion = Suspicion(spider)
        self.postpones = False
        self._spider = spider
        self._reader = spider.writer.reader
        self._waiting: dict[str, _Arrival] = {}
        self._kept: set[str] = set()  # in this run, which asks for nothing twice
        self._postponed: dict[str, SiteFile] = {}

    def url_of(self, path: str) -> str:
        return self.layout.site.origin + path

    @property
    def has_reworded_pages(self) -> bool:
        return any(arrival.is_reworded for arrival in self._waiting.values())

    def held_page(self, path: str) -> Page | None:
        return self._sound_page(path, find_file(self._reader, self.url_of(path)))

    def held_pdf(self, path: str) -> PdfText | None:
        return find_pdf(self._reader, self.url_of(path))

    def keep_pages(self, tx: Transaction) -> None:
        for arrival in self._waiting.values():
            self._keep(tx, arrival)
        self.drop_pages()

    def drop_pages(self) -> None:
        self._waiting = {}

    async def index(self, path: str, check: Callable[[Page], None]) -> Page:
        """`check` raises FetchError for a page that will not do, which is then not stored."""
        self.drop_pages()
        page, _ = await self._page(path, revalidate=True, is_index=True)
        check(page)
        with self._spider.writer.transaction() as tx:
            self.keep_pages(tx)
        return page

    async def page(self, path: str, *, revalidate: bool) -> tuple[Page, str]:
        """The page, and when it was last fetched or confirmed."""
        return await self._page(path, revalidate=revalidate, is_index=False)

    async def _page(self, path: str, *, revalidate: bool, is_index: bool) -> tuple[Page, str]:
        url = self.url_of(path)
        held = find_file(self._reader, url)
        held_page = self._sound_page(path, held)
        if not held_page:  # an earlier release stored notices
            held = None
        elif held and not self._must_ask(url, revalidate=revalidate):
            return held_page, held.fetched_at
        with self._noting_failure(url):
            file = self._postponed.get(url) or await self._get(path, held, _MAX_PAGE_BYTES)
            if held and held_page and file.body == held.body:
                self._waiting[url] = _Arrival(file, held)
                return held_page, file.fetched_at
            page = self._parse(path, file.body)
            cut = _cut_short(file, held)
            if is_index:
                self._refuse_half_an_index(cut or (index_loss(held_page, page) if held_page else None))
            else:
                self._refuse_a_notice(file, page, held_page)
                loss = page_loss(held_page, page) if held_page else None
                self.suspicion.weigh(url, cut or loss, page.wording)
        is_reworded = bool(held and held_page and held_page.wording != page.wording)
        self._waiting[url] = _Arrival(file, held, is_reworded and not _completes(file, held))
        return page, file.fetched_at

    def _parse(self, path: str, body: bytes) -> Page:
        try:
            page = parse_page(self.layout, path, body)
        except UnreadablePage as error:
            raise FetchError(f"not a page that we can read: {error}") from error
        if not page.blocks:
            raise FetchError("not a page that we can read: it is empty")
        if is_notice(page):
            raise FetchError(_NOTICE)
        return page

    def _sound_page(self, path: str, file: SiteFile | None) -> Page | None:
        if file and (is_cut(file.body) or not self.suspicion.doubts_held_copy(file.url)):
            with suppress(FetchError):
                return self._parse(path, file.body)
        return None

    def _refuse_half_an_index(self, why: str | None) -> None:
        """Several sources read one index in a crawl, so seeing it thrice would confirm nothing."""
        if why and not self._spider.options.refresh:
            raise FetchError(f"{why}; if that is how it ends, crawl with --refresh")

    def _refuse_a_notice(self, file: SiteFile, page: Page, held: Page | None) -> None:
        if not (words := possible_notice(held, page)):
            return
        if self.suspicion.is_said_everywhere(file.url, words, replaces=held is not None):
            raise FetchError(f"{_NOTICE}: many addresses give the same words")
        if self.postpones:
            self._postponed[file.url] = file
            self._postponed |= {url: arrival.file for url, arrival in self._waiting.items()}
            raise Postponed

    async def pdf(self, path: str, *, revalidate: bool) -> tuple[PdfText, str]:
        url = self.url_of(path)
        held = find_file(self._reader, url)
        known = find_pdf(self._reader, url, PDF_PARSER_VERSION)
        if held and not self._must_ask(url, revalidate=revalidate):
            return known or await self._read_again(_Arrival(held, held)), held.fetched_at
        with self._noting_failure(url):
            try:
                file = await self._get(path, held, MAX_PDF_BYTES)
            except TooLarge as error:
                if held:
                    raise
                return self._record(url, PdfText(PdfState.TOO_LARGE, str(error))), timestamp()
            if not held or held.body != file.body:
                return await self._new_pdf(path, file, held, known), file.fetched_at
        if not known or self._spider.options.refresh:
            return await self._read_again(_Arrival(file, held)), file.fetched_at
        with self._spider.writer.transaction() as tx:
            self._keep(tx, _Arrival(file, held))
        return known, file.fetched_at

    async def _read_again(self, arrival: _Arrival) -> PdfText:
        return self._record(arrival.file.url, await self.pdf_reader.read(arrival.file.body), arrival)

    async def _new_pdf(
        self, path: str, file: SiteFile, held: SiteFile | None, known: PdfText | None
    ) -> PdfText:
        text = await self.pdf_reader.read(file.body)
        if text.state is PdfState.BROKEN:
            if held:
                raise FetchError(f"no longer a readable PDF ({text.reason}); the earlier copy is kept")
            with suppress(UnreadablePage):
                parse_page(self.layout, path, file.body)
                raise FetchError("a page of the site stands in place of the PDF")
            return self._record(file.url, text)
        if not held:
            return self._record(file.url, text, _Arrival(file, None))
        before = known or await self.pdf_reader.read(held.body)
        self.suspicion.weigh(file.url, _cut_short(file, held) or pdf_loss(before, text), pdf_words(text))
        has_unread_pages = text.state is not PdfState.READ or any(page.no_text for page in text.pages)
        is_reworded = has_unread_pages or pdf_words(before) != pdf_words(text)
        return self._record(file.url, text, _Arrival(file, held, is_reworded and not _completes(file, held)))

    def _record(self, url: str, text: PdfText, arrival: _Arrival | None = None) -> PdfText:
        with self._spider.writer.transaction() as tx:
            if arrival:
                self._keep(tx, arrival)
            save_pdf(tx, url, text, PDF_PARSER_VERSION)
        self._spider.count("PDFs read" if text.state is PdfState.READ else f"PDFs unread ({text.state})")
        return text

    def _keep(self, tx: Transaction, arrival: _Arrival) -> None:
        file, held = arrival.file, arrival.held
        if arrival.is_reworded:
            keep_past_file(tx, file.url)
        if held and file == replace(held, fetched_at=file.fetched_at):
            mark_file_checked(tx, file.url, file.fetched_at)
        else:
            save_file(tx, file)
        settle_doubt(tx, file.url)
        self.suspicion.clear(file.url)
        if file != held:
            self._kept.add(file.url)

    def _must_ask(self, url: str, *, revalidate: bool) -> bool:
        return url not in self._kept and (revalidate or self.suspicion.doubts(url))

    @contextmanager
    def _noting_failure(self, url: str) -> Iterator[None]:
        try:
            yield
        except FetchError as error:
            if not isinstance(error, Doubted):
                self.suspicion.note(url, str(error))
            raise

    async def _get(self, path: str, held: SiteFile | None, max_bytes: int) -> SiteFile:
        conditions = {}
        # Half a file can come with the validators of the whole.
        if held and not self._spider.options.refresh and not is_cut(held.body):
            validators = {"If-None-Match": held.etag, "If-Modified-Since": held.last_modified}
            conditions = {name: value for name, value in validators.items() if value}
        response = await self._spider.fetch(
            path,
            headers=conditions,
            accept=(200, 304, 404, 410) if conditions else (200, 404, 410),
            max_bytes=max_bytes,
            dead_end=self.layout.error_page,
        )
        is_dead = response.status not in (200, 304) or is_error_page(response.body)
        if held:
            self.suspicion.count_answer(held.url, is_dead=is_dead)
        if is_dead:
            raise DeadLink(path)
        if held and response.status == 304:
            return replace(held, fetched_at=timestamp())
        etag, modified = (
            (response.headers.get(name) or b"").decode("latin-1") for name in ("ETag", "Last-Modified")
        )
        return SiteFile(self.url_of(path), etag or None, modified or None, timestamp(), response.body)


def _cut_short(file: SiteFile, held: SiteFile | None) -> str | None:
    return "it arrived cut short" if is_cut(file.body) and not (held and is_cut(held.body)) else None


def _completes(file: SiteFile, held: SiteFile | None) -> bool:
    """The whole of a file that was held in part is no new version of it."""
    return bool(held and is_cut(held.body) and file.body.startswith(held.body))
