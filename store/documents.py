"""Reading the 国税庁's documents."""

import json
from dataclasses import dataclass
from typing import Any

from legal.guidance import Attachment, Document
from legal.sources import DocType
from store.reader import Reader

_COLUMNS = (
    "id, doc_type, doc_id, path, folder, taxonomies, title, issued_on, basis_date, issuer, has_pdf,"
    " fetched_at, orphaned_at, whole, read_as"
)


@dataclass(frozen=True)
class HeldDocument:
    """A document without its text. The fields are explained on store.tables.guidance.documents."""

    id: int
    doc_type: DocType
    doc_id: str
    path: str
    folder: str
    taxonomies: list[str]
    title: str
    issued_on: str | None
    basis_date: str | None
    issuer: str | None
    has_pdf: bool
    fetched_at: str
    orphaned_at: str | None
    whole: bool
    read_as: str

    @property
    def url(self) -> str:
        return self.doc_type.source.url_of(self.path)


@dataclass(frozen=True)
class Scope:
    """Which documents a search or a count is about."""

    doc_type: DocType
    taxonomies: tuple[str, ...] = ()  # any of these; none for all
    has_pdf: bool | None = None

    def as_sql(self) -> tuple[str, list[object]]:
        conditions, parameters = ["documents.doc_type = ?"], list[object]([self.doc_type])
        if self.taxonomies:
            marks = ",".join("?" * len(self.taxonomies))
            conditions.append(f"EXISTS (SELECT 1 FROM json_each(taxonomies) WHERE value IN ({marks}))")
            parameters += self.taxonomies
        if self.has_pdf is not None:
            conditions.append("has_pdf = ?")
            parameters.append(self.has_pdf)
        return " AND ".join(conditions), parameters


@dataclass(frozen=True)
class Extent:
    count: int
    orphaned: int
    oldest_fetched_at: str | None  # of those still listed
    newest_fetched_at: str | None


def select_documents(reader: Reader, clause: str, *parameters: object) -> list[HeldDocument]:
    """For the store's own modules: `clause` is SQL that follows `FROM documents`."""
    return [_filed(row) for row in reader.rows(f"SELECT {_COLUMNS} FROM documents {clause}", *parameters)]


def _filed(row: Any) -> HeldDocument:
    return HeldDocument(row[0], DocType(row[1]), row[2], row[3], row[4], json.loads(row[5]), *row[6:])


def document_by_key(reader: Reader, key: int) -> HeldDocument:
    return select_documents(reader, "WHERE id = ?", key)[0]


def find_document(reader: Reader, doc_type: DocType, doc_id: str) -> HeldDocument | None:
    return next(iter(select_documents(reader, "WHERE doc_type = ? AND doc_id = ?", doc_type, doc_id)), None)


def documents_in_folder(reader: Reader, doc_type: DocType, folder: str) -> list[HeldDocument]:
    return select_documents(reader, "WHERE doc_type = ? AND folder = ? ORDER BY doc_id", doc_type, folder)


def newest_documents(reader: Reader, doc_type: DocType, limit: int = -1) -> list[HeldDocument]:
    return select_documents(
        reader, "WHERE doc_type = ? ORDER BY issued_on DESC, doc_id DESC LIMIT ?", doc_type, limit
    )


def has_documents(reader: Reader, doc_type: DocType) -> bool:
    return bool(reader.value("SELECT 1 FROM documents WHERE doc_type = ?", doc_type))


def body_of(reader: Reader, filed: HeldDocument) -> Document:
    row = reader.row(
        "SELECT text, content, numbers, attachments FROM document_bodies WHERE document = ?", filed.id
    )
    content, numbers, attachments = map(json.loads, row[1:])
    return Document(
        *(filed.title, row[0], filed.issued_on, filed.basis_date, filed.issuer, content, numbers),
        attachments=[Attachment(**each) for each in attachments],
    )


def extent_of(reader: Reader, scope: Scope) -> Extent:
    conditions, parameters = scope.as_sql()
    listed = "FILTER (WHERE orphaned_at IS NULL)"
    columns = f"count(*), count(orphaned_at), min(fetched_at) {listed}, max(fetched_at) {listed}"
    return Extent(*reader.row(f"SELECT {columns} FROM documents WHERE {conditions}", *parameters))


def taxonomies_of(reader: Reader, doc_type: DocType) -> list[str]:
    return reader.values(
        "SELECT DISTINCT value FROM documents, json_each(taxonomies) WHERE doc_type = ? ORDER BY 1", doc_type
    )
