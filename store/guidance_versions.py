"""The past wordings of documents and clauses, and what was published, revised and withdrawn when."""

from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from legal.guidance.documents import ChangeKind, Clause
from legal.guidance.tsutatsu import Tsutatsu, tsutatsu_by_key
from legal.sources import DocType
from legal.text.dates import day_in_japan
from store.clauses import clause_of, may_be_cut_off
from store.clock import as_date
from store.codec import decompress
from store.documents import HeldDocument, body_of, document_by_key, select_documents
from store.reader import Reader
from store.site_files import find_pdf

# Of a row of `documents`: the day on which a crawl first missed it from its indexes.
_GONE_ON = (
    "CASE WHEN orphaned_at IS NOT NULL THEN coalesce((SELECT max(day) FROM document_changes"
    " WHERE document = documents.id AND kind = 'withdrawn'), date(orphaned_at, '+9 hours')) END"
)


@dataclass(frozen=True)
class DocumentVersion:
    since: date  # first seen; the site changed at some time after the version before was last seen
    until: date | None  # first seen to be replaced or gone
    last_seen: date
    title: str
    text: str  # with that of its PDFs


@dataclass(frozen=True)
class ClauseVersion:
    """Dated as a DocumentVersion is."""

    since: date
    until: date | None
    last_seen: date
    clause: Clause
    url: str
    document: int  # the key of the page that it was first seen on


def document_versions(reader: Reader, held: HeldDocument) -> list[DocumentVersion]:
    """Oldest first; the last is the one held."""
    versions = [
        DocumentVersion(
            date.fromisoformat(row["seen_on"]),
            date.fromisoformat(row["replaced_on"]),
            _last_seen(row["fetched_at"], row["seen_on"], row["replaced_on"]),
            row["title"],
            decompress(row["text"]).decode(),
        )
        for row in reader.rows("SELECT * FROM past_versions WHERE document = ? ORDER BY id", held.id)
    ]
    gone_on = reader.value(f"SELECT {_GONE_ON} FROM documents WHERE id = ?", held.id)
    body = body_of(reader, held)
    pdfs = [find_pdf(reader, held.doc_type.source.url_of(each.path)) for each in body.attachments]
    query = "SELECT * FROM clauses WHERE document = ? ORDER BY id"
    body.clauses = [clause_of(row) for row in reader.rows(query, held.id)]
    current = DocumentVersion(
        date.fromisoformat(held.seen_on),
        as_date(gone_on),
        _last_seen(held.fetched_at, held.seen_on, gone_on),
        held.title,
        body.text_with([pdf for pdf in pdfs if pdf]),
    )
    return [*versions, current]


def clause_versions(reader: Reader, tsutatsu: Tsutatsu, number: str) -> list[ClauseVersion]:
    """Oldest first, each worded unlike the one before. If the last has an `until`, the clause is gone.

    A change elsewhere on its page makes no version, nor does a move to another page. A clause that
    went with the end of its page is not gone until a second crawl has confirmed it.
    """
    seen = [each for part in tsutatsu.parts for each in _sightings(reader, part.key, number)]
    versions: list[ClauseVersion] = []
    for each in sorted(seen, key=lambda each: (each.since, each.until or date.max)):
        last = versions[-1] if versions else None
        if last and last.clause.wording == each.clause.wording and each.since <= (last.until or date.max):
            lasting = max(last, each, key=lambda version: version.until or date.max)
            last_seen = max(last.last_seen, each.last_seen)
            versions[-1] = replace(lasting, since=last.since, last_seen=last_seen, document=last.document)
        elif last and last.since == each.since and last.until == each.until is None:
            continue  # two pages print the same number; that is not a change
        else:
            versions.append(each)
    if versions and versions[-1].until and may_be_cut_off(reader, tsutatsu, number):
        versions[-1] = replace(versions[-1], until=None)
    return versions


def _sightings(reader: Reader, key: str, number: str) -> list[ClauseVersion]:
    """One for each version of a page that had the number, in the order stored."""
    rows = reader.rows(
        "SELECT number, last, past_clauses.title, blocks, document, doc_type, path, past_versions.seen_on,"
        " replaced_on AS until, past_versions.fetched_at FROM past_clauses"
        " JOIN past_versions ON past_versions.id = version JOIN documents ON documents.id = document"
        " WHERE tsutatsu = ? AND number = ? GROUP BY version HAVING past_clauses.id = min(past_clauses.id)",
        key,
        number,
    )
    rows += reader.rows(
        "SELECT number, last, clauses.title, blocks, document, doc_type, path, seen_on,"
        f" {_GONE_ON} AS until, fetched_at FROM clauses JOIN documents ON documents.id = document"
        " WHERE tsutatsu = ? AND number = ? GROUP BY document HAVING clauses.id = min(clauses.id)",
        key,
        number,
    )
    return [
        ClauseVersion(
            date.fromisoformat(row["seen_on"]),
            as_date(row["until"]),
            _last_seen(row["fetched_at"], row["seen_on"], row["until"]),
            clause_of(row),
            DocType(row["doc_type"]).source.url_of(row["path"]),
            row["document"],
        )
        for row in rows
    ]


def _last_seen(fetched_at: str, seen_on: str, until: str | None) -> date:
    """The day of the last fetch, kept within the version's days: those follow HOUKI_TODAY, and timestamps do not."""
    day = day_in_japan(fetched_at).isoformat()
    return date.fromisoformat(max(seen_on, min(day, until or day)))


class DocumentChange(NamedTuple):
    day: date
    kind: ChangeKind
    document: HeldDocument


class ClauseChange(NamedTuple):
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
    # When a whole collection is published or withdrawn, its pages are not listed too.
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
