"""What a front end asks through: a store, and the caches of what was worked out from it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from threading import Event

from store.caches import SharedResults
from store.clock import timestamp, today
from store.laws import has_laws
from store.location import PATH_VARIABLES, Location, program
from store.reader import Cancelled, QueryTimeout, Reader, State, StoreUnavailable, open_reader
from store.sources import held_sources

__all__ = [
    "PATH_VARIABLES",
    "Cancelled",
    "Location",
    "Mirror",
    "QueryTimeout",
    "State",
    "StoreUnavailable",
    "open_mirror",
    "program",
    "require_content",
    "timestamp",
    "today",
]


@dataclass
class Mirror:
    """A server keeps one for its whole life, and opens it for each question."""

    location: Location
    _results: SharedResults = field(default_factory=SharedResults)
    _connect: Callable[[], Reader] | None = None

    @contextmanager
    def open(self, seconds: float | None = None, cancelled: Event | None = None) -> Iterator["Mirror"]:
        """The mirror at this moment: one consistent view, for one thread, which shares the caches.

        Raises StoreUnavailable if the store cannot be read, QueryTimeout after `seconds`,
        and Cancelled once another thread sets `cancelled`.
        """
        reader = open_reader(self.location, seconds, cancelled)
        with ExitStack() as resources:
            yield replace(self, _connect=lambda: resources.enter_context(reader))

    @cached_property
    def store(self) -> Reader:
        """Connects on first use, since the dictionary of abbreviations answers without a store."""
        assert self._connect, "the mirror is not open"
        reader = self._connect()
        self._results.lend_to(reader)
        return reader


def mirror_on(reader: Reader) -> Mirror:
    """For a crawl, which asks through the connection that it writes with."""
    return Mirror(reader.location, _connect=lambda: reader)


def require_content(mirror: Mirror) -> None:
    if not has_laws(mirror.store) and not held_sources(mirror.store):
        raise StoreUnavailable(State.NOT_LOADED)


def open_mirror(location: Location, seconds: float | None = None) -> AbstractContextManager[Mirror]:
    """For a command or a test, which asks once and needs no caches afterwards."""
    return Mirror(location).open(seconds)
