"""Which 改正通達 changed which clause. Joined when asked, so the order of crawls does not matter."""

from datetime import date
from functools import partial
from typing import NamedTuple

from legal.guidance.clause_numbers import in_range, is_clause_number, sort_key
from legal.guidance.document_numbers import NotedAmendment, noted_amendments
from legal.guidance.documents import Document
from legal.guidance.tsutatsu import Tsutatsu, tsutatsu_by_key
from legal.sources import DocType
from store.caches import Cache
from store.clauses import HeldClause, clause_titles
from store.documents import HeldDocument, body_of, select_documents
from store.reader import Reader

_numbers = Cache[list[str]](100)


class Amended(NamedTuple):
    tsutatsu: Tsutatsu
    number: str
    evidence: tuple[str, ...]  # where it is said: the clause's `note`, the letter's `cover`, or its `table`


def amendments_of(reader: Reader, held: HeldClause) -> list[tuple[NotedAmendment, HeldDocument | None]]:
    return [(noted, _issued_as(reader, noted, held.tsutatsu)) for noted in noted_amendments(held.clause.text)]


def _issued_as(reader: Reader, noted: NotedAmendment, tsutatsu: Tsutatsu) -> HeldDocument | None:
    clause = (
        "WHERE doc_type = ? AND id IN (SELECT document FROM document_numbers WHERE year = ? AND number = ?)"
    )
    for number in noted.numbers:
        found = select_documents(reader, f"{clause} ORDER BY doc_id", DocType.KAISEI, noted.year, number)
        if len(found) > 1:  # one letter, published once for each 通達 that it amends
            found = [each for each in found if tsutatsu.key in body_of(reader, each).listed_for] or found
        if found:
            return found[0]
    return None


def amended_by_document(reader: Reader, letter: HeldDocument, body: Document) -> list[Amended]:
    evidence: dict[tuple[str, str], dict[str, None]] = {}
    noted = reader.rows(
        "SELECT tsutatsu, clauses.number FROM document_numbers JOIN clause_notes USING (year, number)"
        " JOIN clauses ON clauses.id = clause WHERE document_numbers.document = ?",
        letter.id,
    )
    for row in noted:
        if is_clause_number(row["number"]):
            evidence[row["tsutatsu"], row["number"]] = {"note": None}
    for key, first, last, where in body.mentions:
        numbers = {first, last or first}
        if last:
            held = _numbers.get(reader, key, partial(_clause_numbers, reader, key))
            numbers.update(number for number in held if in_range(number, first, last))
        for number in numbers:
            evidence.setdefault((key, number), {})[where] = None
    ordered = sorted(evidence, key=lambda pair: (pair[0], sort_key(pair[1])))
    return [Amended(tsutatsu_by_key(key), number, tuple(evidence[key, number])) for key, number in ordered]


def _clause_numbers(reader: Reader, key: str) -> list[str]:
    return list(filter(is_clause_number, clause_titles(reader, tsutatsu_by_key(key))))


def added_on(reader: Reader, held: HeldClause) -> date:
    """The latest day on which the clause can have been added; `date.min` if no note says that it was."""
    days = [
        date.fromisoformat(letter.issued_on) if letter and letter.issued_on else date(noted.year, 12, 31)
        for noted, letter in amendments_of(reader, held)
        if noted.action in ("追加", "新設")
    ]
    return max(days, default=date.min)
