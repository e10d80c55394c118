"""The 国税庁's pages and PDFs as they were fetched, and what was read from each PDF."""

import json
from dataclasses import dataclass

from legal.pdf_text import PdfChange, PdfPage, PdfState, PdfText
from store.codec import decompress
from store.reader import Reader


@dataclass(frozen=True)
class NtaFile:
    path: str
    etag: str | None
    last_modified: str | None
    fetched_at: str
    body: bytes


def find_file(reader: Reader, path: str) -> NtaFile | None:
    row = reader.row("SELECT etag, last_modified, fetched_at, body FROM nta_files WHERE path = ?", path)
    return NtaFile(path, row[0], row[1], row[2], decompress(row[3])) if row else None


def find_pdf(reader: Reader, path: str, parser_version: int | None = None) -> PdfText | None:
    row = reader.row(
        "SELECT state, reason, page_count, pages, changes FROM pdfs"
        " WHERE path = ? AND parser_version = coalesce(?, parser_version)",
        *(path, parser_version),
    )
    if not row:
        return None
    pages, changes = (
        [PdfPage(**each) for each in json.loads(row[3])],
        [PdfChange(**each) for each in json.loads(row[4])],
    )
    return PdfText(PdfState(row[0]), row[1], row[2], pages, changes)


def pdf_state(reader: Reader, path: str) -> tuple[str, int] | None:
    """Its state and page count."""
    row = reader.row("SELECT state, page_count FROM pdfs WHERE path = ?", path)
    return (row[0], row[1]) if row else None


def count_pdfs(reader: Reader) -> dict[str, int]:
    return dict(reader.rows("SELECT state, count(*) FROM pdfs GROUP BY state"))
