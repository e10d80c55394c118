"""Comparing the caption written after a citation with a provision's own."""

import re
from functools import cached_property

from legal.search.folding import fold

_NOT_TELLING = re.compile("[ ぁ-ゖ等]|及|又|並")
_SHORTEST = 2
_SHORTEST_PART = 4


def caption_key(caption: str) -> str:
    return _NOT_TELLING.sub("", fold(caption))


def is_abridged(written: str, actual: str) -> bool:
    """Whether `written` is the caption, a part of it, or it with words left out or added."""
    short, long = sorted((caption_key(written), caption_key(actual)), key=len)
    rest = iter(long)
    return len(short) >= min(_SHORTEST, len(long)) and all(character in rest for character in short)


class Captions:
    """Those of one law's 条, or one 通達's clauses."""

    def __init__(self, by_number: dict[str, str]) -> None:
        self.by_number = by_number

    @cached_property
    def _first_with_key(self) -> dict[str, str]:
        numbers: dict[str, str] = {}
        for number, caption in self.by_number.items():
            numbers.setdefault(caption_key(caption), number)
        return numbers

    def owner_of(self, written: str, actual: str) -> str | None:
        """The provision whose caption was written in place of `actual`."""
        key, own = caption_key(written), caption_key(actual)
        rest = iter(own)
        if len(key) < _SHORTEST or all(character in rest for character in key):
            return None
        if exact := self._first_with_key.get(key):
            return exact
        if len(key) < _SHORTEST_PART or (own and own in key):
            return None
        return next((number for other, number in self._first_with_key.items() if key in other), None)
