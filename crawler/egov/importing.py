"""Putting one of e-Gov's zips into the store."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import aclosing
from datetime import date

from crawler.egov.archive import Archive, LawResult, LawTask, Member, prepare_batches
from crawler.spider import MirrorSpider
from store.ingest.catalogue import follow_changed_ids, save_zip_laws
from store.ingest.deriving import refresh_spans
from store.ingest.revisions import reconcile, save_changes, save_revisions
from store.ingest.texts import mark_fetched, provision_ids, save_texts, text_digests
from store.sources import CATALOGUE, is_complete
from store.writer import Transaction

_BATCH_BYTES = 8 * 1024 * 1024  # of XML; each batch is one transaction


class Import:
    """`as_of` is the day the zip describes. For a bulk zip, `last_followed` is the store's last synced day."""

    def __init__(
        self,
        spider: MirrorSpider,
        archive: Archive,
        members: list[Member],
        as_of: date,
        last_followed: date | None = None,
    ) -> None:
        self._spider = spider
        self._archive = archive
        self._members = members
        self._as_of = as_of
        self._last_followed = last_followed
        self._by_law: defaultdict[int, list[Member]] = defaultdict(list)
        self.in_doubt: set[int] = set()  # laws with a revision that may only have been given a new date

    async def run(self) -> set[int]:
        """Returns the keys of the laws that it held."""
        spider = self._spider
        for place, why in self._archive.problems.items():
            spider.fail(place, why)
        self._register_laws()
        in_workers = sum(member.size for member in self._members) > 2 * _BATCH_BYTES
        spider.stage("importing laws", len(self._by_law))
        async with aclosing(
            prepare_batches(self._archive.path, self._batches(), in_workers=in_workers)
        ) as batches:
            async for results in batches:
                with spider.writer.transaction() as tx:
                    for result in results:
                        self._save(tx, result)
                spider.progress.advance(len(results))
        return set(self._by_law)

    def _register_laws(self) -> None:
        # Titles of revisions in force come last, so that they win.
        ordered = sorted(
            self._members, key=lambda member: (not member.record.unenforced, member.record.stamp)
        )
        records = list({member.record.law.law_id: member.record.law for member in ordered}.values())
        with self._spider.writer.transaction() as tx:
            # Titles and ids come from the catalogue, unless there is none or the user supplied this zip.
            leads = self._archive.scope is not None and (
                self._spider.options.from_zip is not None or not is_complete(tx, CATALOGUE)
            )
            if leads:
                follow_changed_ids(tx, records)
            keys = save_zip_laws(tx, records, retitle=leads)
        for member in self._members:
            self._by_law[keys[member.record.law.law_id]].append(member)

    def _batches(self) -> Iterator[list[LawTask]]:
        reader = self._spider.writer.reader
        batch: list[LawTask] = []
        size = 0
        for law, members in self._by_law.items():
            files = {member.record.stamp: member.name for member in members}
            batch.append(LawTask(law, files, text_digests(reader, law), set(provision_ids(reader, law))))
            size += sum(member.size for member in members)
            if size >= _BATCH_BYTES:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def _save(self, tx: Transaction, result: LawResult) -> None:
        law = result.law
        records = [member.record for member in self._by_law[law]]
        if self._last_followed:
            save_revisions(tx, law, records, self._as_of)
        elif save_changes(tx, law, records, self._as_of):
            self.in_doubt.add(law)
        save_texts(tx, law, result.changed)
        for stamp in result.unchanged:
            mark_fetched(tx, law, stamp)
        if self._last_followed:
            reconcile(tx, law, records, self._last_followed)
        refresh_spans(tx, law)
        self._spider.count("stored", len(result.changed))
        self._spider.count("unchanged", len(result.unchanged))
        for stamp, why in result.unreadable.items():
            self._spider.fail(f"{records[0].law.law_id}_{stamp}", why)
