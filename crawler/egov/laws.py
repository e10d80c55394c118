"""The laws in force and their announced revisions: from the bulk zip once, then from the daily zips."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date, timedelta
from pathlib import Path

from crawler.egov.archive import Archive, BadArchive, EmptyArchive, Member, read_archive
from crawler.egov.importing import Import
from crawler.egov.reconciling import MAX_LAWS_FROM_THE_API, Reconciler
from crawler.egov.spider import EgovSpider
from crawler.spider import CrawlError, FetchError, MirrorSpider
from legal.sources import ALL_LAWS, TAX_LAWS
from store.clock import timestamp, today
from store.ingest.deriving import refresh_spans, update_derivations
from store.ingest.revisions import reconcile
from store.ingest.runs import forget_source, save_source
from store.laws import (
    TAX_CATEGORY,
    Law,
    law_by_id,
    law_by_key,
    laws_lacking_announced_texts,
    laws_of_unknown_order,
    mirrored_laws,
)
from store.lock import scratch_folder
from store.sources import SourceState, find_source

_MAX_ZIP_BYTES = 900 * 1024 * 1024


class ZipFailed(CrawlError):
    pass


@asynccontextmanager
async def download(spider: MirrorSpider, query: str, *, may_be_absent: bool) -> AsyncIterator[Archive | None]:
    """Fetches a zip into a scratch folder.

    With `may_be_absent`, a missing zip is None and an empty one raises EmptyArchive.
    """
    with scratch_folder() as folder:
        url = f"/bulkdownload?{query}&only_xml_flag=true"
        try:
            archive = await _download_to(spider, folder / "laws.zip", url, may_be_absent)
        except (FetchError, BadArchive, OSError) as error:
            if may_be_absent and isinstance(error, EmptyArchive):
                raise
            raise ZipFailed(f"{url}: {error}") from error
        yield archive


async def _download_to(spider: MirrorSpider, path: Path, url: str, may_be_absent: bool) -> Archive | None:
    attempts_left = spider.options.zip_attempts
    accept = (200, 404, 500) if may_be_absent else (200,)
    while True:
        response = await spider.fetch(url, accept=accept, max_bytes=_MAX_ZIP_BYTES, timeout_factor=20)
        if response.status != 200:
            # A day without changes answers 500, exactly as an outage does.
            await spider.fetch("/bulkdownload/")
            return None
        path.write_bytes(response.body)
        del response
        try:
            return read_archive(path)
        except BadArchive as error:
            attempts_left -= 1
            if not attempts_left or isinstance(error, EmptyArchive):
                raise


_BULK_QUERIES = {ALL_LAWS.name: "file_section=1", TAX_LAWS.name: "file_section=2&category_cd=13"}
_RECONCILE_AFTER_DAYS = 30
_ASK_AGAIN_FOR_DAYS = 7


class LawsSpider(EgovSpider):
    name = ALL_LAWS.name

    async def mirror(self) -> None:
        # A store of all laws stays one, even when asked only for the tax laws.
        reader = self.writer.reader
        self.source = (
            find_source(reader, ALL_LAWS.name) or find_source(reader, self.name) or SourceState(self.name)
        )
        narrower = find_source(reader, TAX_LAWS.name)
        self.last_followed = self.source.synced_on or (narrower and narrower.synced_on) or today()
        if self.options.from_zip:
            await self._import_file(self.options.from_zip)
        elif self.options.day:
            await self._apply_day(self.options.day)
        else:
            await self._sync()
        await update_derivations(self.writer, self.progress, self.run.source)

    async def _sync(self) -> None:
        current = await self.load_catalogue()
        bulk_is_due = self._bulk_is_due()
        if not self._gap_is_too_long():
            try:
                await self._apply_days()
            except ZipFailed as error:
                if not bulk_is_due:
                    raise
                self.fail("daily zips", error)  # go on: the bulk zip covers a daily zip that stays broken
        if bulk_is_due:
            await self._apply_bulk()
        reconciler = Reconciler(self, current, self.last_followed)
        differing = reconciler.differing_laws(self._in_scope)
        if len(differing) > MAX_LAWS_FROM_THE_API and not bulk_is_due:
            await self._apply_bulk()
            differing = reconciler.differing_laws(self._in_scope)
        await self._settle(reconciler, differing, outside_too=bulk_is_due)

    def _gap_is_too_long(self) -> bool:
        return (
            not self.source.synced_on or (today() - self.source.synced_on).days > self.options.max_daily_gap
        )

    def _bulk_is_due(self) -> bool:
        if self.options.refresh or not self.source.complete or self._gap_is_too_long():
            return True
        return (today() - date.fromisoformat(self.source.checkpoint.bulk_on)).days >= _RECONCILE_AFTER_DAYS

    async def _apply_bulk(self) -> None:
        self.stage("downloading the bulk zip")
        async with download(self, _BULK_QUERIES[self.source.name], may_be_absent=False) as archive:
            assert archive
            await self._import_bulk(archive, today())

    async def _import_file(self, path: Path) -> None:
        try:
            archive = read_archive(path)
        except (BadArchive, OSError) as error:
            raise CrawlError(f"cannot import {path}: {error}") from error
        in_force = [member.record.enforced_on for member in archive.members if not member.record.unenforced]
        as_of = min(today(), max([archive.built_on, *in_force]))
        if archive.scope and as_of < (self.source.synced_on or as_of):
            raise CrawlError(
                f"{path} is of {as_of}, older than the store's last sync on {self.source.synced_on}"
            )
        if archive.scope == ALL_LAWS.name and self.source.name == TAX_LAWS.name and not self.options.routine:
            raise CrawlError(
                f"{path} holds all laws and does not say which are tax laws; import it as `laws`"
            )
        if archive.scope is None or (
            archive.scope == TAX_LAWS.name and find_source(self.writer.reader, ALL_LAWS.name)
        ):
            await Import(self, archive, self._members_in_scope(archive), as_of).run()
            return
        self.source = find_source(self.writer.reader, archive.scope) or SourceState(archive.scope)
        await self._import_bulk(archive, as_of)

    async def _import_bulk(self, archive: Archive, as_of: date) -> None:
        source = self.source
        listed = len({member.record.law.law_id for member in archive.members})
        if listed < source.checkpoint.listed // 2:
            raise CrawlError(
                f"the bulk zip holds {listed} laws, against {source.checkpoint.listed} last time"
            )
        self._save_source()
        published = await Import(self, archive, archive.members, as_of, self.last_followed).run()
        with self.writer.transaction() as tx:
            for law in mirrored_laws(tx):
                is_repealed = law.repealed_on or law.repealed_with_effect_on  # no zip has those
                if law.id not in published and not is_repealed and self._in_scope(law):
                    reconcile(tx, law.id, [], self.last_followed)
                    refresh_spans(tx, law.id)
            source.complete, source.synced_on, source.fully_loaded_at = True, as_of, timestamp()
            source.checkpoint.bulk_on, source.checkpoint.listed = as_of.isoformat(), listed
            save_source(tx, source)
            if source.name == ALL_LAWS.name:
                forget_source(tx, TAX_LAWS.name)

    async def _apply_days(self) -> None:
        """Starts with the last synced day again, since e-Gov rebuilds a day's zip in the afternoon."""
        source, last = self.source, today()
        assert source.synced_on
        first = min(source.synced_on, last)
        recent = (last - timedelta(days=_ASK_AGAIN_FOR_DAYS)).isoformat()
        empty = {day for day in source.checkpoint.empty_days if day >= recent}
        for day in sorted(map(date.fromisoformat, empty)):
            if day < first and await self._apply_day(day):
                empty.discard(day.isoformat())
                first = day + timedelta(days=1)  # the later days again, so that the newest bytes win
        for day in (first + timedelta(days=n) for n in range((last - first).days + 1)):
            empty.discard(day.isoformat())
            if not await self._apply_day(day) and day.isoformat() >= recent:
                empty.add(day.isoformat())
            source.synced_on = self.last_followed = max(day, min(self.last_followed, last))
            source.checkpoint.empty_days = sorted(empty)
            self._save_source()

    async def _apply_day(self, day: date) -> bool:
        """False if e-Gov has nothing for that day."""
        self.stage(f"applying the changes of {day}")
        query = f"file_section=3&update_date={day:%Y%m%d}"
        try:
            async with download(self, query, may_be_absent=True) as archive:
                if archive:
                    changes = Import(self, archive, self._members_in_scope(archive), day)
                    await changes.run()
                    if changes.in_doubt:
                        checkpoint = self.source.checkpoint
                        checkpoint.in_doubt = sorted(changes.in_doubt.union(checkpoint.in_doubt))
        except EmptyArchive as error:
            archive = None
            reported = self.source.checkpoint.empty_zips
            if day.isoformat() not in reported:  # it is asked for again for a week
                self.fail(f"the zip of {day}", error)
                self.source.checkpoint.empty_zips = [*reported[-_ASK_AGAIN_FOR_DAYS:], day.isoformat()]
        self.count("days with changes" if archive else "days without changes")
        return archive is not None

    async def _settle(self, reconciler: Reconciler, differing: list[Law], *, outside_too: bool) -> None:
        reader = self.writer.reader
        # A law that `history --law` added to a store of tax laws is in no bulk zip that we fetch.
        outside = [law for law in mirrored_laws(reader) if not self._in_scope(law)] if outside_too else []
        in_doubt = [law_by_key(reader, key) for key in self.source.checkpoint.in_doubt]
        unsettled = laws_lacking_announced_texts(reader) + laws_of_unknown_order(reader)
        settled = await reconciler.settle(differing, outside + in_doubt + unsettled)
        if in_doubt:
            self.source.checkpoint.in_doubt = [law.id for law in in_doubt if law.id not in settled]
            self._save_source()

    def _in_scope(self, law: Law) -> bool:
        return self.source.name == ALL_LAWS.name or law.category == TAX_CATEGORY

    def _members_in_scope(self, archive: Archive) -> list[Member]:
        if self.source.name == ALL_LAWS.name or archive.scope == TAX_LAWS.name:
            return archive.members
        reader = self.writer.reader
        mirrored = {law.id for law in mirrored_laws(reader)}
        laws = ((member, law_by_id(reader, member.record.law.law_id)) for member in archive.members)
        return [member for member, law in laws if law and (self._in_scope(law) or law.id in mirrored)]

    def _save_source(self) -> None:
        with self.writer.transaction() as tx:
            save_source(tx, self.source)


class TaxLawsSpider(LawsSpider):
    name = TAX_LAWS.name
