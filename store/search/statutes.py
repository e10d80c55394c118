"""Searching the provisions in force.

BM25 alone buries the long articles of the tax laws, so it only nominates: the best by it, and those whose
caption fits, are then ranked by caption, heading, standing and how often they are cited.
"""

import math
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache

from legal import numbering
from legal.law_tree import ProvisionKind
from legal.search_query import Term, telling
from legal.search_text import fold
from store.citations.incoming import times_cited
from store.reader import Reader
from store.search import expressions

_BY_BM25, _BY_CAPTION, _IN_PIECES, _BY_CITATIONS = 40, 80, 60, 25  # how many each step takes
_MOST_CITATIONS = 150
_LEAST_CAPTION_SHARE = 0.5  # of a term, for a match in pieces to count
_folded = lru_cache(maxsize=4096)(fold)  # many hits share their headings and title


@dataclass(frozen=True)
class Filters:
    day: date
    laws: tuple[int, ...] = ()
    law_type: str | None = None


@dataclass
class ProvisionHit:
    provision: int
    rank: float  # BM25, negative; 0 for a match in pieces
    standing: int
    score: float = 0
    reasons: list[str] = field(default_factory=list)


@dataclass
class Ranking:
    best: list[ProvisionHit]
    rest: list[tuple[int, float, int]]  # by BM25 and standing alone

    def __len__(self) -> int:
        return len(self.best) + len(self.rest)

    def between(self, start: int, end: int) -> list[ProvisionHit]:
        floor = self.best[-1].score if self.best else 0
        later = self.rest[max(0, start - len(self.best)) : max(0, end - len(self.best))]
        return self.best[start:end] + [
            ProvisionHit(*row, min(floor, _text_score(row[1]) * row[2] / 100)) for row in later
        ]


def search_statutes(
    reader: Reader,
    terms: list[Term],
    filters: Filters,
    articles: frozenset[str] = frozenset(),
    *,
    expand: bool = True,
) -> Ranking:
    """`articles` are numbers to favour. With `expand` off, a term matches only as a substring."""
    strict = expressions.strict(terms, particles=expand)
    rows = _matching(reader, strict, filters, "bm25(provision_index, 1, 6, 2)", "rank_ * standing")
    ranks = {row[0]: row for row in rows}
    nominated = {row[0]: ProvisionHit(*row) for row in rows[:_BY_BM25]}
    if len(rows) > _BY_BM25:
        query = "SELECT rowid FROM provision_index WHERE provision_index MATCH ?"
        captioned = reader.values(query, expressions.in_label(terms, "caption"))
        by_standing = sorted((ranks[key] for key in captioned if key in ranks), key=lambda row: -row[2])
        nominated |= {row[0]: ProvisionHit(*row) for row in by_standing[:_BY_CAPTION]}
    if expand and (loose := expressions.loose(terms, "caption")):
        for row in _matching(reader, loose, filters, "0", f"-standing LIMIT {_IN_PIECES}"):
            nominated.setdefault(row[0], ProvisionHit(*ranks.get(row[0], row)))
    best = _ranked(reader, nominated, terms, articles)
    return Ranking(best, [row for row in rows if row[0] not in nominated])


def _matching(
    reader: Reader, expression: str, filters: Filters, rank: str, order: str
) -> list[tuple[int, float, int]]:
    conditions = f" AND law IN ({','.join(map(str, filters.laws))})" if filters.laws else ""
    if filters.law_type:
        conditions += (
            " AND law IN (SELECT id FROM laws WHERE instr(',' || law_type || ',', ',' || ?3 || ','))"
        )
    return reader.rows(
        f"SELECT provision, {rank} AS rank_, standing FROM provision_index"
        " CROSS JOIN provision_spans ON provision = provision_index.rowid"
        f" WHERE provision_index MATCH ?1 AND since <= ?2 AND until > ?2{conditions} ORDER BY {order}",
        *(expression, filters.day.isoformat(), *filter(None, [filters.law_type])),
    )


def _text_score(rank: float) -> float:
    return 0.12 + 0.14 * -rank / (8 - rank)


def _ranked(
    reader: Reader, nominated: dict[int, ProvisionHit], terms: list[Term], articles: frozenset[str]
) -> list[ProvisionHit]:
    rows = reader.rows(
        "SELECT provisions.id, law, kind, num, supplementary, caption, headings, title FROM provisions"
        f" JOIN laws ON laws.id = law WHERE provisions.id IN ({','.join(map(str, nominated))})"
    )
    hits, cited_as = [], {}
    weighed = [term for term in terms if not term.is_filler] or terms
    for key, law, kind, num, supplementary, caption, headings, title in rows:
        hit = nominated[key]
        if _score(hit, weighed, fold(caption), "" if supplementary else _folded(headings), _folded(title)):
            hit.reasons += ["supplementary_provision"] * supplementary
            if kind == ProvisionKind.ARTICLE and not supplementary:
                cited_as[key] = (law, num)
                if any(numbering.covers(num, wanted) for wanted in articles):
                    hit.score += 0.3
                    hit.reasons.append("article_num_match")
            hits.append(hit)
    hits.sort(key=lambda hit: -hit.score)
    for hit in hits[:_BY_CITATIONS]:
        if hit.provision in cited_as and (
            count := times_cited(reader, *cited_as[hit.provision], _MOST_CITATIONS)
        ):
            hit.score *= 1 + 0.3 * math.log1p(count) / math.log1p(_MOST_CITATIONS)
            hit.reasons.append(f"cited {count}{'+' * (count == _MOST_CITATIONS)} times")
    return sorted(hits, key=lambda hit: (-hit.score, hit.rank))


def _score(hit: ProvisionHit, terms: list[Term], caption: str, headings: str, title: str) -> bool:
    """False for a match in pieces that its caption does not bear out."""
    in_caption = [term.coverage(caption) for term in terms]
    if not hit.rank and max(in_caption) < _LEAST_CAPTION_SHARE:
        return False
    # A term that the law's title or a heading supplies need not be in the caption too.
    around = [max(term.coverage(headings), term.coverage(title)) for term in terms]
    fit = sum(max(own**2, 0.6 * above**2) for own, above in zip(in_caption, around, strict=True)) / len(terms)
    words = telling(caption)
    tightness = (
        max(0.0, min(1.0, sum(term.length_in(caption) for term in terms) / len(words))) if words else 0
    )
    in_headings = sum(share**2 for share in around) / len(terms)
    text = _text_score(hit.rank)
    hit.score = (text + 0.28 * fit + 0.16 * tightness + 0.07 * in_headings) * (hit.standing / 100) ** 0.8
    hit.reasons = [f"fts rank {hit.rank:.2f} → base {text:.3f}" if hit.rank else "compound matched in pieces"]
    hit.reasons += ["article_caption_match"] * (max(in_caption) >= _LEAST_CAPTION_SHARE)
    hit.reasons += ["heading_match"] * (max(around) == 1)
    return True
