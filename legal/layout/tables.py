"""Tables with merged cells, laid out on a grid and written as Markdown."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol, TypeVar

_MOST_SPANNED = 2000


class _Spanning(Protocol):
    @property
    def down(self) -> int: ...

    @property
    def across(self) -> int: ...


_AnyCell = TypeVar("_AnyCell", bound=_Spanning)


class Cell(NamedTuple):
    text: str
    down: int = 1
    across: int = 1


def cell(text: str, rowspan: str | None, colspan: str | None) -> Cell:
    return Cell(text, spanned(rowspan), spanned(colspan))


def spanned(attribute: str | None) -> int:
    return min(max(int(attribute), 1), _MOST_SPANNED) if attribute and attribute.isdecimal() else 1


def laid_out(rows: Iterable[Iterable[_AnyCell]], *, repeat_down: bool) -> list[list[_AnyCell | None]]:
    """A merged cell stands in its first column: in its first row, or with `repeat_down` in each."""
    grid: list[list[_AnyCell | None]] = []
    hanging: dict[int, tuple[int, _AnyCell | None]] = {}  # by column: the row before which it ends
    for y, cells in enumerate(rows):
        row: list[_AnyCell | None] = []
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


def grid_of(rows: Iterable[Iterable[Cell]], *, repeat_down: bool) -> list[list[str]]:
    """The texts as they are laid out, in rows of one width."""
    grid = [[each.text if each else "" for each in row] for row in laid_out(rows, repeat_down=repeat_down)]
    width = max(map(len, grid), default=0)
    return [texts + [""] * (width - len(texts)) for texts in grid]


def pipe_table(grid: list[list[str]], *, has_header: bool) -> Iterator[str]:
    if grid and (width := len(grid[0])):
        header, *body = grid if has_header else [[""] * width, *grid]
        for texts in (header, ["---"] * width, *body):
            yield "| " + " | ".join(text.replace("|", "\\|") for text in texts) + " |"
