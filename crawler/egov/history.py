"""Past revisions, which only the API has."""

from crawler.egov.spider import EgovSpider
from crawler.spider import CrawlError, FetchError
from legal.sources import HISTORY, MAIN_TAX_ACTS
from store.clock import days_since, timestamp, today
from store.ingest.catalogue import keep_history
from store.ingest.deriving import update_derivations
from store.ingest.revisions import is_up_to_date, note_registrations, save_listing
from store.ingest.runs import save_source
from store.laws import (
    TAX_CATEGORY,
    Law,
    lacks_texts,
    laws_in_category,
    laws_keeping_history,
    laws_with_title_containing,
    look_up_law,
)
from store.sources import CATALOGUE, SourceState, find_source, statute_source

_TEXTS_PER_COMMIT = 10
_MAIN_LAWS = tuple(act + order for order in ("", "施行令", "施行規則") for act in MAIN_TAX_ACTS)


class HistorySpider(EgovSpider):
    name = HISTORY.name

    async def mirror(self) -> None:
        reader = self.writer.reader
        catalogue, widest = find_source(reader, CATALOGUE), statute_source(reader)
        kept_current = widest is not None and widest.name != self.name and widest.synced_on == today()
        if not (kept_current and catalogue and catalogue.synced_on == today()):
            await self.load_catalogue()
        wanted = self._wanted()
        source = find_source(reader, self.name) or SourceState(self.name)
        with self.writer.transaction() as tx:
            keep_history(tx, wanted)
            save_source(tx, source)
        due = [law for law in wanted if self._is_due(law, kept_current)]
        self.stage("fetching past revisions", len(due))
        for law in due:
            try:
                await self._mirror_history(law)
            except FetchError as error:
                self.fail(law.law_id, error)
            self.progress.advance(1)
        await update_derivations(self.writer, self.progress, self.run.source)
        kept = laws_keeping_history(reader)
        source.complete = all(law.listed_at and not lacks_texts(reader, law) for law in kept)
        if {law.id for law in kept} <= {law.id for law in wanted} and all(law.listed_at for law in kept):
            source.synced_on, source.fully_loaded_at = today(), timestamp()
        with self.writer.transaction() as tx:
            save_source(tx, source)

    async def _mirror_history(self, law: Law) -> None:
        newest_first = await self.fetch_revision_list(law)
        reader = self.writer.reader
        wanted = [r for r in newest_first if self.options.refresh or not is_up_to_date(reader, law.id, r)]
        # The list goes in with the newest texts, so that readers never find today's revision without its text.
        texts = await self.fetch_texts(law, wanted[:_TEXTS_PER_COMMIT])
        with self.writer.transaction() as tx:
            save_listing(tx, law.id, newest_first, today())
            note_registrations(tx, law.id, newest_first)
            self.save_fetched(tx, law, texts)
        for start in range(_TEXTS_PER_COMMIT, len(wanted), _TEXTS_PER_COMMIT):
            texts = await self.fetch_texts(law, wanted[start : start + _TEXTS_PER_COMMIT])
            with self.writer.transaction() as tx:
                self.save_fetched(tx, law, texts)

    def _wanted(self) -> list[Law]:
        if self.options.laws:
            return [self._named(name) for name in dict.fromkeys(self.options.laws)]
        kept = laws_keeping_history(self.writer.reader)
        if self.options.routine:
            return self._main_laws_first(kept or self._main_laws())
        return list(
            {law.id: law for law in laws_in_category(self.writer.reader, TAX_CATEGORY) + kept}.values()
        )

    def _main_laws(self) -> list[Law]:
        return [law for law in laws_in_category(self.writer.reader, TAX_CATEGORY) if law.title in _MAIN_LAWS]

    @staticmethod
    def _main_laws_first(laws: list[Law]) -> list[Law]:
        places = {title: place for place, title in enumerate(_MAIN_LAWS)}
        return sorted(laws, key=lambda law: places.get(law.title, len(places)))

    def _named(self, name: str) -> Law:
        lookup = look_up_law(self.writer.reader, name, today())
        if len(lookup.laws) == 1:
            return lookup.laws[0]
        near = lookup.laws or laws_with_title_containing(self.writer.reader, lookup.name)
        problem = f"{name!r} names {len(near)} laws" if lookup.laws else f"e-Gov has no law named {name!r}"
        choices = ", ".join(f"{law.law_id} ({law.title})" for law in near[:5])
        raise CrawlError(f"{problem}; --law also takes an id: {choices}" if near else problem)

    def _is_due(self, law: Law, kept_current: bool) -> bool:
        """While the daily zips keep a law current, its list of revisions is fetched only now and then."""
        if self.options.refresh or not self.options.routine or not kept_current or not law.listed_at:
            return True
        stale = days_since(law.listed_at) >= self.options.revalidate_after_days
        return stale or lacks_texts(self.writer.reader, law)
