"""Searching by any of many words."""

import json
from collections.abc import Collection

from legal.sources import DocType
from store.reader import Reader
from store.search import expressions
from store.search.guidance import PASSAGE_RANK, PassageMatch, best_rows, match_of
from store.search.provisions import RANK, Filters, matching


def passages_holding(reader: Reader, words: list[str]) -> dict[str, int]:
    return _counts(reader, "passage_index", words, -1)


def provisions_holding(reader: Reader, words: list[str], most: int) -> dict[str, int]:
    """Counting up to `most`."""
    return _counts(reader, "provision_index", words, most)


def _counts(reader: Reader, index: str, words: list[str], most: int) -> dict[str, int]:
    counts = reader.values(
        f"SELECT (SELECT count(*) FROM (SELECT 1 FROM {index} WHERE {index} MATCH value LIMIT ?))"
        " FROM json_each(?) ORDER BY key",
        most,
        json.dumps([expressions.phrase(word) for word in words]),
    )
    return dict(zip(words, counts, strict=True))


def count_passages(reader: Reader) -> int:
    return int(reader.value("SELECT count(*) FROM passage_index_docsize"))


def provisions_with_any(reader: Reader, words: list[str], filters: Filters, most: int) -> dict[int, float]:
    """The best by BM25 and standing, each with its BM25."""
    columns = f"provision, -{RANK} AS score"
    order = f"ORDER BY score * (standing + 10) DESC, provision LIMIT {most}"
    rows = matching(reader, columns, expressions.any_of(words), filters, order) if words else []
    return {row["provision"]: row["score"] for row in rows}


def passages_with_any(
    reader: Reader, words: list[str], doc_types: Collection[DocType], most: int
) -> list[PassageMatch]:
    """Each one's relevance is its BM25."""
    if not words or not doc_types:
        return []
    expression = expressions.among(doc_types, expressions.any_of(words))
    return [match_of(row, row["score"]) for row in best_rows(reader, PASSAGE_RANK, expression, most)]
