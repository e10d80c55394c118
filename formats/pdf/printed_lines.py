"""A PDF of plain prose, as its printed lines in the order of drawing.

It records whole strings and not glyphs, and looks for no tables or columns, which makes it many times cheaper
than `formats.pdf.guidance`.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from typing import Any

from pdfminer.pdfdevice import PDFDevice
from pdfminer.pdffont import PDFFont
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager, PDFTextState
from pdfminer.pdfpage import PDFPage
from pdfminer.utils import MATRIX_IDENTITY, Matrix, apply_matrix_pt, mult_matrix

from formats.pdf.content import UNREADABLE, character_of
from legal.guidance.pdf_text import PdfPage

_PAGE_NUMBER = re.compile(r"[-－‐\s]*\d{1,4}[-－‐\s]*")
_FOOT = 0.1  # of a page's height


def pages_as_lines(data: bytes) -> Iterator[PdfPage]:
    """Without their page numbers. Raises whatever pdfminer does for a damaged file."""
    resources = PDFResourceManager()
    device = _LineRecorder(resources)
    interpreter = PDFPageInterpreter(resources, device)
    for number, page in enumerate(PDFPage.get_pages(BytesIO(data)), 1):
        interpreter.process_page(page)
        foot = _FOOT * abs(page.mediabox[3] - page.mediabox[1])
        lowest = min(
            (each for each in device.lines if each.text.strip()), key=lambda each: each.y, default=None
        )
        is_numbered = lowest and lowest.y <= foot and _PAGE_NUMBER.fullmatch(lowest.text)
        lines = (each.text for each in device.lines if not (is_numbered and each is lowest))
        text = "\n".join(filter(None, map(str.strip, lines)))
        yield PdfPage(number, text, no_text=not text.strip(UNREADABLE + "\n 　"))
    _characters.cache_clear()


def is_japanese_prose(pages: list[PdfPage]) -> bool:
    """A font with a wrong table of characters gives text, but with none of the commonest words in it."""
    return any(word in page.text for page in pages for word in ("する", "した", "ない"))


@dataclass(slots=True)
class _Line:
    text: str
    x: float  # where it ends, on its baseline
    y: float


class _Characters(dict[int, str]):
    """A font's characters and their widths, by id, looked up as they are met."""

    def __init__(self, font: PDFFont) -> None:
        self._font = font
        self.widths: dict[int, float] = {}

    def __missing__(self, cid: int) -> str:
        self[cid], self.widths[cid] = character_of(self._font, cid), self._font.char_width(cid)
        return self[cid]


_characters = lru_cache(maxsize=64)(_Characters)


class _LineRecorder(PDFDevice):
    def begin_page(self, page: PDFPage, ctm: Matrix) -> None:
        self.lines: list[_Line] = []

    def render_string(self, textstate: PDFTextState, seq: Any, *_: Any, **__: Any) -> None:
        if not (font := textstate.font):
            return
        matrix = mult_matrix(textstate.matrix, self.ctm or MATRIX_IDENTITY)
        characters, scaling = _characters(font), textstate.scaling / 100
        x, y = textstate.linematrix
        for part in seq:
            if isinstance(part, int | float):
                x -= part / 1000 * textstate.fontsize * scaling
            elif isinstance(part, bytes):
                cids = list(font.decode(part))
                text = "".join(map(characters.__getitem__, cids))
                ems = sum(map(characters.widths.__getitem__, cids))
                end = x + (ems * textstate.fontsize + len(cids) * textstate.charspace) * scaling
                self._add(text, matrix, (x, y), (end, y), abs(textstate.fontsize))
                x = end
        textstate.linematrix = (x, y)

    def _add(
        self, text: str, matrix: Matrix, start: tuple[float, float], end: tuple[float, float], size: float
    ) -> None:
        x, y = apply_matrix_pt(matrix, start)
        scale = math.hypot(matrix[0], matrix[1])
        if self.lines and scale:
            last, size = self.lines[-1], size * scale
            along = ((x - last.x) * matrix[0] + (y - last.y) * matrix[1]) / scale
            across = ((y - last.y) * matrix[0] - (x - last.x) * matrix[1]) / scale
            if abs(across) < 0.6 * size:
                is_apart = along > 0.7 * size and not (last.text[-1:].isspace() or text[:1].isspace())
                text = self.lines.pop().text + " " * is_apart + text
        self.lines.append(_Line(text, *apply_matrix_pt(matrix, end)))
