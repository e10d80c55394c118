"""Puts a `UserDocument` together from what a reader finds, in reading order."""

from collections.abc import Iterable
from dataclasses import replace

from formats.errors import Cause, UnreadableFile
from formats.limits import MAX_CHARACTERS
from legal.cleaning.lines import CELL_BREAK, PAGE_BREAK, WRAP
from legal.layout.blocks import Block, BlockKind, TableCell
from legal.layout.places import Place, WordRun
from legal.layout.spans import MarkedText
from legal.layout.text_blocks import block_of, finished, table_of, text_blocks
from legal.layout.unread import UnreadKind, UnreadPart
from legal.layout.user_document import Format, UserDocument

_AS_SHOWN = str.maketrans(dict.fromkeys((CELL_BREAK, PAGE_BREAK, WRAP), "\n"))


class DocumentBuilder:
    """The offsets of a given place's `runs` count from the start of the words given with it."""

    def __init__(self) -> None:
        self._texts: list[str] = []
        self._length = 0
        self._blocks: list[Block] = []
        self._unread: list[UnreadPart] = []

    def add(
        self, words: str, place: Place, kind: BlockKind | None = None, label: str = "", depth: int = 0
    ) -> None:
        """One paragraph. With no `kind`, its first characters tell. `label` is a number that is not among its words."""
        if not words.strip() and not label:
            return
        lead = f"{label}　" if label else ""
        place = self._write(words, place, CELL_BREAK, lead)
        shown = words.translate(_AS_SHOWN).lstrip()
        self._blocks.append(
            Block(kind, MarkedText(shown), label, depth, place=place) if kind else block_of(shown, place)
        )

    def add_lines(self, text: str, place: Place, ending: str = CELL_BREAK) -> None:
        """Lines as printed or typed, such as a page's. They are joined into blocks as plain text is."""
        if not text.strip():
            return
        base = self._write(text, place, ending).start

        def moved(inside: Place | None) -> Place:
            return replace(place, start=base + inside.start, end=base + inside.end) if inside else place

        for block in text_blocks(text):
            rows = tuple(tuple(replace(cell, place=moved(cell.place)) for cell in row) for row in block.rows)
            words = MarkedText(block.text.text.translate(_AS_SHOWN))
            self._blocks.append(replace(block, text=words, rows=rows, place=moved(block.place)))

    def add_table(self, rows: Iterable[Iterable[TableCell]], place: Place) -> None:
        """A cell without a place of its own gets the table's. Its text may hold break marks."""
        placed = [tuple(self._cell(cell, place) for cell in row) for row in rows]
        if any(cell.text.text for row in placed for cell in row):
            self._blocks.append(table_of(placed, place))

    def leave_unread(self, kind: UnreadKind, place: Place, name: str = "") -> None:
        self._unread.append(UnreadPart(kind, place, name))

    def result(self, file_format: Format) -> UserDocument:
        text = "".join(self._texts)
        pictures = (UnreadKind.SCAN, UnreadKind.PICTURE, UnreadKind.SMALL_PICTURE)
        if any(each.kind in pictures for each in self._unread) and not any(map(str.isalnum, text)):
            raise UnreadableFile(Cause.SCAN)
        return finished(file_format, text, text.translate(_AS_SHOWN), self._blocks, self._unread)

    def _cell(self, cell: TableCell, table: Place) -> TableCell:
        words = cell.text.text if cell.text.text.strip() else ""
        place = self._write(words, cell.place or table, CELL_BREAK if words else "")
        return replace(cell, text=MarkedText(words.translate(_AS_SHOWN)), place=place)

    def _write(self, words: str, place: Place, ending: str, lead: str = "") -> Place:
        start, base = self._length, self._length + len(lead)
        self._texts.append(lead + words + ending)
        self._length = base + len(words) + len(ending)
        if self._length > MAX_CHARACTERS:
            raise UnreadableFile(Cause.TOO_LONG)
        runs = tuple(WordRun(base + run.start, base + run.end, run.number) for run in place.runs)
        marks = tuple(mark._replace(offset=base + mark.offset) for mark in place.marks)
        return replace(place, start=start, end=base + len(words), runs=runs, marks=marks)
