"""A compact copy of the store, which needs no log beside it and so opens from read-only storage."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from store.connections import close_idle_connections
from store.damage import check_whole
from store.location import Location
from store.lock import scratch_folder
from store.reader import State, open_reader, state_of

_RENAME_ATTEMPTS = 20
_SECONDS_BETWEEN_RENAMES = 0.1
_SECONDS_FOR_READERS = 60  # longer than any query may run


class SnapshotError(Exception):
    pass


def write_snapshot(location: Location, target: Path) -> None:
    """The target changes in one step, so a server that reads it sees either the old copy or the new."""
    try:
        with open_reader(location) as reader:
            _refuse_to_lose(location, target)
            check_whole(reader)  # a damaged store must not replace a sound backup
            with scratch_folder(target.parent) as folder:
                copy = folder / "copy.db"
                reader.run("COMMIT")  # VACUUM takes a consistent view of its own
                try:
                    reader.run("VACUUM INTO ?", str(copy))
                    _put_in_place(copy, target)
                except sqlite3.Error as error:
                    raise SnapshotError(str(error)) from error
    except OSError as error:
        raise SnapshotError(error.strerror or str(error)) from error


def _put_in_place(copy: Path, target: Path) -> None:
    """Windows renames nothing onto an open file. A server opens it for each call, so a gap usually comes."""
    close_idle_connections()
    with copy.open("r+b") as written:
        os.fsync(written.fileno())
    for _ in range(_RENAME_ATTEMPTS):
        try:
            copy.replace(target)
        except PermissionError:
            time.sleep(_SECONDS_BETWEEN_RENAMES)
        else:
            return
    _overwrite(copy, target)


def _overwrite(copy: Path, target: Path) -> None:
    """One SQLite transaction, which lets running queries end and holds new ones back meanwhile."""

    def give_up_if_busy(status: int, remaining: int, total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise SnapshotError("another program keeps it open; close that, or choose another name")

    with (
        closing(sqlite3.connect(copy)) as source,
        closing(sqlite3.connect(target, timeout=_SECONDS_FOR_READERS)) as destination,
    ):
        source.backup(destination, progress=give_up_if_busy)


def _refuse_to_lose(location: Location, target: Path) -> None:
    if not target.exists():
        return
    if target.samefile(location.path):
        raise SnapshotError("that is the store itself")
    state, _ = state_of(Location(target))
    if state not in (State.READY, State.OLD, State.EMPTY):
        raise SnapshotError(
            "something else is there, which is left untouched; remove it or choose another name"
        )
    log = target.with_name(f"{target.name}-wal")
    if log.exists() and log.stat().st_size:  # SQLite would replay it into the new copy
        raise SnapshotError("a crawl is writing to that file, or was cut short in it")
