"""A page as glyphs and rules, turned so that its text runs left to right and its lines go down."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import pairwise
from typing import NamedTuple

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTComponent, LTCurve, LTFigure, LTImage, LTPage, LTRect
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

UNREADABLE = "〓"
_THICKEST_RULE = 2.5
_TOUCHING = 1.5

Box = tuple[float, float, float, float]
_TURNS: dict[str, Callable[[Box], Box]] = {
    "right": lambda b: b,
    "down": lambda b: (-b[3], b[0], -b[1], b[2]),
    "up": lambda b: (b[1], -b[2], b[3], -b[0]),
    "left": lambda b: (-b[2], -b[3], -b[0], -b[1]),
}


@dataclass(slots=True)
class Glyph:
    text: str
    x0: float
    y0: float
    x1: float
    y1: float
    marked: bool = False
    baseline: float | None = None  # known only in upright text that runs to the right

    @property
    def x(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def y(self) -> float:
        return (self.y0 + self.y1) / 2

    @property
    def size(self) -> float:
        return max(self.y1 - self.y0, self.x1 - self.x0)


class Rule(NamedTuple):
    at: float
    start: float
    end: float

    def covers(self, position: float, slack: float = 0) -> bool:
        return self.start - slack <= position <= self.end + slack


@dataclass
class Layout:
    glyphs: list[Glyph]
    across: list[Rule]
    down: list[Rule]
    is_vertical_writing: bool  # its marks are then above the turned line, not below
    picture_share: float


def pages_of(data: bytes) -> Iterator[LTPage]:
    """Without pdfminer's own layout analysis, which mixes the two columns of a table."""
    resources = PDFResourceManager()
    device = PDFPageAggregator(resources)
    interpreter = PDFPageInterpreter(resources, device)
    for page in PDFPage.get_pages(BytesIO(data)):
        interpreter.process_page(page)
        yield device.get_result()


def layout_of(page: LTPage) -> Layout:
    items = list(_flatten(page))
    characters = [item for item in items if isinstance(item, LTChar) and item.get_text()]
    direction = _direction(characters)
    turn = _TURNS[direction]
    # Bold is often faked by drawing a glyph again, a hair to the side.
    unique = {(each.get_text(), round(each.x0 / 2), round(each.y0 / 2)): each for each in characters}
    glyphs = [Glyph(_text_of(each), *turn(each.bbox)) for each in unique.values()]
    if direction == "right":
        for glyph, character in zip(glyphs, unique.values(), strict=True):
            glyph.baseline = character.matrix[5] if character.upright else None
    boxes = [turn(box) for item in items if isinstance(item, LTCurve) for box in _strokes(item)]
    thin = _THICKEST_RULE
    across = [
        Rule((y0 + y1) / 2, x0, x1) for x0, y0, x1, y1 in boxes if y1 - y0 <= thin and x1 - x0 > y1 - y0
    ]
    down = [Rule((x0 + x1) / 2, y0, y1) for x0, y0, x1, y1 in boxes if x1 - x0 <= thin and y1 - y0 > x1 - x0]
    sideways = sum(abs(each.matrix[1]) > abs(each.matrix[0]) for each in characters) > len(characters) / 2
    pictures = sum(item.width * item.height for item in items if isinstance(item, LTImage))
    is_vertical = sideways != (direction in ("down", "up"))
    return Layout(
        glyphs, _merged(across), _merged(down), is_vertical, pictures / (page.width * page.height or 1)
    )


def _flatten(container: LTPage | LTFigure) -> Iterator[LTComponent]:
    for item in container:
        if isinstance(item, LTFigure):
            yield from _flatten(item)
        else:
            yield item


def _text_of(character: LTChar) -> str:
    text = character.get_text()
    is_text = not text.startswith("(cid:") and all(
        each.isprintable() or each.isspace() or "\ue000" <= each <= "\uf8ff" for each in text
    )
    return UNREADABLE if not is_text else " " if text.isspace() and text != "　" else text


def _direction(characters: list[LTChar]) -> str:
    """Where the next glyph usually is. Fonts and page rotation do not tell: vertical text is stored every way."""
    steps: Counter[str] = Counter(right=1)
    for one, following in pairwise(characters):
        dx, dy = following.x0 - one.x0, following.y0 - one.y0
        if 0 < abs(dx) + abs(dy) < 1.5 * max(one.width, one.height):
            steps[("right" if dx > 0 else "left") if abs(dx) > abs(dy) else "up" if dy > 0 else "down"] += 1
    return steps.most_common(1)[0][0]


def _strokes(curve: LTCurve) -> Iterator[Box]:
    x0, y0, x1, y1 = curve.bbox
    if min(curve.width, curve.height) <= _THICKEST_RULE:
        yield curve.bbox
    elif curve.stroke and isinstance(curve, LTRect):
        yield from ((x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1))
    elif curve.stroke:
        for (ax, ay), (bx, by) in pairwise(curve.pts):
            yield min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)


def _merged(pieces: list[Rule]) -> list[Rule]:
    """A rule is drawn cell by cell, and an underline sometimes glyph by glyph."""
    levels: list[list[Rule]] = []
    for piece in sorted(pieces):
        if levels and piece.at - levels[-1][0].at < 0.6:
            levels[-1].append(piece)
        else:
            levels.append([piece])
    rules: list[Rule] = []
    for level in levels:
        first = len(rules)
        for piece in sorted(level, key=lambda each: each.start):
            if len(rules) > first and piece.start <= rules[-1].end + _TOUCHING:
                rules[-1] = rules[-1]._replace(end=max(rules[-1].end, piece.end))
            else:
                rules.append(piece)
    return rules


def mark_underlined(layout: Layout, glyphs: list[Glyph]) -> None:
    """An underline is a thin rule that, unlike a cell's border, does not run from one upright to another."""

    def meets_an_upright(rule: Rule, end: float) -> bool:
        return any(
            abs(each.at - end) <= _TOUCHING and each.covers(rule.at, _TOUCHING) for each in layout.down
        )

    for rule in layout.across:
        crosses = any(
            rule.start + 3 < each.at < rule.end - 3 and each.covers(rule.at) for each in layout.down
        )
        if crosses or (meets_an_upright(rule, rule.start) and meets_an_upright(rule, rule.end)):
            continue
        for glyph in glyphs:
            if rule.start <= glyph.x <= rule.end:
                away = rule.at - glyph.y if layout.is_vertical_writing else glyph.y - rule.at
                glyph.marked |= 0.2 * glyph.size <= away <= 0.85 * glyph.size
