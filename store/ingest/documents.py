"""Writing the 国税庁's files and documents."""

import json
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass

from sqlalchemy import insert, update

from legal.document_numbers import noted_amendments
from legal.guidance import Document
from legal.pdf_text import PdfText
from legal.sources import DocType
from store.clock import timestamp, today
from store.codec import compress
from store.ingest.prepare import digest_of
from store.ingest.references import save_guidance_references
from store.search.guidance_index import index_passages, unindex_passages
from store.site_files import SiteFile
from store.tables import guidance as tables
from store.writer import Transaction


@dataclass(frozen=True)
class DocumentRecord:
    """Where a document goes. The fields are explained on store.tables.guidance.documents."""

    doc_type: DocType
    doc_id: str
    path: str
    folder: str
    taxonomies: list[str]
    fetched_at: str
    whole: bool
    read_as: str


def save_file(tx: Transaction, file: SiteFile) -> None:
    tx.upsert(tables.site_files, [vars(file) | {"body": compress(file.body)}])


def mark_file_checked(tx: Transaction, path: str, fetched_at: str) -> None:
    tx.run("UPDATE site_files SET fetched_at = ? WHERE url = ?", fetched_at, path)


def save_pdf(tx: Transaction, path: str, text: PdfText, parser_version: int) -> None:
    tx.upsert(tables.pdfs, [asdict(text) | {"url": path, "parser_version": parser_version}])


def save_document(
    tx: Transaction, filing: DocumentRecord, document: Document, pdfs: Mapping[str, PdfText]
) -> bool:
    """True if what was read differs from what was held."""
    everything = [document, pdfs, filing.taxonomies[:1]]
    digest = digest_of(json.dumps(everything, default=vars).encode())
    by_id = "FROM documents WHERE doc_type = ? AND doc_id = ?"
    held_digest = tx.value(f"SELECT digest {by_id}", filing.doc_type, filing.doc_id)
    row = vars(filing) | {
        name: getattr(document, name) for name in ("title", "issued_on", "basis_date", "issuer")
    }
    row |= {"has_pdf": bool(document.attachments), "digest": digest}
    row |= {"sources": [filing.doc_type.source.name], "seen_on": today().isoformat(), "files_mark": 0}
    tx.upsert(tables.documents, [row], key=["doc_type", "doc_id"])
    if digest == held_digest:
        return False
    key = tx.value(f"SELECT id {by_id}", filing.doc_type, filing.doc_id)
    _forget_text(tx, key)
    paths = [filing.path, *(each.path for each in document.attachments)]
    tx.insert_many(tables.document_files, [(filing.doc_type.source.url_of(path), key) for path in paths])
    body = {name: getattr(document, name) for name in ("numbers", "content", "text")}
    attachments = [vars(each) for each in document.attachments]
    tx.upsert(tables.document_bodies, [body | {"document": key, "attachments": attachments}])
    if document.issued_on:
        tx.insert_many(
            tables.document_numbers, [(int(document.issued_on[:4]), n, key) for n in document.numbers]
        )
    tx.insert_many(
        tables.passages,
        [
            (None, key, filing.doc_type, *place, title, compress(text.encode()))
            for place, title, text in _passages(tx, key, filing, document, pdfs)
        ],
    )
    index_passages(tx, key)
    save_guidance_references(tx, key)
    return True


_Passage = tuple[tuple[int | None, str | None, int | None], str, str]  # (clause, pdf, page), title, text


def _passages(
    tx: Transaction, key: int, filing: DocumentRecord, document: Document, pdfs: Mapping[str, PdfText]
) -> list[_Passage]:
    """Saves the clauses on the way, since their passages need their keys."""
    passages: list[_Passage] = []
    for clause in document.clauses:
        row = asdict(clause) | {"document": key, "tsutatsu": filing.taxonomies[0]}
        clause_key = tx.execute(insert(tables.clauses).values(row)).lastrowid
        notes = [
            (each.year, number, clause_key)
            for each in noted_amendments(clause.text)
            for number in each.numbers
        ]
        tx.insert_many(tables.clause_notes, notes)
        passages.append(((clause_key, None, None), clause.title, f"{clause.number} {clause.text}"))
    if filing.doc_type is not DocType.TSUTATSU:
        passages.append(((None, None, None), document.title, document.text))
    for path, pdf in pdfs.items():
        passages += [((None, path, page.page), "", page.text) for page in pdf.pages if page.text]
    return passages


def _forget_text(tx: Transaction, key: int) -> None:
    unindex_passages(tx, key)
    tx.run("DELETE FROM clause_notes WHERE clause IN (SELECT id FROM clauses WHERE document = ?)", key)
    tx.run(
        "DELETE FROM guidance_references WHERE passage IN (SELECT id FROM passages WHERE document = ?)", key
    )
    for table in ("passages", "clauses", "document_numbers"):
        tx.run(f"DELETE FROM {table} WHERE document = ?", key)


def mark_listed(tx: Transaction, keys: Collection[int], *, listed: bool) -> None:
    """A document that leaves its index is kept: it may still govern a past year."""
    changed = update(tables.documents).where(tables.documents.c.id.in_(keys))
    tx.execute(changed.values(orphaned_at=None if listed else timestamp()))
