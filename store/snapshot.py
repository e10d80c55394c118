"""A compact copy of the store, which needs no log beside it and so opens from read-only storage."""

import os
import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory

from store.location import Location
from store.reader import State, open_reader, state_of


class SnapshotError(Exception):
    pass


def write_snapshot(location: Location, target: Path) -> None:
    """The target changes in one step, so a server that reads it sees either the old copy or the new."""
    try:
        with open_reader(location) as reader:
            _refuse_to_lose(location, target)
            with TemporaryDirectory(prefix=f".{target.name}-", dir=target.parent) as folder:
                copy = Path(folder) / "copy.db"
                reader.run("COMMIT")  # VACUUM takes a consistent view of its own
                try:
                    reader.run("VACUUM INTO ?", str(copy))
                except sqlite3.Error as error:
                    raise SnapshotError(str(error)) from error
                with copy.open("r+b") as written:
                    os.fsync(written.fileno())
                copy.replace(target)
    except OSError as error:
        raise SnapshotError(error.strerror or str(error)) from error


def _refuse_to_lose(location: Location, target: Path) -> None:
    if not target.exists():
        return
    if target.samefile(location.path):
        raise SnapshotError("that is the store itself")
    if state_of(Location(target))[0] not in (State.READY, State.OLD, State.EMPTY):
        raise SnapshotError(
            "something else is there, which is left untouched; remove it or choose another name"
        )
    log = target.with_name(f"{target.name}-wal")
    if log.exists() and log.stat().st_size:  # SQLite would replay it into the new copy
        raise SnapshotError("a crawl is writing to that file, or was cut short in it")
