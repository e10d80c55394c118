"""What differs between revisions, and which laws have one between two days."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from legal.guidance_citations import GuidanceTarget
from legal.law_tree import ProvisionKind
from legal.search_text import fold
from store.clock import today
from store.codec import decompress
from store.editions import Edition, HeldProvision
from store.reader import Reader
from store.search.expressions import phrase
from store.sources import Outcome


@dataclass(frozen=True)
class Match:
    """A provision whose words matched, whichever revisions hold it."""

    provision: int
    law: int
    kind: ProvisionKind
    num: str
    is_supplementary: bool
    headings: str
    since: date
    until: date  # exclusive


def eventful_days(reader: Reader) -> list[tuple[date, int]]:
    """Each day on which a law was or may be revised or repealed, with the law's key, in order."""
    rows = reader.rows(
        "SELECT enforced_on AS day, law FROM revisions WHERE NOT withdrawn"
        " UNION SELECT date(unenforced_on, '+1 day'), law FROM revisions WHERE unenforced_on >= enforced_on"
        " UNION SELECT coalesce(repealed_on, repealed_with_effect_on) AS day, id FROM laws WHERE day IS NOT NULL"
        " ORDER BY day"
    )
    return [(date.fromisoformat(row["day"]), row["law"]) for row in rows]


def provisions_not_in(edition: Edition, other: Edition, suppl_index: int | None) -> list[HeldProvision]:
    """Those of the 本則 (0) or a 附則 whose very markup the other revision lacks, in document order."""
    rows = edition.reader.rows(
        "SELECT provision, position, placements.kind, placements.num, suppl_index, caption, headings"
        " FROM placements JOIN provisions ON provisions.id = provision WHERE revision = ? AND suppl_index = ?"
        " AND provision NOT IN (SELECT provision FROM placements WHERE revision = ?) ORDER BY position",
        edition.revision.id,
        suppl_index,
        other.revision.id,
    )
    return [
        HeldProvision(
            id=row["provision"],
            position=row["position"],
            kind=ProvisionKind(row["kind"]),
            num=row["num"],
            suppl_index=row["suppl_index"],
            caption=row["caption"],
            headings=row["headings"],
        )
        for row in rows
    ]


def provision_text(reader: Reader, provision: int) -> tuple[str, bytes]:
    """Its caption and its XML."""
    row = reader.row("SELECT caption, xml FROM provisions WHERE id = ?", provision)
    return row["caption"], decompress(row["xml"])


def provisions_saying(
    reader: Reader, words: Iterable[str], *, headed: Iterable[str] = (), day: date | None = None
) -> list[Match]:
    """Those with any of the words, and any of `headed` in their headings. Once for each time in force."""
    expression = f"body : ({_any_of(words)})"
    if headings := _any_of(headed):
        expression += f" AND headings : ({headings})"
    rows = reader.rows(
        "SELECT provision, provisions.law, kind, num, supplementary, headings, since, until"
        " FROM (SELECT rowid AS matched FROM provision_index WHERE provision_index MATCH ?1)"
        " CROSS JOIN provision_spans ON provision = matched CROSS JOIN provisions ON provisions.id = matched"
        " WHERE ?2 IS NULL OR (since <= ?2 AND until > ?2)",
        expression,
        day and day.isoformat(),
    )
    return [
        Match(
            provision=row["provision"],
            law=row["law"],
            kind=ProvisionKind(row["kind"]),
            num=row["num"],
            is_supplementary=bool(row["supplementary"]),
            headings=row["headings"],
            since=date.fromisoformat(row["since"]),
            until=date.fromisoformat(row["until"]),
        )
        for row in rows
    ]


def _any_of(words: Iterable[str]) -> str:
    return " OR ".join(phrase(fold(word)) for word in dict.fromkeys(words))


def targets_of(reader: Reader, document: int, clause: int | None = None) -> list[GuidanceTarget]:
    """What a document, or one clause on it, cites: the most often cited first."""
    rows = reader.rows(
        "SELECT guidance_references.title, last, article, paragraph FROM passages"
        " JOIN guidance_references ON passage = passages.id WHERE document = ?1 AND (?2 IS NULL OR clause = ?2)"
        " GROUP BY 1, 2, 3, 4 ORDER BY count(*) DESC, 1, 2, 3, 4",
        document,
        clause,
    )
    return [GuidanceTarget(row["title"], row["last"], row["article"], row["paragraph"]) for row in rows]


def first_crawled_on(reader: Reader, sources: Iterable[str]) -> date | None:
    """The day by which each of them had been crawled once."""
    return max(_crawl_days(reader, "min", sources), default=None)


def last_crawled_on(reader: Reader, sources: Iterable[str]) -> date | None:
    """Of the one that has waited longest."""
    return min(_crawl_days(reader, "max", sources), default=None)


def _crawl_days(reader: Reader, aggregate: str, sources: Iterable[str]) -> list[date]:
    days = reader.values(
        f"SELECT date({aggregate}(started_at), '+9 hours') FROM runs WHERE outcome IN (?, ?)"
        " AND source IN (SELECT value FROM json_each(?)) GROUP BY source",
        Outcome.DONE,
        Outcome.INCOMPLETE,
        json.dumps(list(sources)),
    )
    return [min(date.fromisoformat(day), today()) for day in days]
