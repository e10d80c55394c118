"""A whole PDF as text and rows."""

from collections.abc import Callable

from formats.pdf.frames import Frame, frames_of, has_labels
from formats.pdf.layout import UNREADABLE, Layout, layout_of, pages_of
from formats.pdf.lines import plain_text
from formats.pdf.rows import extend, goes_on, is_only_a_caption, rows_of
from legal.guidance.pdf_text import PdfChange, PdfPage, PdfState, PdfText

_PICTURE_SHARE = 0.1


def read_document(data: bytes, max_pages: int, page_done: Callable[[int], object]) -> PdfText:
    reading = _Reading()
    try:
        for number, page in enumerate(pages_of(data), 1):
            if number > max_pages:
                return PdfText(PdfState.TOO_LARGE, f"more than {max_pages} pages")
            reading.add(number, layout_of(page))
            page_done(number)
    except MemoryError:
        return PdfText(PdfState.TOO_LARGE, "reading it takes too much memory")
    except Exception as error:  # pdfminer raises every kind for a damaged file
        return PdfText(PdfState.BROKEN, str(error)[:200] or type(error).__name__)
    pages = reading.pages
    if not pages:
        return PdfText(PdfState.BROKEN, "it has no pages")
    if all(page.no_text for page in pages):
        return PdfText(PdfState.NO_TEXT, "no page has text", len(pages), pages)
    return PdfText(PdfState.READ, None, len(pages), pages, reading.changes)


class _Reading:
    def __init__(self) -> None:
        self.pages: list[PdfPage] = []
        self.changes: list[PdfChange] = []
        self._frame: Frame | None = None

    def add(self, number: int, layout: Layout) -> None:
        was_in_a_table = self._frame is not None
        is_ruled_alike = self._frame and any(abs(rule.at - self._frame.middle) < 20 for rule in layout.down)
        frames = frames_of(layout, self._frame)
        self._frame = frames[-1] if frames else None
        outside = [glyph for glyph in layout.glyphs if not any(frame.holds(glyph) for frame in frames)]
        parts = []
        for frame in frames:
            parts.append(plain_text([glyph for glyph in outside if glyph.y >= frame.top]))
            outside = [glyph for glyph in outside if glyph.y < frame.top]
            parts += self._table(number, layout, frame, may_go_on=was_in_a_table and frame is frames[0])
        text = "\n".join(filter(None, [*parts, plain_text(outside)]))
        notes = []
        if not frames and text and (has_labels(layout) or is_ruled_alike):
            notes.append(
                "表の列を確定できなかったため、本文だけを返します。改正後と改正前が混ざっていることがあります"
            )
        if layout.picture_share > _PICTURE_SHARE:
            notes.append("画像の部分は読み取っていません（OCR が必要です）")
        if UNREADABLE in text:
            notes.append(f"文字に直せない字形を {UNREADABLE} にしています")
        note = "。".join(notes)
        self.pages.append(PdfPage(number, text, not text.strip(UNREADABLE + "\n 　"), note or None))

    def _table(self, number: int, layout: Layout, frame: Frame, *, may_go_on: bool) -> list[str]:
        """Keeps its rows, and returns its text with the columns apart."""
        last = self.changes[-1] if may_go_on and self.changes else None
        rows = rows_of(layout, frame, number, inside_a_clause=bool(last and last.clause))
        text = (
            ["【改正後】", *(row.after for row in rows), "【改正前】", *(row.before for row in rows)]
            if rows
            else []
        )
        if (
            last
            and rows
            and (goes_on(rows[0]) if last.clause else rows[0].clause and is_only_a_caption(last))
        ):
            extend(last, rows.pop(0))
        self.changes += rows
        return text
