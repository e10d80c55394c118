"""Who cites a given 条, 別表 or clause."""

import json
import sqlite3
from collections.abc import Callable, Collection, Sequence
from datetime import date
from typing import NamedTuple

from legal import numbering
from legal.citations.delegation import DelegationAnswer
from legal.citations.targets import APPENDICES, MAIN
from legal.law_tree import ProvisionKind
from legal.sources import DocType
from legal.tracing.reference_edges import ReferenceEdge
from legal.tracing.relations import Relation
from store.reader import LISTED, Reader


class Citing(NamedTuple):
    provision: int
    law: int
    kind: ProvisionKind
    num: str
    supplementary: bool
    caption: str
    edge: ReferenceEdge
    paragraph: int = 0  # the one that it cites; 0 for the whole 条
    is_in_range: bool = False  # it names the 条 only as one of 第X条から第Y条まで


class CitingPassage(NamedTuple):
    """A clause, or a document that has none."""

    document: int
    doc_type: DocType
    doc_id: str
    issued_on: str | None
    is_withdrawn: bool
    clause: int | None
    tsutatsu: str | None
    number: str | None


def is_between(first: str, num: str, last: str) -> bool:
    return numbering.sort_key(first) < numbering.sort_key(num) < numbering.sort_key(last)


def citing_provisions(
    reader: Reader,
    law: int,
    num: str,
    paragraph: int | None,
    day: date,
    *,
    part: str = MAIN,
    least_relation: Relation = Relation.MENTIONS,
    orders: Collection[int] | None = None,
) -> list[Citing]:
    """Those in force on that day, once for each 項 that they cite. With `paragraph`, it or its whole 条.

    `part` and `num` are as in a legal.citations.targets.Target. Given the keys of some `orders`, only their
    provisions and those of any law that answer a delegation.
    """
    query = (
        "SELECT article, last, paragraph, source, provisions.law AS of_law, kind, num, supplementary, caption,"
        " headings, answers, relation, item, from_paragraph"
        " FROM statute_references JOIN provisions ON provisions.id = source"
        " WHERE statute_references.law IN (?1, 0) AND part = ?7 AND since <= ?3 AND until > ?3"
        " AND (paragraph IN (0, ?4) OR ?4 IS NULL) AND relation >= ?5 AND (?6 IS NULL OR answers"
        " OR +source IN (SELECT id FROM provisions WHERE law IN (SELECT value FROM json_each(?6))))"
    )
    listed = None if orders is None else json.dumps(list(orders))
    parameters = (law, num, day.toordinal(), paragraph, int(least_relation), listed, part)
    rows = reader.rows(f"{query} AND last = '' AND article = ?2", *parameters)
    if orders is None:
        # The cast keeps a number's leading digits, which rules out most ranges before Python sees them.
        near = "CAST(?2 AS INTEGER) BETWEEN CAST(article AS INTEGER) AND CAST(last AS INTEGER)"
        ranges = reader.rows(f"{query} AND last > '' AND {near}", *parameters)
        rows += [row for row in ranges if is_between(row["article"], num, row["last"])]
    if part not in (MAIN, APPENDICES):
        rows = _one_printing_of_each(rows, law)
    itself = (law, ProvisionKind.ARTICLE, num, False) if part == MAIN else None
    return [
        Citing(
            provision=row["source"],
            law=row["of_law"],
            kind=ProvisionKind(row["kind"]),
            num=row["num"],
            supplementary=bool(row["supplementary"]),
            caption=row["caption"],
            edge=ReferenceEdge(
                DelegationAnswer.NONE if row["last"] else DelegationAnswer(row["answers"]),
                Relation(row["relation"]),
                row["item"],
                row["from_paragraph"],
            ),
            paragraph=row["paragraph"],
            is_in_range=bool(row["last"]),
        )
        for row in rows
        if (row["of_law"], row["kind"], row["num"], row["supplementary"]) != itself
    ]


def _one_printing_of_each(rows: list[sqlite3.Row], law: int) -> list[sqlite3.Row]:
    """Each law that an act amended prints excerpts of its 附則. Of one 条 printed in several, keeps `law`'s if it can."""

    def article(row: sqlite3.Row) -> object:
        is_amending = row["supplementary"] and row["headings"].endswith("号")  # headed by the act's number
        return (row["headings"], row["kind"], row["num"]) if is_amending else row["source"]

    kept: dict[object, int] = {}
    for row in sorted(rows, key=lambda row: (row["of_law"] != law, row["of_law"])):
        kept.setdefault(article(row), row["of_law"])
    return [row for row in rows if kept[article(row)] == row["of_law"]]


def answering_laws(reader: Reader, law: int) -> list[int]:
    """The held orders that quote any of its delegations as an answer would."""
    return reader.values(
        "SELECT DISTINCT provisions.law FROM statute_references JOIN provisions ON provisions.id = source"
        " WHERE statute_references.law = ? AND part = '' AND answers = ?",
        law,
        int(DelegationAnswer.EXPLICIT),
    )


def citing_passages(
    reader: Reader,
    titles: Sequence[str],
    number: str,
    paragraph: int | None,
    is_inside: Callable[[str, str, str], bool] = is_between,
) -> list[CitingPassage]:
    """`titles` are as legal.guidance.citations.GuidanceTarget has them."""
    named = "title IN (SELECT value FROM json_each(?1))"
    keys = reader.values(
        f"SELECT passage FROM guidance_references WHERE {named} AND last = '' AND article = ?2"
        " AND (paragraph IN (0, ?3) OR ?3 IS NULL)",
        json.dumps(titles),
        number,
        paragraph,
    )
    ranges = reader.rows(
        f"SELECT article, last, passage FROM guidance_references WHERE {named} AND last > ''"
        " AND CAST(?2 AS INTEGER) BETWEEN CAST(article AS INTEGER) AND CAST(last AS INTEGER)",
        json.dumps(titles),
        number,
    )
    keys += [row["passage"] for row in ranges if is_inside(row["article"], number, row["last"])]
    rows = reader.rows(
        "SELECT DISTINCT passages.document, documents.doc_type, doc_id, issued_on, clause, tsutatsu, number,"
        " coalesce(abolition, orphaned_at) IS NOT NULL AS is_withdrawn FROM passages"
        " JOIN documents ON documents.id = passages.document LEFT JOIN clauses ON clauses.id = clause"
        f" WHERE passages.id IN {LISTED}",
        json.dumps(keys),
    )
    return [
        CitingPassage(
            **{**row, "doc_type": DocType(row["doc_type"]), "is_withdrawn": bool(row["is_withdrawn"])}
        )
        for row in rows
    ]


def has_unread_laws(reader: Reader) -> bool:
    return bool(reader.value("SELECT 1 FROM pending_derivations"))


def documents_citing(reader: Reader, title: str, article: str) -> int:
    """How many pages of guidance cite that 条 by itself, and not only as one of a range."""
    count: int = reader.value(
        "SELECT count(DISTINCT document) FROM guidance_references JOIN passages ON passages.id = passage"
        " WHERE guidance_references.title = ? AND last = '' AND article = ?",
        title,
        article,
    )
    return count
