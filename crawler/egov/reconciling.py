"""Correcting, through the API, the laws on which the store and e-Gov's catalogue differ.

The catalogue can lag behind a law's own list of revisions for weeks. So a law is never moved back to an older
revision on the catalogue alone: its list is fetched first, and is stored together with its texts.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from crawler.egov.spider import EgovSpider
from crawler.spider import FetchError
from store.clock import today
from store.ingest.prepare import RevisionRecord
from store.ingest.revisions import (
    confirm_current,
    is_up_to_date,
    note_registrations,
    save_listing,
    withdraw_overtaken,
)
from store.laws import Law, all_laws, laws_with_placeholders, mirrored_laws, timeline_of

MAX_LAWS_FROM_THE_API = 200  # the Digital Agency asks that the API not be looped over


@dataclass(frozen=True)
class Reconciler:
    spider: EgovSpider
    catalogue: dict[str, RevisionRecord]  # each law's current revision, by law id
    last_followed: date

    def differing_laws(self, is_wanted: Callable[[Law], bool]) -> list[Law]:
        """The laws whose current revision is not the catalogue's, or has no text. Marks the rest as confirmed."""
        differing = []
        with self.spider.writer.transaction() as tx:
            mirrored = {law.id for law in mirrored_laws(tx)}
            for law in all_laws(tx):
                current = self._current(law)
                if not current or not (law.id in mirrored or is_wanted(law)):
                    continue
                ours = timeline_of(tx, law.id).in_force(today())
                if ours and ours.stamp == current.stamp and is_up_to_date(tx, law.id, current):
                    confirm_current(tx, law.id, current, today(), self.last_followed)
                    note_registrations(tx, law.id, [current])
                else:
                    differing.append(law)
            for law in laws_with_placeholders(tx):
                withdraw_overtaken(tx, law.id)
        return differing

    async def settle(self, differing: list[Law], others: list[Law]) -> set[int]:
        """Returns the keys of the laws whose list was read."""
        spider = self.spider
        if len(differing) > MAX_LAWS_FROM_THE_API:
            spider.fail(
                "catalogue",
                f"{len(differing)} laws differ from the bulk zip; the rest wait for the next crawl",
            )
        laws = {law.id: law for law in self._most_urgent(differing) + others}
        spider.stage("checking revisions", len(laws))
        settled = set()
        try:
            for law in laws.values():
                try:
                    await self._settle(law)
                    settled.add(law.id)
                except FetchError as error:
                    spider.fail(law.law_id, error)
                spider.progress.advance(1)
        finally:
            self._stop_serving_superseded([law for law in differing if law.id not in settled])
        return settled

    def _current(self, law: Law) -> RevisionRecord | None:
        record = self.catalogue.get(law.law_id)
        if not record or record.unenforced or record.enforced_on > today() or law.is_repealed(today()):
            return None
        return record

    def _most_urgent(self, differing: list[Law]) -> list[Law]:
        """Longest unchecked first, so that laws on which the catalogue stays behind cannot crowd out the rest."""
        return sorted(differing, key=lambda law: law.listed_at or "")[:MAX_LAWS_FROM_THE_API]

    async def _settle(self, law: Law) -> None:
        writer = self.spider.writer
        newest_first = await self.spider.fetch_revision_list(law)
        listed = next((record for record in newest_first if not record.unenforced), None)
        current = self._current(law)
        list_lags = current is not None and (listed is None or listed.enforced_on < current.enforced_on)
        in_force = current if list_lags else listed
        needed = {record.stamp: record for record in newest_first if record.unenforced or record is listed}
        if in_force:
            needed[in_force.stamp] = in_force
        wanted = [record for record in needed.values() if not is_up_to_date(writer.reader, law.id, record)]
        texts = await self.spider.fetch_texts(law, wanted)
        with writer.transaction() as tx:
            if current and listed and current.stamp == listed.stamp:
                confirm_current(tx, law.id, current, today(), self.last_followed)
            save_listing(tx, law.id, newest_first, today())
            if current and list_lags:
                confirm_current(tx, law.id, current, today(), self.last_followed)
            note_registrations(tx, law.id, list(needed.values()))
            self.spider.save_fetched(tx, law, texts)

    def _stop_serving_superseded(self, unsettled: list[Law]) -> None:
        """If the law's list cannot be fetched, records the catalogue's newer revision, without its text."""
        with self.spider.writer.transaction() as tx:
            for law in unsettled:
                timeline = timeline_of(tx, law.id)
                begun = [
                    period.revision.enforced_on for period in timeline.periods if period.start <= today()
                ]
                current = self._current(law)
                if current and begun and max(begun) < current.enforced_on:
                    confirm_current(tx, law.id, current, today(), self.last_followed)
