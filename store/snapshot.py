"""Compact copies of the store, which need no log beside them and so open from read-only storage."""

import json
import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from store.connections import close_idle_connections
from store.credentials import without_credentials
from store.damage import check_whole
from store.location import Location
from store.lock import scratch_folder
from store.reader import Reader, State, open_reader, open_unchecked, state_of

_ROOM_TO_UPGRADE = 3  # times the store's size: one for the copy, and two for the log and the compaction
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
            _copy(reader, target)
    except OSError as error:
        raise SnapshotError(error.strerror or str(error)) from error


def backup_path(location: Location) -> Path:
    return location.path.with_name(f"{location.path.name}.before-upgrade")


def write_backup(location: Location) -> None:
    """Copies a store of an earlier format to `backup_path`, if there is room for that and for migrating it."""
    target = backup_path(location)
    try:
        with open_unchecked(location) as reader:
            _refuse_to_lose(location, target)
            needed = _ROOM_TO_UPGRADE * reader.value("PRAGMA page_count") * reader.value("PRAGMA page_size")
            if (free := shutil.disk_usage(target.parent).free) < needed:
                raise SnapshotError(
                    f"the copy and the upgrade need {needed / 1e6:,.0f} MB there, and {free / 1e6:,.0f} MB are free"
                )
            _copy(reader, target, is_backup=True)
    except OSError as error:
        raise SnapshotError(error.strerror or str(error)) from error


def _copy(reader: Reader, target: Path, *, is_backup: bool = False) -> None:
    with scratch_folder(target.parent) as folder:
        copy = folder / "copy.db"
        reader.run("COMMIT")  # VACUUM takes a consistent view of its own
        try:
            reader.run("VACUUM INTO ?", str(copy))
            if is_backup:
                _remove_credentials(copy)
                shutil.copymode(reader.location.path, copy)
            _put_in_place(copy, target)
        except sqlite3.Error as error:
            raise SnapshotError(str(error)) from error


def _remove_credentials(copy: Path) -> None:
    """Format 0004 could record a proxy's password with a failed run. The upgrade must not leave it in a copy."""

    def cleaned(column: str) -> str:
        entries = [
            without_credentials(each)
            if isinstance(each, str)
            else {key: without_credentials(text) for key, text in each.items()}
            for each in json.loads(column)
        ]
        return json.dumps(entries, ensure_ascii=False)

    with closing(sqlite3.connect(copy, isolation_level=None)) as connection:
        connection.create_function("cleaned", 1, cleaned)
        update = connection.execute(
            "UPDATE runs SET failures = cleaned(failures), dead_links = cleaned(dead_links)"
            " WHERE failures != cleaned(failures) OR dead_links != cleaned(dead_links)"
        )
        if update.rowcount:
            connection.execute("VACUUM")  # free pages still hold what was overwritten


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
