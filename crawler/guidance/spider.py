"""The base of every spider of guidance. A source adds how to read its indexes and how to read one document."""

from collections import deque
from itertools import islice
from typing import Any, ClassVar

from crawler.guidance.document_files import DocumentFiles, StoredFiles
from crawler.guidance.fetching import Fetcher, Postponed
from crawler.guidance.listings import Ids, Indexes, Listing
from crawler.guidance.updating import DocumentReader, DocumentUpdater
from crawler.sites import SITES
from crawler.spider import CrawlError, MirrorSpider
from formats.pdf.reading import PdfReader
from legal.guidance.documents import Document
from legal.sources import SOURCES, DocType
from store.clock import timestamp, today
from store.documents import HeldDocument, every_document, find_document
from store.ingest.documents import save_listers
from store.ingest.runs import save_source
from store.sources import SourceState, find_source

_PROBED = 3
_FETCHED_AHEAD = 6  # PDFs


class GuidanceSpider(MirrorSpider):
    doc_type: ClassVar[DocType]  # names its source in the registry; its indexes may list other kinds too
    follows_links: ClassVar[bool] = False  # `further` finds whole documents, not only pages of one
    id_outlives_path: ClassVar[bool] = False  # a document that moves is still the same one

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls.name, cls.site = cls.doc_type.source.name, SITES[cls.doc_type.source.host]

    async def discover(self) -> None:
        """Reads the indexes, through `self.indexes`."""
        raise NotImplementedError

    @classmethod
    def read_document(cls, files: DocumentFiles) -> Document:
        raise NotImplementedError

    def further(self, listing: Listing, held: HeldDocument) -> list[Listing]:
        """The documents that no index lists, and this one links."""
        return []

    def is_found_by_link(self, held: HeldDocument) -> bool:
        """Whether it may have come from `further`, and not from an index."""
        return bool(held.part_of) or self.follows_links

    def is_wanted(self, listing: Listing) -> bool:
        return not self._only or bool(self._only.intersection(listing.taxonomies))

    def conclude(self, source: SourceState, unheld: list[Listing]) -> None:
        """Updates the checkpoint before the source is saved. `unheld` are listed, but not in the store."""

    def narrowing(self, written: str) -> list[str]:
        """The taxonomies that a value of --only stands for."""
        return [written]

    async def mirror(self) -> None:
        source = find_source(self.writer.reader, self.run.source) or SourceState(self.run.source)
        self._has_seen_all = bool(source.fully_loaded_at and not source.checkpoint.only)
        self._unheld_before = source.checkpoint.unheld
        self._long_linked: set[tuple[DocType, str]] = set()
        async with PdfReader() as pdf_reader:
            await self._discover(source, pdf_reader)
            wanted = self._narrowed(source)
            self._is_narrowed = len(wanted) < len(self.indexes.listings)
            with self.writer.transaction() as tx:
                save_source(tx, source)
            self.stage("fetching documents", len(wanted))
            try:
                await self._mirror_all(_newest_first(wanted))
            finally:
                await self.fetcher.stop_fetching_ahead()
        self._finish(source)

    async def check_health(self) -> None:
        """Every index, and the first few documents of the newest."""
        async with PdfReader() as pdf_reader:
            await self._discover(SourceState(self.run.source), pdf_reader)
            own = [each for each in self.indexes.listings.values() if each.doc_type is self.doc_type]
            pages = [each for each in own if not each.is_pdf]
            for listing in _newest_first(pages or own)[:_PROBED]:
                await self._updater.update(listing, listing.spelled_out, None, is_news=False)
        if not self.run.counts.get("stored"):
            raise CrawlError("none of the pages probed could be read")

    async def _discover(self, source: SourceState, pdf_reader: PdfReader) -> None:
        self.fetcher = Fetcher(
            self, self.site, pdf_reader, keeps_pdf_bytes=self.doc_type.source.keeps_pdf_bytes
        )
        self.fetcher.quarantine.recall(source)
        self.indexes = Indexes(self, self.fetcher, source)
        self.checkpoint = source.checkpoint
        self.stage("reading indexes")
        await self.discover()
        if not self.indexes.listings:
            raise CrawlError("its indexes list no documents; the site may have been redesigned")
        others = {*self.indexes.sizes, *(path for _, path in self.indexes.listings)}
        stored = StoredFiles(self.writer.reader, self.site, pdf_reader)
        self._updater = DocumentUpdater(
            self, self.fetcher, DocumentReader(stored, self.read_document, others)
        )
        self.fetcher.clause_pages = {path for kind, path in self.indexes.listings if kind is DocType.TSUTATSU}
        # If an index is read for the first time, its documents are new to us, but may not be new to the site.
        self._has_revived_index = any(path in self.indexes.sizes for path in source.checkpoint.unread)
        listed = self.indexes.listings
        held = every_document(self.writer.reader)
        self._ids = Ids(
            each for each in held if (each.doc_type, each.path) in listed or not self._may_move(each)
        )
        self._ids.assign(listed.values())

    def _may_move(self, held: HeldDocument) -> bool:
        return self.id_outlives_path and held.doc_type is self.doc_type

    def _narrowed(self, source: SourceState) -> list[Listing]:
        """The listings to fetch. A routine crawl keeps to what was asked for before."""
        listings = self.indexes.listings.values()
        only = [value for each in self.options.only.get(source.name, ()) for value in self.narrowing(each)]
        available = sorted({each for listing in listings for each in listing.taxonomies})
        if only and not set(only) & set(available):
            raise CrawlError(f"nothing is listed under {', '.join(only)}; choose from {', '.join(available)}")
        if self.options.routine:
            only = source.checkpoint.only or []
        elif not only:
            source.checkpoint.only = []
        elif source.checkpoint.only != []:
            source.checkpoint.only = sorted({*(source.checkpoint.only or ()), *only})
        self._only = set(only)
        wanted = list(filter(self.is_wanted, listings))
        self.count("skipped (outside --only)", len(listings) - len(wanted))
        return wanted

    async def _mirror_all(self, wanted: list[Listing]) -> None:
        counted = {listing.key for listing in wanted}
        queue, postponed, unclaimed = deque(wanted), list[Listing](), list[Listing]()
        self.fetcher.postpones = True
        self.fetcher.quarantine.start_counting(len(wanted))
        while queue:
            if not self.doc_type.source.keeps_pdf_bytes:
                self.fetcher.fetch_ahead(each.path for each in islice(queue, _FETCHED_AHEAD) if each.is_pdf)
            listing = queue.popleft()
            try:
                further = await self._mirror(listing)
            except Postponed:
                postponed.append(listing)
            else:
                self.progress.advance(1 if listing.key in counted else 0)
                queue.extendleft(reversed(self._add([each for each in further if each.part_of])))
                unclaimed += [each for each in further if not each.part_of]
            if not queue and postponed:
                self.fetcher.postpones = False
                queue, postponed = deque(postponed), []
            elif not queue:  # last, since one of them may turn out to be a page of another document
                queue, unclaimed = deque(self._add(unclaimed)), []

    def _add(self, listings: list[Listing]) -> list[Listing]:
        new = {each.key: each for each in reversed(listings) if each.key not in self.indexes.listings}
        in_order = [each for each in listings if new.get(each.key) is each]
        self.indexes.add(in_order)
        self._ids.assign(in_order)
        return in_order

    async def _mirror(self, listing: Listing) -> list[Listing]:
        doc_id = self._ids[listing]
        held = find_document(self.writer.reader, listing.doc_type, doc_id)
        if held and self._is_read_by_another_source(held):
            self.count(f"skipped (held by {held.sources[0]})")
            return []
        await self._updater.update(listing, doc_id, held, is_news=self._is_news(listing))
        held = find_document(self.writer.reader, listing.doc_type, doc_id)
        further = self.further(listing, held) if held else []
        if listing.key not in self._updater.news:  # an unchanged page's links are not news either
            self._long_linked.update(each.key for each in further if each.key not in self.indexes.listings)
        return further

    def _is_read_by_another_source(self, held: HeldDocument) -> bool:
        """Of the sources that list a document, the first in the registry reads it."""
        order = list(SOURCES)
        return not held.orphaned_at and order.index(held.sources[0]) < order.index(self.run.source)

    def _is_news(self, listing: Listing) -> bool:
        """Whether it is new to the site, and not only to us."""
        is_new = self._has_seen_all and not self._has_revived_index and listing.key not in self._long_linked
        return self._unheld_before.get(self._ids[listing], is_new)

    def _finish(self, source: SourceState) -> None:
        listed = self.indexes.listings
        held = [
            each
            for each in every_document(self.writer.reader)
            if (each.doc_type, each.path) in listed or source.name in each.sources
        ]
        held_keys = {(each.doc_type, each.path) for each in held}
        unheld = [listing for key, listing in listed.items() if key not in held_keys]
        self.fetcher.quarantine.conclude(source, len(held_keys & listed.keys()))
        if not held and not self.run.failures:
            self.fail(self.site.name, "every document that its indexes list leads to the error page")
        source.complete = not self.run.failures and (source.complete or not self._is_narrowed)
        if not self.run.failures:
            source.synced_on, source.fully_loaded_at = today(), timestamp()
        source.checkpoint.unheld = {self._ids[each]: self._is_news(each) for each in unheld}
        source.checkpoint.unread = [
            p for p in self.indexes.dead + self.indexes.failed if p not in self.indexes.sizes
        ]
        self.conclude(source, unheld)
        with self.writer.transaction() as tx:
            for each in held:
                others = set() if each.orphaned_at else set(each.sources) - {source.name}
                if (each.doc_type, each.path) in listed:
                    save_listers(tx, each, others | {source.name})
                elif not each.orphaned_at and self._would_have_been_seen(each):
                    save_listers(tx, each, others)
                    self.count("left the index", 0 if others else 1)
            save_source(tx, source)

    def _would_have_been_seen(self, held: HeldDocument) -> bool:
        """A narrowed crawl reads every index, but not every document that links further ones."""
        return not self.indexes.failed and not (self._is_narrowed and self.is_found_by_link(held))


def _newest_first(listings: list[Listing]) -> list[Listing]:
    return sorted(listings, key=lambda each: each.issued_on or "", reverse=True)
