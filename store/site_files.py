"""Pages and PDFs as they were fetched, and what was read from each PDF."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from legal.guidance.pdf_text import PdfChange, PdfPage, PdfState, PdfText
from store.codec import decompress
from store.reader import Reader

_KEPT_TEXT = b"%TEXT\n"


@dataclass(frozen=True)
class SiteFile:
    url: str
    etag: str | None
    last_modified: str | None
    fetched_at: str
    body: bytes


@dataclass(frozen=True)
class FileDoubt:
    """The fields are explained on store.tables.guidance.doubts."""

    url: str
    why: str
    digest: bytes
    sightings: int


def find_file(reader: Reader, url: str) -> SiteFile | None:
    row = reader.row("SELECT etag, last_modified, fetched_at, body FROM site_files WHERE url = ?", url)
    if not row:
        return None
    return SiteFile(url, row["etag"], row["last_modified"], row["fetched_at"], decompress(row["body"]))


def find_pdf(reader: Reader, url: str, parser_version: int | None = None) -> PdfText | None:
    row = reader.row(
        "SELECT state, reason, page_count, pages, changes FROM pdfs"
        " WHERE url = ? AND parser_version = coalesce(?, parser_version)",
        url,
        parser_version,
    )
    if not row:
        return None
    if row["page_count"] and row["pages"] == "[]" and (file := find_file(reader, url)):
        return kept_text(file.body)
    return _pdf_text(dict(row) | {"pages": json.loads(row["pages"]), "changes": json.loads(row["changes"])})


def as_kept_text(text: PdfText) -> bytes:
    """What stands in for a PDF whose bytes are not kept, in `site_files` and `past_files` alike."""
    return _KEPT_TEXT + json.dumps(asdict(text), ensure_ascii=False).encode()


def kept_text(body: bytes) -> PdfText | None:
    """None if the body is a file's own bytes."""
    return _pdf_text(json.loads(body.removeprefix(_KEPT_TEXT))) if body.startswith(_KEPT_TEXT) else None


def _pdf_text(stored: dict[str, Any]) -> PdfText:
    return PdfText(
        PdfState(stored["state"]),
        stored["reason"],
        stored["page_count"],
        [PdfPage(**each) for each in stored["pages"]],
        [PdfChange(**each) for each in stored["changes"]],
    )


def pdf_state(reader: Reader, url: str) -> tuple[str, int] | None:
    """Its state and page count."""
    row = reader.row("SELECT state, page_count FROM pdfs WHERE url = ?", url)
    return (row["state"], row["page_count"]) if row else None


def count_pdfs(reader: Reader) -> dict[str, int]:
    rows = reader.rows("SELECT state, count(*) AS count FROM pdfs GROUP BY state")
    return {row["state"]: row["count"] for row in rows}


def files_mark(reader: Reader) -> int:
    """The last id in `past_files`. With it, `replaced_body` can later give each file as it is now."""
    return reader.value("SELECT max(id) FROM past_files") or 0


def replaced_body(reader: Reader, url: str, mark: int) -> bytes | None:
    """The file as it stood at the mark, if it has been replaced since."""
    body = reader.value("SELECT body FROM past_files WHERE url = ? AND id > ? ORDER BY id", url, mark)
    return decompress(body) if body else None


def has_replaced_files(reader: Reader, document: int, mark: int) -> bool:
    query = "SELECT 1 FROM document_files JOIN past_files USING (url) WHERE document = ? AND id > ?"
    return bool(reader.value(query, document, mark))


def file_history(reader: Reader, url: str) -> list[SiteFile]:
    """Every copy that was kept, oldest first. The last is the one held."""
    rows = reader.rows("SELECT fetched_at, body FROM past_files WHERE url = ? ORDER BY id", url)
    past = [SiteFile(url, None, None, row["fetched_at"], decompress(row["body"])) for row in rows]
    return [*past, held] if (held := find_file(reader, url)) else []


def urls_with_history(reader: Reader) -> set[str]:
    return set(reader.values("SELECT url FROM past_files"))


def page_urls(reader: Reader, source: str) -> list[str]:
    """Of the documents that the source lists, PDFs aside."""
    return reader.values(
        "SELECT url FROM documents, json_each(sources) JOIN document_files ON document = documents.id"
        " WHERE value = ? AND url NOT LIKE '%.pdf'",
        source,
    )


def index_paths(reader: Reader) -> list[str]:
    """Of every index that any source has read."""
    return reader.values("SELECT key FROM sources, json_each(checkpoint, '$.index_sizes')")


def unconfirmed_urls(reader: Reader) -> set[str]:
    return set(reader.values("SELECT url FROM unconfirmed_files"))


def documents_in_doubt(reader: Reader) -> set[int]:
    """Those with a file that must be asked for again, however recently it was checked."""
    urls = "SELECT url FROM doubts UNION SELECT url FROM unconfirmed_files"
    return set(reader.values(f"SELECT document FROM document_files WHERE url IN ({urls})"))


def open_doubts(reader: Reader) -> dict[str, FileDoubt]:
    return {row["url"]: FileDoubt(**row) for row in reader.rows("SELECT * FROM doubts")}
