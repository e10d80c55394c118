"""The user's own workbook, with notes on its cells.

The XML is edited directly. A book saved through openpyxl loses its shapes, its charts and its formulas' values.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

from lxml import etree
from openpyxl.utils import coordinate_to_tuple, get_column_letter

from formats.office.editing import (
    AUTHOR,
    KEEP_SPACES,
    RELATIONSHIPS,
    Comment,
    PackageCopy,
    child_of,
    tag_beside,
    xml_safe,
)
from formats.office.excel import OUR_NOTE
from formats.office.package import attribute, name_of, number_in
from legal.law_tree import Element
from legal.layout.user_document import UserDocument

_TYPES = "application/vnd.openxmlformats-officedocument"
_LONGEST_NOTE = 32_000  # Excel calls a book with one over 32,767 characters broken
_IDS_IN_A_BLOCK = 1024
_SHAPE_ID = re.compile(rb"_x0000_s(\d+)")
# What the schema puts after a sheet's legacyDrawing.
_LATER = (
    "legacyDrawingHF",
    "drawingHF",
    "picture",
    "oleObjects",
    "controls",
    "webPublishItems",
    "tableParts",
)
_BOXES = (
    '<xml xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office"'
    ' xmlns:x="urn:schemas-microsoft-com:office:excel">'
    '<o:shapelayout v:ext="edit"><o:idmap v:ext="edit" data="{}"/></o:shapelayout></xml>'
)
_BOX_TYPE = (
    b'<v:shapetype id="_x0000_t202" coordsize="21600,21600" o:spt="202" path="m,l,21600r21600,l21600,xe">'
    b'<v:stroke joinstyle="miter"/><v:path gradientshapeok="t" o:connecttype="rect"/></v:shapetype>'
)
_BOX = (
    '<v:shape xmlns:v="urn:schemas-microsoft-com:vml" xmlns:x="urn:schemas-microsoft-com:office:excel"'
    ' id="_x0000_s{id}" type="#_x0000_t202" fillcolor="#ffffe1"'
    ' style="position:absolute;margin-left:60pt;margin-top:2pt;width:320pt;height:{height}pt;visibility:hidden">'
    '<v:fill color2="#ffffe1"/><v:textbox style="mso-direction-alt:auto"><div style="text-align:left"/></v:textbox>'
    '<x:ClientData ObjectType="Note"><x:MoveWithCells/><x:SizeWithCells/><x:AutoFill>False</x:AutoFill>'
    "<x:Row>{row}</x:Row><x:Column>{column}</x:Column></x:ClientData></v:shape>"
)
_CHARACTERS_IN_A_LINE, _POINTS_IN_A_LINE = 28, 14


def with_cell_notes(data: bytes, document: UserDocument, comments: Sequence[Comment]) -> bytes:
    by_sheet: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for start, end, text in sorted(comments):
        place, words = document.place_of(start), document.words_between(start, end)
        where = f"{place.japanese}の" if place.part else ""
        by_sheet[place.sheet][place.cell or "A1"].append(xml_safe(f"{where}「{words}」\n{text}"))
    book = _Book(PackageCopy(data))
    for name, member in book.sheets.items():
        if name in by_sheet:
            book.add_notes(member, {cell: "\n\n".join(texts) for cell, texts in by_sheet[name].items()})
    return book.copy.saved()


class _Book:
    def __init__(self, copy: PackageCopy) -> None:
        self.copy, original, main = copy, copy.original, copy.original.main_member()
        self.sheets = {
            sheet.get("name", ""): original.target(main, attribute(sheet, "id"))
            for sheet in original.xml(main).iterfind("{*}sheets/{*}sheet")
        }
        drawings = (each for sheet in self.sheets.values() for each in original.related(sheet, "vmlDrawing"))
        self._drawings = {
            each.member: original.read(each.member) for each in drawings if each.member in original
        }
        self._shape_ids = {
            int(each) for drawing in self._drawings.values() for each in _SHAPE_ID.findall(drawing)
        }

    def add_notes(self, member: str, notes: dict[str, str]) -> None:
        """A cell has one note, so ours follows the words of one that is there."""
        sheet = self.copy.edit(member)
        listing = self._listing(member, sheet)
        authors, entries = (listing.find(f"{{*}}{name}") for name in ("authors", "commentList"))
        assert authors is not None
        assert entries is not None
        by_cell = {each.get("ref", ""): each for each in entries}
        # Excel rewrites the note that stands in for a threaded comment, and would drop what we add to it.
        threads = {at for at, author in enumerate(authors) if (author.text or "").startswith("tc=")}
        threaded = {cell for cell, entry in by_cell.items() if number_in(entry, "authorId") in threads}
        if AUTHOR not in (each.text for each in authors):
            child_of(authors, "author").text = AUTHOR
        author = str([each.text for each in authors].index(AUTHOR))
        boxes = {}
        for cell, text in notes.items():
            row, column = coordinate_to_tuple(cell)
            free = next(each for each in count(column) if f"{get_column_letter(each)}{row}" not in threaded)
            own = f"{get_column_letter(free)}{row}"
            if own not in by_cell:
                by_cell[own] = child_of(entries, "comment", ref=own, authorId=author)
                boxes[row, free] = text
            _append(by_cell[own], text if own == cell else f"{cell} の{text}")
        self._draw(member, sheet, boxes)

    def _listing(self, member: str, sheet: Element) -> Element:
        copy = self.copy
        name = next((each.member for each in copy.original.related(member, "comments")), "")
        if name in copy.original:
            return copy.edit(name)
        if not name:
            kind, content_type = f"{copy.relationships}/comments", f"{_TYPES}.spreadsheetml.comments+xml"
            name, _ = copy.add(member, "xl/comments{}.xml", kind, content_type)
        namespace = etree.QName(sheet).namespace
        listing = etree.fromstring(f'<comments xmlns="{namespace}"><authors/><commentList/></comments>')
        copy.put(name, listing)
        return listing

    def _draw(self, member: str, sheet: Element, boxes: dict[tuple[int, int], str]) -> None:
        """Excel shows a note only if the sheet's VML drawing has a box for it. VML need not be well-formed XML."""
        if not boxes:
            return
        name = self.copy.original.target(member, attribute(sheet.find("{*}legacyDrawing"), "id"))
        drawing = self._drawings.get(name, b"")
        block = max(self._shape_ids, default=0) // _IDS_IN_A_BLOCK + 1
        if b"</" not in drawing:
            name = name or self._new_drawing(member, sheet)
            blocks = range(block, block + len(boxes) // _IDS_IN_A_BLOCK + 1)
            drawing = _BOXES.format(",".join(map(str, blocks))).encode()
        last = max(map(int, _SHAPE_ID.findall(drawing)), default=block * _IDS_IN_A_BLOCK)
        ids = (each for each in count(last + 1) if each not in self._shape_ids)
        shapes = [] if b'id="_x0000_t202"' in drawing or b"xmlns:v=" not in drawing else [_BOX_TYPE]
        for ((row, column), text), shape_id in zip(boxes.items(), ids, strict=False):
            self._shape_ids.add(shape_id)
            height = _height(text.split("\n"))
            shapes.append(_BOX.format(id=shape_id, height=height, row=row - 1, column=column - 1).encode())
        head, closing, tail = drawing.rpartition(b"</")
        self.copy.put(name, b"".join([head, *shapes, closing, tail]))

    def _new_drawing(self, member: str, sheet: Element) -> str:
        name, own_id = self.copy.add(
            member, "xl/drawings/vmlDrawing{}.vml", f"{RELATIONSHIPS}/vmlDrawing", f"{_TYPES}.vmlDrawing"
        )
        for dangling in sheet.findall("{*}legacyDrawing"):
            sheet.remove(dangling)
        later = (
            at
            for at, each in enumerate(sheet)
            if name_of(each) in (*_LATER, "extLst")
            or (
                name_of(each) == "AlternateContent"
                and any(name_of(x) in _LATER for x in each.iterfind("*/*"))
            )
        )
        space = self.copy.relationships
        link = sheet.makeelement(tag_beside(sheet, "legacyDrawing"), {f"{{{space}}}id": own_id}, {"r": space})
        sheet.insert(next(later, len(sheet)), link)
        return name


def _height(lines: Iterable[str]) -> int:
    return _POINTS_IN_A_LINE * (2 + sum(len(line) // _CHARACTERS_IN_A_LINE + 1 for line in lines))


def _append(entry: Element, text: str) -> None:
    words = entry.find("{*}text")
    if words is None:
        words = child_of(entry, "text")
    earlier = "".join(each.text or "" for each in words.iter("{*}t"))
    if text in earlier:  # from the last check of this book
        return
    run = words.makeelement(tag_beside(words, "r"))
    words.insert(sum(name_of(each) in ("t", "r") for each in words), run)  # before the furigana
    added = child_of(run, "t")
    added.set(KEEP_SPACES, "preserve")
    added.text = (("\n\n" if earlier else "") + OUR_NOTE + text)[: max(_LONGEST_NOTE - len(earlier), 0)]
