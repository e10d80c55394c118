"""The text of a file, and where in the file each stretch of it stands."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from formats.errors import Cause, UnreadableFile
from formats.limits import MAX_CHARACTERS
from legal.cleaning import CELL_BREAK, PAGE_BREAK, WRAP

_LINE_END = re.compile("\r\n|[\r\n]")
_READER_MARKS = str.maketrans(dict.fromkeys((CELL_BREAK, PAGE_BREAK, WRAP), "\n"))


class Format(StrEnum):
    TEXT = "text"
    WORD = "docx"
    PDF = "pdf"
    EXCEL = "xlsx"


class Part(StrEnum):
    FOOTNOTE = "footnote"
    ENDNOTE = "endnote"
    HEADER = "header"
    FOOTER = "footer"
    TEXT_BOX = "text box"
    COMMENT = "comment"


_JAPANESE_PARTS = {
    Part.FOOTNOTE: "脚注",
    Part.ENDNOTE: "文末脚注",
    Part.HEADER: "ヘッダー",
    Part.FOOTER: "フッター",
    Part.TEXT_BOX: "テキストボックス",
    Part.COMMENT: "コメント",
}


@dataclass(frozen=True)
class Place:
    """Numbers count from 1, and 0 is none. Outside a text file, `line` and `column` are of the text as read."""

    line: int = 0
    column: int = 0
    page: int = 0
    paragraph: int = 0  # of a Word body, outside its tables
    table: int = 0
    table_row: int = 0
    table_column: int = 0
    sheet: str = ""
    cell: str = ""  # B3
    part: Part | None = None
    note: int = 0  # which footnote, endnote or comment

    @property
    def english(self) -> str:
        table = f"table {self.table}, row {self.table_row}, column {self.table_column}"
        part = f"{self.part} {self.note}" if self.note else str(self.part)
        words = self._words(f"page {self.page}", f"paragraph {self.paragraph}", table, part)
        return ", ".join(words) or f"{self.line}:{self.column}"

    @property
    def japanese(self) -> str:
        table = f"表{self.table}の{self.table_row}行{self.table_column}列"
        part = f"{_JAPANESE_PARTS[self.part]}{self.note or ''}" if self.part else ""
        words = self._words(f"{self.page}ページ", f"第{self.paragraph}段落", table, part)
        return "、".join(words) or f"{self.line}行目"

    def _words(self, page: str, paragraph: str, table: str, part: str) -> list[str]:
        cell = f"{self.sheet}!{self.cell}" if self.cell else self.sheet
        candidates = (
            (self.page, page),
            (self.paragraph, paragraph),
            (self.table, table),
            (self.sheet, cell),
            (self.part, part),
        )
        return [words for is_known, words in candidates if is_known]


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
