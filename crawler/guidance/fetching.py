"""Getting a site's pages and PDFs: conditionally, and never letting a bad answer replace a good copy."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from crawler.guidance.page import Page, UnreadablePage, is_error_page, parse_page
from crawler.guidance.page_history import HeldPages, copy_of
from crawler.guidance.quarantine import Doubted, Quarantine
from crawler.guidance.response_checks import (
    Answer,
    Fault,
    index_fault,
    is_cut,
    is_notice,
    lost_its_end,
    page_fault,
    pdf_fault,
    pdf_words,
    possible_notice,
)
from crawler.sites import Site
from crawler.spider import FetchError, MirrorSpider, TooLarge
from formats.pdf.reading import MAX_PDF_BYTES, PDF_PARSER_VERSION, PdfReader
from legal.guidance.pdf_text import PdfState, PdfText
from store.clock import timestamp
from store.ingest.versions import (
    keep_past_file,
    mark_confirmed,
    mark_file_checked,
    mark_unconfirmed,
    replace_false_copies,
    save_file,
    save_pdf,
    settle_doubt,
)
from store.site_files import SiteFile, as_kept_text, file_history, find_file, find_pdf, kept_text, pdf_state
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
    is_unconfirmed: bool = False  # it may lack its end, so the next crawl asks again
    page: Page | None = None


class Fetcher:
    """Fetches files and judges each answer. With `revalidate` off, a held file is asked for only if in doubt.

    Raises DeadLink, FetchError or Postponed. Pages wait in memory until `keep_pages`, so that they are
    stored together with the document that was read from them, or not at all.
    """

    def __init__(
        self, spider: MirrorSpider, site: Site, pdf_reader: PdfReader, *, keeps_pdf_bytes: bool = True
    ) -> None:
        self.site = site
        self.pdf_reader = pdf_reader
        self.quarantine = Quarantine(spider)
        self.postpones = False
        self.clause_pages: set[str] = set()  # the paths of the listed pages of 通達
        self.restored: set[str] = set()  # the paths whose held copy proved false in this run
        self._spider = spider
        self._reader = spider.writer.reader
        self._held_pages = HeldPages(self._reader, site, spider.run.source)
        self._redirected: set[str] = set()
        self._waiting: dict[str, _Arrival] = {}
        self._kept: set[str] = set()  # stored in this run, so not asked for again
        self._first_seen: set[str] = set()
        self._postponed: dict[str, SiteFile] = {}
        self._keeps_pdf_bytes = keeps_pdf_bytes
        self._ahead: dict[str, asyncio.Task[SiteFile]] = {}

    def url_of(self, path: str) -> str:
        return self.site.origin + path

    @property
    def has_reworded_pages(self) -> bool:
        return any(arrival.is_reworded for arrival in self._waiting.values())

    def held_page(self, path: str) -> Page | None:
        held = self._held(path)
        return held.page if held else None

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
        url, held = self.url_of(path), self._held(path)
        if held and not self._must_ask(url, revalidate=revalidate):
            return held.page, held.file.fetched_at
        with self._noting_failure(url):
            file = self._postponed.get(url) or await self._get(
                path, held.file if held else None, _MAX_PAGE_BYTES
            )
            if held and file.body == held.file.body:
                self._waiting[url] = _Arrival(file, held.file, is_unconfirmed=is_cut(file.body))
                return held.page, file.fetched_at
            answer = Answer(file, self._parse(path, file.body))
            if held and held.is_damaged and not answer.is_damaged:
                held = None  # it is nothing to compare with, and no version
            history = self._held_pages.history(url) if held else []
            if len(history) > 1:
                held = self._restore(history, answer, is_index=is_index)
            if is_index:
                self._judge_index(held, answer)
            else:
                self._judge_page(held, answer, history)
        self._waiting[url] = _Arrival(
            file,
            held.file if held else None,
            is_reworded=bool(held and held.page.wording != answer.page.wording),
            is_unconfirmed=is_cut(file.body)
            or bool(held and not is_index and lost_its_end(held.page, answer.page)),
            page=answer.page,
        )
        return answer.page, file.fetched_at

    def _held(self, path: str) -> Answer | None:
        """None too if the stored copy is suspect, or is a notice that an earlier release stored."""
        file = find_file(self._reader, self.url_of(path))
        if file and (is_cut(file.body) or not self.quarantine.doubts_held_copy(file.url)):
            with suppress(FetchError):
                return Answer(file, self._parse(path, file.body))
        return None

    def _restore(self, history: list[Answer], answer: Answer, *, is_index: bool) -> Answer:
        """The copy to judge the answer by: the held one, unless the answer shows that to have been false."""
        false, is_in_doubt = self._held_pages.false_copies([*history, answer], is_index=is_index)
        sound = false.get(len(history) - 1, len(history))
        if is_in_doubt or len(history) in false or sound >= len(history):
            return history[-1]
        with self._spider.writer.transaction() as tx:
            replace_false_copies(tx, {place: history[sound].file for place in false if place > sound})
        self.restored.add(answer.page.path)
        self._spider.count("false versions taken back")
        return history[sound]

    def _judge_index(self, held: Answer | None, answer: Answer) -> None:
        url = answer.file.url
        fault = index_fault(held, answer, was_redirected=url in self._redirected)
        self.quarantine.weigh(url, fault, answer.page.wording)

    def _judge_page(self, held: Answer | None, answer: Answer, history: list[Answer]) -> None:
        url, wording = answer.file.url, answer.page.wording
        fault = page_fault(held, answer, was_redirected=url in self._redirected)
        if not fault or fault.yields_to_repeats or fault.yields_to_flag:
            fault = (self._held_pages.copy_fault(held, answer) if held else self._first_copy(answer)) or fault
        if fault and not fault.yields_to_repeats:
            self.quarantine.weigh(url, fault, wording)
        elif any(each.page.wording == wording for each in history) and not answer.is_damaged:
            return  # the site has gone back to a version that it had
        self._refuse_a_notice(answer.file, answer.page, held.page if held else None)
        self.quarantine.weigh(url, fault, wording)

    def _first_copy(self, answer: Answer) -> Fault | None:
        """Letters are published twice, but no document is an index, and no two pages of 通達 are alike."""
        for url in self._held_pages.saying_the_same(answer):
            paths = {answer.page.path, url.removeprefix(self.site.origin)}
            if url in self._held_pages.indexes:
                return copy_of(url)
            if paths <= self.clause_pages and not self.quarantine.doubts_held_copy(url):
                # Either of the two may be the false one.
                if url in self._first_seen and not self._spider.options.accept_doubted:
                    self.quarantine.doubt_held_copy(url, copy_of(answer.file.url).why)
                return copy_of(url)
        return None

    def _parse(self, path: str, body: bytes) -> Page:
        try:
            page = parse_page(self.site, path, body)
        except UnreadablePage as error:
            raise FetchError(f"not a page that we can read: {error}") from error
        if not page.blocks:
            raise FetchError("not a page that we can read: it is empty")
        if is_notice(page):
            raise FetchError(_NOTICE)
        return page

    def _refuse_a_notice(self, file: SiteFile, page: Page, held: Page | None) -> None:
        if not (words := possible_notice(held, page)):
            return
        if self.quarantine.is_said_everywhere(file.url, words, replaces=held is not None):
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
                file = await (self._ahead.pop(path, None) or self._get_pdf(path, held))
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

    def fetch_ahead(self, paths: Iterable[str]) -> None:
        """Starts on the PDFs that are not held, so that one is read while the next is fetched."""
        for path in paths:
            if path not in self._ahead and not pdf_state(self._reader, self.url_of(path)):
                self._ahead[path] = asyncio.create_task(self._get_pdf(path, None))

    async def stop_fetching_ahead(self) -> None:
        for task in self._ahead.values():
            task.cancel()
        await asyncio.gather(*self._ahead.values(), return_exceptions=True)

    async def _get_pdf(self, path: str, held: SiteFile | None) -> SiteFile:
        """If bytes are not kept, its text takes their place from here on, and is judged and kept as they would be."""
        file = await self._get(path, held, MAX_PDF_BYTES)
        if self._keeps_pdf_bytes or (held and file.body == held.body):
            return file
        if is_cut(file.body):
            raise FetchError("it arrived cut short")
        text = await self.pdf_reader.read(file.body, as_lines=True)
        return file if text.state is PdfState.BROKEN else replace(file, body=as_kept_text(text))

    async def _read(self, body: bytes) -> PdfText:
        return kept_text(body) or await self.pdf_reader.read(body, as_lines=not self._keeps_pdf_bytes)

    def _save_pdf(self, tx: Transaction, url: str, text: PdfText) -> None:
        """Where the kept file is the text, its pages are not stored a second time."""
        save_pdf(tx, url, text if self._keeps_pdf_bytes else replace(text, pages=[]), PDF_PARSER_VERSION)

    async def _read_again(self, arrival: _Arrival) -> PdfText:
        return self._record(arrival.file.url, await self._read(arrival.file.body), arrival)

    async def _new_pdf(
        self, path: str, file: SiteFile, held: SiteFile | None, known: PdfText | None
    ) -> PdfText:
        text = await self._read(file.body)
        if text.state is PdfState.BROKEN:
            if held:
                raise FetchError(f"no longer a readable PDF ({text.reason}); the earlier copy is kept")
            with suppress(UnreadablePage):
                parse_page(self.site, path, file.body)
                raise FetchError("a page of the site stands in place of the PDF")
            return self._record(file.url, text)
        if not held:
            return self._record(file.url, text, _Arrival(file, None))
        before = known or await self._read(held.body)
        history = file_history(self._reader, file.url)
        kept = max((place for place, each in enumerate(history) if each.body == file.body), default=None)
        if kept is None or is_cut(file.body):
            fault = pdf_fault(before, text, arrived_cut=is_cut(file.body) and not is_cut(held.body))
            self.quarantine.weigh(file.url, fault, pdf_words(text))
        elif pdf_fault(text, before, arrived_cut=is_cut(held.body)):  # the site has recovered
            with self._spider.writer.transaction() as tx:
                replace_false_copies(tx, {len(history) - 1: file})
                self._save_pdf(tx, file.url, text)
            self._spider.count("false versions taken back")
            return self._record(file.url, text, _Arrival(file, file))
        has_unread_pages = text.state is not PdfState.READ or any(page.no_text for page in text.pages)
        is_reworded = has_unread_pages or pdf_words(before) != pdf_words(text)
        completes_held = is_cut(held.body) and file.body.startswith(held.body)
        return self._record(file.url, text, _Arrival(file, held, is_reworded and not completes_held))

    def _record(self, url: str, text: PdfText, arrival: _Arrival | None = None) -> PdfText:
        with self._spider.writer.transaction() as tx:
            if arrival:
                self._keep(tx, arrival)
            self._save_pdf(tx, url, text)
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
        if arrival.page:
            self._held_pages.update(Answer(file, arrival.page))
        if not held:
            self._first_seen.add(file.url)
        (mark_unconfirmed if arrival.is_unconfirmed else mark_confirmed)(tx, file.url)
        self._spider.count("pages to be confirmed", int(arrival.is_unconfirmed))
        settle_doubt(tx, file.url)
        self.quarantine.clear(file.url)
        if file != held:
            self._kept.add(file.url)

    def _must_ask(self, url: str, *, revalidate: bool) -> bool:
        return url not in self._kept and (revalidate or self.quarantine.doubts(url))

    @contextmanager
    def _noting_failure(self, url: str) -> Iterator[None]:
        try:
            yield
        except FetchError as error:
            if not isinstance(error, Doubted):
                self.quarantine.note(url, str(error))
            raise

    async def _get(self, path: str, held: SiteFile | None, max_bytes: int) -> SiteFile:
        conditions = {}
        # Half a file can come with the validators of the whole.
        may_be_half = held and (is_cut(held.body) or self.quarantine.is_unconfirmed(held.url))
        if held and not may_be_half and not self._spider.options.refresh:
            validators = {"If-None-Match": held.etag, "If-Modified-Since": held.last_modified}
            conditions = {name: value for name, value in validators.items() if value}
        response = await self._spider.fetch(
            path,
            headers=conditions,
            accept=(200, 304, 404, 410) if conditions else (200, 404, 410),
            max_bytes=max_bytes,
            dead_end=self.site.error_page,
        )
        is_dead = response.status not in (200, 304) or is_error_page(response.body)
        if held:
            self.quarantine.count_answer(held.url, is_dead=is_dead)
        if is_dead:
            raise DeadLink(path)
        # A folder's address leads to its index page, and a moved page keeps its folder's and file's names.
        if (
            not response.url.startswith(self.url_of(path))
            and response.url.split("/")[-2:] != path.split("/")[-2:]
        ):
            self._redirected.add(self.url_of(path))
        if held and response.status == 304:
            return replace(held, fetched_at=timestamp())
        etag, modified = (
            (response.headers.get(name) or b"").decode("latin-1") for name in ("ETag", "Last-Modified")
        )
        return SiteFile(self.url_of(path), etag or None, modified or None, timestamp(), response.body)
