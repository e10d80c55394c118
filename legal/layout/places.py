"""Where in a user's file a block stands."""

from dataclasses import dataclass
from enum import StrEnum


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
