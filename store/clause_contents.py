"""A 通達's clauses without their text, for its table of contents."""

from dataclasses import dataclass

from legal.guidance.tsutatsu import Tsutatsu
from store.reader import Reader


@dataclass(frozen=True)
class ListedClause:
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
