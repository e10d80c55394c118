"""Reading what a crawl has prepared for today (`DerivedFrom.TODAY`). With no row, the caller works it out."""

import json
from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from legal.history.commencement import ActStages, LaterStage
from legal.layout.blocks import Position
from legal.tracing.delegations import DelegatingWords
from store.clock import as_date, today
from store.reader import Reader
from store.transitional_rules import as_range, compact_json, range_ends


class PreparedAnswer(NamedTuple):
    """A delegation, and the 条 of an order that answers it."""

    delegation: DelegatingWords
    law: int
    provision: int
    paragraph: str
    is_exact: bool


def encoded_stages(by_supplement: Mapping[int, ActStages]) -> str:
    def fields(later: Iterable[LaterStage]) -> list[object]:
        return [[each.when, each.day, [*map(range_ends, each.provisions)]] for each in later]

    return compact_json([[index, each.days, fields(each.later)] for index, each in by_supplement.items()])


def prepared_stages(reader: Reader, revision: int) -> dict[int, ActStages]:
    """By the index of the 附則."""
    query = "SELECT stages FROM act_stages WHERE revision = ?1 AND since <= ?2 AND until > ?2"
    return {
        index: ActStages(
            [as_date(day) for day in days],
            [LaterStage(when, as_date(day), [*map(as_range, ranges)]) for when, day, ranges in later],
        )
        for index, days, later in json.loads(reader.value(query, revision, today().toordinal()) or "[]")
    }


def encoded_delegation(words: DelegatingWords) -> str:
    return compact_json([words.position, words.text, words.start, words.words])


def prepared_answers(reader: Reader, provision: int, day: date) -> list[PreparedAnswer] | None:
    """In text order. None if that 条 was not prepared for that day."""
    rows = reader.rows(
        "SELECT delegation, law, provision, paragraph, is_exact FROM order_answers"
        " LEFT JOIN provisions ON provisions.id = provision"
        " WHERE source = ?1 AND since <= ?2 AND until > ?2 ORDER BY order_answers.rowid",
        provision,
        day.toordinal(),
    )
    answers = [
        PreparedAnswer(_delegation(words), law, key, paragraph, bool(is_exact))
        for words, law, key, paragraph, is_exact in rows
        if key
    ]
    return answers if rows else None


def _delegation(encoded: str) -> DelegatingWords:
    position, *rest = json.loads(encoded)
    return DelegatingWords(Position(*position), *rest)
