"""What each page of a PDF draws and carries, in the page's own coordinates.

pdfminer's layout analysis is left off: it mixes the two columns of a table.
"""

import html
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from typing import Any, NamedTuple

from pdfminer.converter import PDFLayoutAnalyzer
from pdfminer.layout import LTChar, LTCurve, LTFigure, LTPage, LTRect
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdffont import PDFFont, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager, PDFTextState
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import PDFStream, resolve1
from pdfminer.psparser import PSLiteral
from pdfminer.utils import MATRIX_IDENTITY, Matrix, apply_matrix_rect, decode_text

from formats.typography import with_symbols
from legal.cleaning.characters import as_ordinary_forms

UNREADABLE = "〓"  # stands for a glyph whose font does not say which character it is
THICKEST_RULING = 2.5
_SKEW = 10  # degrees by which scanned text may lean and still count as straight
_INVISIBLE_TEXT = 3  # the rendering mode of OCR text
_HIDDEN_FLAG, _PASSWORD_FLAG = 1 << 1, 1 << 13
_DEEPEST_FIELD = 20
_FEWEST_OCR_GLYPHS = 10
_PRIVATE = re.compile("[\ue000-\uf8ff]")  # a 外字 or a symbol, which means something only in its own font
_SYMBOL_FONT = re.compile(r"(Wingdings|Webdings|Symbol) ?(\d)?")  # as in ABCDEF+Wingdings2


class Box(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    def holds(self, x: float, y: float) -> bool:
        return self.x0 < x < self.x1 and self.y0 < y < self.y1


@dataclass(slots=True, eq=False)
class DrawnGlyph:
    """Angles are in degrees, anticlockwise from the right."""

    text: str
    x: float  # of its centre
    y: float
    width: float  # of a slanted glyph, along its own baseline
    height: float
    size: float
    angle: int  # of its baseline
    origin: tuple[float, float]  # a point on its baseline
    colour: object
    has_vertical_font: bool = False
    is_invisible: bool = False
    direction: int = 0  # in which its line is read
    is_overlay: bool = False  # a watermark or a stamp, printed across other text


class Picture(NamedTuple):
    box: Box
    has_ocr_text: bool = False


class Annotation(NamedTuple):
    """Text that is kept beside a page's content: a form field's value, a typed note or a comment."""

    text: str
    box: Box
    is_field: bool
    is_on_the_page: bool  # a comment shows only when it is opened


@dataclass
class PageContent:
    width: float
    height: float
    glyphs: list[DrawnGlyph] = field(default_factory=list)  # in the order of drawing
    strokes: list[Box] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    annotations: list[Annotation] = field(default_factory=list)
    attachments: list[str] = field(default_factory=list)
    shapes: int = 0
    outlined_letters: int = 0  # shapes that look like letters drawn as curves

    @property
    def picture_share(self) -> float:
        return sum(box.width * box.height for box, _ in self.pictures) / (self.width * self.height or 1)


class PasswordNeeded(Exception):
    pass


class PdfFile:
    """pdfminer raises every kind of exception for a damaged file, here or on any page."""

    def __init__(self, data: bytes) -> None:
        try:
            self._document = PDFDocument(PDFParser(BytesIO(data)))
        except PDFEncryptionError:
            raise PasswordNeeded("it needs a password") from None

    def count_pages(self, at_most: int) -> int:
        return sum(1 for _ in zip(range(at_most), PDFPage.create_pages(self._document), strict=False))

    def pages(self) -> Iterator[PageContent]:
        resources = PDFResourceManager()
        device = _Recorder(resources)
        interpreter = PDFPageInterpreter(resources, device)
        for page in PDFPage.create_pages(self._document):
            interpreter.process_page(page)
            for annotation in _list(page.annots):
                _add_annotation(device.content, _dictionary(annotation), device.page_matrix)
            yield device.content

    def attachments(self) -> list[str]:
        """The names of the files that the document as a whole carries."""
        names: list[str] = []
        nodes = [_dictionary(_dictionary(self._document.catalog.get("Names")).get("EmbeddedFiles"))]
        for node in nodes:
            names += map(_file_name, _list(node.get("Names"))[1::2])
            nodes += [kid for kid in map(_dictionary, _list(node.get("Kids"))) if kid not in nodes]
        return names

    @property
    def is_dynamic_form(self) -> bool:
        """An XFA form, whose pages hold only a request to open it in Acrobat."""
        return resolve1(self._document.catalog.get("NeedsRendering")) is True


class _Recorder(PDFLayoutAnalyzer):
    """The device on which pdfminer draws a page."""

    content = PageContent(0, 0)
    page_matrix = MATRIX_IDENTITY
    _is_invisible = False

    def begin_page(self, page: PDFPage, ctm: Matrix) -> None:
        super().begin_page(page, ctm)
        self.content, self.page_matrix = PageContent(self.cur_item.width, self.cur_item.height), ctm
        self._images: list[tuple[Box, int]] = []  # each with the number of glyphs drawn before it
        self._in_watermark: list[bool] = []  # for each open tag

    def begin_tag(self, tag: PSLiteral, props: Any = None) -> None:
        self._in_watermark.append(_name(_dictionary(props).get("Subtype")) == "Watermark")

    def end_tag(self) -> None:
        del self._in_watermark[-1:]

    def render_image(self, name: str, stream: PDFStream) -> None:
        self._images.append((Box(*self.cur_item.bbox), len(self.content.glyphs)))

    def render_string(self, textstate: PDFTextState, *args: Any, **kwargs: Any) -> None:
        self._is_invisible = textstate.render == _INVISIBLE_TEXT
        super().render_string(textstate, *args, **kwargs)

    def render_char(
        self,
        matrix: Matrix,
        font: PDFFont,
        fontsize: float,
        scaling: float,
        rise: float,
        cid: int,
        ncs: Any,
        graphicstate: Any,
    ) -> float:
        text = character_of(font, cid)
        metrics = font.char_width(cid), font.char_disp(cid)
        char = LTChar(matrix, font, fontsize, scaling, rise, text, *metrics, ncs, graphicstate)
        a, b, c, d, e, f = matrix
        angle = _straightened(math.degrees(math.atan2(b, a)) + (180 if fontsize * scaling < 0 else 0))
        width, height = char.width, char.height
        if angle % 90:
            width, height = abs(char.adv) * math.hypot(a, b), abs(fontsize) * math.hypot(c, d)
        if text:
            x, y = (char.x0 + char.x1) / 2, (char.y0 + char.y1) / 2
            glyph = DrawnGlyph(
                text, x, y, width, height, max(width, height), angle, (e, f), graphicstate.ncolor
            )
            glyph.has_vertical_font, glyph.is_invisible = font.is_vertical(), self._is_invisible
            glyph.is_overlay = any(self._in_watermark)
            self.content.glyphs.append(glyph)
        return char.adv

    def receive_layout(self, ltpage: LTPage) -> None:
        content = self.content
        for curve in _curves(ltpage):
            content.strokes += _strokes(curve)
            content.shapes += 1
            content.outlined_letters += curve.fill and len(curve.pts) > 12 and 4 < curve.height < 40
        invisible = [glyph for glyph in content.glyphs if glyph.is_invisible]
        for box, drawn_before in self._images:
            # OCR software makes its text invisible, or puts it under the scan of the whole page.
            is_page = 2 * box.width * box.height > content.width * content.height
            hidden = [*content.glyphs[: drawn_before if is_page else 0], *invisible]
            has_ocr_text = sum(box.holds(each.x, each.y) for each in hidden) >= _FEWEST_OCR_GLYPHS
            content.pictures.append(Picture(box, has_ocr_text))


def _straightened(degrees: float) -> int:
    quarter = round(degrees / 90) * 90
    return (quarter if abs(degrees - quarter) <= _SKEW else round(degrees)) % 360


def character_of(font: PDFFont, cid: int) -> str:
    try:
        return _readable(font.to_unichr(cid), str(font.fontname))
    except PDFUnicodeNotDefined:
        return UNREADABLE


@lru_cache(maxsize=8192)
def _readable(text: str, font_name: str) -> str:
    if text.isspace():
        return text if text == "　" else " "
    if _PRIVATE.fullmatch(text):
        family = _SYMBOL_FONT.search(font_name)
        return with_symbols(text, " ".join(filter(None, family.groups()))) if family else text
    is_text = all(each.isprintable() or each.isspace() for each in text) and "\ufffd" not in text
    return as_ordinary_forms(text) if is_text else UNREADABLE


def _curves(container: LTPage | LTFigure) -> Iterator[LTCurve]:
    for item in container:
        if isinstance(item, LTFigure):
            yield from _curves(item)
        elif isinstance(item, LTCurve):
            yield item


def _strokes(curve: LTCurve) -> Iterator[Box]:
    x0, y0, x1, y1 = curve.bbox
    if min(curve.width, curve.height) <= THICKEST_RULING:
        yield Box(x0, y0, x1, y1)
    elif curve.stroke and isinstance(curve, LTRect):
        yield from (Box(x0, y0, x1, y0), Box(x0, y1, x1, y1), Box(x0, y0, x0, y1), Box(x1, y0, x1, y1))
    elif curve.stroke:
        for (ax, ay), (bx, by) in pairwise(curve.pts):
            yield Box(min(ax, bx), min(ay, by), max(ax, bx), max(ay, by))


def _add_annotation(content: PageContent, entries: dict[str, Any], page_matrix: Matrix) -> None:
    kind = _name(entries.get("Subtype"))
    if kind in ("Link", "Popup") or _flags(entries.get("F")) & _HIDDEN_FLAG:
        return  # a Popup only shows its parent's text
    corners = [each for each in map(resolve1, _list(entries.get("Rect"))) if isinstance(each, int | float)]
    box = Box(*apply_matrix_rect(page_matrix, Box(*corners))) if len(corners) == 4 else Box(0, 0, 0, 0)
    if kind == "Widget":
        is_secret = _flags(_inherited(entries, "Ff")) & _PASSWORD_FLAG
        text = "" if is_secret else _text(_inherited(entries, "V"))
    else:
        text = _text(entries.get("Contents")) or _without_tags(_text(entries.get("RC")))
    if kind == "FileAttachment":
        content.attachments.append(_file_name(entries.get("FS")))
    if text.strip():
        text = "\n".join(text.strip().splitlines())
        content.annotations.append(Annotation(text, box, kind == "Widget", kind in ("Widget", "FreeText")))
    elif kind in ("Stamp", "FreeText", "Watermark", "Ink") and "AP" in entries:
        content.pictures.append(Picture(box))  # it is drawn, and does not say what it shows


def _inherited(entries: dict[str, Any], key: str) -> object:
    """A field that shows in several places keeps its value in their parent."""
    for _ in range(_DEEPEST_FIELD):
        if key in entries:
            break
        entries = _dictionary(entries.get("Parent"))
    return entries.get(key)


def _text(value: object) -> str:
    """Empty for anything but strings, such as a check box's state or a signature."""
    value = resolve1(value)
    if isinstance(value, list):
        return "\n".join(map(_text, value))
    if isinstance(value, PDFStream):
        value = value.get_data()
    if not isinstance(value, bytes):
        return ""
    is_utf_8 = value.startswith((b"\xef\xbb\xbf", b"<?xml"))
    return value.decode("utf-8-sig", "replace") if is_utf_8 else decode_text(value)


def _without_tags(rich_text: str) -> str:
    return html.unescape(re.sub("<[^>]*>", "", re.sub("</p>|<br ?/>", "\n", rich_text)))


def _file_name(specification: object) -> str:
    entries = _dictionary(specification)
    return _text(entries.get("UF")) or _text(entries.get("F"))


def _dictionary(value: object) -> dict[str, Any]:
    value = resolve1(value)
    return value if isinstance(value, dict) else {}


def _list(value: object) -> list[object]:
    value = resolve1(value)
    return value if isinstance(value, list) else []


def _name(value: object) -> object:
    value = resolve1(value)
    return value.name if isinstance(value, PSLiteral) else None


def _flags(value: object) -> int:
    value = resolve1(value)
    return value if isinstance(value, int) else 0
