"""A whole PDF as text and rows."""

from collections.abc import Callable
from io import BytesIO

from pdfminer.high_level import extract_pages
from pdfminer.layout import LTTextContainer

from legal.pdf_text import PdfPage, PdfState, PdfText


def read_document(data: bytes, max_pages: int, page_done: Callable[[int], object]) -> PdfText:
    pages = []
    try:
        for number, layout in enumerate(extract_pages(BytesIO(data)), 1):
            if number > max_pages:
                return PdfText(PdfState.TOO_LARGE, f"more than {max_pages} pages")
            text = "".join(box.get_text() for box in layout if isinstance(box, LTTextContainer)).strip()
            pages.append(PdfPage(number, text, not text))
            page_done(number)
    except MemoryError:
        return PdfText(PdfState.TOO_LARGE, "reading it takes too much memory")
    except Exception as error:
        return PdfText(PdfState.BROKEN, str(error)[:200] or type(error).__name__)
    if all(page.no_text for page in pages):
        return PdfText(PdfState.NO_TEXT, "no page has text", len(pages), pages)
    return PdfText(PdfState.READ, None, len(pages), pages)
