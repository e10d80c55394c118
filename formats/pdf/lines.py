"""Glyphs as lines, and lines as paragraphs: a PDF wraps in mid-word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from statistics import median

from formats.pdf.layout import Glyph
from legal.text.patterns import KANJI_NUMERALS

_LIST_MARKER = re.compile(
    rf"(?:[(（][0-9０-９注ア-ン]{{1,3}}[)）]|[①-⑳⑴-⒇]|[0-9０-９]{{1,3}}|[ア-ン{KANJI_NUMERALS}])[ 　]"
)
KANA = re.compile(r"[ぁ-ゖァ-ー\s]+")
_LEADING_NUMBER = re.compile(r"[0-9０-９第(（][-0-9０-９－−‐のー・~～共条()（） ]*")


@dataclass(eq=False)
class PrintedLine:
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


def lines_of(glyphs: list[Glyph]) -> list[PrintedLine]:
    """From the top down, without ruby."""
    inked = [glyph for glyph in glyphs if not glyph.text.isspace()]
    if not inked:
        return []
    size = median(glyph.size for glyph in inked)
    order = {id(glyph): place for place, glyph in enumerate(glyphs)}
    levels: list[list[Glyph]] = []
    for glyph in sorted(_without_ruby(glyphs, size), key=lambda each: -each.y):
        if levels and levels[-1][len(levels[-1]) // 2].y - glyph.y < 0.6 * min(size, 1.5 * glyph.size):
            levels[-1].append(glyph)
        else:
            levels.append([glyph])
    lines = (_line(level, order) for level in levels)
    return [line for line in lines if line.glyphs]


def _without_ruby(glyphs: list[Glyph], usual_size: float) -> Iterator[Glyph]:
    """Ruby is small and all kana. The の of a 第27条の4 in small print is not."""
    for (is_small, _), grouped in groupby(glyphs, lambda each: (each.size < 0.6 * usual_size, round(each.y))):
        run = list(grouped)
        if not (is_small and KANA.fullmatch("".join(glyph.text for glyph in run))):
            yield from run


def _line(level: list[Glyph], order: dict[int, int]) -> PrintedLine:
    size = median(glyph.size for glyph in level)
    drawn = sorted(level, key=lambda glyph: order[id(glyph)])
    # The order of drawing is kept unless it jumps back, since squeezed punctuation overlaps its neighbours.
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
    return PrintedLine(_without_padding(spaced), median(glyph.y for glyph in level), size)


def _without_padding(glyphs: list[Glyph]) -> list[Glyph]:
    """Word pads half-width digits with spaces: 保医発 0305 第４号. The one after a leading number is real."""
    number = _LEADING_NUMBER.match("".join(glyph.text[0] for glyph in glyphs))
    kept = number.end() - 1 if number else -1
    return [
        glyph
        for at, glyph in enumerate(glyphs)
        if glyph.text != " " or at == kept or glyphs[at - 1].text.isascii() == glyphs[at + 1].text.isascii()
    ]


def is_full(line: PrintedLine, left: float, right: float) -> bool:
    """Whether it ran to the margin of the column between `left` and `right`."""
    return line.x1 > right - 2.6 * line.size and line.x1 - line.x0 > 0.45 * (right - left)


def wraps(line: PrintedLine, following: PrintedLine, left: float, right: float) -> bool:
    """Whether `following` goes on with the same paragraph. `left` and `right` bound the column."""
    is_next = line.y - following.y < 3 * line.size
    return (
        is_next
        and is_full(line, left, right)
        and not (line.text.endswith("。") or _LIST_MARKER.match(following.text))
    )


def text_of(paragraphs: list[list[PrintedLine]]) -> str:
    return "\n".join("".join(line.text for line in paragraph) for paragraph in paragraphs)


def marked_in(paragraphs: list[list[PrintedLine]]) -> list[str]:
    """The underlined passages."""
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
