"""Writing documents, with their clauses and passages."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import zip_longest

from sqlalchemy import insert, update

from legal.guidance.document_numbers import noted_amendments
from legal.guidance.documents import ChangeKind, Clause, Document
from legal.guidance.pdf_text import PdfText
from legal.sources import SOURCES, DocType
from store.clock import timestamp, today
from store.codec import compress_tightly, decompress
from store.document_json import clause_row, details_json, packed_sections
from store.documents import HeldDocument
from store.ingest.cases import save_case
from store.ingest.deriving import derive_document, forget_document
from store.ingest.prepare import digest_of
from store.ingest.versions import forget_withdrawal, log_change
from store.site_files import files_mark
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
    sources: list[str]
    abolition: str | None
    abolished_on: str | None
    volume: int | None
    part_of: str | None


@dataclass(frozen=True)
class _Passage:
    title: str
    text: str
    pdf: str | None = None
    page: int | None = None
    section_kind: str | None = None


def save_document(
    tx: Transaction, record: DocumentRecord, document: Document, pdfs: Mapping[str, PdfText], paths: list[str]
) -> tuple[int, bool]:
    """Its key, and whether what was read differs from what was held. `paths` are those of all its files."""
    digest = digest_of(json.dumps([document, pdfs, record.taxonomies[:1]], default=_plain).encode())
    query = "SELECT id, digest, seen_on, taxonomies FROM documents WHERE doc_type = ? AND doc_id = ?"
    held = tx.row(query, record.doc_type, record.doc_id)
    row = vars(record) | {
        "title": document.title,
        "issued_on": document.issued_on,
        "basis_date": document.basis_date,
        "issuer": document.issuer,
        "has_pdf": bool(document.attachments),
        "volume": (document.case and document.case.volume) or record.volume,
        "digest": digest,
        "seen_on": held["seen_on"] if held else today().isoformat(),
        "files_mark": files_mark(tx),
    }
    tx.upsert(tables.documents, [row], key=["doc_type", "doc_id"])
    key = tx.value(query, record.doc_type, record.doc_id)
    tx.run("DELETE FROM document_files WHERE document = ?", key)
    tx.insert_many(tables.document_files, [(record.doc_type.source.url_of(path), key) for path in paths])
    if held and held["digest"] == digest:
        return key, False
    _save_body(tx, key, document)
    passages = _passages_of(record.doc_type, document, pdfs)
    # Indexing is the slow part, and a better parser mostly changes structure and not words. The first
    # taxonomy counts too, since it decides what a bare 法 in the text means.
    if (
        held
        and json.loads(held["taxonomies"])[:1] == record.taxonomies[:1]
        and _held_passages(tx, key) == passages
    ):
        _update_clauses(tx, key, document.clauses)
    else:
        _forget_text(tx, key)
        clauses = [_save_clause(tx, key, record.taxonomies[0], clause) for clause in document.clauses]
        _save_passages(tx, key, record.doc_type, passages, clauses)
        derive_document(tx, key)
    return key, True


def _plain(value: object) -> object:
    return value.isoformat() if isinstance(value, date) else vars(value)


def _passages_of(doc_type: DocType, document: Document, pdfs: Mapping[str, PdfText]) -> list[_Passage]:
    """One for each clause first, then the document's own text, then each page of its PDFs."""
    if not doc_type.source.keeps_pdf_bytes:
        return _passages_by_kind(document)
    passages = [_Passage(clause.title, f"{clause.number} {clause.text}") for clause in document.clauses]
    if doc_type is not DocType.TSUTATSU:
        passages.append(_Passage(document.title, document.text))
    for path, pdf in pdfs.items():
        passages += [_Passage("", page.text, path, page.page) for page in pdf.pages if page.text]
    return passages


def _passages_by_kind(document: Document) -> list[_Passage]:
    """Its sections are its PDF's text. Each kind stands apart, so that a search can tell who is speaking."""
    texts: dict[str, list[str]] = {}
    for section in document.sections:
        texts.setdefault(section.kind, []).append(section.text)
    return [_Passage(document.title, "\n".join(each), section_kind=kind) for kind, each in texts.items()]


def _held_passages(tx: Transaction, key: int) -> list[_Passage]:
    rows = tx.rows("SELECT * FROM passages WHERE document = ? ORDER BY id", key)
    return [
        _Passage(row["title"], decompress(row["text"]).decode(), row["pdf"], row["page"], row["section_kind"])
        for row in rows
    ]


def _save_body(tx: Transaction, key: int, document: Document) -> None:
    body = {
        "document": key,
        "numbers": document.numbers,
        "attachments": [vars(each) for each in document.attachments],
        "details": details_json(document),
        "sections": packed_sections(document.sections),
    }
    tx.upsert(tables.document_bodies, [body])
    save_case(tx, key, document.case)
    for table in ("document_numbers", "commentaries"):
        tx.run(f"DELETE FROM {table} WHERE document = ?", key)
    if document.issued_on:
        year = int(document.issued_on[:4])
        tx.insert_many(tables.document_numbers, [(year, number, key) for number in document.numbers])
    tx.insert_many(
        tables.commentaries,
        [(each.tsutatsu, each.number, key, each.path, each.caption) for each in document.explained],
    )


def _save_clause(tx: Transaction, document: int, tsutatsu: str, clause: Clause) -> int:
    row = clause_row(clause) | {"document": document, "tsutatsu": tsutatsu}
    key = tx.execute(insert(tables.clauses).values(row)).lastrowid
    notes = [(each.year, number, key) for each in noted_amendments(clause.text) for number in each.numbers]
    tx.insert_many(tables.clause_notes, notes)
    return key


def _update_clauses(tx: Transaction, document: int, clauses: list[Clause]) -> None:
    keys = tx.values("SELECT id FROM clauses WHERE document = ? ORDER BY id", document)
    for key, clause in zip(keys, clauses, strict=True):
        tx.execute(update(tables.clauses).where(tables.clauses.c.id == key).values(clause_row(clause)))


def _save_passages(
    tx: Transaction, key: int, doc_type: DocType, passages: list[_Passage], clauses: list[int]
) -> None:
    rows = [
        (
            None,
            key,
            doc_type,
            clause,
            each.pdf,
            each.page,
            each.title,
            compress_tightly(each.text.encode()),
            each.section_kind,
        )
        for each, clause in zip_longest(passages, clauses)
    ]
    tx.insert_many(tables.passages, rows)


def _forget_text(tx: Transaction, key: int) -> None:
    forget_document(tx, key)
    tx.run("DELETE FROM clause_notes WHERE clause IN (SELECT id FROM clauses WHERE document = ?)", key)
    for table in ("passages", "clauses"):
        tx.run(f"DELETE FROM {table} WHERE document = ?", key)


def save_listers(tx: Transaction, held: HeldDocument, sources: Collection[str]) -> None:
    """A document that no source lists any more is marked and kept: it may still govern a past year."""
    changed = update(tables.documents).where(tables.documents.c.id == held.id)
    in_order = [name for name in SOURCES if name in sources]
    if not in_order:
        tx.execute(changed.values(orphaned_at=timestamp()))
        log_change(tx, held.id, ChangeKind.WITHDRAWN)
    elif held.orphaned_at:
        tx.execute(changed.values(sources=in_order, orphaned_at=None))
        if not held.abolition:
            forget_withdrawal(tx, held.id)
    elif in_order != held.sources:
        tx.execute(changed.values(sources=in_order))
