"""A table's rows, each with the headings that span it, so that one row can be read alone."""

import re
from dataclasses import dataclass

from legal.blocks import Block, TableCell
from legal.citations.patterns import IROHA

_KANJI = "[一二三四五六七八九十百]+(?:の[一二三四五六七八九十]+)*"
# The marks of a list inside one column, from the outermost.
_LEVELS = tuple(
    re.compile(f"{mark}[　 ]")
    for mark in (_KANJI, f"（{_KANJI}）", f"[{IROHA}]", "（[０-９0-9]+）", "（[ｉｖｘivx]+）")
)
_UNMARKED = len(_LEVELS)
_A_VALUE = re.compile("[0-9０-９〇一二三四五六七八九十百千万億](?:円|分の|年|％|%)|。")
_LONGEST_TITLE = 60


@dataclass(frozen=True)
class Row:
    order: int  # in its table, from 0
    cells: tuple[str, ...]  # its own that are not blank
    path: tuple[str, ...]  # those, with the headings that span them, from the left


def grid_of(table: Block) -> list[list[TableCell | None]]:
    """A merged cell stands in each row that it spans, in its first column."""
    grid: list[list[TableCell | None]] = []
    hanging: dict[int, tuple[int, TableCell | None]] = {}  # by column: the row before which it ends
    for y, cells in enumerate(table.rows):
        row: list[TableCell | None] = []
        for cell in cells:
            while hanging.get(len(row), (0, None))[0] > y:
                row.append(hanging[len(row)][1])
            for column in range(cell.across):
                hanging[len(row)] = (y + cell.down, None if column else cell)
                row.append(None if column else cell)
        rest = [hanging[x] for x in range(len(row), len(hanging))]
        grid.append(row + [cell if end > y else None for end, cell in rest])
    return grid


def _texts(table: Block) -> list[list[str]]:
    grid = [[cell.text.text.strip() if cell else "" for cell in row] for row in grid_of(table)]
    width = max(map(len, grid), default=0)
    return [row + [""] * (width - len(row)) for row in grid]


def column_titles(table: Block) -> list[str]:
    """Empty if its first row is already data. A second row of units or finer titles is joined to the first."""
    if not table.rows:
        return []
    first, *rest = _texts(table)
    is_marked = any(cell.is_header for cell in table.rows[0])
    if not is_marked and any(len(text) > _LONGEST_TITLE or _A_VALUE.search(text) for text in first):
        return []
    is_two_deep = rest and (
        any(cell.down == 2 for cell in table.rows[0]) or all(text in ("", "年", "円") for text in rest[0])
    )
    below = rest[0] if is_two_deep else first
    titles = (
        f"{title}（{finer}）" if title and finer not in ("", title) else title or finer
        for title, finer in zip(first, below, strict=True)
    )
    return [title for title in titles if title]


def rows_of(table: Block) -> list[Row]:
    grid = _texts(table)
    rows: list[Row] = []
    above: list[str] = []
    headings: list[tuple[int, int, int, str]] = []  # column, level, the last row that it spans, text
    for y, texts in enumerate(grid):
        if not (filled := [x for x, text in enumerate(texts) if text]):
            continue
        # Where cells are not merged, one that is left blank stands under the last that was filled.
        own = next((x for x in filled if not above or texts[x] != above[x]), filled[-1])
        above = [text or above[x] if above and x < own else text for x, text in enumerate(texts)]
        level = _level_of(texts[filled[-1] if len(texts) > 1 and not texts[-1] else own])
        headings = [
            (x, outer, last, text)
            for x, outer, last, text in headings
            if x <= filled[-1]
            and x >= own
            and y <= last
            and (outer == _UNMARKED or outer < _level_of(texts[x]))
        ] + [each for each in headings if each[0] < own and y <= each[2]]
        path = [
            text
            for x in range(len(texts))
            for text in (*(h[3] for h in headings if h[0] == x), above[x])
            if text
        ]
        rows.append(Row(y, tuple(texts[x] for x in filled), tuple(path)))
        if len(texts) > 1 and not texts[-1]:
            x = filled[-1]
            last = len(grid) if level < _UNMARKED else _end_of_group(grid, y, x)
            if x == own or level == _UNMARKED:
                headings.append((x, level, last, texts[x]))
    return [Row(row.order, row.cells, tuple(dict.fromkeys(row.path))) for row in rows]


def _level_of(text: str) -> int:
    return next((level for level, mark in enumerate(_LEVELS) if mark.match(text)), _UNMARKED)


def _end_of_group(grid: list[list[str]], heading: int, column: int) -> int:
    """Nothing marks the rows under a heading but the その他のもの that closes them. In doubt, only the next."""
    depth = 1
    for y in range(heading + 1, len(grid)):
        texts = grid[y]
        if any(text and text != grid[heading][x] for x, text in enumerate(texts[:column])):
            break
        if not texts[-1]:
            if grid[y - 1][-1] and not texts[column].startswith("その他のもの"):
                break
            depth += not texts[column].startswith("その他のもの")
        elif texts[column].startswith("その他のもの") and not (depth := depth - 1):
            return y
    return heading + 1
