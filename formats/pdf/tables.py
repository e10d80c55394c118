"""The ruled tables of a page: which glyphs stand in which cell."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from formats.pdf.content import Box
from formats.pdf.layout import Glyph, PageLayout, Ruling

_SLACK = 2  # points by which rulings that meet may miss each other
_NARROWEST_CELL = 10


@dataclass
class RuledCell:
    box: Box
    glyphs: list[Glyph] = field(default_factory=list)  # the turned ones too
    column: int = 1
    down: int = 1
    across: int = 1


@dataclass
class RuledTable:
    box: Box
    rows: list[list[RuledCell]]  # a merged cell is listed once, in its first row


def tables_of(layout: PageLayout) -> tuple[list[RuledTable], list[Glyph]]:
    """The tables from the top down, and the glyphs that are in none. A box around some text is a table of one cell."""
    uprights = [*layout.down, *_open_sides(layout)]

    @cache
    def uprights_at(y: int) -> tuple[list[float], list[Ruling]]:
        level = sorted(ruling for ruling in uprights if ruling.covers(y))
        return [ruling.at for ruling in level], level

    @cache
    def borders_between(left: float, right: float) -> list[float]:
        return sorted(
            each.at for each in layout.across if each.covers(left, _SLACK) and each.covers(right, _SLACK)
        )

    @cache
    def has_text_outside(first: Ruling, last: Ruling) -> bool:
        """Then rulings with no borders between them only part columns of prose."""
        level = (glyph for glyph in layout.glyphs if first.covers(glyph.y) and glyph.text.isalpha())
        return any(not first.at < glyph.x < last.at for glyph in level)

    def box_around(glyph: Glyph) -> Box | None:
        positions, level = uprights_at(round(glyph.y))
        column = bisect_left(positions, glyph.x)
        if not 0 < column < len(level):
            return None
        left, right = level[column - 1 : column + 1]
        # A row that runs over pages may have no border at the break, so its sides bound it too.
        bottom, top = max(left.start, right.start), min(left.end, right.end)
        borders = [at for at in borders_between(left.at, right.at) if bottom - _SLACK <= at <= top + _SLACK]
        if not borders and (len(level) < 3 or has_text_outside(level[0], level[-1])):
            return None
        row = bisect_left(borders, glyph.y)
        return Box(
            left.at,
            borders[row - 1] if row else bottom,
            right.at,
            borders[row] if row < len(borders) else top,
        )

    inside: defaultdict[Box, list[Glyph]] = defaultdict(list)
    outside: list[Glyph] = []
    for glyph in (*layout.glyphs, *layout.turned):
        box = box_around(glyph)
        (inside[box] if box else outside).append(glyph)
    groups: list[list[RuledCell]] = []
    bottom = 0.0
    for box in sorted(inside, key=lambda each: -each.y1):
        if all(glyph.text.isspace() for glyph in inside[box]):
            continue
        if not groups or not _is_one_table(box, bottom, uprights):
            groups.append([])
            bottom = box.y0
        groups[-1].append(RuledCell(box, inside[box]))
        bottom = min(bottom, box.y0)
    return list(map(_table, groups)), outside


def _is_one_table(box: Box, bottom: float, uprights: list[Ruling]) -> bool:
    """Whether a cell belongs to the table that so far ends at `bottom`. Empty rows may lie between."""
    return box.y1 > bottom - _SLACK or any(each.covers(box.y1) and each.covers(bottom) for each in uprights)


def _open_sides(layout: PageLayout) -> set[Ruling]:
    """Many tables have no ruling at their left and right. The ends of their rows' borders stand for one."""
    sides = set()
    for upright in layout.down:
        if upright.end - upright.start < _NARROWEST_CELL:
            continue
        ends: defaultdict[int, list[tuple[float, float]]] = defaultdict(list)
        for border in layout.across:
            if upright.covers(border.at, _SLACK) and border.covers(upright.at, -_NARROWEST_CELL):
                for end in (border.start, border.end):
                    ends[round(end)].append((border.at, end))
        for levels in ends.values():
            side = Ruling(min(levels)[1], min(levels)[0], max(levels)[0])
            middle = (side.start + side.end) / 2
            if len(levels) > 1 and not any(
                abs(each.at - side.at) <= _SLACK and each.covers(middle) for each in layout.down
            ):
                sides.add(side)
    return sides


def _table(cells: list[RuledCell]) -> RuledTable:
    """Lays the cells on a grid, and fills its holes with empty ones, so that each stays under its column's title."""
    xs = _grid_lines([x for cell in cells for x in (cell.box.x0, cell.box.x1)])
    ys = _grid_lines([-cell.box.y1 for cell in cells])  # from the top down

    def index(lines: list[float], position: float) -> int:
        return bisect_left(lines, position - 2 * _SLACK)

    starting: dict[tuple[int, int], RuledCell] = {}
    covered = set()
    for cell in cells:
        row, column = index(ys, -cell.box.y1), min(index(xs, cell.box.x0), max(len(xs) - 2, 0))
        if (row, column) in starting:
            starting[row, column].glyphs += cell.glyphs
            continue
        starting[row, column], cell.column = cell, column + 1
        cell.down, cell.across = (
            max(index(ys, -cell.box.y0) - row, 1),
            max(index(xs, cell.box.x1) - column, 1),
        )
        covered |= {
            (row + down, column + across) for down in range(cell.down) for across in range(cell.across)
        }
    columns = list(pairwise(xs)) or [(xs[0], xs[0])]
    rows = [
        [
            starting.get((row, column)) or RuledCell(Box(left, -y, right, -y), column=column + 1)
            for column, (left, right) in enumerate(columns)
            if (row, column) in starting or (row, column) not in covered
        ]
        for row, y in enumerate(ys)
    ]
    return RuledTable(Box(xs[0], min(cell.box.y0 for cell in cells), xs[-1], -ys[0]), rows)


def _grid_lines(positions: list[float]) -> list[float]:
    """In order, with a double ruling or a ragged joint counted once."""
    lines: list[float] = []
    for position in sorted(positions):
        if not lines or position - lines[-1] > 2 * _SLACK:
            lines.append(position)
    return lines
