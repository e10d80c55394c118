"""How far back from its end a stretch of text can be a name, so that no longer stretch need be looked up."""

from bisect import bisect_left
from collections.abc import Iterable

from legal.text.folding import common_length


class Tails:
    def __init__(self, names: Iterable[str]) -> None:
        self._backwards = sorted(name[::-1] for name in names)

    def longest_in(self, words: str) -> int:
        """How many of the last characters are also the last of some name."""
        backwards = words[::-1]
        at = bisect_left(self._backwards, backwards)
        neighbours = self._backwards[max(0, at - 1) : at + 1]
        return max((common_length(backwards, each) for each in neighbours), default=0)
