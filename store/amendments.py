"""Queries for history: the days of amendments, provisions by their words, and the laws that print an act's 附則."""

import json
from collections.abc import Collection, Iterable
from datetime import date
from typing import NamedTuple

from legal import numbering
from legal.guidance.citations import GuidanceTarget
from legal.law_tree import ProvisionKind
from legal.search.folding import fold
from legal.supplements import year_spellings
from store.clock import today
from store.codec import decompress
from store.reader import LISTED, Reader
from store.search.expressions import any_of, phrase
from store.sources import RunOutcome


class MatchingProvision(NamedTuple):
    """A provision whose words matched, whichever revisions hold it."""

    provision: int
    law: int
    kind: ProvisionKind
    num: str
    is_supplementary: bool


def eventful_days(reader: Reader) -> list[tuple[date, int]]:
    """Each day on which a law was or may be revised or repealed, with the law's key, in order."""
    rows = reader.rows(
        "SELECT enforced_on AS day, law FROM revisions WHERE NOT withdrawn"
        " UNION SELECT date(unenforced_on, '+1 day'), law FROM revisions WHERE unenforced_on >= enforced_on"
        " UNION SELECT coalesce(repealed_on, repealed_with_effect_on) AS day, id FROM laws WHERE day IS NOT NULL"
        " ORDER BY day"
    )
    return [(date.fromisoformat(row["day"]), row["law"]) for row in rows]


def next_change_after(reader: Reader, day: date) -> date:
    """The first later day on which any law has another text, or none that we can vouch for."""
    lapses = reader.values(
        "SELECT date(vouched_until, '+1 day') FROM revisions WHERE vouched_until IS NOT NULL"
    )
    days = [*(each for each, _ in eventful_days(reader)), *map(date.fromisoformat, lapses)]
    return min((each for each in days if day < each), default=date.max)


def provision_text(reader: Reader, provision: int) -> tuple[str, bytes]:
    """Its caption and its XML."""
    row = reader.row("SELECT caption, xml FROM provisions WHERE id = ?", provision)
    return row["caption"], decompress(row["xml"])


class WordingDigests(NamedTuple):
    """A row of the table wording_digests, which explains them."""

    words: int
    unnumbered: int


def stored_digests(reader: Reader, provision: int) -> WordingDigests | None:
    row = reader.row("SELECT words, unnumbered FROM wording_digests WHERE source = ?", provision)
    return WordingDigests(*row) if row else None


def provisions_saying(
    reader: Reader,
    words: Iterable[str],
    *,
    headed: Collection[str] = (),
    day: date | None = None,
    except_in: int | None = None,
) -> list[MatchingProvision]:
    """Those with any of the words, and any of `headed` in their headings. `except_in` is a law's key."""
    expression = f"body : {any_of(map(fold, words))}"
    if headed:
        expression += f" AND headings : {any_of(map(fold, headed))}"
    rows = reader.rows(
        "SELECT DISTINCT provision, provisions.law, kind, num, supplementary"
        " FROM (SELECT rowid AS matched FROM provision_index WHERE provision_index MATCH ?1)"
        " CROSS JOIN provision_spans ON provision = matched CROSS JOIN provisions ON provisions.id = matched"
        " WHERE (?2 IS NULL OR (since <= ?2 AND until > ?2)) AND provision_spans.law IS NOT ?3",
        expression,
        day and day.isoformat(),
        except_in,
    )
    return [
        MatchingProvision(
            row["provision"], row["law"], ProvisionKind(row["kind"]), row["num"], bool(row["supplementary"])
        )
        for row in rows
    ]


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


def letter_targets(reader: Reader, letter: int) -> list[GuidanceTarget]:
    """What the covering text of a 改正通達 cites."""
    rows = reader.rows(
        "SELECT letter_references.title, last, article, paragraph FROM passages"
        " JOIN letter_references ON passage = passages.id WHERE document = ?",
        letter,
    )
    return [GuidanceTarget(*row) for row in rows]


def clauses_citing(reader: Reader, titles: Iterable[str]) -> list[tuple[str, str, GuidanceTarget]]:
    """For each citation under one of the titles: the key of the clause's 通達, its number, and what it cites."""
    rows = reader.rows(
        "SELECT tsutatsu, number, cited.title, cited.last, article, paragraph FROM guidance_references AS cited"
        " CROSS JOIN passages ON passages.id = passage CROSS JOIN clauses ON clauses.id = clause"
        f" WHERE cited.title IN {LISTED}",
        json.dumps(list(titles)),
    )
    return [(row[0], row[1], GuidanceTarget(*row[2:])) for row in rows]


def first_crawled_on(reader: Reader, sources: Iterable[str]) -> date | None:
    """The day by which each of them had been crawled once."""
    return max(_crawl_days(reader, "min", sources), default=None)


def last_crawled_on(reader: Reader, sources: Iterable[str]) -> date | None:
    """Of the one that has waited longest."""
    return min(_crawl_days(reader, "max", sources), default=None)


def _crawl_days(reader: Reader, aggregate: str, sources: Iterable[str]) -> list[date]:
    days = reader.values(
        f"SELECT date({aggregate}(started_at), '+9 hours') FROM runs WHERE outcome IN (?, ?)"
        f" AND source IN {LISTED} GROUP BY source",
        RunOutcome.DONE,
        RunOutcome.INCOMPLETE,
        json.dumps(list(sources)),
    )
    return [min(date.fromisoformat(day), today()) for day in days]


def laws_printing(reader: Reader, year: int, article: str, day: date) -> list[int]:
    """Those that may hold that 条 of a 附則 of that year; with no 条, any of its provisions."""
    if not (years := " OR ".join(phrase(fold(each)) for each in year_spellings(year))):
        return []
    title = f" AND body : {phrase(fold(numbering.kanji_label(article.partition('_')[0])))}" if article else ""
    return reader.values(
        "SELECT DISTINCT provisions.law FROM provision_index"
        " CROSS JOIN provisions ON provisions.id = provision_index.rowid"
        " CROSS JOIN provision_spans ON provision = provisions.id"
        " WHERE provision_index MATCH ?1 AND supplementary AND ?2 IN ('', num) AND since <= ?3 AND until > ?3",
        f"headings : ({years}){title}",
        article,
        day.isoformat(),
    )
