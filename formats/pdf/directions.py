"""Which glyphs are one text, and which way each is read.

Neither fonts nor a page's rotation tell: vertical text is stored in every way. Where the next glyph is drawn does.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from formats.pdf.content import DrawnGlyph
from legal.text.patterns import CIRCLED_NUMBERS

_CIRCLES = ("○", "◯", "〇")
_WIDEST_UPRIGHT_GROUP = 3  # in characters: four digits of a wide font
_FIRST_KANA, _FIRST_WIDE_FORM = "ぁ", "\uff00"


class DirectedGlyphs(NamedTuple):
    glyphs: list[DrawnGlyph]  # each with its `direction` and `is_overlay`
    direction: int  # of the page's main text
    is_vertical_writing: bool


def directed(drawn: list[DrawnGlyph]) -> DirectedGlyphs:
    glyphs = _with_circled_numbers(_without_overprints(drawn))
    direction, is_vertical = _main_direction(glyphs)
    glyphs = _with_upright_groups(glyphs, direction if is_vertical else None)
    for glyph in glyphs:
        # In vertical writing, Latin letters and brackets lie on their side and are still part of the line.
        glyph.direction = direction if is_vertical and not glyph.angle % 90 else glyph.angle
    if is_vertical:
        _mark_horizontal_text(glyphs, direction)
    else:
        _mark_vertical_text(glyphs, direction)
    _mark_overlays([glyph for glyph in glyphs if glyph.direction == direction and not glyph.is_overlay])
    return DirectedGlyphs(glyphs, direction, is_vertical)


def turned(x: float, y: float, direction: int) -> tuple[float, float]:
    """A point as seen with the page turned so that `direction` runs to the right."""
    match direction:
        case 0:
            return x, y
        case 90:
            return y, -x
        case 180:
            return -x, -y
        case 270:
            return -y, x
    cos, sin = math.cos(math.radians(direction)), math.sin(math.radians(direction))
    return x * cos + y * sin, y * cos - x * sin


def length_along(glyph: DrawnGlyph, direction: int) -> float:
    return glyph.height if direction in (90, 270) else glyph.width


def _runs(
    glyphs: list[DrawnGlyph], goes_on: Callable[[DrawnGlyph, DrawnGlyph], bool]
) -> Iterator[list[DrawnGlyph]]:
    run = glyphs[:1]
    for one, following in pairwise(glyphs):
        if not goes_on(one, following):
            yield run
            run = []
        run.append(following)
    if run:
        yield run


def _follows(one: DrawnGlyph, following: DrawnGlyph, direction: int, pitch: float) -> bool:
    along, across = turned(following.x - one.x, following.y - one.y, direction % 360)
    is_alike = one.angle == following.angle and 0.8 * one.size < following.size < 1.25 * one.size
    return is_alike and 0 < along < pitch * one.size and abs(across) < 0.3 * one.size


def _is_beside(one: DrawnGlyph, following: DrawnGlyph) -> bool:
    return _follows(one, following, one.angle, 1.5)


def _is_below(one: DrawnGlyph, following: DrawnGlyph) -> bool:
    """Closer than lines usually are, unless the font says that it writes downwards."""
    has_vertical_font = one.has_vertical_font or following.has_vertical_font
    return _follows(one, following, one.angle - 90, 2 if has_vertical_font else 1.3)


def _is_japanese(glyph: DrawnGlyph) -> bool:
    return _FIRST_KANA <= glyph.text < _FIRST_WIDE_FORM and glyph.text.isalpha()


def _without_overprints(glyphs: list[DrawnGlyph]) -> list[DrawnGlyph]:
    """Bold and shadow are often made by drawing a text again, a hair to the side."""
    seen: defaultdict[tuple[str, int], list[DrawnGlyph]] = defaultdict(list)
    kept = []
    for glyph in glyphs:
        band = int((glyph.x + glyph.y) // 8)  # diagonal, so that it holds few glyphs of any one line
        dx, dy = (min(0.45 * side, 0.18 * glyph.size) for side in (glyph.width, glyph.height))
        if not any(
            abs(each.x - glyph.x) < dx and abs(each.y - glyph.y) < dy
            for near in (band - 1, band, band + 1)
            for each in seen.get((glyph.text, near), ())
        ):
            seen[glyph.text, band].append(glyph)
            kept.append(glyph)
    return kept


def _with_circled_numbers(glyphs: list[DrawnGlyph]) -> list[DrawnGlyph]:
    """Word's 囲い文字 is a circle with digits drawn inside it. Left apart, 22⑨ would read as 22○9."""
    inside: set[DrawnGlyph] = set()
    for at, circle in enumerate(glyphs):
        if circle.text in _CIRCLES:
            digits = [
                each
                for each in glyphs[max(at - 3, 0) : at + 4]
                if each.text.isdecimal()
                and math.dist((each.x, each.y), (circle.x, circle.y)) < 0.4 * circle.size
            ]
            if digits and 0 < (number := int("".join(each.text for each in digits))) <= len(CIRCLED_NUMBERS):
                circle.text = CIRCLED_NUMBERS[number - 1]
                inside.update(digits)
    return [glyph for glyph in glyphs if glyph not in inside]


def _main_direction(glyphs: list[DrawnGlyph]) -> tuple[int, bool]:
    """The commonest step from one glyph to the next, and whether that is vertical writing."""
    steps: Counter[tuple[int, bool]] = Counter({(0, False): 1})
    for one, following in pairwise(glyphs):
        if one.angle % 90 or one.is_overlay:
            continue
        if _is_beside(one, following):
            steps[one.angle, False] += 1
        elif (_is_japanese(one) or one.has_vertical_font) and _follows(one, following, one.angle - 90, 1.5):
            steps[(one.angle - 90) % 360, True] += 1
    direction = steps.most_common(1)[0][0][0]
    return direction, 4 * steps[direction, True] > steps[direction, False]


def _with_upright_groups(glyphs: list[DrawnGlyph], vertical: int | None) -> list[DrawnGlyph]:
    """縦中横: the 34 of 第34条, or (ii), set across a vertical line in one character's place, becomes one glyph.

    `vertical` is the direction of the page's main text, if that is vertical writing.
    """
    runs = list(_runs(glyphs, _is_beside))
    result: list[DrawnGlyph] = []
    for at, run in enumerate(runs):
        group = _as_one(run) if 1 < len(run) <= 8 else None
        # Two kanji side by side are a word, unless they are squeezed into one place as （一） is.
        widest = 1.8 if any(map(_is_japanese, run)) else _WIDEST_UPRIGHT_GROUP
        if group and length_along(group, group.angle) <= widest * group.size:
            before, after = runs[at - 1] if at else [], runs[at + 1] if at + 1 < len(runs) else []
            if (
                (group.angle - 90) % 360 == vertical
                or (len(before) == 1 and _is_japanese(before[0]) and _is_below(before[0], group))
                or (len(after) == 1 and _is_japanese(after[0]) and _is_below(group, after[0]))
            ):
                result.append(group)
                continue
        result += run
    return result


def _as_one(run: list[DrawnGlyph]) -> DrawnGlyph:
    first, last = run[0], run[-1]
    return replace(
        first,
        text="".join(glyph.text for glyph in run).strip() or " ",
        x=(first.x + last.x) / 2,
        y=(first.y + last.y) / 2,
        width=abs(last.x - first.x) + first.width,
        height=abs(last.y - first.y) + first.height,
    )


def _mark_vertical_text(glyphs: list[DrawnGlyph], direction: int) -> None:
    """On a page of horizontal text: a label in a narrow cell, or a text box."""
    for first, *rest in _runs(glyphs, _is_beside):
        # Widely spaced, on a page that lies on its side.
        if not rest and (first.angle - 90) % 360 == direction:
            first.direction = direction
    for run in _runs(glyphs, _is_below):
        # A column of ア, イ, ウ or of numbers labels a list.
        has_words = any(_is_japanese(glyph) and not "ァ" <= glyph.text <= "ン" for glyph in run)
        if len(run) > 1 if run[0].has_vertical_font else (len(run) > 2 and has_words):
            for glyph in run:
                glyph.direction = (glyph.angle - 90) % 360


def _mark_horizontal_text(glyphs: list[DrawnGlyph], direction: int) -> None:
    """On a page of vertical text: running heads, captions, and the page's number."""
    for run in _runs(glyphs, _is_beside):
        if len(run) > 1:
            for glyph in run:
                glyph.direction = glyph.angle
    words = [glyph for glyph in glyphs if glyph.direction == direction and _is_japanese(glyph)]
    if len(words) < 2:
        return
    # A page's number stands below the end of every line, and would otherwise be read as the end of one.
    body = sorted(
        (glyph for glyph in glyphs if glyph.direction == direction and not glyph.text.isspace()),
        key=lambda glyph: turned(glyph.x, glyph.y, direction)[0],
    )
    size = median(glyph.size for glyph in words)
    for end, gap in ((body[::-1][:6], 2 * size), (body[:6], 3.5 * size)):
        for count, (outer, inner) in enumerate(pairwise(end), 1):
            if _is_japanese(outer):
                break
            if abs(turned(outer.x - inner.x, outer.y - inner.y, direction)[0]) > gap:
                for glyph in end[:count]:
                    glyph.direction = glyph.angle
                break


def _mark_overlays(glyphs: list[DrawnGlyph]) -> None:
    """A watermark or a stamp that runs the same way as the text: it differs in size or colour, and covers some."""

    def style(glyph: DrawnGlyph) -> tuple[int, str]:
        return round(glyph.size + 0.1), str(glyph.colour)  # so that 10.5 rounds one way

    inked = [glyph for glyph in glyphs if not glyph.text.isspace()]
    counts = Counter(map(style, inked))
    if len(counts) < 2:
        return
    cell = median(glyph.size for glyph in inked) or 1
    grid: defaultdict[tuple[int, int], list[DrawnGlyph]] = defaultdict(list)
    for glyph in inked:
        grid[int(glyph.x // cell), int(glyph.y // cell)].append(glyph)

    def covers_commoner_text(glyph: DrawnGlyph) -> bool:
        dx, dy = (min(side / 2, 20 * cell) for side in (glyph.width, glyph.height))
        return any(
            abs(each.x - glyph.x) < 0.9 * dx
            and abs(each.y - glyph.y) < dy + 0.3 * each.size
            and glyph.size > 0.75 * each.size  # ruby and note marks touch the text that they belong to
            and counts[style(each)] > counts[style(glyph)]
            for column in range(int((glyph.x - dx) // cell), int((glyph.x + dx) // cell) + 1)
            for row in range(int((glyph.y - dy) // cell) - 1, int((glyph.y + dy) // cell) + 2)
            for each in grid.get((column, row), ())
        )

    def goes_on(one: DrawnGlyph, following: DrawnGlyph) -> bool:
        return style(one) == style(following) and _follows(one, following, one.direction, 4)

    commonest = counts.most_common(1)[0][0]
    for run in _runs(inked, goes_on):
        if style(run[0]) != commonest:
            covering = sum(map(covers_commoner_text, run))
            if covering >= max(2, 0.3 * len(run)) or (covering and run[0].size > 2.5 * cell):
                for glyph in run:
                    glyph.is_overlay = True
