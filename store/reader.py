"""Opening the store to read, and the states in which it cannot be read."""

import math
import sqlite3
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from threading import Event
from typing import Any, TypeVar

from store.connections import read_only_connection
from store.derivations import current_versions
from store.location import Location

APPLICATION_ID = 0x484F554B  # "HOUK", in the SQLite header: tells our file from another Alembic user's
# Read off the revisions' file names, `r0001_statutes.py`, so that a reader needs no Alembic to know it.
_REVISION_FILES = (Path(__file__).parents[1] / "migrations" / "versions").glob("r[0-9]*.py")
SCHEMA_REVISION = max(path.name[1:5] for path in _REVISION_FILES)

# The other codes, such as SQLITE_ERROR for bad SQL, are this program's fault and not the file's.
_FILE_FAULTS = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
)
_DAMAGE_WITH_NO_CODE = (
    "no such table",
    "Could not decode to UTF-8",
    "invalid fts5 file format",
    "vtable constructor",
)
_STEPS_BETWEEN_CLOCK_CHECKS = 20_000
_Value = TypeVar("_Value")
LISTED = "(SELECT value FROM json_each(?))"  # after IN, for a list that is passed as JSON


class State(StrEnum):
    READY = "ready"
    MISSING = "missing"
    EMPTY = "empty"
    OLD = "old"
    NEWER = "newer"
    FOREIGN = "foreign"
    UNOPENABLE = "unopenable"
    NOT_LOADED = "not_loaded"


class StoreUnavailable(Exception):
    """The store cannot be asked. This is never evidence that something does not exist."""

    def __init__(self, state: State, cause: str = "") -> None:
        super().__init__(cause or state.value)
        self.state = state
        self.cause = cause

    def __reduce__(self) -> tuple[type["StoreUnavailable"], tuple[State, str]]:
        return StoreUnavailable, (self.state, self.cause)  # worker processes raise it too


class QueryTimeout(Exception):
    pass


class Cancelled(Exception):
    """Whoever asked no longer wants the answer."""


class Reader:
    """One consistent view of the store."""

    def __init__(
        self, connection: sqlite3.Connection, location: Location, cancelled: Event | None = None
    ) -> None:
        self.connection = connection
        self.location = location
        self.cached: dict[Hashable, Any] = {}  # see store.caches
        self._read: dict[Hashable, Any] = {}
        self._cancelled = cancelled

    def once(self, read: Callable[["Reader", int], _Value], key: int) -> _Value:
        """For what a question asks often, and any commit of a crawl can change. It is kept for this view alone."""
        if (read, key) not in self._read:
            self._read[read, key] = read(self, key)
        value: _Value = self._read[read, key]
        return value

    def stop_if_cancelled(self) -> None:
        """Every query and every look in a cache passes here, so work between queries stops too."""
        if self._cancelled and self._cancelled.is_set():
            raise Cancelled

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        """Each is a `sqlite3.Row`, to be read by its columns' names."""
        return self._cursor().execute(sql, parameters).fetchall()

    def row(self, sql: str, *parameters: object) -> Any:
        return self._cursor().execute(sql, parameters).fetchone()

    def run(self, sql: str, *parameters: object) -> None:
        self.connection.execute(sql, parameters).fetchall()

    def value(self, sql: str, *parameters: object) -> Any:
        row = self.row(sql, *parameters)
        return row[0] if row else None

    def values(self, sql: str, *parameters: object) -> list[Any]:
        self.stop_if_cancelled()
        return [row[0] for row in self.connection.execute(sql, parameters)]

    def mapping(self, sql: str, *parameters: object) -> dict[Any, Any]:
        """From the first of two columns to the second."""
        self.stop_if_cancelled()
        return dict(self.connection.execute(sql, parameters))

    def each_value(self, sql: str, *parameters: object) -> Iterator[Any]:
        """As `values`, for more than memory should hold."""
        return (row[0] for row in self.connection.execute(sql, parameters))

    def _cursor(self) -> sqlite3.Cursor:
        self.stop_if_cancelled()
        cursor = self.connection.cursor()  # the writer's connection is SQLAlchemy's too, which wants tuples
        cursor.row_factory = sqlite3.Row
        return cursor


def is_file_fault(error: sqlite3.Error) -> bool:
    return _primary_code(error) in _FILE_FAULTS or is_damage(error)


def is_damage(error: sqlite3.Error) -> bool:
    if _primary_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return True
    return str(error).startswith(_DAMAGE_WITH_NO_CODE)


def _primary_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def open_reader(
    location: Location, seconds: float | None = None, cancelled: Event | None = None
) -> Iterator[Reader]:
    """A new view for each use, so that a new crawl or a replaced file needs no restart.

    Queries still running `seconds` after opening raise QueryTimeout. Once `cancelled` is set, they raise Cancelled.
    """
    with open_unchecked(location, seconds, cancelled) as reader:
        _check_format(reader)
        yield reader


@contextmanager
def open_unchecked(
    location: Location, seconds: float | None = None, cancelled: Event | None = None
) -> Iterator[Reader]:
    """As `open_reader`, whatever format the file is in."""
    try:
        file = location.path.stat()
    except FileNotFoundError:
        raise StoreUnavailable(State.MISSING) from None
    except OSError as error:
        raise StoreUnavailable(State.UNOPENABLE, error.strerror or str(error)) from error
    is_cancelled = cancelled.is_set if cancelled else lambda: False
    try:
        with read_only_connection(location.uri, file) as connection:
            if seconds is not None or cancelled:
                deadline = time.monotonic() + (math.inf if seconds is None else seconds)
                connection.set_progress_handler(
                    lambda: time.monotonic() > deadline or is_cancelled(), _STEPS_BETWEEN_CLOCK_CHECKS
                )
            yield Reader(connection, location, cancelled)
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_INTERRUPT:
            raise (Cancelled if is_cancelled() else QueryTimeout) from error
        if is_file_fault(error):
            raise StoreUnavailable(State.UNOPENABLE, str(error)) from error
        raise


def state_of(location: Location) -> tuple[State, str]:
    """READY, or the state that keeps the file from being read, with its cause."""
    try:
        with open_reader(location):
            return State.READY, ""
    except StoreUnavailable as unavailable:
        return unavailable.state, unavailable.cause


def recorded_versions(reader: Reader) -> dict[str, int]:
    return {row["name"]: row["version"] for row in reader.rows("SELECT name, version FROM derivations")}


def _check_format(reader: Reader) -> None:
    if reader.value("PRAGMA application_id") != APPLICATION_ID:
        has_tables = reader.value("SELECT 1 FROM sqlite_master")
        raise StoreUnavailable(State.FOREIGN if has_tables else State.EMPTY)
    revision = str(reader.value("SELECT version_num FROM alembic_version"))
    if revision != SCHEMA_REVISION:
        is_earlier = (
            len(revision) == len(SCHEMA_REVISION) and revision.isdigit() and revision < SCHEMA_REVISION
        )
        raise StoreUnavailable(
            State.OLD if is_earlier else State.NEWER, f"schema {revision}, expected {SCHEMA_REVISION}"
        )
    recorded, expected = recorded_versions(reader), current_versions()
    if recorded != expected:
        # A negative version is one that a migration has begun to rebuild.
        is_later = any(abs(version) > expected.get(name, 0) for name, version in recorded.items())
        raise StoreUnavailable(
            State.NEWER if is_later else State.OLD, f"indexes {recorded}, expected {expected}"
        )
