"""A PDF to be checked: its lines as printed, each marked where it ran to the margin, and a table cell by cell."""

from bisect import bisect_left
from functools import cache
from io import BytesIO
from itertools import islice
from statistics import median
from typing import NamedTuple

from pdfminer.layout import LTPage
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfpage import PDFPage

from formats.errors import Cause, UnreadableFile
from formats.file_text import FileText, Format, Stretches
from formats.limits import MAX_PAGES
from formats.pdf.layout import UNREADABLE, Glyph, Layout, layout_of, pages_of
from formats.pdf.lines import Line, columns_of, is_full, lines_of
from legal.cleaning import CELL_BREAK, PAGE_BREAK, WRAP
from legal.layout.places import Place
from legal.layout.unread import UnreadKind
from workers.process import StepDone

_SCAN_SHARE = 0.25  # of the page under pictures
_STAMP_LENGTH = 200  # a scan may carry a little real text: a page number, a date, the scanner's name
_OUTLINES = 200  # so many shapes and no text are letters drawn as curves
_SLACK = 2
_LONGEST_MARK = 4


class _Cell(NamedTuple):
    top: float
    left: float
    right: float


def read_pdf(data: bytes, page_done: StepDone) -> FileText:
    if b"%%EOF" not in data.rstrip(b"\0")[-4096:]:  # pdfminer would read what is there, and say nothing
        raise UnreadableFile(Cause.BROKEN, "its end is missing")
    try:
        page_count = sum(1 for _ in islice(PDFPage.get_pages(BytesIO(data)), MAX_PAGES + 1))
    except PDFEncryptionError:
        raise UnreadableFile(Cause.ENCRYPTED) from None
    if not page_count:
        raise UnreadableFile(Cause.BROKEN, "it has no pages")
    if page_count > MAX_PAGES:
        raise UnreadableFile(Cause.TOO_MANY_PAGES)
    stretches = Stretches()
    for number, page in enumerate(pages_of(data), 1):
        layout = layout_of(page)
        text = _page_text(layout, page.height if layout.is_vertical_writing else page.width)
        if _is_unread(page, layout, text):
            stretches.leave_unread(UnreadKind.SCAN, Place(page=number))
        stretches.add(text, Place(page=number), PAGE_BREAK)
        page_done(number)
    return stretches.result(Format.PDF)


def _is_unread(page: LTPage, layout: Layout, text: str) -> bool:
    letters = sum(character.isalpha() for character in text)
    if not letters and (layout.picture_share > 0 or len(page) - len(layout.glyphs) > _OUTLINES):
        return True
    is_scan = layout.picture_share > _SCAN_SHARE and letters < _STAMP_LENGTH
    return is_scan or 4 * text.count(UNREADABLE) > letters


def _page_text(layout: Layout, page_width: float) -> str:
    _blank_struck_out(layout)
    cells, outside = _cells(layout)
    parts = []
    for cell in sorted(cells, key=lambda each: (-each.top, each.left)):
        parts.append(_free_text([glyph for glyph in outside if glyph.y > cell.top], page_width))
        outside = [glyph for glyph in outside if glyph.y <= cell.top]
        text = _marked_lines(lines_of(cells[cell]), cell.left, cell.right)
        # One box is a border around the page's text, which may run on to the next page.
        parts.append(text if len(cells) == 1 else CELL_BREAK + text[:-1] + CELL_BREAK)
    return "".join([*parts, _free_text(outside, page_width)])


def _free_text(glyphs: list[Glyph], page_width: float) -> str:
    parts = []
    for lines in columns_of(glyphs):
        left = min(line.x0 for line in lines)
        ends = [line.x1 for line in lines if not _ends_in_a_line_number(line)] or [left]
        right, size = max(ends), lines[0].size
        # The longest line of a list or a short note is not a full one.
        is_margin = sum(end > right - size for end in ends) > 2 or right - left > 0.65 * page_width
        parts.append(
            _marked_lines(lines, left, max(right, left + 14 * size) if is_margin else left + page_width)
        )
    return "".join(parts)


def _ends_in_a_line_number(line: Line) -> bool:
    return line.text.rpartition("　")[2].isdecimal()


def _marked_lines(lines: list[Line], left: float, right: float) -> str:
    size = median(line.size for line in lines) if lines else 0
    # A footnote's mark or a ruby can stand high enough to be a line of its own.
    lines = [line for line in lines if line.size > 0.75 * size or len(line.text) > _LONGEST_MARK]
    return "".join(
        _without_small_print(line) + (WRAP if is_full(line, left, right) else "\n") for line in lines
    )


def _without_small_print(line: Line) -> str:
    """A footnote's mark after 法法22 would make it 法法221."""
    return "".join(
        glyph.text
        for glyph in line.glyphs
        if glyph.y1 - glyph.y0 > 0.75 * line.size or glyph.y < line.y + 0.1 * line.size
    )


def _blank_struck_out(layout: Layout) -> None:
    """A tracked deletion is printed with a line through it. Its glyphs stay, unseen, so as to leave no gap."""
    rules = sorted(layout.across)
    levels = [rule.at for rule in rules]
    for glyph in layout.glyphs:
        through = []
        if glyph.baseline is not None:
            low, high = (glyph.baseline + share * (glyph.y1 - glyph.y0) for share in (0.2, 0.55))
            through = rules[bisect_left(levels, low) : bisect_left(levels, high)]
        if any(rule.covers(glyph.x) for rule in through):
            glyph.text = "\u200b"


def _cells(layout: Layout) -> tuple[dict[_Cell, list[Glyph]], list[Glyph]]:
    """The glyphs of each ruled box, and those in none."""

    @cache
    def uprights_at(y: int) -> list[float]:
        return sorted(rule.at for rule in layout.down if rule.covers(y))

    @cache
    def borders_between(left: float, right: float) -> list[float]:
        return sorted(
            rule.at for rule in layout.across if rule.covers(left, _SLACK) and rule.covers(right, _SLACK)
        )

    cells: dict[_Cell, list[Glyph]] = {}
    outside = []
    for glyph in layout.glyphs:
        uprights = uprights_at(round(glyph.y))
        column = bisect_left(uprights, glyph.x)
        if 0 < column < len(uprights):
            left, right = uprights[column - 1], uprights[column]
            borders = borders_between(left, right)
            if (row := bisect_left(borders, glyph.y)) < len(borders):
                cells.setdefault(_Cell(round(borders[row]), left, right), []).append(glyph)
                continue
        outside.append(glyph)
    return cells, outside
