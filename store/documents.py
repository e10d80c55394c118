"""Reading guidance and rulings."""

import json
import sqlite3
from dataclasses import dataclass, fields
from datetime import date

from legal.guidance.cases import Outcome
from legal.guidance.documents import Attachment, Document
from legal.sources import DocType
from store.clock import today
from store.document_json import read_details, stored_sections
from store.reader import Reader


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
    sources: list[str]
    seen_on: str
    files_mark: int
    abolition: str | None
    abolished_on: str | None
    volume: int | None
    part_of: str | None

    @property
    def url(self) -> str:
        return self.doc_type.source.url_of(self.path)

    @property
    def is_garbled(self) -> bool:
        """Even its title could not be decoded, so it may as well be the site's "not found" page."""
        return 3 * self.title.count("\ufffd") > len(self.title)

    @property
    def is_withdrawn(self) -> bool:
        """Abolished, or gone from its index."""
        is_abolished = self.abolition and (self.abolished_on or "") <= today().isoformat()
        return bool(is_abolished or self.orphaned_at)


_COLUMNS = ", ".join(f"documents.{field.name}" for field in fields(HeldDocument))


@dataclass(frozen=True)
class Scope:
    """Which documents a search or a count is about."""

    doc_type: DocType
    taxonomies: tuple[str, ...] = ()  # any of these; none for all
    has_pdf: bool | None = None
    source: str | None = None  # only the documents that this source lists
    since: date | None = None  # by the document's own date, inclusive
    until: date | None = None
    # These two leave only 裁決 and judgments:
    outcomes: tuple[Outcome, ...] = ()  # any of these
    taxes: tuple[str, ...] = ()  # any of these keys of legal.guidance.cases.TAX_NAMES

    def as_sql(self) -> tuple[str, list[object]]:
        conditions, parameters = ["documents.doc_type = ?"], list[object]([self.doc_type])
        if self.taxonomies:
            marks = ",".join("?" * len(self.taxonomies))
            conditions.append(f"EXISTS (SELECT 1 FROM json_each(taxonomies) WHERE value IN ({marks}))")
            parameters += self.taxonomies
        if self.has_pdf is not None:
            conditions.append("has_pdf = ?")
            parameters.append(self.has_pdf)
        if self.source:
            conditions.append("EXISTS (SELECT 1 FROM json_each(sources) WHERE value = ?)")
            parameters.append(self.source)
        for comparison, day in ((">=", self.since), ("<=", self.until)):
            if day:
                conditions.append(f"issued_on {comparison} ?")
                parameters.append(day.isoformat())
        for column, wanted in (("outcomes", self.outcomes), ("taxes", self.taxes)):
            if wanted:
                conditions.append(
                    f"EXISTS (SELECT 1 FROM cases, json_each(cases.{column}) WHERE cases.document = documents.id"
                    f" AND value IN ({','.join('?' * len(wanted))}))"
                )
                parameters += wanted
        return " AND ".join(conditions), parameters


@dataclass(frozen=True)
class Extent:
    count: int
    orphaned: int
    oldest_fetched_at: str | None  # of those still listed
    newest_fetched_at: str | None


def select_documents(reader: Reader, clause: str, *parameters: object) -> list[HeldDocument]:
    """For the store's own modules: `clause` is SQL that follows `FROM documents`."""
    return [
        _held_document(row) for row in reader.rows(f"SELECT {_COLUMNS} FROM documents {clause}", *parameters)
    ]


def _held_document(row: sqlite3.Row) -> HeldDocument:
    values = dict(row)
    values["doc_type"] = DocType(row["doc_type"])
    values["taxonomies"], values["sources"] = json.loads(row["taxonomies"]), json.loads(row["sources"])
    return HeldDocument(**values)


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


def every_document(reader: Reader) -> list[HeldDocument]:
    return select_documents(reader, "ORDER BY id")


def has_documents(reader: Reader, doc_type: DocType) -> bool:
    """Whether the kind's own source has stored any. The few 改正通達 that come with 個別通達 do not count."""
    conditions, parameters = Scope(doc_type, source=doc_type.source.name).as_sql()
    return bool(reader.value(f"SELECT 1 FROM documents WHERE {conditions}", *parameters))


def parts_of(reader: Reader, held: HeldDocument) -> list[HeldDocument]:
    """The pages of a collection or of a 通達 that are documents of their own, in the order linked."""
    return [] if held.part_of else select_documents(reader, "WHERE part_of = ? ORDER BY id", held.path)


def numbers_of(reader: Reader, held: HeldDocument) -> list[str]:
    """Its document numbers, the issuing office's first."""
    numbers: list[str] = json.loads(
        reader.value("SELECT numbers FROM document_bodies WHERE document = ?", held.id)
    )
    return numbers


def body_of(reader: Reader, held: HeldDocument) -> Document:
    """Without its clauses and those that it explains, which have tables of their own."""
    row = reader.row(
        "SELECT sections, details, numbers, attachments FROM document_bodies WHERE document = ?", held.id
    )
    document = Document(
        title=held.title,
        sections=stored_sections(row["sections"]),
        issued_on=held.issued_on,
        basis_date=held.basis_date,
        issuer=held.issuer,
        numbers=json.loads(row["numbers"]),
        attachments=[Attachment(**each) for each in json.loads(row["attachments"])],
    )
    read_details(document, json.loads(row["details"]), held.volume)
    return document


def extent_of(reader: Reader, scope: Scope) -> Extent:
    conditions, parameters = scope.as_sql()
    listed = "FILTER (WHERE orphaned_at IS NULL)"
    query = (
        f"SELECT count(*) AS count, count(orphaned_at) AS orphaned, min(fetched_at) {listed} AS oldest_fetched_at,"
        f" max(fetched_at) {listed} AS newest_fetched_at FROM documents WHERE {conditions}"
    )
    return Extent(**reader.row(query, *parameters))


def taxonomies_of(reader: Reader, doc_type: DocType) -> list[str]:
    return reader.values(
        "SELECT DISTINCT value FROM documents, json_each(taxonomies) WHERE doc_type = ? ORDER BY 1", doc_type
    )
