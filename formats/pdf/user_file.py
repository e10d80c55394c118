"""A user's PDF as a document: its lines as printed, its ruled tables cell by cell, and what could not be read."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from statistics import median

from formats.builder import DocumentBuilder
from formats.errors import Cause, UnreadableFile
from formats.limits import MAX_PAGES
from formats.pdf.columns import TextColumn, columns_of, narrowest_margin
from formats.pdf.content import UNREADABLE, Box, PageContent, PasswordNeeded, PdfFile
from formats.pdf.layout import Glyph, PageLayout, layout_of, straightened
from formats.pdf.lines import KANA, PrintedLine, is_full, lines_of
from formats.pdf.tables import RuledCell, RuledTable, tables_of
from formats.typography import picture_kind, raised
from legal.cleaning.lines import CELL_BREAK, PAGE_BREAK, WRAP
from legal.layout.blocks import BlockKind, TableCell
from legal.layout.places import FilePart, Place
from legal.layout.spans import MarkedText
from legal.layout.unread import UnreadKind
from legal.layout.user_document import Format, UserDocument
from workers.process import StepDone

_SCAN_SHARE = 0.25  # of the page under pictures
_STAMP_LENGTH = 200  # a scan may carry a little real text: a page number, a date, the scanner's name
_OUTLINES = 200  # so many shapes and no text are letters drawn as curves
_OUTLINED_LETTERS = 40  # more than a logo has
_TILED_SHARE = 0.08
_CM_PER_POINT = 2.54 / 72
_THINNEST_PICTURE = 4  # anything thinner is a ruling
_LONGEST_MARK = 4
_MOST_LINES_OF_A_HEAD = 2
_STRUCK_OUT = "\u200b"  # keeps a struck glyph's place, so that no gap parts its neighbours
_PAGE_NUMBER = re.compile(r"[-－‐–—―−/／()（）\s\d]*")
_HEADING_SIZE = 1.12  # times that of the page's text
_OWN_LINE = re.compile(f"(?:^|(?<=\n)|(?<=。{WRAP}))([^\n。{WRAP}{CELL_BREAK}]+)\n")
_KANJI = re.compile("[一-鿿]")


def read_pdf(data: bytes, page_done: StepDone) -> UserDocument:
    file = _opened(data)
    writer = _PageWriter()
    for number, page in enumerate(file.pages(), 1):
        writer.add(number, page)
        page_done(number)
    writer.write_asides()
    for name in file.attachments():
        writer.document.leave_unread(UnreadKind.ATTACHMENT, Place(), name)
    if file.is_dynamic_form:
        writer.document.leave_unread(UnreadKind.EMBEDDED, Place(), "XFA")
    return writer.document.result(Format.PDF)


def _opened(data: bytes) -> PdfFile:
    if b"%%EOF" not in data.rstrip(b"\0")[-4096:]:  # pdfminer would read what is there, and say nothing
        raise UnreadableFile(Cause.BROKEN, "its end is missing")
    try:
        file = PdfFile(data)
    except PasswordNeeded:
        raise UnreadableFile(Cause.ENCRYPTED) from None
    page_count = file.count_pages(at_most=MAX_PAGES + 1)
    if not page_count:
        raise UnreadableFile(Cause.BROKEN, "it has no pages")
    if page_count > MAX_PAGES:
        raise UnreadableFile(Cause.TOO_MANY_PAGES)
    return file


class _PageWriter:
    """Adds page after page to the document.

    Asides are what stands outside a page's running text: turned text, watermarks, form fields, comments, and
    tables that the text flows around. They wait for the end of a sentence, since a citation may run
    over the end of the page.
    """

    def __init__(self) -> None:
        self.document = DocumentBuilder()
        self._asides: list[tuple[str | RuledTable, Place]] = []
        self._watermarks: set[str] = set()
        self._tables = 0
        self._headings: dict[str, int] = {}  # the page on which each was first printed in large type

    def add(self, number: int, page: PageContent) -> None:
        layout, place = layout_of(page), Place(page=number)
        _blank_struck_out(layout)
        tables, outside = tables_of(layout)
        layout.obstacles += [table.box for table in tables]
        self._keep_asides(layout, [glyph for glyph in outside if glyph.direction], place)
        outside = [glyph for glyph in outside if not glyph.direction]
        for heading in _large_lines(outside):
            self._headings.setdefault(heading, number)
        text = ""
        for table in tables:
            is_box = sum(map(len, table.rows)) == 1
            beside = lines_of([glyph for glyph in outside if table.box.y0 < glyph.y < table.box.y1])
            if sum(len(line.text) > _LONGEST_MARK for line in beside) > 1:
                self._asides.append((_cell_text(table.rows[0][0]) if is_box else table, place))
                continue
            text += _running_text([glyph for glyph in outside if glyph.y > table.box.y1], layout)
            outside = [glyph for glyph in outside if glyph.y <= table.box.y1]
            if not is_box:
                self._write_lines(text, place, CELL_BREAK)
                self._write_table(table, place)
                text = ""
            else:
                # Boxed text runs on from the page before or to the next, if only a running head is outside it.
                is_first = len(text.splitlines()) <= _MOST_LINES_OF_A_HEAD
                is_last = table is tables[-1] and len(lines_of(outside)) <= _MOST_LINES_OF_A_HEAD
                text += "" if is_first else CELL_BREAK
                text += _cell_text(table.rows[0][0]) + ("" if is_last else CELL_BREAK)
        text += _running_text(outside, layout)
        self._write_end_of_page(text, place)
        for kind in dict.fromkeys(_unread_kinds(page, layout)):
            self.document.leave_unread(kind, place)
        for name in page.attachments:
            self.document.leave_unread(UnreadKind.ATTACHMENT, place, name)

    def write_asides(self) -> None:
        for aside, place in self._asides:
            if isinstance(aside, RuledTable):
                self._write_table(aside, place)
            elif place.part is FilePart.WATERMARK:
                self.document.add(aside, place, BlockKind.TEXT)
            else:
                self.document.add_lines(aside, place)
        self._asides = []

    def _keep_asides(self, layout: PageLayout, turned: list[Glyph], place: Place) -> None:
        for glyphs in straightened(turned):
            if not _PAGE_NUMBER.fullmatch(text := _running_text(glyphs, layout)):
                self._asides.append((text, place))
        for line in (line for glyphs in straightened(layout.overlays) for line in lines_of(glyphs)):
            if line.text not in self._watermarks:  # the same on every page, and read once
                self._watermarks.add(line.text)
                self._asides.append((line.text, replace(place, part=FilePart.WATERMARK)))
        for each in layout.annotations:
            part = (
                FilePart.FORM_FIELD
                if each.is_field
                else FilePart.TEXT_BOX
                if each.is_on_the_page
                else FilePart.COMMENT
            )
            self._asides.append((each.text, replace(place, part=part)))

    def _write_end_of_page(self, text: str, place: Place) -> None:
        end = max(text.rfind(f"。{ending}") for ending in ("\n", WRAP)) + 2
        if self._asides and end > 1:
            rest = text[end:]
            self._write_lines(text[:end], place, CELL_BREAK if rest.strip() else PAGE_BREAK + CELL_BREAK)
            self.write_asides()
            text = rest
        self._write_lines(text, place, PAGE_BREAK)

    def _write_lines(self, text: str, place: Place, ending: str) -> None:
        """A line in large type is a heading, unless it ends a wrapped sentence or heads an earlier page too."""
        start = 0
        for line in _OWN_LINE.finditer(text):
            if self._headings.get(line[1]) == place.page and text[line.end() :].strip():
                self.document.add_lines(text[start : line.start()], place)
                self.document.add(line[1], place, BlockKind.HEADING)
                start = line.end()
        self.document.add_lines(text[start:], place, ending)

    def _write_table(self, table: RuledTable, place: Place) -> None:
        self._tables += 1
        place = replace(place, table=self._tables)
        rows = [
            [
                TableCell(
                    MarkedText(_cell_text(cell).rstrip()),
                    cell.down,
                    cell.across,
                    place=replace(place, table_row=row, table_column=cell.column),
                )
                for cell in cells
            ]
            for row, cells in enumerate(table.rows, 1)
        ]
        self.document.add_table(rows, place)


def _unread_kinds(page: PageContent, layout: PageLayout) -> Iterator[UnreadKind]:
    text = "".join(glyph.text for glyph in (*layout.glyphs, *layout.turned))
    letters = sum(character.isalpha() for character in text)
    pictures = [box for box, has_ocr_text in page.pictures if not has_ocr_text]
    share = sum(box.width * box.height for box in pictures) / (page.width * page.height or 1)
    if (
        (share > _SCAN_SHARE and letters < _STAMP_LENGTH)
        or (not letters and page.shapes > _OUTLINES)
        or 4 * text.count(UNREADABLE) > letters
    ):
        yield UnreadKind.SCAN
        return
    # A picture is sometimes stored as many strips or tiles, each of them small.
    if share > _TILED_SHARE:
        yield UnreadKind.PICTURE
    else:
        for box in pictures:
            if min(box.width, box.height) >= _THINNEST_PICTURE:
                yield picture_kind(box.width * _CM_PER_POINT, box.height * _CM_PER_POINT)
    if page.outlined_letters > _OUTLINED_LETTERS:
        yield UnreadKind.PICTURE
    if UNREADABLE in text:
        yield UnreadKind.SYMBOL


def _large_lines(glyphs: list[Glyph]) -> list[str]:
    size = median(glyph.size for glyph in glyphs) if glyphs else 0
    return [line.text for line in lines_of([glyph for glyph in glyphs if glyph.size > _HEADING_SIZE * size])]


def _running_text(glyphs: list[Glyph], layout: PageLayout) -> str:
    return "".join(_column_text(column, layout) for column in columns_of(glyphs))


def _column_text(column: TextColumn, layout: PageLayout) -> str:
    lines = column.lines
    left = min(line.x0 for line in lines)
    ends = [line.x1 for line in lines if not _ends_in_a_line_number(line)] or [left]
    right, size = max(ends), lines[0].size
    # The longest line of a list or a short note is not a full one.
    is_margin = (
        column.has_neighbour
        or sum(end > right - size for end in ends) > 2
        or right - left > 0.65 * layout.width
    )
    least = min(narrowest_margin(column), left + 14 * size)
    return _marked_lines(
        lines, left, max(right, least) if is_margin else left + layout.width, layout.obstacles
    )


def _cell_text(cell: RuledCell) -> str:
    text = _marked_lines(
        lines_of([glyph for glyph in cell.glyphs if not glyph.direction]), cell.box.x0, cell.box.x1
    )
    for glyphs in straightened([glyph for glyph in cell.glyphs if glyph.direction]):
        if lines := lines_of(glyphs):
            left = min(line.x0 for line in lines)
            text += _marked_lines(lines, left, left + cell.box.height)
    return text


def _ends_in_a_line_number(line: PrintedLine) -> bool:
    return line.text.rpartition("　")[2].isdecimal()


def _marked_lines(lines: list[PrintedLine], left: float, right: float, obstacles: Sequence[Box] = ()) -> str:
    """Each line ends in WRAP if it ran to the margin, and otherwise in a line feed."""
    size = median(line.size for line in lines) if lines else 0
    lines = [line for line in lines if not _is_a_raised_mark(line, size)]

    def ending(line: PrintedLine) -> str:
        beside = (box.x0 for box in obstacles if box.x0 > line.x1 and box.y0 - size < line.y < box.y1 + size)
        return WRAP if is_full(line, left, min([right, *beside])) else "\n"

    return "".join(_without_note_marks(line) + ending(line) for line in lines)


def _is_a_raised_mark(line: PrintedLine, usual_size: float) -> bool:
    """A footnote's mark or a ruby can stand high enough to be a line of its own."""
    is_slight = line.size <= 0.75 * usual_size and len(line.text) <= _LONGEST_MARK
    return is_slight and not _KANJI.search(line.text.replace("注", ""))


def _without_note_marks(line: PrintedLine) -> str:
    def is_raised(glyph: Glyph) -> bool:
        return glyph.size <= 0.75 * line.size and glyph.y >= line.y + 0.1 * line.size

    text = ""
    for is_so, glyphs in groupby(line.glyphs, is_raised):
        words = "".join(glyph.text for glyph in glyphs)
        if not is_so:
            text += words
        elif not KANA.fullmatch(words):
            text += raised(words, text)
    return text


def _blank_struck_out(layout: PageLayout) -> None:
    """A tracked deletion is printed with a line through it."""
    rulings = sorted(layout.across)
    levels = [ruling.at for ruling in rulings]
    for glyph in layout.glyphs if rulings else ():
        if layout.is_vertical_writing:
            low, high = glyph.y - 0.15 * glyph.size, glyph.y + 0.15 * glyph.size
        elif glyph.baseline is not None:
            low, high = glyph.baseline + 0.2 * glyph.size, glyph.baseline + 0.55 * glyph.size
        else:
            continue
        if any(
            each.covers(glyph.x) for each in rulings[bisect_left(levels, low) : bisect_left(levels, high)]
        ):
            glyph.text = _STRUCK_OUT
