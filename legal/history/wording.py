"""A provision's words apart from their markup, and two wordings side by side as in a 新旧対照表."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from legal import numbering
from legal.history.wording_diff import ELISION, LineChange, abridged, changed_runs, paired_lines, without
from legal.layout.blocks import Block, BlockKind, Position
from legal.layout.spans import Mark, MarkedText, joined

_CONTEXT = 30
_PER_MARK = 4  # the characters that a front end may spend on drawing one
# The same words come with either form, as e-Gov re-keys a law: 行つた and 行った, 補塡 and 補填, ⑴ and （１）.
_SPELLINGS = dict(zip("っゃゅょッャュョ塡", "つやゆよツヤユヨ填", strict=True))


class WordingLine(NamedTuple):
    """A caption, the sentence of a 項 or 号, or a row of a table."""

    text: str
    label: str = ""  # as printed: ２, 一, イ
    position: Position = Position()
    kind: BlockKind = BlockKind.TEXT
    depth: int = 0

    @property
    def printed(self) -> str:
        return f"{self.label}　{self.text}" if self.label else self.text


Wording = tuple[WordingLine, ...]


@dataclass(frozen=True)
class ChangedLine:
    """A changed line of a 新旧対照表."""

    position: Position  # in the later text, if it is there
    depth: int
    change: LineChange

    @property
    def after(self) -> MarkedText:
        """改正後, with what was added marked. Empty for a line that was removed."""
        return without(self.change.smoothed, Mark.REMOVED)

    @property
    def before(self) -> MarkedText:
        """改正前, with what was removed marked. Empty for a new line."""
        return without(self.change.smoothed, Mark.ADDED)


def wording_of(blocks: Iterable[Block], caption: str = "") -> Wording:
    """Pictures are left out: their addresses change with every revision."""
    lines = [WordingLine(caption, kind=BlockKind.HEADING)]
    for block in blocks:
        if block.kind is not BlockKind.FIGURE:
            rows = ["　".join(filter(None, (cell.text.text for cell in row))) for row in block.rows]
            texts = rows or [block.text.text]
            lines += (
                WordingLine(text, block.label, block.position, block.kind, block.depth) for text in texts
            )
    return tuple(line for line in lines if line.printed)


def within(wording: Wording, position: Position) -> Wording:
    """The lines of a 項 or 号. Those that lead into a 号 are part of what it says."""
    if position == Position():
        return wording
    own = [line for line in wording if position.holds(line.position)]
    if not own:
        return ()
    return tuple(
        line
        for line in wording
        if position.holds(line.position) or (line.position.paragraph and line.position.holds(position))
    )


def bare_words(text: str) -> str:
    words = "".join(unicodedata.normalize("NFKC", text).split())
    for spelling, usual in _SPELLINGS.items():  # many times quicker than `translate`
        words = words.replace(spelling, usual)
    return words


@lru_cache(maxsize=16384)
def _essence(line: WordingLine) -> str:
    # Whether a 項's number is printed is a matter of markup.
    return bare_words(line.text if line.kind is BlockKind.PARAGRAPH else line.printed)


def essence(wording: Wording) -> str:
    """Equal for wordings that read the same, however they are tagged, spaced or split into lines."""
    return "".join(map(_essence, wording))


@lru_cache(maxsize=512)
def changed_rows(before: Wording, after: Wording) -> tuple[ChangedLine, ...]:
    old, new = [line.printed for line in before], [line.printed for line in after]
    rows = []
    for removed, added in changed_runs(list(map(_essence, before)), list(map(_essence, after))):
        if essence(before[removed.start : removed.stop]) == essence(after[added.start : added.stop]):
            continue
        for change in paired_lines(old, new, (removed, added)):
            line = before[change.old_index or 0] if change.new_index is None else after[change.new_index]
            rows.append(ChangedLine(line.position, line.depth, change))
    return tuple(rows)


def position_label(position: Position) -> str:
    units = ((position.paragraph, "項"), (position.item, "号"))
    return "".join(numbering.label(num, unit) for num, unit in units if num) + position.subitem


def brief_diff(rows: Sequence[ChangedLine], room: int) -> MarkedText:
    """A line for each row, led by its place and with long unchanged stretches left out, in about `room` characters."""
    lines: list[MarkedText | str] = []
    for shown, row in enumerate(rows):
        if room <= 0:
            lines.append(f"（ほか {len(rows) - shown} か所）")
            break
        place = position_label(row.position)
        line = joined([f"［{place}］" if place else "", abridged(row.change.smoothed, _CONTEXT)])
        lines.append(line if len(line.text) <= room else joined([line.cut(0, room), ELISION]))
        room -= len(line.text) + _PER_MARK * len(line.spans)
    return joined(lines, "\n")
