"""Text that is set in columns, in reading order. Tiers of vertical text (段) are columns once the page is turned."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from formats.pdf.layout import Glyph, straightened
from formats.pdf.lines import PrintedLine, lines_of, text_of, wraps

# Lengths are in characters.
_NARROWEST_GUTTER = 0.8
_NARROWEST_COLUMN = 8
_NARROWEST_LONE_COLUMN = 18  # anything narrower is a list or a label, whose longest line is not a full one
_ENOUGH_LINES = 6
_INSIDE_A_SENTENCE = re.compile("[、。，をは]|[a-z][,.]")


class TextColumn(NamedTuple):
    lines: list[PrintedLine]
    has_neighbour: bool = False  # then even a narrow one holds wrapped prose


class _Piece(NamedTuple):
    """A part of a line between two wide gaps."""

    x0: float
    x1: float
    text: str


class _Gutter(NamedTuple):
    score: int
    x: float
    top: float
    bottom: float


def columns_of(glyphs: list[Glyph], *, has_neighbour: bool = False) -> list[TextColumn]:
    """Where a gutter runs down the text, its left side comes whole before its right, and each is split again."""
    lines = lines_of(glyphs)
    gutter = max(_gutters(lines), key=lambda each: (each.score, -each.x), default=None) if lines else None
    if not gutter:
        return [TextColumn(lines, has_neighbour)] if lines else []
    beside = [glyph for glyph in glyphs if gutter.bottom <= glyph.y <= gutter.top]
    return [
        *columns_of([glyph for glyph in glyphs if glyph.y > gutter.top], has_neighbour=has_neighbour),
        *columns_of([glyph for glyph in beside if glyph.x <= gutter.x], has_neighbour=True),
        *columns_of([glyph for glyph in beside if glyph.x > gutter.x], has_neighbour=True),
        *columns_of([glyph for glyph in glyphs if glyph.y < gutter.bottom], has_neighbour=has_neighbour),
    ]


def narrowest_margin(column: TextColumn) -> float:
    """The least x at which a line of this column can be said to have run out of room."""
    characters = _NARROWEST_COLUMN if column.has_neighbour else _NARROWEST_LONE_COLUMN
    return min(line.x0 for line in column.lines) + characters * column.lines[0].size


def plain_text(glyphs: list[Glyph]) -> str:
    """One line for each paragraph, which may run on from the foot of one column to the head of the next."""
    placed: list[tuple[PrintedLine, float, float]] = []
    for column in columns_of(glyphs):
        left = min(line.x0 for line in column.lines)
        right = max(narrowest_margin(column), *(line.x1 for line in column.lines))
        placed += [(line, left, right) for line in column.lines]
    paragraphs = [[placed[0][0]]] if placed else []
    for (line, left, right), (following, _, _) in pairwise(placed):
        if not wraps(line, following, left, right):
            paragraphs.append([])
        paragraphs[-1].append(following)
    return text_of(paragraphs)


def turned_text(glyphs: list[Glyph]) -> str:
    return "\n".join(filter(None, map(plain_text, straightened(glyphs))))


def _gutters(lines: list[PrintedLine]) -> Iterator[_Gutter]:
    """Each run of lines that all leave one place blank, with prose to the left of it and text to the right."""
    size = median(line.size for line in lines)
    pieces = {line: _pieces(line, size) for line in lines}
    left, right = min(line.x0 for line in lines), max(line.x1 for line in lines)
    starts = Counter(round(piece.x0) for each in pieces.values() for piece in each)
    needed = min(_ENOUGH_LINES, max(2, len(lines) // 2))
    for start in starts:
        x = start - _NARROWEST_GUTTER * size / 2
        if x < left + _NARROWEST_COLUMN * size:
            continue
        crossed = {
            line for line in lines if any(piece.x0 < x + 1 and x - 1 < piece.x1 for piece in pieces[line])
        }
        for is_crossed, grouped in groupby(lines, crossed.__contains__):
            run = list(grouped)
            if is_crossed or len(run) < needed:
                continue
            run = _without_heads(run)
            before = [each[-1] for line in run if (each := [piece for piece in pieces[line] if piece.x1 < x])]
            after = [each[0] for line in run if (each := [piece for piece in pieces[line] if piece.x0 > x])]
            if (score := _score(before, after, size, right - left)) >= needed:
                yield _Gutter(score, x, run[0].y + run[0].size / 2, run[-1].y - run[-1].size / 2)


def _score(before: list[_Piece], after: list[_Piece], size: float, width: float) -> int:
    """The number of lines that speak for columns, and against a table or a list that has no rulings."""
    if not before or not any(character.isalpha() for piece in after for character in piece.text):
        return 0  # numbers alone are amounts, or the numbers of a judgment's lines
    wide = min(sum(piece.x1 - piece.x0 > 0.3 * width for piece in side) for side in (before, after))
    margin = max(piece.x1 for piece in before)
    full = [
        piece.text
        for piece in before
        if piece.x1 > margin - 1.5 * size and piece.x1 - piece.x0 > (_NARROWEST_COLUMN - 0.5) * size
    ]
    # The rows of a list can be of one length too, but they hold no sentences, or each ends its own.
    prose = sum(bool(_INSIDE_A_SENTENCE.search(piece.text[:-1])) for piece in before)
    score = max(wide, len(full))
    return score if 5 * prose >= score else 0


def _pieces(line: PrintedLine, size: float) -> list[_Piece]:
    groups: list[list[Glyph]] = []
    for glyph in line.glyphs:
        if glyph.text.isspace():
            continue
        if not groups or glyph.x0 - groups[-1][-1].x1 >= _NARROWEST_GUTTER * size:
            groups.append([])
        groups[-1].append(glyph)
    return [_Piece(each[0].x0, each[-1].x1, "".join(glyph.text for glyph in each)) for each in groups]


def _without_heads(run: list[PrintedLine]) -> list[PrintedLine]:
    """A running head or a page's number stands apart from the columns, and belongs to none of them."""
    gaps = [line.y - following.y for line, following in pairwise(run)]
    apart = max(1.6 * median(gaps), 2 * run[0].size)
    first = max((at + 1 for at, gap in enumerate(gaps[:2]) if gap > apart), default=0)
    last = min((at for at, gap in enumerate(gaps) if gap > apart and at >= len(gaps) - 2), default=len(gaps))
    return run[first : last + 1] if last > first else run
