"""Provisions in force by words that they hold, for what no table lists: definitions, and citations of a 附則."""

import json
from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from legal.definitions import Form
from legal.law_tree import ProvisionKind
from legal.search_text import fold, token_character
from store.codec import decompress
from store.editions import Edition, HeldProvision
from store.laws import TAX_CATEGORY
from store.reader import Reader
from store.search.expressions import phrase

_LAST_KEY = 2**62


class WordHit(NamedTuple):
    id: int
    law: int
    kind: ProvisionKind
    num: str
    supplementary: bool
    headings: str


def provisions_with_words(
    reader: Reader, any_of: Sequence[str], day: date, laws: Collection[int] | None = None
) -> list[WordHit]:
    rows = reader.rows(
        "SELECT id, provisions.law, kind, num, supplementary, provisions.headings FROM provision_index"
        " CROSS JOIN provision_spans ON provision = provision_index.rowid CROSS JOIN provisions ON id = provision"
        " WHERE provision_index MATCH ?1 AND since <= ?2 AND until > ?2"
        " AND (?3 = 'null' OR provision_spans.law IN (SELECT value FROM json_each(?3)))",
        f"body : {_any(any_of)}",
        day.isoformat(),
        json.dumps(None if laws is None else list(laws)),
    )
    return [WordHit(**{**row, "kind": ProvisionKind(row["kind"])}) for row in rows]


def _any(wordings: Sequence[str]) -> str:
    return f"({' OR '.join(phrase(fold(each)) for each in wordings)})"


def xml_of(reader: Reader, provision: int) -> bytes:
    return decompress(reader.value("SELECT xml FROM provisions WHERE id = ?", provision))


class Candidate(NamedTuple):
    """A provision that may define a term."""

    id: int
    law: int
    standing: int  # legal.standing
    is_tax: bool
    form: Form  # the fullest that its words allow


def may_define(reader: Reader, term: str, day: date, law: int | None = None) -> list[Candidate]:
    """The index has no punctuation, but it knows where a word ends, as a term does at 」, （ or a column."""
    word = fold(term).strip()
    ended = f'"{token_character(word[-1])}"'
    if len(word.split()[-1]) > 1:
        ended = f"{phrase(word)} + {ended}"
    listed = f"({ended}) OR {_any([f'{word}又は', f'{word}及び', f'{word}若しくは'])}"
    by_form = {
        Form.ENTRY: f"body : {_any([f'{word} とは', f'{word}とは', f'{word} には'])} OR (body : ({listed})"
        f" AND (caption : {_any(['定義', '意義'])} OR body : {_any(['用語の', 'とは それぞれ'])}))",
        Form.NAMING: f"body : {_any([f'{word} とい', f'{word} と総称', f'{word} 又は', f'{word} 及び'])}",
        Form.GLOSS: f"body : (({ended}) AND {_any(['をいう', 'をいい', '同じ'])})",
    }
    first, last = 0, _LAST_KEY
    if law:
        keys = reader.row(
            "SELECT (SELECT min(id) FROM provisions WHERE law = ?1) AS first,"
            " (SELECT max(id) FROM provisions WHERE law = ?1) AS last",
            law,
        )
        first, last = keys["first"], keys["last"]
    found: dict[int, Candidate] = {}
    for form, expression in by_form.items():
        rows = reader.rows(
            "SELECT provision, law, standing, category IS ?6 AS is_tax FROM provision_index"
            " CROSS JOIN provision_spans ON provision = provision_index.rowid CROSS JOIN laws ON laws.id = law"
            " WHERE provision_index MATCH ?1 AND since <= ?2 AND until > ?2 AND (?3 IS NULL OR law = ?3)"
            " AND provision_index.rowid BETWEEN ?4 AND ?5",
            expression,
            day.isoformat(),
            law,
            first,
            last,
            TAX_CATEGORY,
        )
        for row in rows:
            if row["provision"] not in found:
                found[row["provision"]] = Candidate(
                    row["provision"], row["law"], row["standing"], row["is_tax"], form
                )
    return list(found.values())


def number_of(reader: Reader, provision: int) -> tuple[ProvisionKind, str]:
    row = reader.row("SELECT kind, num FROM provisions WHERE id = ?", provision)
    return ProvisionKind(row["kind"]), row["num"]


def texts_in_part(edition: Edition, suppl_index: int) -> list[tuple[HeldProvision, bytes]]:
    """The XML of each provision of the 本則 or of one 附則, in order."""
    rows = edition.reader.rows(
        "SELECT id, position, placements.kind, placements.num, caption, headings, xml FROM placements"
        " JOIN provisions ON id = provision WHERE revision = ? AND suppl_index = ? ORDER BY position",
        edition.revision.id,
        suppl_index,
    )
    return [
        (
            HeldProvision(
                id=row["id"],
                position=row["position"],
                kind=ProvisionKind(row["kind"]),
                num=row["num"],
                suppl_index=suppl_index,
                caption=row["caption"],
                headings=row["headings"],
            ),
            decompress(row["xml"]),
        )
        for row in rows
    ]
