"""A page as glyphs and rulings, turned so that its main text runs left to right and its lines go down."""

from dataclasses import dataclass, replace
from statistics import median
from typing import NamedTuple

from formats.pdf.content import THICKEST_RULING, Annotation, Box, DrawnGlyph, PageContent
from formats.pdf.directions import directed, length_along, turned

_TOUCHING = 1.5
_LONGEST_FIELD_IN_A_LINE = 40


@dataclass(slots=True, eq=False)
class Glyph:
    text: str
    x0: float
    y0: float
    x1: float
    y1: float
    marked: bool = False  # underlined
    baseline: float | None = None  # unknown in vertical writing
    direction: int = 0  # in degrees from that of the main text

    @property
    def x(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def y(self) -> float:
        return (self.y0 + self.y1) / 2

    @property
    def size(self) -> float:
        return self.y1 - self.y0


class Ruling(NamedTuple):
    """A straight line, across or down: where it lies, and where it begins and ends."""

    at: float
    start: float
    end: float

    def covers(self, position: float, slack: float = 0) -> bool:
        return self.start - slack <= position <= self.end + slack


@dataclass
class PageLayout:
    width: float
    is_vertical_writing: bool  # its side lines are then above the turned text, not below
    across: list[Ruling]
    down: list[Ruling]
    glyphs: list[Glyph]  # the main text
    turned: list[Glyph]  # at a right angle to it, or upside down
    overlays: list[Glyph]  # watermarks and stamps, which belong to no line or cell
    annotations: list[Annotation]  # but for the form fields that are among `glyphs`
    obstacles: list[Box]  # what text may flow around


def layout_of(page: PageContent) -> PageLayout:
    drawn, direction, is_vertical = directed(page.glyphs)
    boxes = [_turned_box(box, direction) for box in page.strokes]
    thin = [box for box in boxes if min(box.width, box.height) <= THICKEST_RULING]
    across = [Ruling((box.y0 + box.y1) / 2, box.x0, box.x1) for box in thin if box.width > box.height]
    down = [Ruling((box.x0 + box.x1) / 2, box.y0, box.y1) for box in thin if box.height > box.width]
    width = page.height if direction in (90, 270) else page.width
    pictures = [_turned_box(box, direction) for box, _ in page.pictures]
    layout = PageLayout(width, is_vertical, _merged(across), _merged(down), [], [], [], [], pictures)
    for each in drawn:
        glyph = _placed(each, direction)
        if each.is_overlay or glyph.direction % 90:
            layout.overlays.append(glyph)
        else:
            (layout.turned if glyph.direction else layout.glyphs).append(glyph)
    for annotation in page.annotations:
        if field := _field_in_a_line(annotation, _turned_box(annotation.box, direction), layout.glyphs):
            layout.glyphs.append(field)
        else:
            layout.annotations.append(annotation)
    return layout


def straightened(glyphs: list[Glyph]) -> list[list[Glyph]]:
    """Turned glyphs as one text for each direction, each turned so that it runs left to right."""
    texts: dict[int, list[Glyph]] = {}
    for glyph in glyphs:
        x, y = turned(glyph.x, glyph.y, glyph.direction)
        dx, dy = x - glyph.x, y - glyph.y
        moved = replace(glyph, x0=glyph.x0 + dx, x1=glyph.x1 + dx, y0=glyph.y0 + dy, y1=glyph.y1 + dy)
        texts.setdefault(glyph.direction, []).append(moved)
    return list(texts.values())


def _placed(glyph: DrawnGlyph, direction: int) -> Glyph:
    x, y = turned(glyph.x, glyph.y, direction)
    dx, dy = length_along(glyph, glyph.direction) / 2, glyph.size / 2
    has_baseline = glyph.angle == glyph.direction == direction and not glyph.has_vertical_font
    baseline = turned(*glyph.origin, direction)[1] if has_baseline else None
    return Glyph(
        glyph.text, x - dx, y - dy, x + dx, y + dy, False, baseline, (glyph.direction - direction) % 360
    )


def _turned_box(box: Box, direction: int) -> Box:
    (ax, ay), (bx, by) = turned(box.x0, box.y0, direction), turned(box.x1, box.y1, direction)
    return Box(min(ax, bx), min(ay, by), max(ax, bx), max(ay, by))


def _field_in_a_line(annotation: Annotation, box: Box, glyphs: list[Glyph]) -> Glyph | None:
    """A short value is read where it stands, so that 法人税法第［22］条 is whole and a cell keeps its value."""
    text, y = annotation.text, (box.y0 + box.y1) / 2
    if not annotation.is_field or "\n" in text or len(text) > _LONGEST_FIELD_IN_A_LINE:
        return None
    level = [glyph for glyph in glyphs if box.y0 < glyph.y < box.y1 and not glyph.text.isspace()]
    if not level or any(box.x0 < glyph.x < box.x1 for glyph in level):
        return None
    size = median(glyph.size for glyph in level)
    if box.height > 3 * size:
        return None
    y = min((glyph.y for glyph in level), key=lambda each: abs(each - y))
    return Glyph(text, box.x0, y - size / 2, min(box.x1, box.x0 + (len(text) + 1) * size), y + size / 2)


def _merged(pieces: list[Ruling]) -> list[Ruling]:
    """A ruling is drawn cell by cell, and an underline sometimes glyph by glyph."""
    levels: list[list[Ruling]] = []
    for piece in sorted(pieces):
        if levels and piece.at - levels[-1][0].at < 0.6:
            levels[-1].append(piece)
        else:
            levels.append([piece])
    rules: list[Ruling] = []
    for level in levels:
        first = len(rules)
        for piece in sorted(level, key=lambda each: each.start):
            if len(rules) > first and piece.start <= rules[-1].end + _TOUCHING:
                rules[-1] = rules[-1]._replace(end=max(rules[-1].end, piece.end))
            else:
                rules.append(piece)
    return rules


def mark_underlined(layout: PageLayout, glyphs: list[Glyph]) -> None:
    """An underline is a thin ruling that, unlike a cell's border, does not run from one upright to another."""

    def meets_an_upright(rule: Ruling, end: float) -> bool:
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
