"""Bringing one document up to date, and keeping what it said before."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self

from crawler.guidance.document_files import DocumentFiles, StoredFiles, collect_files
from crawler.guidance.fetching import DeadLink, Fetcher
from crawler.guidance.listings import Listing
from crawler.spider import FetchError, MirrorSpider
from formats.pdf.reading import PDF_PARSER_VERSION
from legal.guidance.documents import ChangeKind, Document, wording_of
from legal.sources import SOURCES, DocType
from store.clock import days_since
from store.derivations import current_versions
from store.documents import HeldDocument
from store.ingest.documents import DocumentRecord, save_document
from store.ingest.versions import (
    PastText,
    forget_withdrawal,
    keep_version,
    log_change,
    past_readings,
    save_rereadings,
)
from store.site_files import documents_in_doubt, has_replaced_files

PARSER_VERSION = current_versions()["document_bodies"]


@dataclass(frozen=True)
class ReadAs:
    """By which parsers, and from which index entry, a document was read. Stored in the columns `read_as`."""

    page_parser: int
    pdf_parser: int
    listing: Listing

    @classmethod
    def today(cls, listing: Listing) -> Self:
        return cls(PARSER_VERSION, PDF_PARSER_VERSION, listing)

    @classmethod
    def parse(cls, read_as: str, doc_type: DocType) -> Self:
        page_parser, pdf_parser, entry = json.loads(read_as)
        if "doc_type" not in entry:  # format 0004
            entry["listed_for"] = entry["facts"].pop("listed_for", "").split()
            entry["reads_pdfs"] = doc_type is not DocType.TSUTATSU
            entry["has_sub_pages"] = doc_type in (DocType.KAISEI, DocType.JIMU_UNEI, DocType.BUNSHOKAITOU)
        return cls(page_parser, pdf_parser, Listing(**entry | {"doc_type": doc_type}))

    @property
    def read_as(self) -> str:
        return json.dumps([self.page_parser, self.pdf_parser, vars(self.listing)], ensure_ascii=False)

    @property
    def has_todays_page_parser(self) -> bool:
        return self.page_parser == PARSER_VERSION

    @property
    def has_todays_parsers(self) -> bool:
        return self.has_todays_page_parser and self.pdf_parser == PDF_PARSER_VERSION


@dataclass(frozen=True)
class DocumentReader:
    """Reads one source's documents with today's parsers."""

    stored: StoredFiles
    read_document: Callable[[DocumentFiles], Document]
    others: set[str]  # the paths of indexes and of listed documents

    def read(self, files: DocumentFiles) -> Document:
        document = self.read_document(files)
        document.attachments, document.missing = files.attachments, files.missing
        return document

    async def read_stored(self, mark: int, listing: Listing) -> tuple[DocumentFiles, Document] | None:
        """The document as it stood at a `files_mark`. None if what was held then cannot be read."""
        with suppress(DeadLink, FetchError, ValueError):
            files = await collect_files(
                replace(self.stored, mark=mark), listing, self.others, revalidate=False
            )
            return files, self.read(files)
        return None

    async def past_text(self, mark: int, listing: Listing) -> PastText | None:
        if not (read := await self.read_stored(mark, listing)):
            return None
        files, document = read
        text, read_as = document.text_with(files.pdfs.values()), ReadAs.today(listing).read_as
        return PastText(document.title, text, listing.taxonomies[0], document.clauses, read_as)

    async def reread_versions(self, held: HeldDocument, listing: Listing) -> dict[int, PastText]:
        """Those that other parsers read, by id, so that a better parser shows as no change of wording."""
        reread = {}
        for version in past_readings(self.stored.reader, held.id):
            then = ReadAs.parse(version.read_as, held.doc_type)
            if not then.has_todays_parsers:
                entry = replace(listing, path=then.listing.path, facts=then.listing.facts)
                if past := await self.past_text(version.files_mark, entry):
                    reread[version.id] = past
        return reread


@dataclass
class DocumentUpdater:
    spider: MirrorSpider
    fetcher: Fetcher
    reader: DocumentReader
    news: set[tuple[DocType, str]] = field(default_factory=set)  # published or revised in this run
    _in_doubt: set[int] = field(init=False)

    def __post_init__(self) -> None:
        self._in_doubt = documents_in_doubt(self.spider.writer.reader)

    async def update(
        self, listing: Listing, doc_id: str, held: HeldDocument | None, *, is_news: bool
    ) -> None:
        """If it raises Postponed, nothing but PDFs has been stored."""
        options = self.spider.options
        is_due = not held or options.refresh or days_since(held.fetched_at) >= options.revalidate_after_days
        if held and not is_due and self._is_current(held, listing):
            self.spider.count("unchanged")
            return
        url = self.fetcher.url_of(listing.path)
        self.fetcher.drop_pages()
        try:
            files = await collect_files(self.fetcher, listing, self.reader.others, revalidate=is_due)
            document = self.reader.read(files)
        except DeadLink:
            self.spider.count("dead")
            self.spider.run.dead_links.append(url)
        except FetchError as error:
            self.spider.fail(url, error)
        except ValueError as error:
            self.fetcher.quarantine.note(url, str(error))
            self.spider.fail(url, error)
        else:
            self._report_parts(files)
            await self._save(files, document, doc_id, held, is_news=is_news)

    def _is_current(self, held: HeldDocument, listing: Listing) -> bool:
        return (
            held.whole
            and held.read_as == ReadAs.today(listing).read_as
            and held.id not in self._in_doubt
            and not has_replaced_files(self.spider.writer.reader, held.id, held.files_mark)
        )

    def _report_parts(self, files: DocumentFiles) -> None:
        for path, error in files.errors.items():
            url = self.fetcher.url_of(path)
            if isinstance(error, DeadLink):
                self.spider.count("dead parts")
                self.spider.run.dead_links.append(url)
            else:
                self.spider.fail(url, error, counted_as="failed parts")

    async def _save(
        self,
        files: DocumentFiles,
        document: Document,
        doc_id: str,
        held: HeldDocument | None,
        *,
        is_news: bool,
    ) -> None:
        listing = files.listing
        text = document.text_with(files.pdfs.values())
        before = await self._wording_before(held, listing) if held else None
        if before and wording_of(before.text) == wording_of(text):
            before = None
        reread = await self.reader.reread_versions(held, listing) if held else {}
        sources = {self.spider.run.source}
        if held and not held.orphaned_at:
            sources.update(held.sources)
        record = DocumentRecord(
            doc_type=listing.doc_type,
            doc_id=doc_id,
            path=listing.path,
            folder=listing.folder,
            taxonomies=listing.taxonomies,
            fetched_at=held.fetched_at if held and self._has_unchecked_part(files) else files.fetched_at,
            whole=files.whole,
            read_as=ReadAs.today(listing).read_as,
            sources=[name for name in SOURCES if name in sources],
            abolition=listing.abolition,
            abolished_on=listing.abolished_on,
            volume=listing.volume,
            part_of=listing.part_of,
        )
        with self.spider.writer.transaction() as tx:
            self.fetcher.keep_pages(tx)
            if held and before:
                keep_version(tx, held, before)
            key, has_changed = save_document(tx, record, document, files.pdfs, files.paths)
            save_rereadings(tx, key, reread, text)
            if is_news and not held:
                log_change(tx, key, ChangeKind.PUBLISHED)
            if held and listing.abolition and not held.abolition and _recorded_abolitions(held):
                log_change(tx, key, ChangeKind.WITHDRAWN)
            if held and held.abolition and not listing.abolition:
                forget_withdrawal(tx, key)
        self.spider.count("stored" if has_changed else "unchanged")
        if before:
            self.spider.count("revised")
        if before or (is_news and not held):
            self.news.add(listing.key)

    def _has_unchecked_part(self, files: DocumentFiles) -> bool:
        """Whether a held page or PDF was used in place of one that the site did not give."""
        quarantine = self.fetcher.quarantine
        return any(
            not isinstance(error, DeadLink) or quarantine.has_just_vanished(self.fetcher.url_of(path))
            for path, error in files.errors.items()
            if path not in files.missing
        )

    async def _wording_before(self, held: HeldDocument, listing: Listing) -> PastText | None:
        """What was held, as today's parser reads it. None if nothing that it was read from has changed."""
        reading = ReadAs.parse(held.read_as, held.doc_type)
        then = reading.listing if reading.has_todays_parsers else listing
        if held.path != listing.path:
            then = replace(then, path=held.path)
        is_touched = (
            (then.path, then.facts) != (listing.path, listing.facts)
            or self.fetcher.has_reworded_pages
            or has_replaced_files(self.spider.writer.reader, held.id, held.files_mark)
        )
        return await self.reader.past_text(held.files_mark, then) if is_touched else None


def _recorded_abolitions(held: HeldDocument) -> bool:
    """Format 0004 did not, so an abolition that its document now turns out to have is no news."""
    return "abolition" in json.loads(held.read_as)[2]
