"""What takes reading a whole law to learn, kept from one question to the next."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

from store.editions import Edition

Learned = TypeVar("Learned")
_MOST_TEXTS = 32


class PerText(Generic[Learned]):
    """It is learned anew for a new text of the law, and when a crawl begins or ends."""

    def __init__(self) -> None:
        self._learned: OrderedDict[object, Learned] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, edition: Edition, learn: Callable[[], Learned]) -> Learned:
        marks = edition.reader.row(
            "SELECT digest, (SELECT max(id) FROM provisions),"
            " (SELECT id || outcome FROM runs ORDER BY id DESC LIMIT 1) FROM revisions WHERE id = ?",
            edition.revision.id,
        )
        key = (edition.reader.location.path, edition.revision.id, edition.day, *marks)
        with self._lock:
            if key in self._learned:
                self._learned.move_to_end(key)
                return self._learned[key]
        learned = learn()
        with self._lock:
            self._learned[key] = learned
            if len(self._learned) > _MOST_TEXTS:
                self._learned.popitem(last=False)
        return learned
