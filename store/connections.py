"""Read-only connections, kept for a moment between calls: a new one must parse the schema and starts cold."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

_IDLE_SECONDS = 1  # and no longer, since Windows lets nobody move or delete an open file
_MOST_IDLE = 8
_CACHE_KIB = 32 * 1024


class _Identity(NamedTuple):
    """A file that is replaced or written over behind SQLite's back differs in one of these."""

    uri: str
    device: int
    inode: int
    size: int
    modified: int
    changed: int


class _Pool:
    """Of one file at a time, which is all that a server has."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._identity: _Identity | None = None
        self._idle: list[sqlite3.Connection] = []
        self._closer: threading.Timer | None = None
        self._used_at = 0.0

    def take(self, identity: _Identity) -> sqlite3.Connection | None:
        with self._lock:
            if identity != self._identity:
                self._close_idle()
                self._identity = identity
            return self._idle.pop() if self._idle else None

    def give_back(self, identity: _Identity, connection: sqlite3.Connection) -> None:
        with self._lock:
            if identity != self._identity or len(self._idle) >= _MOST_IDLE:
                connection.close()
                return
            self._idle.append(connection)
            self._used_at = time.monotonic()
            if not self._closer:
                self._close_after(_IDLE_SECONDS)

    def _close_after(self, seconds: float) -> None:
        self._closer = threading.Timer(seconds, self._close_if_unused)
        self._closer.daemon = True
        self._closer.start()

    def _close_if_unused(self) -> None:
        """A busy server keeps its connections, and with them its warm pages."""
        with self._lock:
            if (left := self._used_at + _IDLE_SECONDS - time.monotonic()) > 0:
                self._close_after(left)
            else:
                self._close_idle()
                self._closer = None

    def close_idle(self) -> None:
        with self._lock:
            self._close_idle()
            if self._closer:
                self._closer.cancel()
                self._closer = None

    def _close_idle(self) -> None:
        while self._idle:
            self._idle.pop().close()


_pool = _Pool()
close_idle_connections = _pool.close_idle


@contextmanager
def read_only_connection(uri: str, file: os.stat_result) -> Iterator[sqlite3.Connection]:
    """Inside a transaction. One that meets any exception is not used again."""
    identity = _Identity(uri, file.st_dev, file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns)
    connection = _pool.take(identity) or _connect(uri)
    try:
        connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        connection.execute("BEGIN")
        yield connection
        connection.set_progress_handler(None, 0)
        connection.rollback()
    except BaseException:
        connection.close()
        raise
    _pool.give_back(identity, connection)


def _connect(uri: str) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{uri}?mode=ro",
        uri=True,
        isolation_level=None,
        timeout=10,
        check_same_thread=False,
        cached_statements=256,
    )
