"""What the store holds, how fresh it is, and whether it is sound."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum

from legal.guidance.tsutatsu import tsutatsu_by_key
from legal.sources import (
    ALL_LAWS,
    GUIDANCE_BY_NAME,
    HISTORY,
    SOURCES,
    TAX_LAWS,
    DocType,
    GuidanceSource,
    Source,
)
from store.clauses import count_clauses
from store.clock import days_since, today
from store.damage import check_samples, check_whole
from store.documents import Extent
from store.location import Location
from store.lock import is_being_written
from store.reader import SCHEMA_REVISION, Reader, State, StoreUnavailable, open_reader
from store.schedule import Scheduler, scheduled_by
from store.site_files import count_pdfs
from store.sources import (
    CATALOGUE,
    Run,
    RunOutcome,
    Shortfall,
    SourceState,
    count_all_provisions,
    count_catalogued_laws,
    find_source,
    guidance_extents,
    held_sources,
    is_complete,
    last_run,
    shortfall_of,
    staleness,
    statute_extent,
    tried_sources,
)

__all__ = [
    "Alert",
    "AlertKind",
    "Run",
    "RunOutcome",
    "SourceStatus",
    "StoreStatus",
    "health_of",
    "is_being_written",
    "shortfall_text",
    "status_of",
]


@dataclass(frozen=True)
class TsutatsuStatus:
    abbreviation: str
    clauses: int
    whole: bool


@dataclass(frozen=True)
class SourceStatus:
    source: Source
    # Of laws, revisions and provisions; or of tsutatsu, clauses, documents and removed_from_index.
    counts: dict[str, int]
    oldest_fetched_at: str | None
    newest_fetched_at: str | None
    fully_loaded_at: str | None
    complete: bool
    synced_on: date | None
    days_since_sync: int | None
    last_run: Run | None
    tsutatsu: tuple[TsutatsuStatus, ...] | None = None
    only: tuple[str, ...] = ()  # the taxes or 通達 that its crawls are narrowed to
    shortfall: Shortfall | None = None  # of guidance

    @property
    def is_partial(self) -> bool:
        return not self.complete or bool(self.shortfall)

    @property
    def what_it_lacks(self) -> str:
        return shortfall_text(self.shortfall) if self.shortfall else ""

    @property
    def staleness(self) -> str | None:
        return None if self.days_since_sync is None else staleness(self.days_since_sync)


class AlertKind(StrEnum):
    UNUSABLE = "unusable"  # the store as a whole
    OUTDATED = "outdated"
    BAD_RUN = "bad_run"  # the last one failed, was incomplete or was interrupted


@dataclass(frozen=True)
class Alert:
    kind: AlertKind
    about: SourceStatus | None = None


@dataclass(frozen=True)
class StoreStatus:
    location: Location
    state: State
    cause: str = ""
    schema: str | None = None  # None if the store cannot be read, and then nothing below is known
    size_in_bytes: int = 0
    sources: tuple[SourceStatus, ...] = ()
    catalogued_laws: int = 0
    catalogue_is_complete: bool = False
    pdfs: dict[str, int] = field(default_factory=dict)  # by legal.guidance.pdf_text.PdfState

    @property
    def scheduled_by(self) -> Scheduler | None:
        """What crawls it daily, if `houki schedule` was run for it by this user."""
        return scheduled_by(self.location)

    @property
    def not_loaded(self) -> list[Source]:
        """What `houki crawl everything` would add."""
        present = {each.source for each in self.sources}
        absent: list[Source] = [source for source in GUIDANCE_BY_NAME.values() if source not in present]
        return absent if present & {ALL_LAWS, TAX_LAWS} else [ALL_LAWS, *absent]

    @property
    def alerts(self) -> list[Alert]:
        """What a monitor should be woken for."""
        alerts = [] if self.state is State.READY else [Alert(AlertKind.UNUSABLE)]
        for each in self.sources:
            if each.staleness == "outdated":
                alerts.append(Alert(AlertKind.OUTDATED, each))
            if each.last_run and each.last_run.outcome not in (RunOutcome.DONE, RunOutcome.RUNNING):
                alerts.append(Alert(AlertKind.BAD_RUN, each))
        return alerts


def shortfall_text(shortfall: Shortfall) -> str:
    documents = f"{shortfall.listed:,} 件のうち {shortfall.missing:,} 件" if shortfall.missing else ""
    indexes = f"一覧 {shortfall.unread_indexes:,} ページ" if shortfall.unread_indexes else ""
    return f"{'と'.join(filter(None, (documents, indexes)))}が未取得"


def health_of(location: Location) -> State:
    """READY if the store opens and a sample of it reads back. Cheap enough for a load balancer to poll."""
    try:
        with open_reader(location) as reader:
            check_samples(reader)
    except StoreUnavailable as unavailable:
        return unavailable.state
    return State.READY


def status_of(location: Location, *, thorough: bool = False) -> StoreStatus:
    """A store that cannot be read is a state, not an exception. `thorough` reads the whole file for damage."""
    try:
        with open_reader(location) as reader:
            if thorough:
                check_whole(reader)
            else:
                check_samples(reader)
            sources = tuple(_source_statuses(reader))
            has_content = any(any(each.counts.values()) for each in sources)
            return StoreStatus(
                location,
                State.READY if has_content else State.NOT_LOADED,
                schema=SCHEMA_REVISION,
                size_in_bytes=location.path.stat().st_size,
                sources=sources,
                catalogued_laws=count_catalogued_laws(reader),
                catalogue_is_complete=is_complete(reader, CATALOGUE),
                pdfs=count_pdfs(reader),
            )
    except StoreUnavailable as unavailable:
        return StoreStatus(location, unavailable.state, unavailable.cause)


def _sources_to_show(reader: Reader) -> list[Source]:
    held = held_sources(reader)
    only_tried = [name for name in tried_sources(reader) if name not in held]
    if ALL_LAWS.name in held and TAX_LAWS.name in only_tried:  # it has been taken over
        only_tried.remove(TAX_LAWS.name)
    return [SOURCES[name] for name in held + only_tried if name in SOURCES]


def _source_statuses(reader: Reader) -> Iterator[SourceStatus]:
    extents = guidance_extents(reader)
    for source in _sources_to_show(reader):
        state = find_source(reader, source.name) or SourceState(source.name)
        if isinstance(source, GuidanceSource):
            yield _guidance_status(reader, source, state, extents.get(source.name, Extent(0, 0, None, None)))
        else:
            yield _statute_status(reader, source, state)


def _statute_status(reader: Reader, source: Source, state: SourceState) -> SourceStatus:
    extent = statute_extent(reader, history_only=source == HISTORY)
    counts = {"laws": extent.laws, "revisions": extent.revisions}
    if source != HISTORY:
        counts["provisions"] = count_all_provisions(reader)
    return SourceStatus(
        source,
        counts,
        oldest_fetched_at=extent.oldest_fetched_at,
        newest_fetched_at=extent.newest_fetched_at,
        fully_loaded_at=state.fully_loaded_at,
        complete=state.complete,
        synced_on=state.synced_on,
        days_since_sync=max(0, (today() - state.synced_on).days) if state.synced_on else None,
        last_run=_last_run(reader, source),
    )


def _guidance_status(
    reader: Reader, source: GuidanceSource, state: SourceState, extent: Extent
) -> SourceStatus:
    counts = {"documents": extent.count, "removed_from_index": extent.orphaned}
    tsutatsu = None
    clauses = {
        key: count for key, count in count_clauses(reader).items() if tsutatsu_by_key(key).source == source
    }
    if clauses or source.doc_type is DocType.TSUTATSU:
        counts = {"tsutatsu": len(clauses), "clauses": sum(clauses.values())} | counts
        tsutatsu = tuple(
            TsutatsuStatus(tsutatsu_by_key(key).abbr, count, whole=key in state.checkpoint.whole)
            for key, count in clauses.items()
        )
    # A page that died while still listed is never fetched again, and must not age its source for ever.
    checked_at = state.fully_loaded_at or extent.oldest_fetched_at
    return SourceStatus(
        source,
        counts,
        oldest_fetched_at=extent.oldest_fetched_at,
        newest_fetched_at=extent.newest_fetched_at,
        fully_loaded_at=state.fully_loaded_at,
        complete=state.complete,
        synced_on=state.synced_on,
        days_since_sync=days_since(checked_at) if checked_at else None,
        last_run=_last_run(reader, source),
        tsutatsu=tsutatsu,
        shortfall=shortfall_of(state, extent),
        only=tuple(state.checkpoint.only or ()),
    )


def _last_run(reader: Reader, source: Source) -> Run | None:
    run = last_run(reader, source.name)
    if run and run.outcome is RunOutcome.RUNNING and not is_being_written(reader.location):
        return replace(run, outcome=RunOutcome.INTERRUPTED)  # a killed crawl cannot record its own end
    return run
