"""Progress on standard error: bars at a terminal, plain log lines anywhere else."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console

from cli.terminal import log, printable
from store.clock import timestamp
from store.ingest.progress import Progress

_SECONDS_BETWEEN_LINES = 10
_MOST_LINES_A_STAGE = 10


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
        log(f"{timestamp()} {self._label}{how_far}")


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
def showing_progress() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _Lines()
        return
    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
    )
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as display:
        yield _Bars(display)
