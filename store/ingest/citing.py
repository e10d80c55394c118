"""Reading citations in bulk: in worker processes when there are many, and a batch to a transaction."""

from collections.abc import Sequence
from contextlib import aclosing
from functools import cache, partial

from store.citations.derive import Row, guidance_rows, statute_rows
from store.citations.library import WholeCatalogue
from store.ingest.progress import Progress
from store.ingest.references import save_statute_references, stale_laws
from store.ingest.workers import in_workers
from store.laws import count_provisions
from store.location import Location
from store.reader import Reader, open_unchecked
from store.search.merging import merge_step
from store.tables.references import guidance_references
from store.writer import Writer

_BATCH_PROVISIONS = 6000
_BATCH_DOCUMENTS = 100
_Rows = Sequence[Sequence[object]]


async def update_references(writer: Writer, progress: Progress, subject: str) -> None:
    """Of the laws that are marked stale."""
    with writer.transaction() as tx:
        stale = stale_laws(tx)
    if not stale:
        return
    progress.stage(subject, "reading citations", len(stale))

    def save(rows_by_law: dict[int, list[Row]]) -> None:
        with writer.transaction() as tx:
            for law, rows in rows_by_law.items():
                save_statute_references(tx, law, rows)
        progress.advance(len(rows_by_law))

    batches = _in_batches(writer.reader, stale)
    if len(batches) == 1:
        save(_read(writer.reader, WholeCatalogue(writer.reader), stale))
        return
    async with aclosing(in_workers(partial(_read_in_worker, writer.location), batches)) as results:
        async for rows_by_law in results:
            save(rows_by_law)
            # The writer is all but idle here. Left for the end, merging would keep one core busy and no other.
            with writer.transaction() as tx:
                merge_step(tx)


async def resume_guidance_references(writer: Writer, progress: Progress, subject: str) -> None:
    """After `forget_references`. Documents go in order, so those past the last with a reference remain."""
    documents = writer.reader.values(
        "SELECT id FROM documents WHERE id > (SELECT coalesce(max(document), 0) FROM passages"
        " WHERE id IN (SELECT passage FROM guidance_references)) ORDER BY id"
    )
    progress.stage(subject, "reading citations in guidance", len(documents))

    def save(rows_of_each: list[_Rows]) -> None:
        with writer.transaction() as tx:
            for rows in rows_of_each:
                tx.insert_many(guidance_references, rows)
        progress.advance(len(rows_of_each))

    if len(documents) <= _BATCH_DOCUMENTS:
        save([guidance_rows(writer.reader, document) for document in documents])
        return
    starts = range(0, len(documents), _BATCH_DOCUMENTS)
    batches = (documents[start : start + _BATCH_DOCUMENTS] for start in starts)
    async with aclosing(in_workers(partial(_read_guidance_in_worker, writer.location), batches)) as results:
        async for rows_of_each in results:
            save(rows_of_each)


def _read_guidance_in_worker(location: Location, documents: list[int]) -> list[_Rows]:
    with open_unchecked(location) as reader:
        return [guidance_rows(reader, document) for document in documents]


def _in_batches(reader: Reader, laws: list[int]) -> list[list[int]]:
    batches: list[list[int]] = [[]]
    size = 0
    for law in laws:
        if size >= _BATCH_PROVISIONS:
            batches.append([])
            size = 0
        batches[-1].append(law)
        size += count_provisions(reader, law)
    return batches


def _read(reader: Reader, library: WholeCatalogue, laws: list[int]) -> dict[int, list[Row]]:
    return {law: statute_rows(reader, library, law) for law in laws}


@cache
def _catalogue(location: Location) -> WholeCatalogue:
    with open_unchecked(location) as reader:
        return WholeCatalogue(reader)


def _read_in_worker(location: Location, laws: list[int]) -> dict[int, list[Row]]:
    # Unchecked, since during a migration the store counts as old until this work is done.
    with open_unchecked(location) as reader:
        # Nothing that it reads changes meanwhile, and snapshots that overlap would never let the log start over.
        reader.connection.rollback()
        return _read(reader, _catalogue(location), laws)
