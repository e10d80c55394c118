"""Searching by any of many words, and what the best matches cite."""

import json
from collections.abc import Collection, Iterable
from datetime import date
from typing import NamedTuple

from legal.law_tree import ProvisionKind
from legal.sources import DocType
from legal.tsutatsu import Tsutatsu, tsutatsu_by_key
from store.editions import Edition
from store.reader import Reader
from store.search import expressions
from store.search.guidance import PASSAGE_COLUMNS, PASSAGE_RANK, PassageMatch, best_rows, match_of
from store.search.provisions import LISTED, RANK, Filters, matching


class Scored(NamedTuple):
    provision: int
    score: float  # BM25, positive
    standing: int


class CitedInGuidance(NamedTuple):
    passage: int
    title: str  # as legal.guidance_citations.GuidanceTarget has it
    number: str


class Link(NamedTuple):
    source: int
    law: int
    article: str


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


def provisions_with_any(reader: Reader, words: list[str], filters: Filters, most: int) -> list[Scored]:
    columns = f"provision, -{RANK} AS score, standing"
    order = f"ORDER BY score * (standing + 50) DESC, provision LIMIT {most}"
    rows = matching(reader, columns, expressions.any_of(words), filters, order) if words else []
    return [Scored(row["provision"], row["score"], row["standing"]) for row in rows]


def passages_with_any(
    reader: Reader, words: list[str], doc_types: Collection[DocType], most: int
) -> list[PassageMatch]:
    """Each one's relevance is its BM25."""
    if not words or not doc_types:
        return []
    expression = expressions.among(doc_types, expressions.any_of(words))
    return [match_of(row, row["score"]) for row in best_rows(reader, PASSAGE_RANK, expression, most)]


def cited_in(reader: Reader, passages: Iterable[int]) -> list[CitedInGuidance]:
    rows = reader.rows(
        f"SELECT DISTINCT passage, title, article FROM guidance_references WHERE passage IN {LISTED} AND last = ''",
        json.dumps(list(passages)),
    )
    return [CitedInGuidance(row["passage"], row["title"], row["article"]) for row in rows]


def links_from(reader: Reader, provisions: Iterable[int], day: date) -> list[Link]:
    rows = reader.rows(
        f"SELECT DISTINCT source, law, article FROM statute_references WHERE source IN {LISTED}"
        " AND last = '' AND since <= ?2 AND until > ?2",
        json.dumps(list(provisions)),
        day.toordinal(),
    )
    return [Link(row["source"], row["law"], row["article"]) for row in rows]


def articles_numbered(edition: Edition, numbers: Iterable[str]) -> dict[str, int]:
    """The keys of those in its 本則."""
    rows = edition.reader.rows(
        f"SELECT num, provision FROM placements WHERE revision = ? AND kind = ? AND num IN {LISTED}"
        " AND suppl_index = 0",
        edition.revision.id,
        ProvisionKind.ARTICLE,
        json.dumps(list(numbers)),
    )
    return {row["num"]: row["provision"] for row in rows}


def passages_of_clauses(reader: Reader, tsutatsu: Tsutatsu, number: str) -> list[int]:
    return reader.values(
        "SELECT passages.id FROM clauses JOIN passages USING (document)"
        f" WHERE tsutatsu IN {LISTED} AND number = ? AND clause = clauses.id",
        json.dumps([part.key for part in tsutatsu.parts]),
        number,
    )


def times_explained(reader: Reader, provisions: Iterable[int], most: int) -> dict[int, int]:
    """How many passages of guidance cite each of these, counting up to `most`."""
    citing = (
        "SELECT 1 FROM guidance_references AS cited"
        " WHERE cited.title = laws.title AND last = '' AND article = num AND NOT supplementary LIMIT ?"
    )
    rows = reader.rows(
        f"SELECT provisions.id, (SELECT count(*) FROM ({citing})) AS times"
        f" FROM provisions JOIN laws ON laws.id = law WHERE provisions.id IN {LISTED}",
        most,
        json.dumps(list(provisions)),
    )
    return {row["id"]: row["times"] for row in rows}


def standings_of(reader: Reader, provisions: Iterable[int]) -> dict[int, int]:
    query = f"SELECT provision, standing FROM provision_spans WHERE provision IN {LISTED}"
    return {row["provision"]: row["standing"] for row in reader.rows(query, json.dumps(list(provisions)))}


def passages_citing(
    reader: Reader, title: str, article: str, doc_types: Collection[DocType], most: int
) -> list[PassageMatch]:
    """The fewer other provisions one cites, the more relevant it is."""
    rows = reader.rows(
        f"SELECT {PASSAGE_COLUMNS}, (SELECT count(DISTINCT article) FROM guidance_references"
        " WHERE passage = passages.id) AS cited FROM passages WHERE id IN"
        " (SELECT passage FROM guidance_references WHERE title = ? AND last = '' AND article = ?)"
        f" AND doc_type IN {LISTED} ORDER BY cited, id LIMIT ?",
        title,
        article,
        json.dumps(list(doc_types)),
        most,
    )
    return [match_of(row, row["cited"] ** -0.1) for row in rows]


def withdrawn_documents(reader: Reader, documents: Iterable[int]) -> set[int]:
    query = f"SELECT id FROM documents WHERE id IN {LISTED} AND coalesce(abolition, orphaned_at) IS NOT NULL"
    return set(reader.values(query, json.dumps(list(documents))))


def tsutatsu_of_clauses(reader: Reader, clauses: Iterable[int]) -> dict[int, Tsutatsu]:
    rows = reader.rows(f"SELECT id, tsutatsu FROM clauses WHERE id IN {LISTED}", json.dumps(list(clauses)))
    return {row["id"]: tsutatsu_by_key(row["tsutatsu"]) for row in rows}
