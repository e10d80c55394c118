"""A crawl's progress on standard error: bars at a terminal, plain log lines anywhere else."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console

from cli.terminal import log, printable
from crawler.job import Progress
from store.clock import timestamp


class _Lines:
    def stage(self, source: str, description: str, total: int | None) -> None:
        if total != 0:
            log(f"{timestamp()} {source}: {description}{'' if total is None else f' ({total:,})'}")

    def advance(self, steps: int) -> None:
        """A log gets a line per stage, and no more."""


class _Bars:
    def __init__(self, display: bars.Progress) -> None:
        self._display = display
        self._task = display.add_task("starting", total=None)

    def stage(self, source: str, description: str, total: int | None) -> None:
        self._display.remove_task(self._task)  # a total cannot be reset to unknown
        self._task = self._display.add_task(printable(f"{source}: {description}"), total=total)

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
