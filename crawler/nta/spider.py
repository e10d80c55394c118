"""What the 国税庁 spiders share: reading indexes, accounting for their links, and storing documents."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar

from crawler.nta.fetching import DeadLink, Fetcher
from crawler.nta.listings import Listing, assign_ids, is_html
from crawler.nta.page import Link, Page
from crawler.nta.text import attachments_of
from crawler.sites import NTA
from crawler.spider import CrawlError, FetchError, MirrorSpider
from formats.pdf.reading import PDF_PARSER_VERSION, PdfReader
from legal.guidance import Attachment, Document
from legal.pdf_text import PdfState, PdfText
from legal.sources import DocType
from store.clock import days_since, timestamp, today
from store.documents import HeldDocument, newest_documents
from store.ingest.documents import DocumentRecord, mark_listed, save_document
from store.ingest.runs import save_source
from store.site_files import find_file, find_pdf
from store.sources import SourceState, find_source

PARSER_VERSION = 1  # raise it when the same pages would be read differently
_MAX_SUB_PAGES = 300
_SHRUNK_FROM = 4  # an index of fewer links can halve by chance


@dataclass
class Gathered:
    """One document's files."""

    listing: Listing
    fetched_at: str = ""
    pages: list[Page] = field(default_factory=list)  # its own first
    pdfs: dict[str, PdfText] = field(default_factory=dict)
    attachments: list[Attachment] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # pages and PDFs that it links and we could not get
    whole: bool = True


class GuidanceSpider(MirrorSpider):
    site = NTA
    doc_type: ClassVar[DocType]
    has_sub_pages: ClassVar[bool] = False
    reads_pdfs: ClassVar[bool] = True
    id_outlives_path: ClassVar[bool] = False  # a document that moves is still the same one

    async def discover(self) -> None:
        """Reads the indexes, by calling `read_index`."""
        raise NotImplementedError

    def read_document(self, gathered: Gathered) -> Document:
        raise NotImplementedError

    def conclude(self, source: SourceState, unheld: list[Listing]) -> None:
        """A last word before the source is saved. `unheld` are listed, and not in the store."""

    def narrowing(self, written: str) -> list[str]:
        """The taxonomies that a value of --only stands for."""
        return [written]

    async def mirror(self) -> None:
        source = find_source(self.writer.reader, self.run.source) or SourceState(self.run.source)
        async with PdfReader() as pdf_reader:
            await self._discover(source, pdf_reader)
            wanted = self._narrowed(source)
            with self.writer.transaction() as tx:
                save_source(tx, source)
            held = {filed.doc_id: filed for filed in newest_documents(self.writer.reader, self.doc_type)}
            staying = [f for f in held.values() if f.path in self.listings or not self.id_outlives_path]
            ids = assign_ids(self.listings.values(), staying)
            self.stage("fetching documents", len(wanted))
            for listing in sorted(wanted, key=lambda each: each.issued_on or "", reverse=True):
                await self._mirror(listing, ids[listing.path], held.get(ids[listing.path]))
                self.progress.advance(1)
        self._finish(source, wanted)

    async def check_health(self) -> None:
        """Every index, and the first few documents of the newest."""
        async with PdfReader() as pdf_reader:
            await self._discover(SourceState(self.run.source), pdf_reader)
            pages = [listing for listing in self.listings.values() if not listing.is_pdf]
            for listing in sorted(pages, key=lambda each: each.issued_on or "", reverse=True)[:3]:
                await self._mirror(listing, listing.spelled_out, None)
        if not self.run.counts.get("stored"):
            raise CrawlError("none of the pages probed could be read")

    async def _discover(self, source: SourceState, pdf_reader: PdfReader) -> None:
        self.fetcher = Fetcher(self, pdf_reader)
        self.listings: dict[str, Listing] = {}
        self.failed_indexes: list[str] = []
        self._index_sizes: dict[str, int] = source.memo.setdefault("index_sizes", {})
        self.stage("reading indexes")
        await self.discover()
        if not self.listings:
            raise CrawlError("its indexes list no documents; the site may have been redesigned")

    async def index_links(self, path: str, wanted: Callable[[Link], object]) -> list[Link]:
        """The links of an index, if `wanted` ones are among them in something like their former number."""
        before = self._index_sizes.get(path)
        try:
            page, _ = await self.fetcher.page(path)
        except (DeadLink, FetchError) as error:
            if isinstance(error, DeadLink) and before is None:
                self.run.dead_links.append(NTA.origin + path)
                self.count("dead indexes")
            else:
                self._index_failed(path, error if isinstance(error, FetchError) else "the index is gone")
            return []
        links = [link for link in page.links if link.path != path]
        size = len({link.url for link in links if wanted(link)})
        if not size or (before and before >= _SHRUNK_FROM and size < before / 2 and not self.options.refresh):
            was = (
                f", where it had {before}; if that is right, crawl with --refresh" if before and size else ""
            )
            self._index_failed(path, f"the index has {size} usable links{was}")
        else:
            self._index_sizes[path] = size
        return links

    async def read_index(self, path: str, classify: Callable[[Link], Listing | str]) -> None:
        """`classify` gives a link's listing, or the name of the rule by which it is skipped."""

        def verdict(link: Link) -> Listing | str:
            return classify(link) if link.path else "another site"

        seen = set()
        for link in await self.index_links(path, lambda link: isinstance(verdict(link), Listing)):
            if link.url in seen:
                continue
            seen.add(link.url)
            self.count("links")
            if isinstance(found := verdict(link), str):
                self.count(f"skipped ({found})")
            elif found.path in self.listings:
                self.listings[found.path].merge(found)
                self.count("skipped (listed twice)")
            else:
                self.listings[found.path] = found

    def _index_failed(self, path: str, why: object) -> None:
        self.failed_indexes.append(path)
        self.count("failed indexes")
        self.run.failures.append({"what": NTA.origin + path, "why": str(why)})

    def _narrowed(self, source: SourceState) -> list[Listing]:
        """The listings to fetch. A routine crawl keeps to what was asked for before."""
        only = [value for each in self.options.only.get(source.name, ()) for value in self.narrowing(each)]
        available = sorted({each for listing in self.listings.values() for each in listing.taxonomies})
        if only and not set(only) & set(available):
            raise CrawlError(f"nothing is listed under {', '.join(only)}; choose from {', '.join(available)}")
        if self.options.routine:
            only = source.memo.get("only") or []
        elif not only:
            source.memo["only"] = []
        elif source.memo.get("only") != []:
            source.memo["only"] = sorted({*source.memo.get("only", ()), *only})
        wanted = [each for each in self.listings.values() if not only or set(only) & set(each.taxonomies)]
        self.count("skipped (outside --only)", len(self.listings) - len(wanted))
        return wanted

    async def _mirror(self, listing: Listing, doc_id: str, held: HeldDocument | None) -> None:
        read_as = json.dumps([PARSER_VERSION, PDF_PARSER_VERSION, vars(listing)], ensure_ascii=False)
        is_due = (
            not held
            or self.options.refresh
            or days_since(held.fetched_at) >= self.options.revalidate_after_days
        )
        if held and not is_due and held.whole and held.read_as == read_as:
            self.count("unchanged")
            return
        try:
            gathered = await self._gather(listing, revalidate=bool(is_due))
            document = self.read_document(gathered)
        except DeadLink:
            self.count("dead")
            self.run.dead_links.append(NTA.origin + listing.path)
            return
        except (FetchError, ValueError) as error:
            self.fail(NTA.origin + listing.path, error)
            return
        document.attachments, document.content["missing"] = gathered.attachments, gathered.missing
        filing = DocumentRecord(
            *(self.doc_type, doc_id, listing.path, listing.folder, listing.taxonomies),
            *(gathered.fetched_at, gathered.whole, read_as),
        )
        with self.writer.transaction() as tx:
            self.count("stored" if save_document(tx, filing, document, gathered.pdfs) else "unchanged")

    async def _gather(self, listing: Listing, *, revalidate: bool) -> Gathered:
        gathered = Gathered(listing)
        if listing.is_pdf:
            pdf, gathered.fetched_at = await self.fetcher.pdf(listing.path, revalidate=revalidate)
            gathered.pdfs[listing.path], gathered.whole = pdf, pdf.state is not PdfState.BROKEN
            gathered.attachments = [Attachment(listing.path, listing.title)]
            return gathered
        page, gathered.fetched_at = await self.fetcher.page(listing.path, revalidate=revalidate)
        gathered.pages.append(page)
        if self.has_sub_pages:
            await self._gather_sub_pages(gathered, revalidate=revalidate)
        gathered.attachments = attachments_of(gathered.pages)
        for path in [each.path for each in gathered.attachments] if self.reads_pdfs else ():
            found = find_pdf(self.writer.reader, NTA.origin + path)
            try:
                found, _ = await self.fetcher.pdf(path, revalidate=revalidate)
            except (DeadLink, FetchError) as error:
                self._part_missing(gathered, path, error)
            if found:
                gathered.pdfs[path] = found
                gathered.whole &= found.state is not PdfState.BROKEN
        return gathered

    async def _gather_sub_pages(self, gathered: Gathered, *, revalidate: bool) -> None:
        """The pages that it links inside its own folder, in the order linked."""
        folder = gathered.listing.path.rpartition("/")[0] + "/"
        if folder.endswith("/kaisei/"):  # that folder is the index's, and shared by many documents
            return
        seen = {*self.listings, *self._index_sizes}
        for page in gathered.pages:
            for path in (link.path for link in page.links):
                if not path or path in seen or not (path.startswith(folder) and is_html(path)):
                    continue
                if len(gathered.pages) > _MAX_SUB_PAGES:
                    raise FetchError(f"it has more than {_MAX_SUB_PAGES} pages")
                seen.add(path)
                try:
                    gathered.pages.append((await self.fetcher.page(path, revalidate=revalidate))[0])
                except (DeadLink, FetchError) as error:
                    self._part_missing(gathered, path, error)
                    gathered.pages += filter(None, [self.fetcher.held_page(path)])

    def _part_missing(self, gathered: Gathered, path: str, error: Exception) -> None:
        if not find_file(self.writer.reader, NTA.origin + path):
            gathered.missing.append(path)
        if isinstance(error, DeadLink):
            self.count("dead parts")
            self.run.dead_links.append(NTA.origin + path)
        else:
            gathered.whole = False
            self.count("failed parts")
            self.run.failures.append({"what": NTA.origin + path, "why": str(error)})

    def _finish(self, source: SourceState, wanted: list[Listing]) -> None:
        held = newest_documents(self.writer.reader, self.doc_type)
        paths = {filed.path for filed in held}
        gone = [filed.id for filed in held if not filed.orphaned_at and filed.path not in self.listings]
        with self.writer.transaction() as tx:
            mark_listed(tx, [f.id for f in held if f.orphaned_at and f.path in self.listings], listed=True)
            if not self.failed_indexes:
                mark_listed(tx, gone, listed=False)
                self.count("left the index", len(gone))
            source.complete = not self.run.failures and (source.complete or len(wanted) == len(self.listings))
            if not self.run.failures:
                source.synced_on, source.fully_loaded_at = today(), timestamp()
            self.conclude(
                source, [listing for listing in self.listings.values() if listing.path not in paths]
            )
            save_source(tx, source)
