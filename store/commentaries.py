"""Which 趣旨説明 explains which clause.

A 趣旨説明 gives the number that a clause then had, and four in ten have since been renumbered or given to another
clause. So the caption decides, against the clauses held today.
"""

import re
import unicodedata
from difflib import SequenceMatcher
from typing import NamedTuple

from legal.guidance.clause_numbers import Scheme, sort_key
from legal.guidance.tsutatsu import Tsutatsu, tsutatsu_by_key
from store.clauses import clause_titles
from store.documents import HeldDocument, document_by_key
from store.reader import Reader

_REWORDED = 0.62  # captions this much alike, under one number, are one clause's


class Commentary(NamedTuple):
    document: HeldDocument
    tsutatsu: Tsutatsu
    number: str  # as the clause is numbered today
    number_then: str
    url: str  # of the page or PDF that explains the clause


def commentaries_on(reader: Reader, tsutatsu: Tsutatsu, number: str) -> list[Commentary]:
    """Newest first."""
    found = []
    for part in tsutatsu.parts:
        head = _head(number, part)
        condition = "tsutatsu = ? AND (number = ? OR number GLOB ?)"
        found += _select(reader, number, condition, part.key, number, f"{head}[-(]*" if head else "*")
    return sorted(
        found, key=lambda each: each.document.issued_on or each.document.basis_date or "", reverse=True
    )


def commentaries_in(reader: Reader, held: HeldDocument) -> list[Commentary]:
    """The clauses that a document and its pages explain, in the order of their numbers."""
    condition = "document IN (SELECT ? UNION SELECT id FROM documents WHERE part_of = ?)"
    found = _select(reader, None, condition, held.id, held.path)
    return sorted(found, key=lambda each: (each.tsutatsu.key, sort_key(each.number)))


def _select(reader: Reader, wanted: str | None, condition: str, *parameters: object) -> list[Commentary]:
    rows = reader.rows(f"SELECT * FROM commentaries WHERE {condition}", *parameters)
    captions = {key: _Captions(reader, tsutatsu_by_key(key)) for key in {row["tsutatsu"] for row in rows}}
    found = []
    for row in rows:
        held = captions[row["tsutatsu"]]
        if wanted and not held.may_be(wanted, row["number"], row["caption"]):
            continue
        number = held.number_today(row["number"], row["caption"])
        if number and wanted in (None, number):
            document = document_by_key(reader, row["document"])
            url = document.doc_type.source.url_of(row["path"])
            found.append(Commentary(document, held.tsutatsu, number, row["number"], url))
    return found


class _Captions:
    """The captions that one 通達's clauses have today."""

    def __init__(self, reader: Reader, tsutatsu: Tsutatsu) -> None:
        self.tsutatsu = tsutatsu
        self._titles = clause_titles(reader, tsutatsu)

    def may_be(self, number: str, number_then: str, caption: str) -> bool:
        return number == number_then or _key(self._titles.get(number, "")) == _key(caption)

    def number_today(self, number: str, caption: str) -> str | None:
        """None if the clause is gone. Captions repeat across articles, so a move is sought within one only."""
        if not self._titles:
            return number
        wanted, own = _key(caption), _key(self._titles.get(number, ""))
        if own == wanted:
            return number if number in self._titles else None
        head = _head(number, self.tsutatsu)
        nearby = [
            each for each in self._titles if each.startswith(head) and _head(each, self.tsutatsu) == head
        ]
        moved = [each for each in nearby if _key(self._titles[each]) == wanted]
        if wanted and len(moved) == 1:
            return moved[0]
        return (
            number if own and not moved and SequenceMatcher(None, own, wanted).ratio() >= _REWORDED else None
        )


def _head(number: str, tsutatsu: Tsutatsu) -> str:
    """The article or chapter that a number stands under."""
    return "" if tsutatsu.scheme is Scheme.SERIAL else re.split(r"[-(]", number)[0]


def _key(caption: str) -> str:
    return re.sub(r"\W", "", unicodedata.normalize("NFKC", caption))
