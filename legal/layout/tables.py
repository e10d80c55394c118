"""Tables with merged cells: laid out on a grid, written as Markdown, and read row by row."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from legal.layout.blocks import Block, TableCell
from legal.text.patterns import BRANCHED_KANJI_NUMBER, IROHA_LETTERS, KANJI_NUMERALS, compiled

# The marks of a list inside one column, from the outermost.
_LEVELS = tuple(
    compiled(f"{mark}[　 ]")
    for mark in (
        BRANCHED_KANJI_NUMBER,
        f"（{BRANCHED_KANJI_NUMBER}）",
        f"[{IROHA_LETTERS}]",
        "（[０-９0-9]+）",
        "（[ｉｖｘivx]+）",
    )
)
_UNMARKED = len(_LEVELS)
_A_VALUE = compiled(f"[0-9０-９{KANJI_NUMERALS}万億](?:円|分の|年|％|%)|。")
_LONGEST_TITLE = 60
_MOST_UNTITLED = 4  # columns


def laid_out(rows: Iterable[Iterable[TableCell]], *, repeat_down: bool) -> list[list[TableCell | None]]:
    """A merged cell stands in its first column: in its first row, or with `repeat_down` in each."""
    grid: list[list[TableCell | None]] = []
    hanging: dict[int, tuple[int, TableCell | None]] = {}  # by column: the row before which it ends
    for y, cells in enumerate(rows):
        row: list[TableCell | None] = []
        for each in cells:
            while hanging.get(len(row), (0, None))[0] > y:
                row.append(hanging[len(row)][1])
            for column in range(each.across):
                standing = None if column else each
                hanging[len(row)] = (y + each.down, standing if repeat_down else None)
                row.append(standing)
        rest = [hanging[x] for x in range(len(row), len(hanging))]
        grid.append(row + [each if end > y else None for end, each in rest])
    return grid


def grid_of(rows: Iterable[Iterable[TableCell]], *, repeat_down: bool) -> list[list[str]]:
    """The texts as they are laid out, in rows of one width."""
    grid = [
        [each.text.text if each else "" for each in row] for row in laid_out(rows, repeat_down=repeat_down)
    ]
    width = max(map(len, grid), default=0)
    return [texts + [""] * (width - len(texts)) for texts in grid]


def pipe_table(grid: list[list[str]], *, has_header: bool) -> Iterator[str]:
    if grid and (width := len(grid[0])):
        header, *body = grid if has_header else [[""] * width, *grid]
        for texts in (header, ["---"] * width, *body):
            yield "| " + " | ".join(text.replace("|", "\\|") for text in texts) + " |"


def flat_text(block: Block) -> str:
    """A block as plain text. A table is written as Markdown, with <br> between the lines of a cell."""
    if not block.rows:
        return block.text.text
    grid = [[text.replace("\n", "<br>") for text in row] for row in grid_of(block.rows, repeat_down=True)]
    return "\n".join(pipe_table(grid, has_header=all(cell.is_header for cell in block.rows[0])))


class HeadedRow(NamedTuple):
    """A row with the headings that span it, so that it can be read alone."""

    order: int  # in its table, from 0
    cells: tuple[str, ...]  # its own that are not blank
    path: tuple[str, ...]  # those, with the headings that span them, from the left
    words: str  # the path without the titles of columns, which would match every row


def _texts(table: Block) -> list[list[str]]:
    return [[text.strip() for text in row] for row in grid_of(table.rows, repeat_down=True)]


def column_titles(table: Block) -> list[str]:
    """Empty if its first row is already data."""
    return [title for title in _header(table, _texts(table))[0] if title]


def _header(table: Block, grid: list[list[str]]) -> tuple[list[str], int]:
    """A title for each column, and how many rows they take: a second holds units or finer titles."""
    if not grid:
        return [], 0
    first, *rest = grid
    is_marked = all(cell.is_header for cell in table.rows[0])
    is_data = any(
        len(text) > _LONGEST_TITLE or _A_VALUE.search(text) or _level_of(text) < _UNMARKED for text in first
    )
    if is_data and not is_marked:
        return [], 0
    if not rest or not (any(cell.down == 2 for cell in table.rows[0]) or set(rest[0]) <= {"", "年", "円"}):
        return first, 1
    return [
        f"{title}（{finer}）" if title and finer not in ("", title) else title or finer
        for title, finer in zip(first, rest[0], strict=True)
    ], 2


class _Heading(NamedTuple):
    """A row with no value in its last column, which says what the next rows are about."""

    column: int
    level: int
    last_row: int
    text: str


def rows_of(table: Block) -> list[HeadedRow]:
    grid = _texts(table)
    titles, depth = _header(table, grid)
    rows: list[HeadedRow] = []
    above: list[str] = []
    headings: list[_Heading] = []
    for y, texts in enumerate(grid):
        if not (filled := [x for x, text in enumerate(texts) if text]):
            continue
        cells = tuple(texts[x] for x in filled)
        if y < depth:
            rows.append(HeadedRow(y, cells, cells, " ".join(cells)))
            continue
        # Where cells are not merged, one that is left blank stands under the last that was filled.
        own = next((x for x in filled if not above or texts[x] != above[x]), filled[-1])
        above = [text or above[x] if above and x < own else text for x, text in enumerate(texts)]
        headings = [each for each in headings if y <= each.last_row and _spans(each, texts, own, filled[-1])]
        rows.append(
            HeadedRow(y, cells, tuple(_path(above, headings, titles)), " ".join(_path(above, headings, [])))
        )
        if len(texts) > 1 and not texts[-1]:
            x, level = filled[-1], _level_of(cells[-1])
            if level == _UNMARKED:
                headings.append(_Heading(x, level, _end_of_group(grid, y, x), texts[x]))
            elif x == own:
                headings.append(_Heading(x, level, len(grid), texts[x]))
    return rows


def _spans(heading: _Heading, texts: list[str], first_new: int, last_filled: int) -> bool:
    if heading.column < first_new:
        return True
    is_above = heading.level == _UNMARKED or heading.level < _level_of(texts[heading.column])
    return heading.column == first_new and heading.column <= last_filled and is_above


def _path(texts: list[str], headings: list[_Heading], titles: list[str]) -> Iterator[str]:
    """In a wide table a value takes its column's title with it, since blank cells are left out."""
    for x, text in enumerate(texts):
        yield from (each.text for each in headings if each.column == x and each.text != text)
        if text:
            is_titled = x > 0 and len(titles) > _MOST_UNTITLED and all(titles)
            yield f"{titles[x]}：{text}" if is_titled else text


def _level_of(text: str) -> int:
    return next((level for level, mark in enumerate(_LEVELS) if mark.match(text)), _UNMARKED)


def _end_of_group(grid: list[list[str]], heading: int, column: int) -> int:
    """Nothing marks the rows under a heading but the その他のもの that closes them. In doubt, only the next."""
    depth = 1
    for y in range(heading + 1, len(grid)):
        texts = grid[y]
        if any(text and text != grid[heading][x] for x, text in enumerate(texts[:column])):
            break
        is_closing = texts[column].startswith("その他のもの")
        if not texts[-1] and not is_closing:
            if grid[y - 1][-1]:
                break
            depth += 1
        elif texts[-1] and is_closing:
            depth -= 1
            if not depth:
                return y
    return heading + 1
