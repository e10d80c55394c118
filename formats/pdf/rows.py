"""The rows of a 新旧対照表. A page is usually one tall cell a side, in which counterparts start level."""

import re
from dataclasses import dataclass
from itertools import pairwise

from formats.pdf.frames import Frame
from formats.pdf.layout import Layout, mark_underlined
from formats.pdf.lines import Line, lines_of, marked_in, text_of, wraps
from legal.guidance.clause_numbers import Scheme, match_clause
from legal.guidance.pdf_text import PdfChange

_CAPTION = re.compile(r"[(（](?!\d|[０-９注略]|[ア-ン][)）]).{2,}[)）]")
_PLACEHOLDER = re.compile(
    r"[(（［\[〔]\s*(?:新\s*設|廃\s*止|削\s*除|削\s*る|同\s*左|省\s*略|追\s*加|略)\s*[)）］\]〕]"
)
_HEADING = re.compile(r"第\s*[0-9０-９一二三四五六七八九十]+\s*[編章節款目]|附\s*則|.*関係$")

Paragraph = list[Line]


@dataclass
class _Column:
    paragraphs: list[Paragraph]
    clauses: dict[Line, str]  # by the line that opens each, which is its caption if it has one

    def starts_near(self, line: Line) -> bool:
        return any(abs(each[0].y - line.y) < 0.6 * line.size for each in self.paragraphs)

    def is_cut_by(self, y: float) -> bool:
        return any(each[0].y > y > each[-1].y for each in self.paragraphs)

    def between(self, top: float, bottom: float) -> list[Paragraph]:
        return [each for each in self.paragraphs if top >= each[0].y > bottom]


def rows_of(layout: Layout, frame: Frame, page: int, *, inside_a_clause: bool) -> list[PdfChange]:
    glyphs = [glyph for glyph in layout.glyphs if frame.holds(glyph) and glyph.y < frame.top]
    mark_underlined(layout, glyphs)
    ruled = [
        rule.at
        for rule in layout.across
        if frame.bottom + 2 < rule.at < frame.top
        and rule.start < frame.middle - 20
        and rule.end > frame.middle + 20
    ]
    left = _column(
        lines_of([glyph for glyph in glyphs if glyph.x < frame.middle]), frame.left, frame.middle, ruled
    )
    right = _column(
        lines_of([glyph for glyph in glyphs if glyph.x >= frame.middle]), frame.middle, frame.right, ruled
    )
    after, before = (left, right) if frame.after_is_left else (right, left)
    by_clause = inside_a_clause or bool(after.clauses or before.clauses)
    cuts = sorted({frame.top, frame.bottom, *ruled, *_cuts(after, before, by_clause=by_clause)}, reverse=True)
    rows = []
    for top, bottom in pairwise(cuts):
        new, old = after.between(top, bottom), before.between(top, bottom)
        numbers = (side.clauses.get(each[0]) for side, held in ((after, new), (before, old)) for each in held)
        if new or old:
            clause = next(filter(None, numbers), None)
            rows.append(PdfChange(page, clause, text_of(new), text_of(old), marked_in(new), marked_in(old)))
    return rows


def _column(lines: list[Line], left: float, right: float, ruled: list[float]) -> _Column:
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
    return _Column(paragraphs, clauses)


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


def _cuts(after: _Column, before: _Column, *, by_clause: bool) -> list[float]:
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
    # Counterparts are level only to within a line's play; the higher of two close cuts serves both.
    return [y for y in cuts if not any(0 < higher - y < 6 for higher in cuts)]


def _opens_without_a_number(side: _Column, other: _Column, paragraph: Paragraph) -> bool:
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


def extend(row: PdfChange, rest: PdfChange) -> None:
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
