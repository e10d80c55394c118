"""One writer at a time. The system drops the lock when its holder dies, so a kill leaves nothing to clean up."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from store.clock import timestamp
from store.location import Location

_OUTLASTS_A_PROBE = 0.5  # seconds: `is_being_written` holds the lock for an instant


class StoreBusy(Exception):
    """Another process is writing. The message says which."""


@contextmanager
def sole_writer(location: Location) -> Iterator[None]:
    lock, holder = FileLock(_beside(location, "lock")), _beside(location, "holder")
    try:
        lock.acquire(_OUTLASTS_A_PROBE)
    except Timeout:
        raise StoreBusy(holder.read_text("utf-8") if holder.exists() else "another process") from None
    try:
        holder.write_text(f"process {os.getpid()} on {socket.gethostname()}, since {timestamp()}", "utf-8")
        yield
    finally:
        holder.unlink(missing_ok=True)
        lock.release()


def is_being_written(location: Location) -> bool:
    if not _beside(location, "holder").exists():
        return False
    try:
        with FileLock(_beside(location, "lock"), blocking=False):
            return False
    except OSError:  # it is held, or we may not try it and must believe the holder's note
        return True


def _beside(location: Location, suffix: str) -> Path:
    return Path(f"{location.path.resolve()}.{suffix}")
