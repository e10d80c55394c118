"""Glyphs as lines, and lines as paragraphs: a PDF wraps in mid-word."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from statistics import median

from formats.pdf.layout import Glyph

_LIST_MARKER = re.compile(
    r"(?:[(（][0-9０-９注ア-ン]{1,3}[)）]|[①-⑳⑴-⒇]|[0-9０-９]{1,3}|[ア-ン一二三四五六七八九十])[ 　]"
)
_LEADING_NUMBER = re.compile(r"[0-9０-９第(（][-0-9０-９－−‐のー・~～共条()（） ]*")
_FEWEST_LINES_IN_COLUMNS = 6


@dataclass(eq=False)
class Line:
    glyphs: list[Glyph]  # with a space wherever there is a gap
    y: float
    size: float

    @cached_property
    def text(self) -> str:
        return "".join(glyph.text for glyph in self.glyphs)

    @property
    def x0(self) -> float:
        return self.glyphs[0].x0

    @property
    def x1(self) -> float:
        return self.glyphs[-1].x1


def lines_of(glyphs: list[Glyph]) -> list[Line]:
    """From the top down, without ruby."""
    inked = [glyph for glyph in glyphs if not glyph.text.isspace()]
    if not inked:
        return []
    size = median(glyph.size for glyph in inked)
    order = {id(glyph): place for place, glyph in enumerate(glyphs)}
    levels: list[list[Glyph]] = []
    for glyph in sorted(glyphs, key=lambda each: -each.y):
        if glyph.size < 0.6 * size and "ぁ" <= glyph.text <= "ゖ":
            continue
        if levels and levels[-1][len(levels[-1]) // 2].y - glyph.y < 0.6 * min(size, 1.5 * glyph.size):
            levels[-1].append(glyph)
        else:
            levels.append([glyph])
    lines = (_line(level, order) for level in levels)
    return [line for line in lines if line.glyphs]


def _line(level: list[Glyph], order: dict[int, int]) -> Line:
    size = median(glyph.size for glyph in level)
    drawn = sorted(level, key=lambda glyph: order[id(glyph)])
    # The order of drawing is kept where it is sane, since the two digits of 縦中横 share one position.
    if any(following.x < one.x - 0.6 * size for one, following in pairwise(drawn)):
        drawn.sort(key=lambda glyph: glyph.x)
    spaced: list[Glyph] = []
    for glyph in drawn:
        if (
            spaced
            and glyph.x0 - spaced[-1].x1 > 0.7 * size
            and not (glyph.text.isspace() or spaced[-1].text.isspace())
        ):
            spaced.append(
                Glyph("　", spaced[-1].x1, glyph.y0, glyph.x0, glyph.y1, glyph.marked and spaced[-1].marked)
            )
        if not glyph.text.isspace() or (spaced and not spaced[-1].text.isspace()):
            spaced.append(glyph)
        elif spaced:
            spaced[-1].text = "　"
    while spaced and spaced[-1].text.isspace():
        spaced.pop()
    return Line(_without_padding(spaced), median(glyph.y for glyph in level), size)


def _without_padding(glyphs: list[Glyph]) -> list[Glyph]:
    """Word pads half-width digits with spaces: 保医発 0305 第４号. The one after a leading number is real."""
    number = _LEADING_NUMBER.match("".join(glyph.text[0] for glyph in glyphs))
    kept = number.end() - 1 if number else -1
    return [
        glyph
        for at, glyph in enumerate(glyphs)
        if glyph.text != " " or at == kept or glyphs[at - 1].text.isascii() == glyphs[at + 1].text.isascii()
    ]


def is_full(line: Line, left: float, right: float) -> bool:
    return line.x1 > right - 2.6 * line.size and line.x1 - line.x0 > 0.45 * (right - left)


def wraps(line: Line, following: Line, left: float, right: float) -> bool:
    """Whether `following` goes on with the same paragraph. `left` and `right` bound the column."""
    is_next = line.y - following.y < 3 * line.size
    return (
        is_full(line, left, right)
        and is_next
        and not line.text.endswith("。")
        and not _LIST_MARKER.match(following.text)
    )


def _paragraphs_of(lines: list[Line], left: float, right: float) -> list[list[Line]]:
    paragraphs = [lines[:1]] if lines else []
    for line, following in pairwise(lines):
        if wraps(line, following, left, right):
            paragraphs[-1].append(following)
        else:
            paragraphs.append([following])
    return paragraphs


def text_of(paragraphs: list[list[Line]]) -> str:
    return "\n".join("".join(line.text for line in paragraph) for paragraph in paragraphs)


def marked_in(paragraphs: list[list[Line]]) -> list[str]:
    passages: list[str] = []
    for paragraph in paragraphs:
        glyphs = (glyph for line in paragraph for glyph in line.glyphs)
        runs = (
            "".join(glyph.text for glyph in run)
            for marked, run in groupby(glyphs, lambda each: each.marked)
            if marked
        )
        passages += filter(None, (run.strip() for run in runs))
    return passages


def plain_text(glyphs: list[Glyph]) -> str:
    """Text under no table."""
    return "\n".join(map(_column_text, columns_of(glyphs)))


def columns_of(glyphs: list[Glyph]) -> list[list[Line]]:
    """In reading order. Where a gutter runs down the text, the left side comes whole before the right."""
    lines = lines_of(glyphs)
    if not lines:
        return []
    if not (gutter := _gutter(lines)):
        return [lines]
    middle, top, bottom = gutter
    parts: list[list[Glyph]] = [[], [], [], []]
    above, left, right, below = parts
    for glyph in glyphs:
        if glyph.y > top:
            above.append(glyph)
        elif glyph.y < bottom:
            below.append(glyph)
        else:
            (right if glyph.x > middle else left).append(glyph)
    return [column for column in map(lines_of, parts) if column]


def _column_text(lines: list[Line]) -> str:
    left, right = min(line.x0 for line in lines), max(line.x1 for line in lines)
    # A block narrower than any column of prose is a list or a label, whose longest line is not a full one.
    return text_of(_paragraphs_of(lines, left, max(right, left + 18 * lines[0].size)))


def _gutter(lines: list[Line]) -> tuple[float, float, float] | None:
    """Its x, top and bottom: the longest run of lines that all leave one place blank, with prose on both sides."""
    left, right = min(line.x0 for line in lines), max(line.x1 for line in lines)
    best: tuple[int, float, list[Line]] = (0, 0, [])
    for step in range(-10, 11):
        x = (left + right) / 2 + step * (right - left) / 80
        for is_blank, grouped in groupby(lines, lambda line: _is_blank_at(line, x)):  # noqa: B023
            run = list(grouped)
            filled = (
                [sum(_is_prose(line, x, side, right - left) for line in run) for side in (False, True)]
                if is_blank
                else [0]
            )
            best = max(best, (min(filled), x, run), key=lambda each: each[0])
    count, x, run = best
    if count < min(_FEWEST_LINES_IN_COLUMNS, max(2, len(lines) // 2)):
        return None
    return x, run[0].y + run[0].size / 2, run[-1].y - run[-1].size / 2


def _is_blank_at(line: Line, x: float) -> bool:
    return not any(
        glyph.x0 - line.size / 2 < x < glyph.x1 + line.size / 2
        for glyph in line.glyphs
        if not glyph.text.isspace()
    )


def _is_prose(line: Line, x: float, on_the_right: bool, width: float) -> bool:
    inked = sum(
        glyph.x1 - glyph.x0
        for glyph in line.glyphs
        if not glyph.text.isspace() and (glyph.x > x) == on_the_right
    )
    return inked > 0.3 * width
