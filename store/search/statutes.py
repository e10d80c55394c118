"""Searching the provisions in force by keyword.

BM25 alone buries the long articles of the tax laws, so it only nominates: the best by it, and those whose
caption fits, are then ranked by caption, heading, standing and how often they are cited.
"""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from legal import numbering
from legal.law_tree import ProvisionKind
from legal.search_query import Term, telling
from store.reader import Reader
from store.search import expressions
from store.search.provisions import RANK, Filters, Labels, labels_of, matching, times_cited

_BY_BM25, _BY_CAPTION, _IN_PIECES, _BY_CITATIONS = 40, 80, 60, 25  # how many each step takes
_MOST_SCORED = 500  # of more matches than this, only so many of the highest standing get a BM25
_MOST_CITATIONS = 150
_LEAST_CAPTION_SHARE = 0.5  # of a term, for a match in pieces to count


@dataclass
class ProvisionMatch:
    provision: int
    rank: float  # BM25, negative; 0 where it was not worked out
    standing: int
    score: float = 0
    in_pieces: bool = False
    in_caption: bool = False
    in_heading: bool = False
    is_supplementary: bool = False
    has_number: bool = False  # one that was asked for
    times_cited: int = 0

    @property
    def text_score(self) -> float:
        return 0.12 + 0.14 * -self.rank / (8 - self.rank)

    @property
    def is_cited_more(self) -> bool:
        """Than was counted."""
        return self.times_cited == _MOST_CITATIONS


@dataclass
class _Matches:
    standings: dict[int, int] = field(default_factory=dict)  # of every match
    ranks: dict[int, float] = field(default_factory=dict)

    def hit(self, provision: int) -> ProvisionMatch:
        return ProvisionMatch(provision, self.ranks.get(provision, 0), self.standings[provision])


@dataclass
class Ranking:
    best: list[ProvisionMatch] = field(default_factory=list)
    _rest: list[int] = field(default_factory=list)  # by BM25 and standing alone
    _matches: _Matches = field(default_factory=_Matches)

    def __len__(self) -> int:
        return len(self.best) + len(self._rest)

    def between(self, start: int, end: int) -> list[ProvisionMatch]:
        floor = self.best[-1].score if self.best else 0
        keys = self._rest[max(0, start - len(self.best)) : max(0, end - len(self.best))]
        later = [self._matches.hit(key) for key in keys]
        for hit in later:
            hit.score = floor = min(floor, hit.text_score * hit.standing / 100)
        return self.best[start:end] + later

    def leave_out(self, provisions: set[int]) -> None:
        self.best = [hit for hit in self.best if hit.provision not in provisions]
        self._rest = [key for key in self._rest if key not in provisions]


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
    matches = _matches(reader, strict, filters)
    captioned = _captioned(reader, terms, matches) if len(matches.standings) > _BY_BM25 else []
    by_standing = _by_standing(matches, matches.standings)
    if len(by_standing) > _MOST_SCORED:
        _rank_some(reader, strict, matches, by_standing[:_MOST_SCORED] + captioned)
    by_text = sorted(matches.ranks, key=lambda key: matches.ranks[key] * matches.standings[key])
    nominated = {key: matches.hit(key) for key in (*by_text[:_BY_BM25], *captioned)}
    if expand and (loose := expressions.loose(terms, "caption")):
        order = f"ORDER BY standing DESC, provision LIMIT {_IN_PIECES}"
        for row in matching(reader, "provision, standing", loose, filters, order):
            key = row["provision"]
            if key in matches.standings:
                nominated.setdefault(key, matches.hit(key))
            else:
                nominated[key] = ProvisionMatch(key, 0, row["standing"], in_pieces=True)
    rest = [key for key in by_text if key not in nominated]
    rest += [key for key in by_standing if key not in matches.ranks and key not in nominated]
    return Ranking(_ranked(reader, nominated, terms, articles), rest, matches)


def _matches(reader: Reader, expression: str, filters: Filters) -> _Matches:
    columns = f"provision, standing, {RANK} AS score"
    rows = matching(reader, columns, expression, filters, f"LIMIT {_MOST_SCORED + 1}")
    if len(rows) <= _MOST_SCORED:
        standings = {row["provision"]: row["standing"] for row in rows}
        return _Matches(standings, {row["provision"]: row["score"] for row in rows})
    # As two arrays, since a row for each of 400,000 matches would take longer than finding them.
    columns = "json_group_array(provision) AS provisions, json_group_array(standing) AS standings"
    row = matching(reader, columns, expression, filters)[0]
    standings = dict(zip(json.loads(row["provisions"]), json.loads(row["standings"]), strict=True))
    return _Matches(standings)


def _by_standing(matches: _Matches, keys: Iterable[int]) -> list[int]:
    return sorted(keys, key=matches.standings.__getitem__, reverse=True)


def _captioned(reader: Reader, terms: list[Term], matches: _Matches) -> list[int]:
    query = "SELECT json_group_array(rowid) FROM provision_index WHERE provision_index MATCH ?"
    keys = json.loads(reader.value(query, expressions.in_label(terms, "caption")))
    return _by_standing(matches, filter(matches.standings.__contains__, keys))[:_BY_CAPTION]


def _rank_some(reader: Reader, expression: str, matches: _Matches, keys: list[int]) -> None:
    # The + keeps SQLite from running the query once for each key.
    rows = reader.rows(
        f"SELECT rowid, {RANK} AS score FROM provision_index"
        " WHERE provision_index MATCH ? AND +rowid IN (SELECT value FROM json_each(?))",
        expression,
        json.dumps(keys),
    )
    matches.ranks = {row["rowid"]: row["score"] for row in rows}


def _ranked(
    reader: Reader, nominated: dict[int, ProvisionMatch], terms: list[Term], articles: frozenset[str]
) -> list[ProvisionMatch]:
    weighed = [term for term in terms if not term.is_filler] or terms
    hits, main_articles = [], set()
    for labels in labels_of(reader, nominated):
        hit = nominated[labels.provision]
        _score(hit, weighed, labels)
        if hit.in_pieces and not hit.in_caption:
            continue
        hits.append(hit)
        if labels.kind == ProvisionKind.ARTICLE and not labels.is_supplementary:
            main_articles.add(hit.provision)
            if articles and any(numbering.covers(labels.num, wanted) for wanted in articles):
                hit.score += 0.3
                hit.has_number = True
    hits.sort(key=lambda hit: -hit.score)
    leading = [hit.provision for hit in hits[:_BY_CITATIONS] if hit.provision in main_articles]
    for key, count in times_cited(reader, leading, _MOST_CITATIONS).items():
        nominated[key].times_cited = count
        nominated[key].score *= 1 + 0.3 * math.log1p(count) / math.log1p(_MOST_CITATIONS)
    return sorted(hits, key=lambda hit: (-hit.score, hit.rank))


def _score(hit: ProvisionMatch, terms: list[Term], labels: Labels) -> None:
    fit = in_headings = 0.0
    covered = 0
    for term in terms:
        own, length = term.coverage(labels.caption)
        above = max(term.coverage(labels.headings)[0], term.coverage(labels.title)[0])
        # A term that the law's title or a heading supplies need not be in the caption too.
        fit += max(own**2, 0.6 * above**2) / len(terms)
        in_headings += above**2 / len(terms)
        covered += length
        hit.in_caption |= own >= _LEAST_CAPTION_SHARE
        hit.in_heading |= above == 1
    words = telling(labels.caption) if covered else ""
    tightness = min(1.0, covered / len(words)) if words else 0
    score = hit.text_score + 0.28 * fit + 0.16 * tightness + 0.07 * in_headings
    hit.score = score * (hit.standing / 100) ** 0.8
    hit.is_supplementary = labels.is_supplementary
