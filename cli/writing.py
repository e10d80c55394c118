"""Opening the store for a command that writes to it, and showing its progress: bars at a terminal, else log lines."""

import json
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console

from cli.asking import explain
from cli.terminal import CommandError, log, printable
from migrations.upgrade import is_half_upgraded
from store.clock import timestamp
from store.damage import check_whole
from store.ingest.progress import Progress
from store.location import Location
from store.lock import StoreBusy
from store.reader import State, StoreUnavailable, state_of
from store.snapshot import SnapshotError, backup_path, write_backup
from store.writer import StoreWriteError, Writer, open_writer
from workers.process import WorkerLost

_SECONDS_BETWEEN_LINES = 10
_MOST_LINES_A_STAGE = 10


@contextmanager
def writing(location: Location) -> Iterator[Writer]:
    """The store is first read whole: writing to a damaged one would hide the damage, and may spread it."""
    try:
        with open_writer(location) as writer:
            check_whole(writer.reader)
            yield writer
    except StoreUnavailable as unavailable:
        raise CommandError(explain(location, unavailable.state, unavailable.cause)) from None
    except WorkerLost as lost:
        raise CommandError(str(lost)) from None
    except StoreBusy as busy:
        raise CommandError(f"{location.path} is being written by {busy}") from None
    except StoreWriteError as error:
        raise CommandError(f"cannot write to {location.path}: {error}; what it held is intact") from None


def back_up_if_old(writer: Writer) -> None:
    """An upgrade cannot be undone, and past versions of guidance cannot be fetched again."""
    location, backup = writer.location, backup_path(writer.location)
    if state_of(location)[0] is not State.OLD:
        return
    if not (is_half_upgraded(writer.reader) and backup.exists()):
        try:
            write_backup(location)
        except SnapshotError as error:
            raise CommandError(
                f"{location.path} must be upgraded, but cannot first be copied to {backup}: {error}."
                " Nothing was changed"
            ) from None
    log(f"A copy of the store before this upgrade is at {backup}. Delete it once all is well.")


def _report(line: str) -> None:
    """Stops as for Ctrl-C if whoever read the progress has gone, such as a `houki web` that was killed."""
    try:
        log(line)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
        signal.raise_signal(signal.SIGINT)


class _Lines:
    def __init__(self) -> None:
        self._label = ""
        self._total = self._done = self._logged = 0
        self._logged_at = 0.0

    def stage(self, subject: str, description: str, total: int | None) -> None:
        self._label, self._total, self._done = f"{subject}: {description}", total or 0, 0
        if total != 0:
            self._log("" if total is None else f" ({total:,})")

    def advance(self, steps: int) -> None:
        self._done += steps
        has_moved = self._done - self._logged >= self._total / _MOST_LINES_A_STAGE
        if self._total and has_moved and time.monotonic() - self._logged_at >= _SECONDS_BETWEEN_LINES:
            self._log(f" ({self._done:,} of {self._total:,})")

    def _log(self, how_far: str) -> None:
        self._logged, self._logged_at = self._done, time.monotonic()
        _report(f"{timestamp()} {self._label}{how_far}")


class _JsonLines:
    def __init__(self) -> None:
        self._step: dict[str, str | int | None] = {}
        self._done = 0
        self._logged_at = 0.0

    def stage(self, subject: str, description: str, total: int | None) -> None:
        self._step, self._done = {"source": subject, "stage": description, "total": total}, 0
        self._log()

    def advance(self, steps: int) -> None:
        self._done += steps
        if self._step and time.monotonic() - self._logged_at >= 1:
            self._log()

    def _log(self) -> None:
        self._logged_at = time.monotonic()
        _report(json.dumps(self._step | {"done": self._done}))


class _Bars:
    def __init__(self, display: bars.Progress) -> None:
        self._display = display
        self._task = display.add_task("starting", total=None)

    def stage(self, subject: str, description: str, total: int | None) -> None:
        self._display.remove_task(self._task)  # a total cannot be reset to unknown
        self._task = self._display.add_task(printable(f"{subject}: {description}"), total=total)

    def advance(self, steps: int) -> None:
        self._display.advance(self._task, steps)


@contextmanager
def showing_progress(*, as_json: bool = False) -> Iterator[Progress]:
    if as_json or not sys.stderr.isatty():
        yield _JsonLines() if as_json else _Lines()
        return
    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
    )
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as display:
        yield _Bars(display)
