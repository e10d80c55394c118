"""What a spider is asked to do, and where it reports."""

from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from store.ingest.progress import Progress
from store.writer import Writer


@dataclass(frozen=True)
class Options:
    refresh: bool = False  # fetch everything again, however recently it was checked
    routine: bool = False  # no source was named: keep up what the store holds, and widen nothing
    health_check: bool = False  # probe each source, and store nothing
    from_zip: Path | None = None
    laws: tuple[str, ...] = ()  # `history` of these alone
    day: date | None = None  # one day's zip alone, leaving the sync state as it is
    only: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by source: these taxes, or these 通達
    revalidate_after_days: int = 5
    timeout_seconds: int = 60
    zip_attempts: int = 3
    max_daily_gap: int = 90  # e-Gov keeps daily zips for three months


@dataclass(frozen=True)
class Job:
    writer: Writer
    options: Options
    progress: Progress
