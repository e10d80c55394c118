"""What a front end holds while it asks: one consistent view of the store."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property

from store.clock import timestamp, today
from store.location import PATH_VARIABLES, Location
from store.reader import QueryTimeout, Reader, State, StoreUnavailable, open_reader

__all__ = [
    "PATH_VARIABLES",
    "Location",
    "Mirror",
    "QueryTimeout",
    "State",
    "StoreUnavailable",
    "open_mirror",
    "timestamp",
    "today",
]


@dataclass
class Mirror:
    location: Location
    _seconds: float | None
    _resources: ExitStack

    @cached_property
    def store(self) -> Reader:
        """Opened on first use, since the dictionary answers without one."""
        return self._resources.enter_context(open_reader(self.location, self._seconds))


@contextmanager
def open_mirror(location: Location, seconds: float | None = None) -> Iterator[Mirror]:
    """Raises StoreUnavailable if the store cannot be read, and QueryTimeout after `seconds`."""
    with ExitStack() as resources:
        yield Mirror(location, seconds, resources)
