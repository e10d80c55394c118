"""The text of a file, and where in the file each stretch of it stands."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from formats.errors import Cause, UnreadableFile
from formats.limits import MAX_CHARACTERS
from legal.cleaning import CELL_BREAK, PAGE_BREAK, WRAP
from legal.layout.places import Place

_LINE_END = re.compile("\r\n|[\r\n]")
_READER_MARKS = str.maketrans(dict.fromkeys((CELL_BREAK, PAGE_BREAK, WRAP), "\n"))


class Format(StrEnum):
    TEXT = "text"
    WORD = "docx"
    PDF = "pdf"
    EXCEL = "xlsx"


@dataclass
class FileText:
    format: Format
    text: str  # what is checked; it may hold the break marks of legal.cleaning
    starts: list[int] = field(default_factory=list)  # of each stretch
    places: list[Place] = field(default_factory=list)
    unread_pages: list[int] = field(default_factory=list)  # scans; with any, the file is never a clean bill

    @cached_property
    def shown(self) -> str:
        """`text` for the eye, with the same offsets."""
        return self.text if self.format is Format.TEXT else self.text.translate(_READER_MARKS)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in _LINE_END.finditer(self.shown))]

    def place_of(self, offset: int) -> Place:
        line = bisect_right(self._line_starts, offset)
        place = self.places[bisect_right(self.starts, offset) - 1] if self.places else Place()
        return replace(place, line=line, column=offset - self._line_starts[line - 1] + 1)


class Stretches:
    """Collects a file's text, and gives up as soon as there is too much."""

    def __init__(self) -> None:
        self._texts: list[str] = []
        self._starts: list[int] = []
        self._places: list[Place] = []
        self._length = 0

    def add(self, text: str, place: Place, ending: str = CELL_BREAK) -> None:
        if not text.strip():
            return
        self._texts.append(text + ending)
        self._starts.append(self._length)
        self._places.append(place)
        self._length += len(text) + len(ending)
        if self._length > MAX_CHARACTERS:
            raise UnreadableFile(Cause.TOO_LONG)

    def result(self, file_format: Format) -> FileText:
        return FileText(file_format, "".join(self._texts), self._starts, self._places)
