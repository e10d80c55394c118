"""Bringing one document up to date, and keeping what it said before."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from crawler.guidance.document_files import Gathered, PastFiles, gather
from crawler.guidance.fetching import DeadLink, Fetcher
from crawler.guidance.listings import Listing
from crawler.spider import FetchError, MirrorSpider
from formats.pdf.reading import PDF_PARSER_VERSION
from legal.guidance.documents import ChangeKind, Document, wording_of
from legal.sources import SOURCES, DocType
from store.clock import days_since
from store.documents import HeldDocument
from store.ingest.documents import DocumentRecord, save_document
from store.ingest.versions import (
    PastText,
    forget_withdrawal,
    keep_version,
    log_change,
    past_readings,
    reread_version,
)
from store.site_files import documents_in_doubt, has_replaced_files

PARSER_VERSION = 6  # raise it when the same pages would be read differently


def _read_as(listing: Listing) -> str:
    return json.dumps([PARSER_VERSION, PDF_PARSER_VERSION, vars(listing)], ensure_ascii=False)


def _listing_then(read_as: str) -> Listing | None:
    """What the index said, unless another parser read it."""
    parser, pdf_parser, listing = json.loads(read_as)
    if (parser, pdf_parser) != (PARSER_VERSION, PDF_PARSER_VERSION):
        return None
    return Listing(**listing | {"doc_type": DocType(listing["doc_type"])})


@dataclass
class Keeper:
    spider: MirrorSpider
    fetcher: Fetcher
    read_document: Callable[[Gathered], Document]
    others: set[str]  # the paths of indexes and of listed documents
    news: set[tuple[DocType, str]] = field(default_factory=set)  # published or revised in this run
    _in_doubt: set[int] = field(init=False)

    def __post_init__(self) -> None:
        self._in_doubt = documents_in_doubt(self.spider.writer.reader)

    async def keep(self, listing: Listing, doc_id: str, held: HeldDocument | None, *, is_news: bool) -> None:
        """Raises Postponed, having stored nothing but PDFs."""
        options = self.spider.options
        is_due = not held or options.refresh or days_since(held.fetched_at) >= options.revalidate_after_days
        if held and not is_due and self._is_current(held, listing):
            self.spider.count("unchanged")
            return
        url = self.fetcher.url_of(listing.path)
        self.fetcher.drop_pages()
        try:
            gathered = await gather(self.fetcher, listing, self.others, revalidate=is_due)
            document = self._read(gathered)
        except DeadLink:
            self.spider.count("dead")
            self.spider.run.dead_links.append(url)
        except FetchError as error:
            self.spider.fail(url, error)
        except ValueError as error:
            self.fetcher.suspicion.note(url, str(error))
            self.spider.fail(url, error)
        else:
            self._report_parts(gathered)
            await self._save(gathered, document, doc_id, held, is_news=is_news)

    def _is_current(self, held: HeldDocument, listing: Listing) -> bool:
        return (
            held.whole
            and held.read_as == _read_as(listing)
            and held.id not in self._in_doubt
            and not has_replaced_files(self.spider.writer.reader, held.id, held.files_mark)
        )

    def _read(self, gathered: Gathered) -> Document:
        document = self.read_document(gathered)
        document.attachments, document.missing = gathered.attachments, gathered.missing
        return document

    def _report_parts(self, gathered: Gathered) -> None:
        for path, error in gathered.errors.items():
            url = self.fetcher.url_of(path)
            if isinstance(error, DeadLink):
                self.spider.count("dead parts")
                self.spider.run.dead_links.append(url)
            else:
                self.spider.count("failed parts")
                self.spider.run.failures.append({"what": url, "why": str(error)})

    async def _save(
        self, gathered: Gathered, document: Document, doc_id: str, held: HeldDocument | None, *, is_news: bool
    ) -> None:
        listing = gathered.listing
        text = document.text_with(gathered.pdfs.values())
        before = await self._wording_before(held, listing) if held else None
        if before and wording_of(before.text) == wording_of(text):
            before = None
        reread = await self._reread_versions(held, listing) if held else {}
        sources = {self.spider.run.source}
        if held and not held.orphaned_at:
            sources.update(held.sources)
        record = DocumentRecord(
            doc_type=listing.doc_type,
            doc_id=doc_id,
            path=listing.path,
            folder=listing.folder,
            taxonomies=listing.taxonomies,
            fetched_at=held.fetched_at if held and self._is_unconfirmed(gathered) else gathered.fetched_at,
            whole=gathered.whole,
            read_as=_read_as(listing),
            sources=[name for name in SOURCES if name in sources],
            abolition=listing.abolition,
            abolished_on=listing.abolished_on,
            volume=listing.volume,
            part_of=listing.part_of,
        )
        with self.spider.writer.transaction() as tx:
            self.fetcher.keep_pages(tx)
            for version, past in reread.items():
                reread_version(tx, version, past)
            if held and before:
                keep_version(tx, held, before)
            key, has_changed = save_document(tx, record, document, gathered.pdfs, gathered.paths)
            if is_news and not held:
                log_change(tx, key, ChangeKind.PUBLISHED)
            if held and listing.abolition and not held.abolition and _listing_then(held.read_as):
                log_change(tx, key, ChangeKind.WITHDRAWN)
            if held and held.abolition and not listing.abolition:
                forget_withdrawal(tx, key)
        self.spider.count("stored" if has_changed else "unchanged")
        if before:
            self.spider.count("revised")
        if before or (is_news and not held):
            self.news.add(listing.key)

    def _is_unconfirmed(self, gathered: Gathered) -> bool:
        """Whether a held part stood in for one that the site did not give."""
        suspicion = self.fetcher.suspicion
        return any(
            not isinstance(error, DeadLink) or suspicion.has_just_vanished(self.fetcher.url_of(path))
            for path, error in gathered.errors.items()
            if path not in gathered.missing
        )

    async def _wording_before(self, held: HeldDocument, listing: Listing) -> PastText | None:
        """What was held, as today's parser reads it. None if nothing that it was read from has changed."""
        then = _listing_then(held.read_as) or listing
        if held.path != listing.path:
            then = replace(then, path=held.path)
        is_touched = (
            (then.path, then.facts) != (listing.path, listing.facts)
            or self.fetcher.has_reworded_pages
            or has_replaced_files(self.spider.writer.reader, held.id, held.files_mark)
        )
        return await self._read_at(held.files_mark, then) if is_touched else None

    async def _reread_versions(self, held: HeldDocument, listing: Listing) -> dict[int, PastText]:
        """So that a better parser shows as no difference between versions."""
        reread = {}
        for version in past_readings(self.spider.writer.reader, held.id):
            if not _listing_then(version.read_as):
                path = json.loads(version.read_as)[2]["path"]
                if past := await self._read_at(version.files_mark, replace(listing, path=path)):
                    reread[version.id] = past
        return reread

    async def _read_at(self, mark: int, listing: Listing) -> PastText | None:
        files = PastFiles(self.fetcher, self.spider.writer.reader, mark)
        with suppress(DeadLink, FetchError, ValueError):  # what was held was a notice
            gathered = await gather(files, listing, self.others, revalidate=False)
            document = self._read(gathered)
            text = document.text_with(gathered.pdfs.values())
            return PastText(document.title, text, listing.taxonomies[0], document.clauses, _read_as(listing))
        return None
