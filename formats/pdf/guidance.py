"""A PDF of guidance, as the store keeps it: the text of each page, and the rows of its 新旧対照表."""

from collections.abc import Iterable

from formats.pdf.columns import plain_text, turned_text
from formats.pdf.comparison_tables import (
    ComparisonFrame,
    extend_row,
    frames_of,
    goes_on,
    has_labels,
    is_only_a_caption,
    rows_of,
)
from formats.pdf.content import UNREADABLE, PageContent, PdfFile
from formats.pdf.layout import PageLayout, layout_of
from formats.pdf.printed_lines import is_japanese_prose, pages_as_lines
from legal.guidance.pdf_text import PdfChange, PdfPage, PdfState, PdfText
from workers.process import StepDone

_PICTURE_SHARE = 0.1


def read_document(data: bytes, max_pages: int, page_done: StepDone, *, as_lines: bool = False) -> PdfText:
    reading = _PagesRead()
    try:
        read: Iterable[PdfPage | PageContent] = pages_as_lines(data) if as_lines else PdfFile(data).pages()
        for number, page in enumerate(read, 1):
            if number > max_pages:
                return PdfText(PdfState.TOO_LARGE, f"more than {max_pages} pages")
            if isinstance(page, PdfPage):
                reading.pages.append(page)
            else:
                reading.add(number, page)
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
    if as_lines and not is_japanese_prose(pages):
        return PdfText(PdfState.NO_TEXT, "its text is garbled", len(pages), pages)
    return PdfText(PdfState.READ, None, len(pages), pages, reading.changes)


class _PagesRead:
    def __init__(self) -> None:
        self.pages: list[PdfPage] = []
        self.changes: list[PdfChange] = []
        self._frame: ComparisonFrame | None = None

    def add(self, number: int, page: PageContent) -> None:
        layout = layout_of(page)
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
        turned = [glyph for glyph in layout.turned if not any(frame.holds(glyph) for frame in frames)]
        parts += [plain_text(outside), turned_text(turned), *(each.text for each in layout.annotations)]
        has_text = any(part.strip(UNREADABLE + "\n 　") for part in parts)
        text = "\n".join(filter(None, [*parts, turned_text(layout.overlays)]))
        notes = []
        if not frames and text and (has_labels(layout) or is_ruled_alike):
            notes.append(
                "表の列を確定できなかったため、本文だけを返します。改正後と改正前が混ざっていることがあります"
            )
        if page.picture_share > _PICTURE_SHARE:
            notes.append("画像の部分は読み取っていません（OCR が必要です）")
        if UNREADABLE in text:
            notes.append(f"文字に直せない字形を {UNREADABLE} にしています")
        note = "。".join(notes)
        self.pages.append(PdfPage(number, text, not has_text, note or None))

    def _table(
        self, number: int, layout: PageLayout, frame: ComparisonFrame, *, may_go_on: bool
    ) -> list[str]:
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
            extend_row(last, rows.pop(0))
        self.changes += rows
        return text
