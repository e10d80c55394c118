"""Remembering what was worked out from the stored text, for as long as the store stays as it is.

The store keeps no tables of sunsets or 経過措置, so that imports stay quick and it stays small.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from store.clock import today
from store.reader import Reader

Value = TypeVar("Value")
_generations: WeakKeyDictionary[Reader, Hashable] = WeakKeyDictionary()


def generation(reader: Reader) -> tuple[object, ...]:
    """Differs between two stores, and once a crawl has started, added text or ended."""
    run = reader.row("SELECT id, started_at, finished_at FROM runs ORDER BY id DESC LIMIT 1")
    return (reader.location.path, reader.value("SELECT max(id) FROM provisions"), *(run or ()))


class Memo(Generic[Value]):
    """Its values must not hold on to a reader, which is closed after each question."""

    def __init__(self, size: int) -> None:
        self._cell: Callable[[Hashable, Hashable], list[Value]] = lru_cache(size)(lambda _store, _key: [])

    def get(self, reader: Reader, key: Hashable, work_out: Callable[[], Value]) -> Value:
        if reader not in _generations:
            _generations[reader] = (generation(reader), today())
        cell = self._cell(_generations[reader], key)
        if not cell:
            cell.append(work_out())
        return cell[0]
