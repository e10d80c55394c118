"""What the e-Gov spiders share: the catalogue, a law's list of revisions, and single texts."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from crawler.egov.api import BadRow, parse_catalogue_page, parse_revision_list
from crawler.egov.archive import MAX_MEMBER_BYTES
from crawler.sites import EGOV
from crawler.spider import CrawlError, FetchError, MirrorSpider
from legal.law_tree import UnreadableLaw, parse_law
from store.clock import timestamp, today
from store.ingest.catalogue import save_catalogue
from store.ingest.deriving import refresh_spans
from store.ingest.prepare import PreparedText, RevisionRecord, digest_of, prepare_text
from store.ingest.runs import save_source
from store.ingest.texts import mark_fetched, provision_ids, save_texts, text_digests
from store.laws import Law, law_by_id
from store.sources import CATALOGUE, Checkpoint, SourceState, find_source
from store.writer import Transaction

_PAGE_SIZE = 1000
_PROBED_LAW = "363AC0000000108"  # 消費税法


@dataclass
class FetchedTexts:
    records: list[RevisionRecord] = field(default_factory=list)
    changed: dict[str, PreparedText] = field(default_factory=dict)  # by stamp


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
        """Stores the list of all laws, unless it is cut short. Returns each law's current revision by law id."""
        self.stage("reading the catalogue")
        current: dict[str, RevisionRecord] = {}
        bad_rows: dict[str, BadRow] = {}
        offset: int | None = 0
        total = 0
        while offset is not None:
            path = f"/api/2/laws?limit={_PAGE_SIZE}&offset={offset}"
            try:
                page = parse_catalogue_page((await self.fetch(path)).body)
            except FetchError as error:
                raise CrawlError(f"{path}: {error}") from error
            current |= {record.law.law_id: record for record in page.current}
            bad_rows |= {row.law_id or f"catalogue row {offset + row.number}": row for row in page.bad_rows}
            total = max(total, page.total)
            offset = page.next_offset if page.next_offset and page.next_offset > offset else None
        listed = len(current) + len(bad_rows)
        earlier = find_source(self.writer.reader, CATALOGUE)
        expected = max(1, total, earlier.checkpoint.listed // 2 if earlier else 0)
        if listed < expected:
            raise CrawlError(
                f"the catalogue lists only {listed} laws, where at least {expected} were expected"
            )
        for what, row in bad_rows.items():
            self.fail(what, row.why)
        laws = [record.law for record in current.values()] + [row.law for row in bad_rows.values() if row.law]
        with self.writer.transaction() as tx:
            save_catalogue(tx, laws)
            # An unreadable row may be any law, so the catalogue then proves no law's absence.
            is_complete = all(row.law_id and law_by_id(tx, row.law_id) for row in bad_rows.values())
            save_source(
                tx, SourceState(CATALOGUE, is_complete, today(), timestamp(), Checkpoint(listed=listed))
            )
        return current

    async def fetch_revision_list(self, law: Law) -> list[RevisionRecord]:
        """Newest first."""
        return parse_revision_list((await self.fetch(f"/api/2/law_revisions/{law.law_id}")).body)

    async def fetch_texts(self, law: Law, records: Sequence[RevisionRecord]) -> FetchedTexts:
        """A text that cannot be had is reported, and left out."""
        stored = set(provision_ids(self.writer.reader, law.id))
        held = text_digests(self.writer.reader, law.id)
        texts = FetchedTexts()
        for record in records:
            try:
                path = f"/api/2/law_file/xml/{record.revision_id}"
                response = await self.fetch(
                    path, accept=(200, 404), max_bytes=MAX_MEMBER_BYTES, timeout_factor=5
                )
                if response.status == 404:
                    raise FetchError("e-Gov lists this revision, but does not serve its text")
                if held.get(record.stamp) != digest_of(response.body):
                    texts.changed[record.stamp] = prepare_text(response.body, stored)
                texts.records.append(record)
            except (FetchError, UnreadableLaw) as error:
                self.fail(record.revision_id, error)
        return texts

    def save_fetched(self, tx: Transaction, law: Law, texts: FetchedTexts) -> None:
        save_texts(tx, law.id, texts.changed)
        for record in texts.records:
            mark_fetched(tx, law.id, record.stamp, record.updated)
        refresh_spans(tx, law.id)
        self.count("stored", len(texts.changed))
        self.count("unchanged", len(texts.records) - len(texts.changed))
