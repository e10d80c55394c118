"""What `houki migrate` does to guidance, with no network: it repairs pages, and reads the documents again."""

import asyncio
from dataclasses import fields
from typing import Any

from scrapy.utils.misc import load_object

from crawler.guidance.document_files import StoredFiles
from crawler.guidance.page_history import HeldPages
from crawler.guidance.response_checks import Answer, is_cut
from crawler.guidance.spider import GuidanceSpider
from crawler.guidance.updating import DocumentReader, ReadAs
from crawler.sites import SITES
from formats.pdf.reading import PdfReader
from legal.sources import GUIDANCE_SOURCES, DocType, GuidanceSource
from store.documents import HeldDocument, every_document
from store.ingest.documents import DocumentRecord, save_document, save_listers
from store.ingest.prepare import digest_of
from store.ingest.runs import save_source
from store.ingest.versions import mark_unconfirmed, replace_false_copies, save_doubt, save_rereadings
from store.site_files import FileDoubt, find_file, has_replaced_files, urls_with_history
from store.sources import SourceState, find_source
from store.writer import Transaction


def reread_documents(tx: Transaction) -> None:
    """Brings every document and past version that another parser read up to today's."""
    sources = [(source, state) for source in GUIDANCE_SOURCES if (state := find_source(tx, source.name))]
    for source, state in sources:
        if state.checkpoint.needs_repair:
            _repair(tx, source, state)
    documents = every_document(tx)
    for source, state in sources:
        asyncio.run(_reread(tx, source, state, [each for each in documents if source.name in each.sources]))


def _repair(tx: Transaction, source: GuidanceSource, state: SourceState) -> None:
    """Earlier releases took a contents page, a neighbour, a garbled page or half a page for an edit."""
    site = SITES[source.host]
    pages = HeldPages(tx, site, source.name, with_past=True)
    changed = urls_with_history(tx)
    histories = {url: pages.history(url) for url in pages.urls if url in changed}
    # All are judged before any is repaired, since one false copy is the evidence against another.
    verdicts = {
        url: pages.false_copies(each, is_index=url in pages.indexes) for url, each in histories.items()
    }
    for url, (false, is_in_doubt) in verdicts.items():
        history = histories[url]
        replace_false_copies(tx, {place: history[sound].file for place, sound in false.items()})
        if is_in_doubt and url not in pages.indexes:
            mark_unconfirmed(tx, url)
        if (sound := false.get(len(history) - 1)) is not None:
            save_doubt(tx, FileDoubt(url, "a false copy was taken back", b"", sightings=1))
            _undo_withdrawals(tx, source, history[sound], history[-1])
            if (path := history[-1].page.path) in state.checkpoint.index_sizes:
                state.checkpoint.index_sizes[path] = 0
    _doubt_only_copies(tx, pages, state, changed)
    state.checkpoint.needs_repair = False
    save_source(tx, state)


def _undo_withdrawals(tx: Transaction, source: GuidanceSource, sound: Answer, false: Answer) -> None:
    """The documents that only the false copy had stopped linking were never withdrawn."""
    lost = {link.path for link in sound.page.links} - {link.path for link in false.page.links}
    for held in every_document(tx) if lost else ():
        if held.orphaned_at and held.path in lost and held.doc_type.source.host == source.host:
            save_listers(tx, held, held.sources)


def _doubt_only_copies(tx: Transaction, pages: HeldPages, state: SourceState, changed: set[str]) -> None:
    """A page that has no earlier copy cannot be put back, so the next crawl is made to replace it."""
    indexes = {digest_of(file.body) for url in pages.indexes if (file := find_file(tx, url))}
    of_clauses = {
        held.url for held in every_document(tx) if held.doc_type is DocType.TSUTATSU and not held.orphaned_at
    }
    first_with: dict[bytes, str] = {}
    for url in sorted(set(pages.urls) - pages.indexes - changed):
        if not (file := find_file(tx, url)):
            continue
        digest = digest_of(file.body)
        twin = first_with.setdefault(digest, url) if url in of_clauses else url
        if is_cut(file.body) or digest in indexes or twin != url:
            for each in {url, twin}:
                save_doubt(
                    tx, FileDoubt(each, "the held copy is cut short, or is another page", b"", sightings=0)
                )
            state.complete = False


async def _reread(
    tx: Transaction, source: GuidanceSource, state: SourceState, listed: list[HeldDocument]
) -> None:
    spider: type[GuidanceSpider] = load_object(source.spider)
    others = {*state.checkpoint.index_sizes, *(each.path for each in listed if not each.part_of)}
    async with PdfReader() as pdf_reader:
        reader = DocumentReader(StoredFiles(tx, spider.site, pdf_reader), spider.read_document, others)
        for held in listed:
            reading = ReadAs.parse(held.read_as, held.doc_type)
            # If its files have changed since, the next crawl has a version to keep, and reads it then.
            is_settled = not has_replaced_files(tx, held.id, held.files_mark)
            if held.sources[0] == source.name and is_settled and not reading.has_todays_page_parser:
                await _reread_document(tx, reader, held, reading)


async def _reread_document(
    tx: Transaction, reader: DocumentReader, held: HeldDocument, reading: ReadAs
) -> None:
    """`read_as` stays as it is, so the next crawl still compares the index entry and reads the PDFs again."""
    if not (read := await reader.read_stored(held.files_mark, reading.listing)):
        return
    files, document = read
    kept: dict[str, Any] = vars(held) | {
        "fetched_at": min(held.fetched_at, files.fetched_at or held.fetched_at)
    }
    record = DocumentRecord(**{each.name: kept[each.name] for each in fields(DocumentRecord)})
    versions = await reader.reread_versions(held, reading.listing)
    save_document(tx, record, document, files.pdfs, files.paths)
    save_rereadings(tx, held.id, versions, document.text_with(files.pdfs.values()))
