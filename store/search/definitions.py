"""Provisions that may define a term, found in `defined_terms` or through the search index."""

import json
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from legal.defining.definitions import word_ending
from legal.search.folding import fold, token_character
from store.editions import Edition
from store.laws import TAX_CATEGORY
from store.reader import LISTED, Reader
from store.search.expressions import any_of, phrase

_NAMES_A_LAW = any_of(f"{last} と{verb}" for last in "法律令則約定" for verb in "いは略称呼")


class PossibleDefinition(NamedTuple):
    """A provision that may define a term."""

    id: int
    law: int
    standing: float  # legal.search.standing, raised for a tax law
    weight: int  # the most that its definitions of the term can weigh


def term_key(term: str) -> str:
    return fold(term).strip()


def may_define(reader: Reader, term: str, day: date) -> Iterator[PossibleDefinition]:
    """In any law, by standing times weight. Among equals, our readers mean the tax law's."""
    word, condition = term_key(term), "term = ?4"
    parameters = [day.toordinal(), day.isoformat(), TAX_CATEGORY, word]
    # Before a bracket, the table has only a guess at where the term begins: 資産 of 事業の用に供する資産（…）.
    if endings := {term_key(term[at:]) for at in range(1, len(term) - len(word_ending(term)) + 1)} - {
        "",
        word,
    }:
        condition += f" OR (term IN {LISTED} AND +source IN (SELECT rowid FROM provision_index WHERE provision_index MATCH ?))"
        parameters += [json.dumps(sorted(endings)), f"body : ({_ending(word)})"]
    rows = reader.rows(
        "SELECT source, law, standing * iif(category IS ?3, 1.1, 1) AS favoured, max(weight) AS weight"
        " FROM defined_terms AS defined CROSS JOIN provision_spans AS spans ON provision = source"
        " CROSS JOIN laws ON laws.id = law"
        " WHERE defined.since <= ?1 AND defined.until > ?1 AND spans.since <= ?2 AND spans.until > ?2"
        f" AND ({condition}) GROUP BY source"
        " ORDER BY favoured * max(weight) DESC, favoured * max(fullness) DESC, source",
        *parameters,
    )
    return map(PossibleDefinition._make, rows)


def _ending(word: str) -> str:
    """The index has no punctuation, but it knows where a word ends, as a term does at （."""
    last = f'"{token_character(word[-1])}"'
    return f"{phrase(word)} + {last}" if len(word.split()[-1]) > 1 else last


def may_define_in(edition: Edition, term: str, suppl_index: int) -> list[int]:
    """Those of the 本則, and of that 附則, in which the term ends a word, or goes on as in a definition."""
    word = term_key(term)
    ends = " OR ".join(f'"{token_character(word[-1])}{next_letter}"' for next_letter in ("", *"と又及若"))
    return sorted({key for _, key in _matching(edition, {0, suppl_index}, f"{phrase(word)} AND ({ends})")})


def may_name_laws(edition: Edition, suppl_index: int) -> list[tuple[int, int]]:
    """The position and key of each provision of the 本則, or of that 附則, that may say 「…法」という or 「…令」とは."""
    return _matching(edition, {suppl_index}, _NAMES_A_LAW)


def _matching(edition: Edition, parts: set[int], expression: str) -> list[tuple[int, int]]:
    """By position, each with its key."""
    placed = edition.reader.rows(
        f"SELECT position, provision FROM placements WHERE revision = ? AND suppl_index IN {LISTED}",
        edition.revision.id,
        json.dumps(list(parts)),
    )
    keys = [key for _, key in placed]
    # Rows outside the range are skipped without being read.
    matching = set(
        edition.reader.values(
            "SELECT rowid FROM provision_index WHERE provision_index MATCH ? AND rowid BETWEEN ? AND ?",
            f"body : ({expression})",
            min(keys, default=0),
            max(keys, default=0),
        )
    )
    return sorted((position, key) for position, key in placed if key in matching)
