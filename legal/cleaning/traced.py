"""Text that remembers where each of its characters came from."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    words: str  # in place of that stretch
    source: int  # the character that they are traced to


@dataclass(frozen=True)
class Traced:
    text: str
    origins: "array[int]"  # of each character, in the text first given

    @classmethod
    def of(cls, text: str) -> "Traced":
        return cls(text, array("i", range(len(text))))

    def original(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` was written."""
        if start < end:
            return self.origins[start], self.origins[end - 1] + 1
        place = self.origins[start - 1] + 1 if start else 0
        return place, place

    def stretch_from(self, start: int, end: int) -> tuple[int, int]:
        """The reverse of `original`, without the blanks at its ends."""
        start, end = bisect_left(self.origins, start), bisect_left(self.origins, end)
        words = self.text[start:end]
        start += len(words) - len(words.lstrip())
        return start, start + len(words.strip())

    def edited(self, edits: Iterable[Edit]) -> "Traced":
        """Of edits that overlap, only the first is made."""
        rewrite, done = Rewrite(self), 0
        for start, end, words, source in sorted(edits):
            if start >= done:
                rewrite.keep(done, start)
                for character in words:
                    rewrite.put(character, source)
                done = end
        rewrite.keep(done, len(self.text))
        return rewrite.result()

    def replaced(self, pattern: re.Pattern[str], replacement: Callable[[re.Match[str]], str]) -> "Traced":
        """What replaces a match comes from that match, character by character as far as it reaches."""
        rewrite = Rewrite(self)
        position = 0
        for match in pattern.finditer(self.text):
            rewrite.keep(position, match.start())
            for offset, character in enumerate(replacement(match)):
                rewrite.put(character, min(match.start() + offset, match.end() - 1))
            position = match.end()
        rewrite.keep(position, len(self.text))
        return rewrite.result()

    def reduced(self, pattern: re.Pattern[str]) -> "Traced":
        """Each match is cut down to the group that took part in it, or to nothing."""
        rewrite = Rewrite(self)
        position = 0
        for match in pattern.finditer(self.text):
            rewrite.keep(position, match.start())
            if match.lastindex:
                rewrite.keep(match.start(match.lastindex), match.end(match.lastindex))
            position = match.end()
        rewrite.keep(position, len(self.text))
        return rewrite.result()


class Rewrite:
    def __init__(self, source: Traced) -> None:
        self._source = source
        self._parts: list[str] = []
        self._origins = array("i")

    def keep(self, start: int, end: int) -> None:
        self._parts.append(self._source.text[start:end])
        self._origins += self._source.origins[start:end]

    def put(self, character: str, instead_of: int) -> None:
        self._parts.append(character)
        self._origins.append(self._source.origins[instead_of])

    def result(self) -> Traced:
        return Traced("".join(self._parts), self._origins)
