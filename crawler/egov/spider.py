"""What the e-Gov spiders share: the catalogue, a law's list of revisions, and single texts."""

from collections.abc import Sequence

from crawler.egov.api import parse_catalogue_page, parse_revision_list
from crawler.egov.archive import MAX_MEMBER_BYTES
from crawler.sites import EGOV
from crawler.spider import CrawlError, FetchError, MirrorSpider
from legal.law_tree import UnreadableLaw, parse_law
from store.clock import timestamp, today
from store.ingest.catalogue import save_catalogue
from store.ingest.prepare import PreparedText, digest_of, prepare_text
from store.ingest.records import RevisionRecord
from store.ingest.revisions import is_up_to_date, save_listing
from store.ingest.runs import save_source
from store.ingest.spans import refresh_spans
from store.ingest.texts import mark_fetched, provision_ids, save_texts, text_digests
from store.laws import Law
from store.sources import CATALOGUE, SourceState, find_source

_PAGE_SIZE = 1000
_TEXTS_PER_COMMIT = 10
_PROBED_LAW = "363AC0000000108"  # 消費税法


class EgovSpider(MirrorSpider):
    site = EGOV

    async def check_health(self) -> None:
        probes = {
            "/api/2/laws?limit=10": parse_catalogue_page,
            f"/api/2/law_revisions/{_PROBED_LAW}": parse_revision_list,
            f"/api/2/law_file/xml/{_PROBED_LAW}": parse_law,
            "/bulkdownload/": len,
        }
        for path, parse in probes.items():
            try:
                parse((await self.fetch(path)).body)
                self.count("healthy")
            except (FetchError, UnreadableLaw) as error:
                self.fail(EGOV.origin + path, error)

    async def load_catalogue(self) -> dict[str, RevisionRecord]:
        """Stores the list of all laws, whole or not at all. Returns each law's current revision by law id."""
        self.stage("reading the catalogue")
        current: dict[str, RevisionRecord] = {}
        offset: int | None = 0
        total = 0
        while offset is not None:
            path = f"/api/2/laws?limit={_PAGE_SIZE}&offset={offset}"
            try:
                records, page_total, following = parse_catalogue_page((await self.fetch(path)).body)
            except FetchError as error:
                raise CrawlError(f"{path}: {error}") from error
            current |= {record.law.law_id: record for record in records}
            total = max(total, page_total)
            offset = following if following and following > offset else None
        earlier = find_source(self.writer.reader, CATALOGUE)
        expected = max(1, total, earlier.memo["listed"] // 2 if earlier else 0)
        if len(current) < expected:
            raise CrawlError(
                f"the catalogue lists only {len(current)} laws, where at least {expected} were expected"
            )
        with self.writer.transaction() as tx:
            save_catalogue(tx, [record.law for record in current.values()])
            save_source(tx, SourceState(CATALOGUE, True, today(), timestamp(), {"listed": len(current)}))
        return current

    async def list_revisions(self, law: Law) -> list[RevisionRecord]:
        """Newest first."""
        records = parse_revision_list((await self.fetch(f"/api/2/law_revisions/{law.law_id}")).body)
        with self.writer.transaction() as tx:
            save_listing(tx, law.id, records, today())
        return records

    async def fetch_texts(self, law: Law, records: Sequence[RevisionRecord], *, again: bool = False) -> None:
        """Fetches those of the listed revisions whose text we lack, or that e-Gov has registered anew."""
        with self.writer.transaction() as tx:
            wanted = [r for r in records if not is_up_to_date(tx, law.id, r) or again]
        for start in range(0, len(wanted), _TEXTS_PER_COMMIT):
            await self._fetch_and_commit(law, wanted[start : start + _TEXTS_PER_COMMIT])

    async def _fetch_and_commit(self, law: Law, records: Sequence[RevisionRecord]) -> None:
        stored = set(provision_ids(self.writer.reader, law.id))
        held = text_digests(self.writer.reader, law.id)
        fetched: list[RevisionRecord] = []
        changed: dict[str, PreparedText] = {}
        for record in records:
            try:
                path = f"/api/2/law_file/xml/{record.revision_id}"
                response = await self.fetch(
                    path, accept=(200, 404), max_bytes=MAX_MEMBER_BYTES, timeout_factor=5
                )
                if response.status == 404:
                    raise FetchError("e-Gov lists this revision, but does not serve its text")
                if held.get(record.stamp) != digest_of(response.body):
                    changed[record.stamp] = prepare_text(response.body, stored)
                fetched.append(record)
            except (FetchError, UnreadableLaw) as error:
                self.fail(record.revision_id, error)
        with self.writer.transaction() as tx:
            save_texts(tx, law.id, changed)
            for record in fetched:
                mark_fetched(tx, law.id, record.stamp, record.updated)
            refresh_spans(tx, law.id)
        self.count("stored", len(changed))
        self.count("unchanged", len(fetched) - len(changed))
