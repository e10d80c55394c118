"""DrawingML, which Word, Excel and PowerPoint share: shapes, tables, SmartArt, charts and pictures."""

import re
from dataclasses import replace

from formats.builder import DocumentBuilder
from formats.office.package import Package, attribute, name_of, nearest, number_in
from formats.typography import picture_kind, raised, with_symbols
from legal.cleaning.lines import CELL_BREAK
from legal.law_tree import Element
from legal.layout.blocks import BlockKind, TableCell, spanned
from legal.layout.places import FilePart, Place
from legal.layout.spans import MarkedText
from legal.layout.unread import UnreadKind

GRAPHICS = ("blip", "imagedata", "relIds", "chart", "oleObj", "object")
_EMU_IN_A_CM = 360_000
_CM_IN = {"pt": 2.54 / 72, "in": 2.54, "cm": 1.0, "mm": 0.1}
_VML_SIZE = re.compile(r"(?<![\w-])(width|height):\s*(\d*\.?\d+)(pt|in|cm|mm)")
_TITLES = ("title", "ctrTitle")


class DrawingReader:
    """Adds the drawings of one zip member to a document."""

    def __init__(self, builder: DocumentBuilder, package: Package, member: str) -> None:
        self._builder, self._package, self._member = builder, package, member
        self._tables = 0

    def shapes(self, container: Element, place: Place) -> None:
        """A slide's title first, and the rest in the order in which they were drawn."""
        found = nearest(container, "txBody", "tbl", *GRAPHICS)
        for element in sorted(found, key=lambda each: placeholder_of(each) not in _TITLES):
            if name_of(element) == "txBody":
                self.text_body(element, place)
            elif name_of(element) == "tbl":
                self._table(element, place)
            else:
                self.graphic(element, place)

    def text_body(self, body: Element, place: Place) -> None:
        is_title = placeholder_of(body) in _TITLES
        for paragraph in body.iterfind("{*}p"):
            words, settings = _words(paragraph), paragraph.find("{*}pPr")
            has_a_bullet = settings is not None and any(
                name_of(each) in ("buChar", "buAutoNum") for each in settings
            )
            if has_a_bullet or number_in(settings, "lvl"):
                self._builder.add(words, place, BlockKind.ITEM, depth=number_in(settings, "lvl") + 1)
            else:
                self._builder.add(words, place, BlockKind.HEADING if is_title else None)

    def graphic(self, element: Element, place: Place) -> None:
        """One of `GRAPHICS`: its words are read, or it is named as unread."""
        name = name_of(element)
        if name in ("blip", "imagedata"):
            if any(attribute(element, key) for key in ("embed", "link", "id", "src")):
                self._builder.leave_unread(picture_kind(*_size_in_cm(element)), place)
            return
        member = self._package.target(self._member, attribute(element, "dm" if name == "relIds" else "id"))
        if not member or name not in ("relIds", "chart"):
            self._builder.leave_unread(UnreadKind.EMBEDDED, place)
            return
        root = self._package.xml(member)
        place = replace(place, part=FilePart.DIAGRAM if name == "relIds" else FilePart.CHART)
        texts = [_words(paragraph) for paragraph in root.iter("{*}p")]
        labels = (*root.iterfind(".//{*}strCache//{*}v"), *root.iterfind(".//{*}multiLvlStrCache//{*}v"))
        for words in (*texts, *dict.fromkeys(label.text or "" for label in labels)):
            self._builder.add(words, place, BlockKind.TEXT)
        for boxes in self._package.related(member, "chartUserShapes"):
            DrawingReader(self._builder, self._package, boxes.member).shapes(
                self._package.xml(boxes.member), place
            )

    def _table(self, table: Element, place: Place) -> None:
        self._tables += 1
        place = replace(place, table=self._tables)
        rows = (
            (
                TableCell(
                    MarkedText(CELL_BREAK.join(filter(None, map(_words, cell.iterfind("{*}txBody/{*}p"))))),
                    spanned(cell.get("rowSpan")),
                    spanned(cell.get("gridSpan")),
                    place=replace(place, table_row=row_number, table_column=column),
                )
                for column, cell in enumerate(row.iterfind("{*}tc"), 1)
                if not {cell.get("hMerge"), cell.get("vMerge")} & {"1", "true"}
            )
            for row_number, row in enumerate(table.iterfind("{*}tr"), 1)
        )
        self._builder.add_table(rows, place)


def placeholder_of(body: Element) -> str | None:
    """The role of a shape's text on a slide: title, body, sldNum … None for an ordinary shape."""
    placeholder = body.find("../{*}nvSpPr/{*}nvPr/{*}ph")
    return None if placeholder is None else placeholder.get("type", "body")


def _words(paragraph: Element) -> str:
    words = ""
    for run in nearest(paragraph, "r", "fld", "br"):
        style, text = run.find("{*}rPr"), "\n" if name_of(run) == "br" else run.findtext("{*}t") or ""
        if attribute(style, "strike") in ("", "noStrike"):
            if not text.isascii():
                text = _with_private_symbols(text, attribute(run.find("{*}rPr/{*}sym"), "typeface"))
            is_raised = attribute(style, "baseline").lstrip("0")[:1].isdecimal()
            words += raised(text, words) if is_raised else text
    return words


def _with_private_symbols(text: str, font: str) -> str:
    """DrawingML applies a symbol font only to private-use characters."""
    return "".join(with_symbols(each, font) if each >= "\uf000" else each for each in text)


def _size_in_cm(picture: Element) -> tuple[float, float]:
    for around in picture.iterancestors():
        sizes = {
            side: float(size) * _CM_IN[unit]
            for side, size, unit in _VML_SIZE.findall(around.get("style", ""))
        }
        if len(sizes) == 2:
            return sizes["width"], sizes["height"]
        for path in ("{*}extent", "{*}spPr/{*}xfrm/{*}ext", "{*}ext[@cx]"):
            if (extent := around.find(path)) is not None:
                return number_in(extent, "cx") / _EMU_IN_A_CM, number_in(extent, "cy") / _EMU_IN_A_CM
    return 0, 0
