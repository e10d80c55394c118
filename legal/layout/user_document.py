"""A user's file or pasted text: its words, its blocks, and what stands at any offset."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from legal.layout.blocks import Block, BlockKind, TableCell
from legal.layout.notes import Notes
from legal.layout.places import Place, WordRun
from legal.layout.tables import laid_out
from legal.layout.unread import UnreadPart
from legal.text.patterns import compiled

_LINE_END = compiled("\r\n|[\r\n]")
_A_VALUE = compiled(r"\d(?!\d*年[分度]|\d*月期|\d*年\d+月期)")
_MOST_TITLE_ROWS = 3


class Format(StrEnum):
    TEXT = "text"  # Markdown and CSV too: offsets count in the file itself
    WORD = "docx"
    PDF = "pdf"
    EXCEL = "xlsx"
    POWERPOINT = "pptx"
    HTML = "html"
    MAIL = "eml"


class BlockContext(NamedTuple):
    """What stands at an offset."""

    block: Block
    heading: Block | None  # the nearest above it, or the block itself
    cell: TableCell | None = None
    row: tuple[TableCell, ...] = ()  # with the merged cells that reach down into it
    column_titles: tuple[TableCell, ...] = ()  # from the top down

    @property
    def place(self) -> Place:
        return (self.cell or self.block).place or Place()


@dataclass(frozen=True)
class UserDocument:
    """Every offset counts in `text` and in `shown`, which have the same length.

    Each block and cell has a `place`, and its words end at `place.end`, after its label or Markdown mark.
    """

    format: Format
    text: str  # for the checker, with the break marks of `legal.cleaning.lines`
    shown: str  # for people
    blocks: tuple[Block, ...]
    unread: tuple[UnreadPart, ...] = ()

    def context_at(self, offset: int) -> BlockContext | None:
        """An offset between two blocks or cells belongs to the earlier. None before the first."""
        at = bisect_right(self._starts, offset)
        return self._contexts[at - 1] if at else None

    def place_of(self, offset: int) -> Place:
        context = self.context_at(offset)
        line = bisect_right(self._line_starts, offset)
        column = offset - self._line_starts[line - 1] + 1
        return replace(context.place if context else Place(), line=line, column=column)

    def words_between(self, start: int, end: int) -> str:
        """On one line, with a space where a cell ends."""
        edges = self._starts[bisect_right(self._starts, start) : bisect_left(self._starts, end)]
        pieces = (
            "".join(self.shown[first:last].splitlines()) for first, last in pairwise([start, *edges, end])
        )
        return " ".join(filter(None, pieces))

    def headings_over(self, context: BlockContext) -> Iterator[Block]:
        """The nearest, then each that it stands under."""
        heading = context.heading
        while heading:
            yield heading
            heading = self._parents[id(heading)]

    def runs_over(self, start: int, end: int) -> list[WordRun]:
        """The Word runs that hold these words, which lie in the member that `place_of(start)` names."""
        contexts = self._contexts[
            max(bisect_right(self._starts, start) - 1, 0) : bisect_right(self._starts, end)
        ]
        return [run for each in contexts for run in each.place.runs if run.start < end and run.end > start]

    @cached_property
    def notes(self) -> Notes:
        return Notes(self.shown, self.blocks)

    @cached_property
    def _parents(self) -> dict[int, Block | None]:
        parents, above = {}, list[Block]()
        for heading in (each for each in self.blocks if each.kind is BlockKind.HEADING):
            above = [each for each in above if each.depth < heading.depth and _reaches(each, heading)]
            parents[id(heading)] = above[-1] if above else None
            above.append(heading)
        return parents

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in _LINE_END.finditer(self.shown))]

    @cached_property
    def _starts(self) -> list[int]:
        return [each.place.start for each in self._contexts]

    @cached_property
    def _contexts(self) -> list[BlockContext]:
        contexts: list[BlockContext] = []
        heading: Block | None = None
        for block in self.blocks:
            if block.kind is BlockKind.HEADING:
                heading = block
            above = heading if heading and _reaches(heading, block) else None
            contexts += _cell_contexts(block, above) if block.rows else [BlockContext(block, above)]
        return contexts


def _reaches(heading: Block, block: Block) -> bool:
    """A heading says nothing of another sheet or slide, nor of the notes and margins read after the body."""
    first, second = heading.place or Place(), block.place or Place()
    return (first.sheet, first.slide, first.member) == (second.sheet, second.slide, second.member)


def _cell_contexts(table: Block, heading: Block | None) -> list[BlockContext]:
    """Where no row is marked as a header, the first gives the column titles."""
    contexts: list[BlockContext] = []
    titles: dict[int, list[TableCell]] = {}
    is_in_header = True
    grid = laid_out(table.rows, repeat_down=True)
    for number, (own, places) in enumerate(zip(table.rows, grid, strict=True)):
        row = tuple(cell for cell in places if cell)
        columns = {id(cell): column for column, cell in enumerate(places) if cell}
        contexts += (
            BlockContext(table, heading, cell, row, tuple(titles.get(columns[id(cell)], ()))) for cell in own
        )
        is_in_header &= (
            not number
            or all(cell.is_header for cell in own)
            or (number < _MOST_TITLE_ROWS and _has_finer_titles(table.rows[number - 1], own, len(row)))
        )
        for cell in own if is_in_header else ():
            for column in range(cell.across if cell.text.text else 0):
                titles.setdefault(columns[id(cell)] + column, []).append(cell)
    return contexts


def is_data(row: Iterable[str]) -> bool:
    """Whether a row has a number, other than the 年分 that may title a column."""
    return any(map(_A_VALUE.search, row))


def _has_finer_titles(above: tuple[TableCell, ...], own: tuple[TableCell, ...], width: int) -> bool:
    """Whether a row divides the titles above it, as 法令 and 条 do 根拠. `width` counts merged cells too."""
    is_divided = any(cell.across > 1 or not cell.text.text for cell in above[1:])
    if is_divided and width > len(own):  # the titles that are not divided reach down beside it
        return True
    if not own or is_data([cell.text.text for cell in own]):
        return False
    return len(above) == 1 < len(own) or (is_divided and not own[0].text.text)
