"""Where in a user's file a block or a cell stands."""

from dataclasses import dataclass, fields
from enum import StrEnum
from typing import NamedTuple


class FilePart(StrEnum):
    """What stands outside a file's main text."""

    FOOTNOTE = "footnote"
    ENDNOTE = "endnote"
    HEADER = "header"
    FOOTER = "footer"
    TEXT_BOX = "text box"
    COMMENT = "comment"
    DIAGRAM = "diagram"  # SmartArt
    CHART = "chart"
    SPEAKER_NOTES = "speaker notes"
    SUBJECT = "subject"  # of a mail
    FORM_FIELD = "form field"
    WATERMARK = "watermark"


_JAPANESE_PARTS = {
    FilePart.FOOTNOTE: "脚注",
    FilePart.ENDNOTE: "文末脚注",
    FilePart.HEADER: "ヘッダー",
    FilePart.FOOTER: "フッター",
    FilePart.TEXT_BOX: "テキストボックス",
    FilePart.COMMENT: "コメント",
    FilePart.DIAGRAM: "SmartArt",
    FilePart.CHART: "グラフ",
    FilePart.SPEAKER_NOTES: "ノート",
    FilePart.SUBJECT: "件名",
    FilePart.FORM_FIELD: "入力欄",
    FilePart.WATERMARK: "透かし",
}
_ANCHORS = ("start", "end", "member", "runs", "note_id", "marks")


class WordRun(NamedTuple):
    """The `w:r` element that holds `text[start:end]` of a document."""

    start: int
    end: int
    number: int  # among all the `w:r` of its zip member, in document order, from 0


class NoteMark(NamedTuple):
    """Where a footnote or an endnote is referred to. The mark itself is not in the text."""

    offset: int
    note_id: str


@dataclass(frozen=True, slots=True)
class Place:
    """Numbers count from 1, and 0 is none. Outside a text file, `line` and `column` are of the text as read."""

    line: int = 0
    column: int = 0
    page: int = 0
    slide: int = 0
    paragraph: int = 0  # of a Word body, outside its tables
    table: int = 0
    table_row: int = 0
    table_column: int = 0
    sheet: str = ""
    cell: str = ""  # B3
    part: FilePart | None = None
    note: int = 0  # which footnote, endnote or comment
    # The rest are anchors for programs, and are not shown.
    start: int = 0  # in the document's text, with the block's label
    end: int = 0
    member: str = ""  # of a Word file's zip: word/document.xml
    runs: tuple[WordRun, ...] = ()
    note_id: str = ""  # of the note that this is in
    marks: tuple[NoteMark, ...] = ()

    @property
    def coordinates(self) -> dict[str, int | str]:
        """The fields that a user can look for in the file, and that are known."""
        values = {each.name: getattr(self, each.name) for each in fields(self) if each.name not in _ANCHORS}
        return {name: value for name, value in values.items() if value}

    @property
    def english(self) -> str:
        table = f"table {self.table}, row {self.table_row}, column {self.table_column}"
        part = f"{self.part} {self.note}" if self.note else str(self.part)
        words = self._known(
            f"page {self.page}", f"slide {self.slide}", f"paragraph {self.paragraph}", table, part
        )
        return ", ".join(words) or (f"{self.line}:{self.column}" if self.line else "")

    @property
    def japanese(self) -> str:
        table = f"表{self.table}の{self.table_row}行{self.table_column}列"
        part = f"{_JAPANESE_PARTS[self.part]}{self.note or ''}" if self.part else ""
        words = self._known(
            f"{self.page}ページ", f"スライド{self.slide}", f"第{self.paragraph}段落", table, part
        )
        return "、".join(words) or (f"{self.line}行目" if self.line else "")

    def _known(self, page: str, slide: str, paragraph: str, table: str, part: str) -> list[str]:
        cell = f"{self.sheet}!{self.cell}" if self.cell else self.sheet
        candidates = (
            (self.page, page),
            (self.slide, slide),
            (self.paragraph, paragraph),
            (self.table_row, table),
            (self.sheet, cell),
            (self.part, part),
        )
        return [words for is_known, words in candidates if is_known]
