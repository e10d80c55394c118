"""What was published, revised and withdrawn between two days."""

from dataclasses import dataclass
from datetime import date

from legal.guidance.documents import ChangeKind, Clause
from legal.guidance.tsutatsu import Tsutatsu, tsutatsu_by_key
from legal.sources import DocType
from store.documents import HeldDocument, document_by_key, select_documents
from store.guidance_versions import clause_versions
from store.reader import Reader


@dataclass(frozen=True)
class DocumentChange:
    day: date
    kind: ChangeKind
    document: HeldDocument


@dataclass(frozen=True)
class ClauseChange:
    day: date
    kind: ChangeKind
    tsutatsu: Tsutatsu
    before: Clause | None  # None for a new clause
    after: Clause | None  # None for one that is gone
    number: str
    url: str


def document_changes(reader: Reader, since: date, until: date) -> list[DocumentChange]:
    """Newest first, both days included. Pages of clauses are left to `clause_changes`.

    Publication and abolition have the document's own dates. The rest is dated as seen.
    """
    days = (since.isoformat(), until.isoformat())
    changes = []
    for kind, column in ((ChangeKind.PUBLISHED, "issued_on"), (ChangeKind.WITHDRAWN, "abolished_on")):
        for held in select_documents(reader, f"WHERE {column} BETWEEN ? AND ? AND part_of IS NULL", *days):
            changes.append(DocumentChange(date.fromisoformat(getattr(held, column)), kind, held))
    dated = {(change.kind, change.document.id) for change in changes}
    for change in _logged(reader, since, until):
        held = change.document
        is_dated = held.issued_on and not held.doc_type.source.is_published_late
        if change.kind is ChangeKind.PUBLISHED and is_dated:
            continue
        if (change.kind, held.id) not in dated:
            changes.append(change)
    # A collection comes and goes with its pages.
    whole = {(each.kind, each.document.path) for each in changes if each.kind is not ChangeKind.REVISED}
    changes = [
        change
        for change in changes
        if change.document.doc_type is not DocType.TSUTATSU
        and (change.kind, change.document.part_of) not in whole
    ]
    return sorted(changes, key=lambda change: (change.day, change.document.doc_id), reverse=True)


def clause_changes(reader: Reader, since: date, until: date) -> list[ClauseChange]:
    """Newest first, both days included, dated as seen."""
    pages = [each for each in _logged(reader, since, until) if each.document.doc_type is DocType.TSUTATSU]
    numbers: dict[tuple[str, str], None] = {}
    for key in dict.fromkeys(change.document.id for change in pages):
        rows = reader.rows(
            "SELECT tsutatsu, number FROM clauses WHERE document = ?1 UNION ALL SELECT tsutatsu, number"
            " FROM past_clauses WHERE version IN (SELECT id FROM past_versions WHERE document = ?1)",
            key,
        )
        numbers |= {(row["tsutatsu"], row["number"]): None for row in rows}
    changes = [
        change
        for key, number in numbers
        for change in _changes_of(reader, tsutatsu_by_key(key), number)
        if since <= change.day <= until
    ]
    return sorted(changes, key=lambda change: change.day, reverse=True)


def _changes_of(reader: Reader, tsutatsu: Tsutatsu, number: str) -> list[ClauseChange]:
    changes: list[ClauseChange] = []
    before = None
    versions = clause_versions(reader, tsutatsu, number)
    for version, following in zip(versions, [*versions[1:], None], strict=True):
        if changes or before or _is_news(reader, version.document, tsutatsu, number):
            kind = ChangeKind.REVISED if before else ChangeKind.PUBLISHED
            changes.append(
                ClauseChange(version.since, kind, tsutatsu, before, version.clause, number, version.url)
            )
        before = version.clause
        if version.until and (not following or following.since > version.until):
            changes.append(
                ClauseChange(version.until, ChangeKind.WITHDRAWN, tsutatsu, before, None, number, version.url)
            )
            before = None
    return changes


def _is_news(reader: Reader, page: int, tsutatsu: Tsutatsu, number: str) -> bool:
    """Whether the page is new, or was first seen without the clause."""
    query = "SELECT 1 FROM document_changes WHERE document = ? AND kind = ?"
    if reader.value(query, page, ChangeKind.PUBLISHED):
        return True
    first = reader.value("SELECT min(id) FROM past_versions WHERE document = ?", page)
    query = "SELECT 1 FROM past_clauses WHERE version = ? AND tsutatsu = ? AND number = ?"
    return bool(first) and not reader.value(query, first, tsutatsu.key, number)


def _logged(reader: Reader, since: date, until: date) -> list[DocumentChange]:
    rows = reader.rows(
        "SELECT DISTINCT day, kind, document FROM document_changes WHERE day BETWEEN ? AND ?",
        since.isoformat(),
        until.isoformat(),
    )
    return [
        DocumentChange(
            date.fromisoformat(row["day"]), ChangeKind(row["kind"]), document_by_key(reader, row["document"])
        )
        for row in rows
    ]
