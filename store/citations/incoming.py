"""Who cites a given 条."""

from dataclasses import dataclass
from datetime import date

from legal import numbering
from legal.citations.delegation import Answer
from legal.law_tree import ProvisionKind
from store.laws import Law, NameKind, names_of
from store.reader import Reader


@dataclass(frozen=True)
class Citing:
    provision: int
    law: int
    kind: ProvisionKind
    num: str
    supplementary: bool
    caption: str
    answer: Answer


def _cites(first: str, last: str, num: str) -> bool:
    return not last or numbering.sort_key(first) < numbering.sort_key(num) < numbering.sort_key(last)


def citing_provisions(reader: Reader, law: Law, num: str, paragraph: int | None, day: date) -> list[Citing]:
    """Those in force on that day. With `paragraph`, those that cite it or its whole 条."""
    found: dict[int, Citing] = {}
    for condition in ("last = '' AND article = ?2", "last > ''"):
        rows = reader.rows(
            "SELECT article, last, source, provisions.law, kind, num, supplementary, caption, answers"
            " FROM statute_references JOIN provisions ON provisions.id = source"
            f" WHERE statute_references.law = ?1 AND {condition} AND since <= ?3 AND until > ?3"
            " AND (paragraph IN (0, ?4) OR ?4 IS NULL) ORDER BY answers DESC",
            *(law.id, num, day.toordinal(), paragraph),
        )
        for first, last, source, of_law, kind, own, supplementary, caption, answer in rows:
            is_itself = (of_law, kind, own, supplementary) == (law.id, ProvisionKind.ARTICLE, num, False)
            if _cites(first, last, num) and not is_itself:
                answers = Answer.NONE if last else Answer(answer)
                found.setdefault(
                    source,
                    Citing(source, of_law, ProvisionKind(kind), own, bool(supplementary), caption, answers),
                )
    return list(found.values())


def citing_passages(
    reader: Reader, law: Law, num: str, paragraph: int | None
) -> list[tuple[int, int | None]]:
    """The keys of each document, and of its clause if it is a 通達."""
    found: dict[tuple[int, int | None], None] = {}
    for title in names_of(reader, law, NameKind.TITLE):
        rows = reader.rows(
            "SELECT article, last, document, clause FROM guidance_references JOIN passages ON passages.id = passage"
            " WHERE guidance_references.title = ?1 AND (last > '' OR article = ?2)"
            " AND (paragraph IN (0, ?3) OR ?3 IS NULL)",
            *(title, num, paragraph),
        )
        found.update(
            ((document, clause), None) for first, last, document, clause in rows if _cites(first, last, num)
        )
    return list(found)


def times_cited(reader: Reader, law: int, num: str, most: int) -> int:
    query = "SELECT 1 FROM statute_references WHERE law = ? AND last = '' AND article = ? LIMIT ?"
    return int(reader.value(f"SELECT count(*) FROM ({query})", law, num, most))


def has_unread_laws(reader: Reader) -> bool:
    return bool(reader.value("SELECT 1 FROM reference_states WHERE stale"))
