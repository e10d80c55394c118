"""What the store knows about each source: its state, its runs, and how much of it is held."""

import json
from dataclasses import dataclass, field, fields
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from legal.sources import SOURCES, STATUTE_SOURCES
from store.clock import as_date
from store.documents import Extent
from store.reader import Reader

CATALOGUE = "catalogue"  # e-Gov's list of all laws; read along with each of STATUTE_SOURCES


@dataclass
class Checkpoint:
    """What a crawl of one source leaves for the next crawl, and for readers. Stored as JSON under these names."""

    # e-Gov. Days are ISO dates.
    listed: int = 0  # laws in the catalogue or the bulk zip
    bulk_on: str = ""  # the day of the last bulk zip
    empty_days: list[str] = field(default_factory=list)  # recent days that had no zip, to be asked for again
    empty_zips: list[str] = field(default_factory=list)  # days whose empty zip has been reported
    in_doubt: list[int] = field(default_factory=list)  # keys of laws whose revisions must be listed again
    # Guidance.
    only: list[str] | None = None  # the taxonomies of --only; empty once the whole source was asked for
    index_sizes: dict[str, int] = field(default_factory=dict)  # usable links, by the index's path
    unread: list[str] = field(default_factory=list)  # paths of indexes that have never been read
    unheld: dict[str, bool] = field(default_factory=dict)  # ids listed and not held: whether each is news
    vanished: list[str] = field(default_factory=list)  # URLs of held files that the site says are gone
    doubted: list[str] = field(default_factory=list)  # URLs whose last answer was not believed
    whole: list[str] = field(default_factory=list)  # keys of the 通達 of which every page is held
    ever_listed: list[str] = field(default_factory=list)  # paths of named 個別通達 that a list has had
    needs_repair: bool = False  # set by a migration: an earlier release may have believed false pages
    whole_volumes: list[int] = field(default_factory=list)  # of 裁決事例集
    lacking_volumes: list[int] = field(default_factory=list)


@dataclass
class SourceState:
    name: str
    complete: bool = False
    synced_on: date | None = None
    fully_loaded_at: str | None = None
    checkpoint: Checkpoint = field(default_factory=Checkpoint)


@dataclass(frozen=True)
class Shortfall:
    """What a source of guidance links and the store lacks, as dead links leave it after a complete crawl."""

    listed: int
    missing: int  # of those listed
    unread_indexes: int  # whose documents are in neither count

    def __bool__(self) -> bool:
        return bool(self.missing or self.unread_indexes)


class RunOutcome(StrEnum):
    RUNNING = "running"
    DONE = "done"
    INCOMPLETE = "incomplete"  # ran to its end, but something could not be fetched or read
    FAILED = "failed"
    INTERRUPTED = "interrupted"


@dataclass
class Run:
    source: str
    started_at: str
    finished_at: str | None = None
    outcome: RunOutcome = RunOutcome.RUNNING
    counts: dict[str, int] = field(default_factory=dict)
    failures: list[dict[str, str]] = field(default_factory=list)  # each {what, why}
    dead_links: list[str] = field(default_factory=list)


def find_source(reader: Reader, name: str) -> SourceState | None:
    row = reader.row(
        "SELECT complete, synced_on, fully_loaded_at, checkpoint FROM sources WHERE name = ?", name
    )
    if not row:
        return None
    stored = json.loads(row["checkpoint"])
    known = {each.name: stored[each.name] for each in fields(Checkpoint) if each.name in stored}
    return SourceState(
        name,
        complete=bool(row["complete"]),
        synced_on=as_date(row["synced_on"]),
        fully_loaded_at=row["fully_loaded_at"],
        checkpoint=Checkpoint(**known),
    )


def is_complete(reader: Reader, name: str) -> bool:
    return bool(reader.value("SELECT complete FROM sources WHERE name = ?", name))


def statute_source(reader: Reader) -> SourceState | None:
    """The widest statute source that the store holds."""
    return next(filter(None, (find_source(reader, each.name) for each in STATUTE_SOURCES)), None)


def held_sources(reader: Reader) -> list[str]:
    held = reader.values("SELECT name FROM sources")
    return [name for name in SOURCES if name in held]


def tried_sources(reader: Reader) -> list[str]:
    return reader.values("SELECT DISTINCT source FROM runs")


def unfinished_sources(reader: Reader) -> list[str]:
    """Those whose every crawl so far failed, was stopped or was killed."""
    query = "SELECT source FROM runs GROUP BY source HAVING NOT max(outcome IN (?, ?))"
    return reader.values(query, RunOutcome.DONE, RunOutcome.INCOMPLETE)


def last_run(reader: Reader, source: str) -> Run | None:
    row = reader.row(
        "SELECT started_at, finished_at, outcome, counts, failures, dead_links"
        " FROM runs WHERE source = ? ORDER BY id DESC LIMIT 1",
        source,
    )
    if not row:
        return None
    return Run(
        source,
        started_at=row["started_at"],
        finished_at=row["finished_at"],
        outcome=RunOutcome(row["outcome"]),
        counts=json.loads(row["counts"]),
        failures=json.loads(row["failures"]),
        dead_links=json.loads(row["dead_links"]),
    )


def staleness(days: int) -> str:
    if days < 7:
        return "fresh"
    return "stale" if days < 30 else "outdated"


class StatuteExtent(NamedTuple):
    laws: int
    revisions: int
    oldest_fetched_at: str | None
    newest_fetched_at: str | None


def statute_extent(reader: Reader, *, history_only: bool) -> StatuteExtent:
    narrowed = "AND law IN (SELECT id FROM laws WHERE keeps_history)" if history_only else ""
    row = reader.row(
        "SELECT count(DISTINCT law) AS laws, count(*) AS revisions,"
        " min(fetched_at) AS oldest_fetched_at, max(fetched_at) AS newest_fetched_at"
        f" FROM revisions WHERE fetched_at IS NOT NULL AND NOT withdrawn {narrowed}"
    )
    return StatuteExtent(**row)


def guidance_extents(reader: Reader) -> dict[str, Extent]:
    """By the source that lists them: one source may hold several kinds, and one document have several sources."""
    listed = "FILTER (WHERE orphaned_at IS NULL)"
    groups = reader.rows(
        f"SELECT sources, count(*) AS count, count(orphaned_at) AS orphaned, min(fetched_at) {listed} AS oldest,"
        f" max(fetched_at) {listed} AS newest FROM documents GROUP BY sources"
    )
    extents = {}
    for name in {name for group in groups for name in json.loads(group["sources"])}:
        own = [group for group in groups if name in json.loads(group["sources"])]
        extents[name] = Extent(
            count=sum(group["count"] for group in own),
            orphaned=sum(group["orphaned"] for group in own),
            oldest_fetched_at=min((group["oldest"] for group in own if group["oldest"]), default=None),
            newest_fetched_at=max((group["newest"] for group in own if group["newest"]), default=None),
        )
    return extents


def shortfall_of(state: SourceState, extent: Extent | None) -> Shortfall:
    held, missing = extent.count - extent.orphaned if extent else 0, len(state.checkpoint.unheld)
    return Shortfall(held + missing, missing, len(state.checkpoint.unread))


def count_all_provisions(reader: Reader) -> int:
    return int(reader.value("SELECT count(*) FROM provisions"))


def count_catalogued_laws(reader: Reader) -> int:
    return int(reader.value("SELECT count(*) FROM laws"))
