"""A web page, or the HTML of a mail, as a browser shows it. Style sheets and scripts are not applied."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from lxml import etree

from formats.builder import DocumentBuilder
from formats.errors import Cause, UnreadableFile
from formats.typography import picture_kind, raised
from legal.cleaning.lines import CELL_BREAK
from legal.law_tree import Element
from legal.layout.blocks import BlockKind, TableCell, spanned
from legal.layout.places import Place
from legal.layout.spans import MarkedText
from legal.layout.unread import UnreadKind

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer|form"
    "|h[1-6r]|header|legend|li|main|nav|[ou]l|option|p|pre|section|summary|t[dhr]|table|text|textarea|title"
)
_NOT_SHOWN = frozenset(("script", "style", "template", "xml", "del", "s", "strike", "rt", "rp"))
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|line-through", re.IGNORECASE)
_RAISING_STYLE = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
# libxml2 drops what follows; a browser does not.
_END_TAGS = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_LINE_END = re.compile(r"[ \t]*[\r\n][ \t\r\n]*")
_PIXELS_IN_A_CM = 96 / 2.54


def add_html(builder: DocumentBuilder, markup: str) -> None:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = (
        etree.fromstring(_END_TAGS.sub("", markup).encode(errors="replace"), parser)
        if markup.strip()
        else None
    )
    if fatal := parser.error_log.filter_from_fatals():
        raise UnreadableFile(Cause.BROKEN, fatal[0].message)
    if root is not None:
        reader = _HtmlReader(builder)
        reader.read(root)
        reader.end_paragraph()


class _HtmlReader:
    def __init__(self, builder: DocumentBuilder) -> None:
        self._builder = builder
        self._words = self._label = ""
        self._around: list[Element] = []  # the block elements that are open
        self._cell: Place | None = None  # while one is being read
        self._paragraphs = self._tables = 0
        self._counters: dict[Element | None, Iterator[int]] = {}

    def read(self, element: Element) -> None:
        tag, style = str(element.tag), element.get("style", "")
        if _is_hidden(element):
            return
        if tag == "sup" or _RAISING_STYLE.search(style):
            self._words += raised("".join(element.itertext()), self._words)
        elif tag in ("img", "iframe", "frame", "object", "embed"):
            self._leave_unread(element)
        elif tag == "br":
            self._words += "\n"
        elif tag == "input" and element.get("type", "text") == "text":
            self._words += element.get("value", "")
        elif tag == "table" and not self._cell and _is_a_data_table(element):
            self._table(element)
        elif _BLOCKS.fullmatch(tag):
            self.end_paragraph()
            self._around.append(element)
            self._label = self._list_label(element) if tag == "li" else self._label
            self._read_inside(element)
            self.end_paragraph()
            self._around.pop()
        else:
            self._read_inside(element)

    def end_paragraph(self) -> None:
        if self._cell:
            self._words += CELL_BREAK if self._words.strip() and not self._words.endswith(CELL_BREAK) else ""
            return
        words, self._words = self._words.strip(), ""
        if not words:
            return
        self._paragraphs += 1
        place, tags = Place(paragraph=self._paragraphs), [each.tag for each in self._around]
        if heading := next((each for each in _HEADINGS if each in tags), None):
            self._builder.add(words, place, BlockKind.HEADING, depth=_HEADINGS.index(heading))
        elif "blockquote" in tags:
            self._builder.add(words, place, BlockKind.QUOTATION)
        elif self._label:
            self._builder.add(words, place, BlockKind.ITEM, self._label, tags.count("li"))
        else:
            self._builder.add_lines(words, place)
        self._label = ""

    def _read_inside(self, element: Element) -> None:
        self._add(element.text)
        for child in element:
            self.read(child)
            self._add(child.tail)

    def _add(self, text: str | None) -> None:
        if not text or any(each.tag in ("pre", "textarea") for each in self._around):
            self._words += text or ""
            return
        for at, line in enumerate(_LINE_END.split(text)):
            # A line end in the source is a space between English words, and nothing inside Japanese.
            is_english = at and self._words[-1:].isascii() and self._words[-1:].isalpha()
            self._words += f" {line}" if is_english else line

    def _list_label(self, item: Element) -> str:
        listing = item.getparent()
        if listing is None or listing.tag != "ol":
            return "・"
        start = listing.get("start", "")
        return f"{next(self._counters.setdefault(listing, count(int(start) if start.isdecimal() else 1)))}."

    def _table(self, table: Element) -> None:
        self.end_paragraph()
        for caption in table.iterfind("caption"):
            self.read(caption)
        self._tables += 1
        place, rows = Place(table=self._tables), []
        for row_number, row in enumerate((each for each in table.iter("tr") if not _is_hidden(each)), 1):
            cells = []
            for column, cell in enumerate(row, 1):
                self._cell = replace(place, table_row=row_number, table_column=column)
                self.read(cell)
                words, self._words = self._words.strip(), ""
                spans = spanned(cell.get("rowspan")), spanned(cell.get("colspan"))
                cells.append(TableCell(MarkedText(words), *spans, cell.tag == "th", place=self._cell))
            rows.append(cells)
        self._cell, self._label = None, ""
        self._builder.add_table(rows, place)

    def _leave_unread(self, element: Element) -> None:
        sides = (_pixels(element, side) / _PIXELS_IN_A_CM for side in ("width", "height"))
        kind = picture_kind(*sides) if element.tag == "img" else UnreadKind.EMBEDDED
        self._builder.leave_unread(kind, self._cell or Place(paragraph=self._paragraphs + 1))


def _is_hidden(element: Element) -> bool:
    return (
        element.tag in _NOT_SHOWN
        or element.get("hidden") is not None
        or bool(_HIDING_STYLE.search(element.get("style", "")))
    )


def _is_a_data_table(table: Element) -> bool:
    """Mails and old pages also use tables for layout. Those, and tables with text outside any cell, are read as prose."""
    if table.get("role") == "presentation" or table.find(".//table") is not None:
        return False
    rows = list(table.iter("tr"))
    in_cells = [cell for row in rows for cell in row] + table.findall("caption")
    return any(len(row) > 1 for row in rows) and sum(map(_length, in_cells)) == _length(table)


def _length(element: Element) -> int:
    return len("".join("".join(element.itertext()).split()))


def _pixels(picture: Element, side: str) -> int:
    styled = re.search(rf"(?<![\w-]){side}\s*:\s*(\d+)px", picture.get("style", ""))
    size = styled[1] if styled else picture.get(side, "").removesuffix("px")
    return int(size) if size.isdecimal() else 0
