"""The rows of a 新旧対照表.

A table is recognised by a ruling between the labels 改正後 and 改正前, or by the same rulings as on the page before.
A page is usually one tall cell a side, in which a passage and its counterpart start level.
"""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from formats.pdf.columns import turned_text
from formats.pdf.layout import Glyph, PageLayout, Ruling, mark_underlined
from formats.pdf.lines import PrintedLine, lines_of, marked_in, text_of, wraps
from legal.guidance.clause_numbers import Scheme, match_clause
from legal.guidance.pdf_text import PdfChange
from legal.text.patterns import NUMBER

_LABEL = "[(（〈＜【]?(?:{})[)）〉＞】]?(?:[(（].{{0,30}}[)）])?"
_AFTER = re.compile(_LABEL.format("改正後|改正案|改定後|変更後|新"))
_BEFORE = re.compile(_LABEL.format("改正前|現行|改定前|変更前|旧"))
_SAME_PLACE = 4
_OPEN_SIDE = 1e6  # the edge of a table that has no outer ruling
_CAPTION = re.compile(r"[(（](?!\d|[０-９注略]|[ア-ン][)）]).{2,}[)）]")
_PLACEHOLDER = re.compile(
    r"[(（［\[〔]\s*(?:新\s*設|廃\s*止|削\s*除|削\s*る|同\s*左|省\s*略|追\s*加|略)\s*[)）］\]〕]"
)
_HEADING = re.compile(rf"第\s*{NUMBER}\s*[編章節款目]|附\s*則|.*関係$")

_Lines = list[PrintedLine]  # one paragraph


@dataclass(frozen=True)
class ComparisonFrame:
    """Where on a page a table is."""

    left: float
    middle: float
    right: float
    after_is_left: bool
    top: float = 0  # below the header
    bottom: float = 0
    header: tuple[float, float] | None = None  # its top and bottom

    def holds(self, glyph: Glyph) -> bool:
        return self.left < glyph.x < self.right and self.bottom < glyph.y < (
            self.header[0] if self.header else self.top
        )


def frames_of(layout: PageLayout, carried: ComparisonFrame | None) -> list[ComparisonFrame]:
    """From the top down. `carried` is the last frame of the page before."""
    frames: list[ComparisonFrame] = []
    for rule in sorted(
        (each for each in layout.down if each.end - each.start > 8), key=lambda each: -each.end
    ):
        if any(frame.left < rule.at < frame.right and frame.bottom < rule.end - 1 for frame in frames):
            continue  # a table inside a cell
        frame = _labelled_frame(layout, rule) or _continued_frame(
            layout, rule, frames[-1] if frames else carried
        )
        if frame and not any(_straddles(glyph, frame) for glyph in layout.glyphs):
            frames.append(frame)
    return frames


def has_labels(layout: PageLayout) -> bool:
    return any(
        re.search("改正後.{0,6}(?:改正前|現行)$|(?:改正前|現行).{0,6}改正後$", _compact(line))
        for line in lines_of(layout.glyphs)
    )


def _compact(line: PrintedLine) -> str:
    return "".join(line.text.split())


def _outer_edges(layout: PageLayout, rule: Ruling, y: float) -> tuple[float, float]:
    uprights = [each.at for each in layout.down if each.covers(y)]
    left = max((at for at in uprights if at < rule.at - _SAME_PLACE), default=-_OPEN_SIDE)
    return left, min((at for at in uprights if at > rule.at + _SAME_PLACE), default=_OPEN_SIDE)


def _labelled_frame(layout: PageLayout, rule: Ruling) -> ComparisonFrame | None:
    """The labels are in the rule's first lines, or just above it."""
    for line in lines_of(
        [glyph for glyph in layout.glyphs if max(rule.start, rule.end - 60) < glyph.y < rule.end + 25]
    ):
        left, right = _outer_edges(layout, rule, min(line.y, rule.end - 2))
        labels = [
            "".join(glyph.text for glyph in line.glyphs if start < glyph.x < end and not glyph.text.isspace())
            for start, end in ((left, rule.at), (rule.at, right))
        ]
        for after_is_left, (after, before) in ((True, labels), (False, labels[::-1])):
            if _AFTER.fullmatch(after) and _BEFORE.fullmatch(before):
                below = line.y - 0.6 * line.size
                return ComparisonFrame(
                    left, rule.at, right, after_is_left, below, rule.start, (line.y + line.size, below)
                )
    return None


def _continued_frame(
    layout: PageLayout, rule: Ruling, earlier: ComparisonFrame | None
) -> ComparisonFrame | None:
    if not earlier or abs(rule.at - earlier.middle) > _SAME_PLACE:
        return None
    uprights = [each.at for each in layout.down if each.covers(rule.end - 3)]
    sides = [side for side in (earlier.left, earlier.right) if abs(side) != _OPEN_SIDE]
    if not all(any(abs(at - side) <= _SAME_PLACE for at in uprights) for side in sides):
        return None
    return replace(earlier, middle=rule.at, top=rule.end, bottom=rule.start, header=None)


def _straddles(glyph: Glyph, frame: ComparisonFrame) -> bool:
    """Text that runs over the rule shows that it does not part two columns."""
    margin = 0.3 * (glyph.x1 - glyph.x0)
    is_inked = not glyph.text.isspace() and glyph.text not in "、。）」（「"
    return (
        is_inked
        and frame.bottom < glyph.y < frame.top
        and glyph.x0 + margin < frame.middle < glyph.x1 - margin
    )


@dataclass
class _Side:
    """改正後 or 改正前, on one page."""

    paragraphs: list[_Lines]
    clauses: dict[PrintedLine, str]  # by the line that opens each, which is its caption if it has one

    def starts_near(self, line: PrintedLine) -> bool:
        return any(abs(each[0].y - line.y) < 0.6 * line.size for each in self.paragraphs)

    def is_cut_by(self, y: float) -> bool:
        return any(each[0].y > y > each[-1].y for each in self.paragraphs)

    def between(self, top: float, bottom: float) -> list[_Lines]:
        return [each for each in self.paragraphs if top >= each[0].y > bottom]


def rows_of(
    layout: PageLayout, frame: ComparisonFrame, page: int, *, inside_a_clause: bool
) -> list[PdfChange]:
    glyphs = [glyph for glyph in layout.glyphs if frame.holds(glyph) and glyph.y < frame.top]
    mark_underlined(layout, glyphs)
    ruled = [
        rule.at
        for rule in layout.across
        if frame.bottom + 2 < rule.at < frame.top
        and rule.start < frame.middle - 20
        and rule.end > frame.middle + 20
    ]
    left = _side(
        lines_of([glyph for glyph in glyphs if glyph.x < frame.middle]), frame.left, frame.middle, ruled
    )
    right = _side(
        lines_of([glyph for glyph in glyphs if glyph.x >= frame.middle]), frame.middle, frame.right, ruled
    )
    after, before = (left, right) if frame.after_is_left else (right, left)
    by_clause = inside_a_clause or bool(after.clauses or before.clauses)
    cuts = sorted({frame.top, frame.bottom, *ruled, *_cuts(after, before, by_clause=by_clause)}, reverse=True)
    rows = []
    for top, bottom in pairwise(cuts):
        new, old = after.between(top, bottom), before.between(top, bottom)
        numbers = (side.clauses.get(each[0]) for side, held in ((after, new), (before, old)) for each in held)
        turned = [glyph for glyph in layout.turned if frame.holds(glyph) and top >= glyph.y > bottom]
        texts = []
        for paragraphs, is_left in ((new, frame.after_is_left), (old, not frame.after_is_left)):
            own = [glyph for glyph in turned if (glyph.x < frame.middle) == is_left]
            texts.append("\n".join(filter(None, (text_of(paragraphs), turned_text(own)))))
        if any(texts):
            clause = next(filter(None, numbers), None)
            rows.append(PdfChange(page, clause, texts[0], texts[1], marked_in(new), marked_in(old)))
    return rows


def _side(lines: list[PrintedLine], left: float, right: float, ruled: list[float]) -> _Side:
    if lines:  # a table may have no outer rules
        left, right = (
            max(left, min(line.x0 for line in lines) - 200),
            min(right, max(line.x1 for line in lines) + 200),
        )
    paragraphs = [lines[:1]] if lines else []
    for line, following in pairwise(lines):
        opens = _is_caption(line.text) and _clause_number(following.text, after_caption=True)
        if opens or any(line.y > y > following.y for y in ruled) or not wraps(line, following, left, right):
            paragraphs.append([])
        paragraphs[-1].append(following)
    texts = [text_of([each]) for each in paragraphs]
    clauses = {}
    for at, text in enumerate(texts):
        has_caption = at > 0 and _is_caption(texts[at - 1])
        if number := _clause_number(text, after_caption=has_caption):
            clauses[paragraphs[at - 1 if has_caption else at][0]] = number
    return _Side(paragraphs, clauses)


def _is_caption(text: str) -> bool:
    return bool(_CAPTION.fullmatch(text)) and "。" not in text and not _PLACEHOLDER.fullmatch(text)


def is_only_a_caption(row: PdfChange) -> bool:
    return any(map(_is_caption, (row.after, row.before))) and "\n" not in row.after + row.before


def _clause_number(text: str, *, after_caption: bool) -> str | None:
    """A bare count or a 第N条 is a clause's number only under a caption; elsewhere it numbers a list."""
    for scheme in (None, *((Scheme.SERIAL, Scheme.OWN_ARTICLES) if after_caption else ())):
        span = match_clause(text, 0, scheme)
        if span and text[span.end : span.end + 1] in ("", " ", "　", "（", "(", "・"):
            return span.number
    return None


def _cuts(after: _Side, before: _Side, *, by_clause: bool) -> list[float]:
    """Levels at which a row begins. None runs through a paragraph of either side."""
    cuts = []
    for side, other in ((after, before), (before, after)):
        for paragraph in side.paragraphs:
            line = paragraph[0]
            y = line.y + 0.6 * line.size
            if by_clause:
                opens = line in side.clauses or _opens_without_a_number(side, other, paragraph)
            else:
                opens = other.starts_near(line)
            if opens and not other.is_cut_by(y):
                cuts.append(y)
    # Counterparts may start a few points apart; the higher of two close cuts serves both.
    return [y for y in cuts if not any(0 < higher - y < 6 for higher in cuts)]


def _opens_without_a_number(side: _Side, other: _Side, paragraph: _Lines) -> bool:
    line, text = paragraph[0], text_of([paragraph])
    above = [
        each[-1].y - line.y
        for column in (side, other)
        for each in column.paragraphs
        if each[-1].y > line.y + line.size / 2
    ]
    is_last_caption = paragraph is side.paragraphs[-1] and _is_caption(text)
    is_set_apart = min(above, default=0) > 2.6 * line.size
    return (
        is_last_caption
        or ("。" not in text and bool(_HEADING.match(text)))
        or (is_set_apart and bool(_PLACEHOLDER.fullmatch(text)))
    )


def goes_on(row: PdfChange) -> bool:
    """Whether a page's first row can be the rest of the clause before it."""
    return not row.clause and not any(
        _HEADING.match(side.partition("\n")[0]) and "。" not in side for side in (row.after, row.before)
    )


def extend_row(row: PdfChange, rest: PdfChange) -> None:
    """Joins to a row its rest on the next page."""

    def joined(text: str, marks: list[str], more: str, more_marks: list[str]) -> tuple[str, list[str]]:
        is_broken = text and more and not text.endswith(("。", "）", ")")) and not rest.clause
        if not is_broken:
            return "\n".join(filter(None, (text, more))), marks + more_marks
        if marks and more_marks and text.endswith(marks[-1]) and more.startswith(more_marks[0]):
            return text + more, [*marks[:-1], marks[-1] + more_marks[0], *more_marks[1:]]
        return text + more, marks + more_marks

    row.after, row.after_marked = joined(row.after, row.after_marked, rest.after, rest.after_marked)
    row.before, row.before_marked = joined(row.before, row.before_marked, rest.before, rest.before_marked)
    row.clause, row.last_page = row.clause or rest.clause, rest.page
