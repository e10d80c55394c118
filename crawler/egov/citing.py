"""Reading the citations of the laws that a crawl changed, in worker processes when there are many."""

from contextlib import aclosing
from functools import cache, partial

from crawler.spider import MirrorSpider
from crawler.workers import in_workers
from store.citations.derive import Row, statute_rows
from store.citations.library import WholeCatalogue
from store.ingest.references import save_statute_references, stale_laws
from store.laws import count_provisions
from store.location import Location
from store.reader import open_reader

_BATCH_PROVISIONS = 6000  # each batch is one transaction


async def update_references(spider: MirrorSpider) -> None:
    writer = spider.writer
    with writer.transaction() as tx:
        stale = stale_laws(tx)
    batches: list[list[int]] = [[]]
    size = 0
    for law in stale:
        if size >= _BATCH_PROVISIONS:
            batches.append([])
            size = 0
        batches[-1].append(law)
        size += count_provisions(writer.reader, law)
    spider.stage("reading citations", len(stale))

    def save(read: dict[int, list[Row]]) -> None:
        with writer.transaction() as tx:
            for law, rows in read.items():
                save_statute_references(tx, law, rows)
        spider.progress.advance(len(read))

    if len(batches) == 1:
        library = WholeCatalogue(writer.reader) if stale else None
        save({law: statute_rows(writer.reader, library, law) for law in stale if library})
        return
    async with aclosing(in_workers(partial(_read_in_worker, writer.location), batches)) as results:
        async for read in results:
            save(read)


@cache
def _catalogue(location: Location) -> WholeCatalogue:
    with open_reader(location) as reader:
        return WholeCatalogue(reader)


def _read_in_worker(location: Location, laws: list[int]) -> dict[int, list[Row]]:
    with open_reader(location) as reader:
        return {law: statute_rows(reader, _catalogue(location), law) for law in laws}
