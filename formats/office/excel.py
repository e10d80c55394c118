"""An Excel file: each sheet's cells as tables, then its drawings, comments, header and footer.

The XML is read directly. openpyxl's loader reads Strict Open XML as empty, and rejects a book for an odd font.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils import column_index_from_string, get_column_letter, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel
from openpyxl.utils.escape import unescape

from formats.builder import DocumentBuilder
from formats.errors import Cause, UnreadableFile
from formats.limits import MAX_CHARACTERS, MAX_NUMBER_CELLS
from formats.office.drawings import DrawingReader
from formats.office.editing import AUTHOR
from formats.office.package import Package, attribute, children_of, is_on, name_of, number_in
from formats.typography import raised, with_symbols
from legal.law_tree import Element
from legal.layout.blocks import BlockKind, TableCell
from legal.layout.places import FilePart, Place
from legal.layout.spans import MarkedText
from legal.layout.text_blocks import is_short, row_groups
from legal.layout.unread import UnreadKind
from legal.layout.user_document import Format, UserDocument
from workers.process import StepDone

OUR_NOTE = f"［{AUTHOR}］\n"  # opens what we add to a cell's note, which a later check skips
_ROWS_IN_A_STEP = 1000
_JAPANESE_DATE_FORMATS = (*range(27, 32), *range(34, 37), *range(50, 59))  # built in, but not in openpyxl
_FORMAT_PIECE = re.compile(r'"([^"]*)"|\\(.)|\[[^\]]*\]|[_*].|([#0?][#0?,.]*|General)|(.)', re.IGNORECASE)
_MARGIN_CODE = re.compile(r'&"[^"]*"|&K[0-9A-F+-]{6}|&\d+|&[A-Z]')


class _CellStyle(NamedTuple):
    is_struck: bool = False
    number_format: str = "General"


class _Sheet(NamedTuple):
    name: str
    texts: dict[int, dict[int, str]]  # by row, then by column
    merged: dict[tuple[int, int], tuple[int, int]]  # from a range's first row and column to its last

    def place(self, row: int, column: int) -> Place:
        return Place(sheet=self.name, cell=f"{get_column_letter(column)}{row}")


def read_excel(package: Package, member: str, rows_done: StepDone) -> UserDocument:
    book = _BookReader(package, member, rows_done)
    for sheet in package.xml(member).iterfind("{*}sheets/{*}sheet"):
        sheet_member = package.target(member, attribute(sheet, "id"))
        if sheet_member:
            book.read_sheet(sheet.get("name", ""), sheet_member)
        elif attribute(sheet, "id"):
            raise UnreadableFile(Cause.BROKEN, f"its sheet {sheet.get('name')} is missing")
    return book.builder.result(Format.EXCEL)


class _BookReader:
    def __init__(self, package: Package, member: str, rows_done: StepDone) -> None:
        self.builder = DocumentBuilder()
        self._package, self._rows_done = package, rows_done
        self._styles = list(_cell_styles(package.related_xml(member, "styles")))
        self._strings = [
            (_rich_text(item), _rich_text(item, in_a_struck_cell=True))
            for listing in package.related(member, "sharedStrings")
            for item in package.stream(listing.member, "si")
        ]
        is_1904 = attribute(package.xml(member).find("{*}workbookPr"), "date1904") in ("1", "true")
        self._epoch = MAC_EPOCH if is_1904 else WINDOWS_EPOCH
        self._numbers = self._length = 0

    def read_sheet(self, name: str, member: str) -> None:
        sheet, margins, row = _Sheet(name, {}, {}), [], 0
        for element in self._package.stream(member, "row", "mergeCell", "headerFooter"):
            if name_of(element) == "mergeCell":
                left, top, right, bottom = (each or 1 for each in range_boundaries(element.get("ref", "A1")))
                sheet.merged[top, left] = (bottom, right)
            elif name_of(element) == "headerFooter":
                margins = [(name_of(each), each.text or "") for each in element]
            elif not (element.text or "").strip():  # an anchor has a <row> too, which holds a number
                row = number_in(element, "r", row + 1)
                self._read_row(sheet, row, element)
        self._add_cells(sheet)
        self._add_drawings(sheet, member)
        for position, text in margins:
            part = FilePart.HEADER if position.endswith("Header") else FilePart.FOOTER
            for section in re.split("&[LCR]", text):
                self.builder.add(_MARGIN_CODE.sub("", section), Place(sheet=name, part=part))

    def _read_row(self, sheet: _Sheet, row: int, cells: Element) -> None:
        column = 0
        for cell in cells.iterfind("{*}c"):
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_index_from_string(letters) if letters else column + 1
            if len(cell) and (text := self._value(cell, sheet, row, column)).strip():
                sheet.texts.setdefault(row, {})[column] = text
                self._length += len(text)
        if self._length > MAX_CHARACTERS:
            raise UnreadableFile(Cause.TOO_LONG)
        if row % _ROWS_IN_A_STEP == 0:
            self._rows_done(row)

    def _value(self, cell: Element, sheet: _Sheet, row: int, column: int) -> str:
        kind, value, at = cell.get("t", "n"), cell.findtext("{*}v"), int(cell.get("s") or 0)
        style = self._styles[at] if at < len(self._styles) else _CellStyle()
        if (inline := cell.find("{*}is")) is not None:
            return _rich_text(inline, in_a_struck_cell=style.is_struck)
        if kind == "e" and cell.get("vm"):  # a picture placed in the cell
            self.builder.leave_unread(UnreadKind.PICTURE, sheet.place(row, column))
        elif not value:
            is_empty_text = value == "" and kind == "str"
            if cell.find("{*}f") is not None and not is_empty_text:
                self.builder.leave_unread(UnreadKind.FORMULA, sheet.place(row, column))
        elif kind == "s":
            return self._strings[int(value)][style.is_struck]
        elif kind != "n":
            return "" if style.is_struck or kind == "b" else unescape(value)
        elif not style.is_struck:
            self._numbers += 1
            if self._numbers <= MAX_NUMBER_CELLS:
                return _shown_number(value, style.number_format, self._epoch)
            if self._numbers == MAX_NUMBER_CELLS + 1:
                self.builder.leave_unread(UnreadKind.NUMBERS, sheet.place(row, column))
        return ""

    def _add_cells(self, sheet: _Sheet) -> None:
        """A row of one cell above a table is its title."""
        for rows in row_groups({row: cells.values() for row, cells in sheet.texts.items()}):
            first = next((at for at, row in enumerate(rows) if len(sheet.texts[row]) > 1), len(rows))
            for row in rows[:first]:
                ((column, text),) = sheet.texts[row].items()
                is_a_title = (
                    row == rows[0] and is_short(text) and (first < len(rows) or len(rows) == row == 1)
                )
                self.builder.add(text, sheet.place(row, column), BlockKind.HEADING if is_a_title else None)
            self.builder.add_table(_table_rows(sheet, rows[first:]), Place(sheet=sheet.name))

    def _add_drawings(self, sheet: _Sheet, member: str) -> None:
        package = self._package
        for drawing in package.related(member, "drawing"):
            reader = DrawingReader(self.builder, package, drawing.member)
            for anchor in children_of(package.xml(drawing.member)):
                row, column = (int(anchor.findtext(f"{{*}}from/{{*}}{axis}") or 0) for axis in ("row", "col"))
                has_text = anchor.find(".//{*}txBody") is not None
                place = replace(
                    sheet.place(row + 1, column + 1), part=FilePart.TEXT_BOX if has_text else None
                )
                reader.shapes(anchor, place)
        for listing in package.related(member, "comments"):
            for comment in package.xml(listing.member).iter("{*}comment"):
                place = Place(sheet=sheet.name, cell=comment.get("ref", ""), part=FilePart.COMMENT)
                words = "".join(map(_rich_text, comment.iterfind("{*}text")))
                self.builder.add(words.partition(OUR_NOTE)[0].rstrip("\n"), place)
        for _ in package.related(member, "oleObject", "package"):
            self.builder.leave_unread(UnreadKind.EMBEDDED, Place(sheet=sheet.name))


def _table_rows(sheet: _Sheet, rows: list[int]) -> Iterator[list[TableCell]]:
    """Only the columns that hold something, since forms are often drawn on a grid of narrow ones."""
    columns = sorted({column for row in rows for column in sheet.texts[row]})
    covered_to: dict[int, int] = {}  # by column: the last row of the merged cell over it
    for row in rows:
        texts, cells = sheet.texts[row], []
        for at, column in enumerate(columns[: bisect_left(columns, max(texts)) + 1]):
            if column not in texts:
                cells += [TableCell(MarkedText())] if covered_to.get(column, 0) < row else []
                continue
            bottom, right = sheet.merged.get((row, column), (row, column))
            spanned = columns[at : bisect_right(columns, right)]
            covered_to |= dict.fromkeys(spanned, bottom)
            down = bisect_right(rows, bottom) - bisect_left(rows, row)
            cells.append(
                TableCell(MarkedText(texts[column]), down, len(spanned), place=sheet.place(row, column))
            )
        yield cells


def _cell_styles(styles: Element | None) -> Iterator[_CellStyle]:
    if styles is None:
        return
    struck = {
        at for at, font in enumerate(styles.iterfind("{*}fonts/{*}font")) if is_on(font.find("{*}strike"))
    }
    formats = {**BUILTIN_FORMATS, **dict.fromkeys(_JAPANESE_DATE_FORMATS, "yyyy/m/d")}
    for each in styles.iterfind("{*}numFmts/{*}numFmt"):
        formats[number_in(each, "numFmtId")] = each.get("formatCode", "General")
    for style in styles.iterfind("{*}cellXfs/{*}xf"):
        yield _CellStyle(
            number_in(style, "fontId") in struck, formats.get(number_in(style, "numFmtId"), "General")
        )


def _rich_text(item: Element, *, in_a_struck_cell: bool = False) -> str:
    """Without its furigana. A run with no font of its own has the cell's."""
    text = "" if in_a_struck_cell else item.findtext("{*}t") or ""
    for run in item.iterfind("{*}r"):
        font = run.find("{*}rPr")
        if not (in_a_struck_cell if font is None else is_on(font.find("{*}strike"))):
            words = with_symbols(run.findtext("{*}t") or "", attribute(run.find("{*}rPr/{*}rFont")))
            is_raised = attribute(run.find("{*}rPr/{*}vertAlign")) == "superscript"
            text += raised(words, text) if is_raised else words
    return unescape(text)


def _shown_number(value: str, number_format: str, epoch: datetime) -> str:
    """Close to what Excel shows. The format matters: it can make 22 read 第22条, and 0.15 read 15%."""
    number, form = Decimal(f"{float(value):.15g}"), number_format.split(";")[0]
    if is_date_format(form):
        day = from_excel(float(number), epoch) if 1 <= number < 100_000 else None
        return f"{day.year}年{day.month}月{day.day}日" if isinstance(day, datetime) else f"{number:f}"
    pieces = _FORMAT_PIECE.findall(form)
    masks = [mask for _, _, mask, _ in pieces if mask]
    if len(masks) != 1:  # a fraction, an exponent or a postcode
        return f"{number:f}"
    if any(other == "%" for *_, other in pieces):
        number *= 100
    if masks[0].lower() != "general" and abs(number) < 10**15:
        mask = masks[0].rstrip(",")
        number /= 1000 ** (len(masks[0]) - len(mask))  # each trailing comma drops three digits
        number = number.quantize(Decimal(10) ** -min(len(mask.partition(".")[2]), 10), ROUND_HALF_UP)
    digits = f"{number:,f}" if "," in masks[0].rstrip(",") else f"{number:f}"
    return "".join(
        digits if mask else quoted + escaped + other for quoted, escaped, mask, other in pieces
    ).strip()
