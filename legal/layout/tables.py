"""Tables with merged cells, as Markdown."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

_MOST_SPANNED = 2000


class Cell(NamedTuple):
    text: str
    down: int = 1
    across: int = 1


def cell(text: str, rowspan: str | None, colspan: str | None) -> Cell:
    return Cell(text, spanned(rowspan), spanned(colspan))


def spanned(attribute: str | None) -> int:
    return min(max(int(attribute), 1), _MOST_SPANNED) if attribute and attribute.isdecimal() else 1


def grid_of(rows: Iterable[Iterable[Cell]], *, repeat_down: bool) -> list[list[str]]:
    """A merged cell's text stands in its first column: in its first row, or with `repeat_down` in each."""
    grid: list[list[str]] = []
    hanging: dict[int, tuple[int, str]] = {}  # by column: the row before which it ends, and its text
    for y, row in enumerate(rows):
        texts: list[str] = []
        for each in row:
            while hanging.get(len(texts), (0, ""))[0] > y:
                texts.append(hanging[len(texts)][1])
            for text in (each.text, *[""] * (each.across - 1)):
                hanging[len(texts)] = (y + each.down, text if repeat_down else "")
                texts.append(text)
        rest = [hanging.get(x, (0, "")) for x in range(len(texts), len(hanging))]
        grid.append(texts + [text if end > y else "" for end, text in rest])
    width = max(map(len, grid), default=0)
    return [texts + [""] * (width - len(texts)) for texts in grid]


def pipe_table(grid: list[list[str]], *, has_header: bool) -> Iterator[str]:
    if grid and (width := len(grid[0])):
        header, *body = grid if has_header else [[""] * width, *grid]
        for texts in (header, ["---"] * width, *body):
            yield "| " + " | ".join(text.replace("|", "\\|") for text in texts) + " |"
