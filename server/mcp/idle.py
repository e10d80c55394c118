"""Work done in the time between a client's calls."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

# Long enough for the handshake, the listing of tools and a call that follows at once to go first.
_QUIET_SECONDS = 0.3


class IdleTime:
    """Threads share one core in Python, so work in the background must stand aside or it slows a call."""

    def __init__(self, quiet_seconds: float = _QUIET_SECONDS) -> None:
        self._quiet_seconds = quiet_seconds
        self._calls = 0
        self._idle_from = 0.0
        self._is_over = Event()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Around a call, on the event loop's thread."""
        self._calls += 1
        try:
            yield
        finally:
            self._idle_from = time.monotonic() + self._quiet_seconds
            self._calls -= 1

    @contextmanager
    def spent_on(self, steps: Iterable[Callable[[], object]]) -> Iterator[None]:
        """Runs the steps in a thread. On leaving, it finishes the one that is under way and drops the rest."""
        self._idle_from = time.monotonic() + self._quiet_seconds
        thread = Thread(target=self._run, args=(steps,), name="idle")
        thread.start()
        try:
            yield
        finally:
            self._is_over.set()
            thread.join()

    def _run(self, steps: Iterable[Callable[[], object]]) -> None:
        for step in steps:
            while not self._is_over.is_set() and (self._calls or time.monotonic() < self._idle_from):
                self._is_over.wait(self._quiet_seconds / 4)
            if self._is_over.is_set():
                return
            step()
