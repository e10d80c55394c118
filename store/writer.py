"""The one process that may write to the store."""

import json
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

from sqlalchemy import Connection, CursorResult, Executable, Table, create_engine
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import NullPool

from store.connections import close_idle_connections
from store.location import Location
from store.lock import sole_writer
from store.reader import Reader, State, StoreUnavailable, is_damage, is_file_fault, state_of

_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=NORMAL",
    f"cache_size=-{128 * 1024}",  # KiB
    "wal_autocheckpoint=10000",  # pages; at the default, an import waits for the disk after every batch
    "secure_delete=FAST",  # some builds overwrite freed pages, which doubles what merging an index writes
)


class StoreWriteError(Exception):
    """The file refused a write, as a full disk does. What was committed before is intact."""


@cache
def _upsert(table: Table, columns: tuple[str, ...], key: tuple[str, ...]) -> Executable:
    """Built once, since building it takes longer than running it."""
    key = key or tuple(column.name for column in table.primary_key)
    statement = insert(table)
    changes = {name: statement.excluded[name] for name in columns if name not in key}
    return statement.on_conflict_do_update(key, set_=changes)


_Value = TypeVar("_Value")


class Transaction(Reader):
    """Reads see its own writes."""

    def __init__(self, alchemy: Connection, location: Location) -> None:
        super().__init__(cast(sqlite3.Connection, alchemy.connection.driver_connection), location)
        self.alchemy = alchemy

    def once(self, read: Callable[[Reader, int], _Value], key: int) -> _Value:
        return read(self, key)  # its own writes may have changed it

    def execute(self, statement: Executable) -> CursorResult[Any]:
        return self.alchemy.execute(statement)

    def upsert(self, table: Table, rows: Sequence[Mapping[str, object]], key: Sequence[str] = ()) -> None:
        """Inserts the rows; those whose `key` (by default the primary key) is taken are updated."""
        if rows:
            self.alchemy.execute(_upsert(table, tuple(rows[0]), tuple(key)), rows)

    def insert_many(self, table: Table, rows: Sequence[Sequence[object]]) -> None:
        """Whole rows in column order, straight to the driver: an import has millions. Repeats are ignored."""
        marks = ",".join("?" * len(table.columns))
        self.connection.executemany(f"INSERT OR IGNORE INTO {table.name} VALUES ({marks})", rows)


class Writer:
    def __init__(self, alchemy: Connection, location: Location) -> None:
        self._alchemy = alchemy
        self.location = location
        self.reader = Transaction(alchemy, location)

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        with _named_write_errors(), self._alchemy.begin():
            # The driver would leave schema changes outside the transaction if left to begin it itself.
            self._alchemy.exec_driver_sql("BEGIN IMMEDIATE")
            try:
                yield self.reader
            finally:
                self.reader.cached.clear()

    @property
    def is_due_compaction(self) -> bool:
        """A migration requests it by setting `user_version`, since VACUUM cannot run in its transaction."""
        return bool(self.reader.value("PRAGMA user_version"))

    def compact(self) -> None:
        """Writes the file anew, which leaves nothing of what was deleted in its free pages."""
        self.reader.run("VACUUM")
        self.reader.run("PRAGMA user_version = 0")
        self.reader.run("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def open_writer(location: Location) -> Iterator[Writer]:
    """Creates the file if need be. Raises StoreUnavailable, touching nothing, if it is not ours to write."""
    _refuse_unless_writable(location)
    close_idle_connections()  # they would keep the log from being removed at the end
    with ExitStack() as held:
        with _named_write_errors():
            location.path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(sole_writer(location))
        engine = create_engine(
            "sqlite://",
            creator=partial(_connect, location),
            poolclass=NullPool,
            json_serializer=partial(json.dumps, ensure_ascii=False),
        )
        with _named_write_errors():
            alchemy = engine.connect()
        with alchemy, named_store_errors():
            writer = Writer(alchemy, location)
            yield writer
            with suppress(sqlite3.OperationalError):  # a reader may be in the way; the log is then kept
                writer.reader.run("PRAGMA wal_checkpoint(TRUNCATE)")


def _connect(location: Location) -> sqlite3.Connection:
    connection = sqlite3.connect(location.path, isolation_level=None, timeout=30)
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
    return connection


def _refuse_unless_writable(location: Location) -> None:
    state, cause = state_of(location)
    if state not in (State.READY, State.MISSING, State.EMPTY, State.OLD):
        raise StoreUnavailable(state, cause)
    if state is State.MISSING:
        return
    if not os.access(location.path, os.W_OK):
        raise StoreWriteError("it is read-only")
    _make_logs_writable(location.path.resolve())


def _make_logs_writable(store: Path) -> None:
    """A reader can leave the -shm and -wal files behind, read-only or owned by another user."""
    shm, wal = Path(f"{store}-shm"), Path(f"{store}-wal")
    for log in filter(_is_read_only, (shm, wal)):
        with suppress(OSError):
            shutil.copymode(store, log)
    if _is_read_only(shm) or _is_read_only(wal):
        raise StoreWriteError(
            f"this user must be able to write {shm.name} and {wal.name} beside it too; change their owner or"
            " permissions, or stop the servers and delete them, provided that the -wal file is empty"
        )


def _is_read_only(path: Path) -> bool:
    return path.exists() and not os.access(path, os.W_OK)


@contextmanager
def named_store_errors() -> Iterator[None]:
    """Turns SQLite's complaints about the file into StoreUnavailable if it is damaged, else StoreWriteError."""
    try:
        yield
    except (sqlite3.Error, DBAPIError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        if not isinstance(cause, sqlite3.Error) or not is_file_fault(cause):
            raise
        if is_damage(cause):
            raise StoreUnavailable(State.UNOPENABLE, str(cause)) from error
        raise StoreWriteError(str(cause)) from error


@contextmanager
def _named_write_errors() -> Iterator[None]:
    try:
        with named_store_errors():
            yield
    except OSError as error:
        raise StoreWriteError(str(error)) from error
