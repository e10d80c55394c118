"""Which 趣旨説明 explains which clause."""

from dataclasses import dataclass

from legal.clause_numbers import sort_key
from legal.tsutatsu import Tsutatsu, tsutatsu_by_key
from store.documents import HeldDocument, document_by_key
from store.reader import Reader


@dataclass(frozen=True)
class Commentary:
    """`number` is the clause's when the 趣旨説明 was written; the clause may have been renumbered since."""

    document: HeldDocument
    tsutatsu: Tsutatsu
    number: str
    url: str  # of the page or PDF that explains the clause


def commentaries_on(reader: Reader, tsutatsu: Tsutatsu, number: str) -> list[Commentary]:
    """Newest first."""
    found = []
    for part in tsutatsu.parts:
        found += _select(reader, "tsutatsu = ? AND number = ?", part.key, number)
    return sorted(found, key=lambda each: each.document.issued_on or "", reverse=True)


def commentaries_in(reader: Reader, held: HeldDocument) -> list[Commentary]:
    """Its own and those of its pages, in the order of the clauses."""
    pages = "SELECT id FROM documents WHERE part_of = ?"
    found = _select(reader, f"document = ? OR document IN ({pages})", held.id, held.path)
    return sorted(found, key=lambda each: (each.tsutatsu.key, sort_key(each.number)))


def _select(reader: Reader, condition: str, *parameters: object) -> list[Commentary]:
    found = []
    for row in reader.rows(f"SELECT * FROM commentaries WHERE {condition}", *parameters):
        document = document_by_key(reader, row["document"])
        url = document.doc_type.source.url_of(row["path"])
        found.append(Commentary(document, tsutatsu_by_key(row["tsutatsu"]), row["number"], url))
    return found
