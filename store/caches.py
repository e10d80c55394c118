"""Results worked out from the store, kept for as long as the store and the day stay the same."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache
from typing import Any, Generic, TypeVar

from store.clock import today
from store.reader import Reader

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Cache(Generic[Value]):
    """Declares one kind of result, and how many to keep. It holds none itself: they are in `Reader.cached`.

    A result must not refer to the reader, which is closed after each question.
    """

    def __init__(self, size: int) -> None:
        self._size = size

    def get(self, reader: Reader, key: Hashable, work_out: Callable[[], Value]) -> Value:
        slot = self._slots(reader)(key)
        if not slot:
            slot.append(work_out())
        return slot[0]

    def get_many(
        self, reader: Reader, keys: Iterable[Key], work_out: Callable[[list[Key]], Mapping[Key, Value]]
    ) -> dict[Key, Value]:
        """In the order given. `work_out` is asked once, for all that are missing; a key that it omits is omitted."""
        slot_of = self._slots(reader)
        slots = {key: slot_of(key) for key in keys}
        if missing := [key for key, slot in slots.items() if not slot]:
            for key, value in work_out(missing).items():
                slots[key].append(value)
        return {key: slot[0] for key, slot in slots.items() if slot}

    def is_in_use(self, reader: Reader) -> bool:
        """Whether anything has been asked of it since the caches were last dropped."""
        return self in reader.cached

    def _slots(self, reader: Reader) -> Callable[[Hashable], list[Value]]:
        """From a key to a list that holds its result, or is empty and waits for it."""
        reader.stop_if_cancelled()
        if self not in reader.cached:
            reader.cached[self] = lru_cache(self._size)(lambda _key: [])
        slots: Callable[[Hashable], list[Value]] = reader.cached[self]
        return slots


class SharedResults:
    """Carries the cached results from one reader of a store to the next."""

    def __init__(self) -> None:
        self._latest: tuple[Hashable, dict[Hashable, Any]] = (None, {})

    def lend_to(self, reader: Reader) -> None:
        """Starts afresh on a new day, and once a crawl has started, added text or ended."""
        run = reader.row("SELECT id, started_at, finished_at FROM runs ORDER BY id DESC LIMIT 1")
        state = (today(), reader.value("SELECT max(id) FROM provisions"), *(run or ()))
        latest = self._latest  # read once: another thread may have a newer or an older view
        if latest[0] != state:
            latest = self._latest = (state, {})
        reader.cached = latest[1]
