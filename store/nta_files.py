"""For callers that still name a PDF by its path. Goes once they use store.site_files."""

from legal.pdf_text import PdfText
from legal.sources import NTA_HOST
from store import site_files
from store.reader import Reader

count_pdfs = site_files.count_pdfs


def find_pdf(reader: Reader, path: str) -> PdfText | None:
    return site_files.find_pdf(reader, NTA_HOST.origin + path)


def pdf_state(reader: Reader, path: str) -> tuple[str, int] | None:
    return site_files.pdf_state(reader, NTA_HOST.origin + path)
