"""File locks: one writer at a time, and temporary folders that outlive no process.

The system drops a lock when its holder dies, so a kill leaves nothing locked.
"""

import os
import shutil
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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


_PREFIX = ".houki-scratch-"
_LOCK = "lock"
_CLAIMED = "claimed"  # made once the lock is held, so that a folder still being set up is left alone


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """First removes any that a killed process left behind in the same place."""
    remove_abandoned(parent)
    with (
        tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent, ignore_cleanup_errors=True) as name,
        FileLock(Path(name) / _LOCK),
    ):
        (Path(name) / _CLAIMED).touch()
        yield Path(name)


def remove_abandoned(parent: Path | None = None) -> None:
    for folder in (parent or Path(tempfile.gettempdir())).glob(f"{_PREFIX}*"):
        with suppress(OSError):  # it is in use, or another user's
            if not folder.is_symlink() and (folder / _CLAIMED).exists():
                with FileLock(folder / _LOCK, blocking=False):
                    pass  # Windows cannot remove a folder while we hold a file in it
                shutil.rmtree(folder)
