"""Reading the clauses of the 通達."""

import json
import sqlite3
from typing import NamedTuple

from legal.guidance.clause_numbers import in_range, is_clause_number
from legal.guidance.documents import Clause
from legal.guidance.tsutatsu import Tsutatsu, tsutatsu_by_key
from legal.sources import DocType
from legal.text.patterns import compiled
from store.document_json import stored_blocks
from store.reader import Reader
from store.sources import find_source

_DELETED = compiled(r"[(（]?削\s*除[)）]?\s*(?:[(（].*[)）])?|[(（][^。]*削除[)）]")


class HeldClause(NamedTuple):
    id: int
    tsutatsu: Tsutatsu
    clause: Clause
    url: str
    fetched_at: str
    orphaned_at: str | None
    document: int  # the key of its page

    @property
    def is_deleted(self) -> bool:
        return bool(_DELETED.fullmatch(self.clause.text.strip()))


def select_clauses(reader: Reader, condition: str, *parameters: object) -> list[HeldClause]:
    """For the store's own modules."""
    rows = reader.rows(
        "SELECT clauses.id, document, tsutatsu, number, clauses.title, blocks, last, doc_type, path,"
        " fetched_at, orphaned_at FROM clauses JOIN documents ON documents.id = document"
        f" WHERE {condition} ORDER BY path, clauses.id",
        *parameters,
    )
    return [
        HeldClause(
            id=row["id"],
            tsutatsu=tsutatsu_by_key(row["tsutatsu"]),
            clause=clause_of(row),
            url=DocType(row["doc_type"]).source.url_of(row["path"]),
            fetched_at=row["fetched_at"],
            orphaned_at=row["orphaned_at"],
            document=row["document"],
        )
        for row in rows
    ]


def clause_of(row: sqlite3.Row) -> Clause:
    """For the store's own modules."""
    return Clause(row["number"], row["title"], stored_blocks(json.loads(row["blocks"])), row["last"])


def clause_by_key(reader: Reader, key: int) -> HeldClause:
    return select_clauses(reader, "clauses.id = ?", key)[0]


def clause_keys(reader: Reader, number: str) -> list[int]:
    """Of the clauses of that number in any 通達."""
    return reader.values("SELECT id FROM clauses WHERE number = ?", number)


def find_clauses(reader: Reader, tsutatsu: Tsutatsu, number: str) -> list[HeldClause]:
    """The distinct clauses of that number. One that is listed and alive hides those that are not."""
    found = []
    for part in tsutatsu.parts:
        found += select_clauses(reader, "tsutatsu = ? AND number = ?", part.key, number)
        if not found and is_clause_number(number):
            ranges = select_clauses(reader, "tsutatsu = ? AND last IS NOT NULL", part.key)
            found += [each for each in ranges if in_range(number, each.clause.number, each.clause.last or "")]
    found = [each for each in found if not each.orphaned_at] or found
    found = [each for each in found if not each.is_deleted] or found
    return list({"".join(each.clause.text.split()): each for each in reversed(found)}.values())[::-1]


def clause_titles(reader: Reader, tsutatsu: Tsutatsu) -> dict[str, str]:
    """By number, in the order stored."""
    query = (
        "SELECT number, clauses.title FROM clauses JOIN documents ON documents.id = document"
        " WHERE tsutatsu = ? AND orphaned_at IS NULL ORDER BY clauses.id"
    )
    return {row["number"]: row["title"] for part in tsutatsu.parts for row in reader.rows(query, part.key)}


class ListedClause(NamedTuple):
    """A clause without its text, for a table of contents."""

    tsutatsu: Tsutatsu
    number: str
    title: str
    page: int  # the key of its document
    page_title: str


def listed_clauses(reader: Reader, tsutatsu: Tsutatsu, under: str = "") -> list[ListedClause]:
    """In the order stored. `under` is the start of their numbers, as 9-2 is of 9-2-1."""
    query = (
        "SELECT number, clauses.title, document, documents.title AS page_title"
        " FROM clauses JOIN documents ON documents.id = document WHERE tsutatsu = ?1 AND orphaned_at IS NULL"
        " AND (?2 = '' OR substr(number, 1, length(?2) + 1) IN (?2 || '-', ?2 || '(')) ORDER BY clauses.id"
    )
    return [
        ListedClause(part, row["number"], row["title"], row["document"], row["page_title"])
        for part in tsutatsu.parts
        for row in reader.rows(query, part.key, under)
    ]


def count_clauses(reader: Reader) -> dict[str, int]:
    """By the key of their 通達."""
    rows = reader.rows("SELECT tsutatsu, count(*) AS count FROM clauses GROUP BY tsutatsu")
    return {row["tsutatsu"]: row["count"] for row in rows}


def with_garbled_pages(reader: Reader) -> set[str]:
    """The keys of the 通達 that have a listed page which could not be decoded."""
    query = (
        "SELECT json_extract(taxonomies, '$[0]') FROM documents JOIN document_bodies ON document = id"
        " WHERE doc_type = ? AND orphaned_at IS NULL AND json_extract(details, '$.is_garbled')"
    )
    return set(reader.values(query, DocType.TSUTATSU))


def proves_absence(reader: Reader, tsutatsu: Tsutatsu, number: str) -> bool:
    """Whether every page that could hold the number is in the store."""
    source = find_source(reader, tsutatsu.source.name)
    whole = source.checkpoint.whole if source else ()
    is_number = is_clause_number(number)
    parts = [part for part in tsutatsu.parts if not is_number or part.may_hold(number)] or tsutatsu.parts
    return (
        bool(parts)
        and all(part.key in whole for part in parts)
        and not may_be_cut_off(reader, tsutatsu, number)
    )


def may_be_cut_off(reader: Reader, tsutatsu: Tsutatsu, number: str) -> bool:
    """Whether an unconfirmed page of that 通達 had the number in its last version, or has no earlier version."""
    return any(
        reader.value(
            "SELECT 1 FROM (SELECT url FROM unconfirmed_files UNION SELECT url FROM doubts WHERE sightings = 0)"
            " CROSS JOIN document_files USING (url) CROSS JOIN documents ON documents.id = document"
            " WHERE doc_type = ?1 AND json_extract(taxonomies, '$[0]') = ?2 AND orphaned_at IS NULL AND coalesce("
            "(SELECT EXISTS (SELECT 1 FROM past_clauses WHERE version = past_versions.id AND number = ?3)"
            " FROM past_versions WHERE past_versions.document = documents.id ORDER BY id DESC), 1)",
            DocType.TSUTATSU,
            part.key,
            number,
        )
        for part in tsutatsu.parts
    )
