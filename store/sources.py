"""What the store knows about each source and its runs."""

import json
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Any

from legal.sources import SOURCES, STATUTE_SOURCES
from store.clock import as_date
from store.reader import Reader

CATALOGUE = "catalogue"  # e-Gov's list of all laws; read along with each of STATUTE_SOURCES


@dataclass
class SourceState:
    name: str
    complete: bool = False
    synced_on: date | None = None
    fully_loaded_at: str | None = None
    memo: dict[str, Any] = field(default_factory=dict)


class Outcome(StrEnum):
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
    outcome: Outcome = Outcome.RUNNING
    counts: dict[str, int] = field(default_factory=dict)
    failures: list[dict[str, str]] = field(default_factory=list)  # each {what, why}
    dead_links: list[str] = field(default_factory=list)


def find_source(reader: Reader, name: str) -> SourceState | None:
    row = reader.row("SELECT complete, synced_on, fully_loaded_at, memo FROM sources WHERE name = ?", name)
    if not row:
        return None
    return SourceState(
        name,
        complete=bool(row["complete"]),
        synced_on=as_date(row["synced_on"]),
        fully_loaded_at=row["fully_loaded_at"],
        memo=json.loads(row["memo"]),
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
        outcome=Outcome(row["outcome"]),
        counts=json.loads(row["counts"]),
        failures=json.loads(row["failures"]),
        dead_links=json.loads(row["dead_links"]),
    )


def staleness(days: int) -> str:
    if days < 7:
        return "fresh"
    return "stale" if days < 30 else "outdated"
