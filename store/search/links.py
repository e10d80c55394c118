"""What the hits of a search cite, and how often they are cited."""

import json
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import NamedTuple

from legal.guidance.tsutatsu import Tsutatsu
from legal.law_tree import ProvisionKind
from legal.sources import DocType
from store.documents import Scope
from store.editions import Edition
from store.reader import LISTED, Reader
from store.search.guidance import PASSAGE_COLUMNS, PassageMatch, match_of, passages_within, searched_together


class CitedInGuidance(NamedTuple):
    passage: int
    title: str  # as legal.guidance.citations.GuidanceTarget has it
    number: str


class ArticleLink(NamedTuple):
    source: int
    law: int
    article: str


def cited_in(reader: Reader, passages: Iterable[int]) -> list[CitedInGuidance]:
    rows = reader.rows(
        f"SELECT DISTINCT passage, title, article FROM guidance_references WHERE passage IN {LISTED} AND last = ''",
        json.dumps(list(passages)),
    )
    return [CitedInGuidance(row["passage"], row["title"], row["article"]) for row in rows]


def passages_citing(
    reader: Reader,
    title: str,
    article: str,
    doc_types: Collection[DocType],
    most: int,
    only: Sequence[Scope] = (),
) -> list[PassageMatch]:
    """The fewer other provisions one cites, the more relevant it is."""
    within, parameters = passages_within(only, "+id")
    rows = reader.rows(
        f"SELECT {PASSAGE_COLUMNS}, (SELECT count(DISTINCT article) FROM guidance_references"
        " WHERE passage = passages.id) AS cited FROM passages WHERE id IN"
        " (SELECT passage FROM guidance_references WHERE title = ? AND last = '' AND article = ?)"
        f" AND doc_type IN {LISTED} AND {within} ORDER BY cited, id LIMIT ?",
        title,
        article,
        json.dumps(list(doc_types)),
        *parameters,
        most,
    )
    return [match_of(row, row["cited"] ** -0.1) for row in rows]


def passages_of_clauses(reader: Reader, tsutatsu: Tsutatsu, number: str) -> list[int]:
    return reader.values(
        "SELECT passages.id FROM clauses JOIN passages USING (document)"
        f" WHERE tsutatsu IN {LISTED} AND number = ? AND clause = clauses.id",
        json.dumps([part.key for part in tsutatsu.parts]),
        number,
    )


def links_from(reader: Reader, provisions: Iterable[int], day: date) -> list[ArticleLink]:
    rows = reader.rows(
        f"SELECT DISTINCT source, law, article FROM statute_references WHERE source IN {LISTED}"
        " AND part = '' AND last = '' AND since <= ?2 AND until > ?2",
        json.dumps(list(provisions)),
        day.toordinal(),
    )
    return [ArticleLink(row["source"], row["law"], row["article"]) for row in rows]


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


def times_cited(reader: Reader, provisions: list[int], most: int) -> dict[int, int]:
    """How often statutes cite each of these articles, counting up to `most`."""
    citing = (
        "SELECT 1 FROM statute_references"
        " WHERE law = provisions.law AND part = '' AND last = '' AND article = num LIMIT ?"
    )
    rows = reader.rows(
        f"SELECT id, (SELECT count(*) FROM ({citing})) AS times FROM provisions WHERE id IN {LISTED}",
        most,
        json.dumps(provisions),
    )
    return {row["id"]: row["times"] for row in rows}


def times_explained(reader: Reader, provisions: Iterable[int], most: int) -> dict[int, int]:
    """How many passages other than judgments' cite each of these, counting up to `most`."""
    citing = (
        "SELECT 1 FROM guidance_references AS cited JOIN passages ON passages.id = passage"
        f" WHERE cited.title = laws.title AND last = '' AND article = num AND doc_type IN {LISTED} LIMIT ?"
    )
    rows = reader.rows(
        f"SELECT provisions.id, (SELECT count(*) FROM ({citing})) AS times"
        f" FROM provisions JOIN laws ON laws.id = law WHERE provisions.id IN {LISTED}",
        json.dumps(searched_together(list(DocType))[0]),
        most,
        json.dumps(list(provisions)),
    )
    return {row["id"]: row["times"] for row in rows}


def passages_on(reader: Reader, provisions: list[int], passages: Iterable[int]) -> set[int]:
    """Those of the passages that cite one of these articles."""
    citing = reader.values(
        "SELECT passage FROM provisions JOIN laws ON laws.id = law CROSS JOIN guidance_references AS cited"
        f" WHERE provisions.id IN {LISTED} AND NOT supplementary"
        " AND cited.title = laws.title AND last = '' AND article = num",
        json.dumps(provisions),
    )
    return set(citing).intersection(passages)


def days_with_caption(reader: Reader, provision: int) -> list[tuple[str, str]]:
    """The first and the day after the last of each span in which its law has a 条 of its number and caption."""
    rows = reader.rows(
        "SELECT since, until FROM provisions AS own JOIN provisions AS other USING (law, kind, num, caption)"
        " JOIN provision_spans ON provision = other.id WHERE own.id = ? AND NOT other.supplementary",
        provision,
    )
    return [(row["since"], row["until"]) for row in rows]
