"""Searching the provisions in force by keyword.

BM25 alone buries the long articles of the tax laws, so it only picks candidates: the best by it, and those whose
caption fits, are then ranked by caption, heading, standing and how often they are cited.
"""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import filterfalse

from legal import numbering
from legal.law_tree import ProvisionKind
from legal.search.query import Reading, Term, caption_subject
from store.caches import Cache
from store.reader import LISTED, Reader
from store.search import expressions
from store.search.links import times_cited
from store.search.provisions import (
    RANK,
    Filters,
    Labels,
    labels_of,
    matches_anywhere,
    matching,
    standings_of_matches,
)

_BY_BM25, _BY_CAPTION, _IN_PIECES, _BY_CITATIONS = 40, 80, 60, 25  # how many each step takes
_LEAST_SCORED, _MOST_SCORED = 100, 400  # how many get a BM25, when there are more matches than that
_TOO_COMMON_TO_SCORE = 50_000  # BM25 says nothing of a word that is everywhere
_MOST_CITATIONS = 150
_NAMING_LENGTH = 12
_LEAST_CAPTION_SHARE = 0.5  # of a term, for a match in pieces to count
_times_cited = Cache[int](5_000)


@dataclass(slots=True)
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
        """Whether the count of citations stopped at its limit."""
        return self.times_cited == _MOST_CITATIONS


@dataclass
class _Matches:
    standings: dict[int, int] = field(default_factory=dict)  # of every match
    ranks: dict[int, float] = field(default_factory=dict)

    def match(self, provision: int) -> ProvisionMatch:
        return ProvisionMatch(provision, self.ranks.get(provision, 0), self.standings[provision])

    def highest(self, keys: Iterable[int], count: int) -> list[int]:
        """Those of the highest standing."""
        return sorted(keys, key=self.standings.__getitem__, reverse=True)[:count]

    def worth_scoring(self) -> list[int]:
        """Of many, those that stand as high as the first few: BM25 seldom makes up for a lower standing."""
        highest = self.highest(self.standings, _MOST_SCORED)
        if len(self.standings) <= _MOST_SCORED:
            return highest
        least = self.standings[highest[:_LEAST_SCORED][-1]]
        return [key for key in highest if self.standings[key] >= least]

    def likeliest(self, count: int) -> list[int]:
        """By BM25 and standing; then those that have no BM25."""
        scored = sorted(self.ranks, key=lambda key: self.ranks[key] * self.standings[key])
        if count <= len(scored) or len(scored) == len(self.standings):
            return scored[:count]
        return scored + self.highest(
            filterfalse(self.ranks.__contains__, self.standings), count - len(scored)
        )

    def remove(self, keys: Iterable[int]) -> None:
        for key in keys:
            self.standings.pop(key, None)
            self.ranks.pop(key, None)


@dataclass
class Ranking:
    best: list[ProvisionMatch] = field(default_factory=list)
    _rest: _Matches = field(default_factory=_Matches)  # put in order only when a later page is asked for

    def __len__(self) -> int:
        return len(self.best) + len(self._rest.standings)

    def between(self, start: int, end: int) -> list[ProvisionMatch]:
        keys = self._rest.likeliest(end - len(self.best)) if end > len(self.best) else []
        later = [self._rest.match(key) for key in keys[max(0, start - len(self.best)) :]]
        floor = self.best[-1].score if self.best else 0
        for match in later:
            match.score = floor = min(floor, match.text_score * match.standing / 100)
        return self.best[start:end] + later

    def leave_out(self, provisions: set[int]) -> None:
        self.best = [match for match in self.best if match.provision not in provisions]
        self._rest.remove(provisions)


def search_statutes(
    reader: Reader, terms: list[Term], filters: Filters, articles: frozenset[str] = frozenset()
) -> Ranking:
    """`articles` are numbers to favour."""
    readings = [each for term in terms for each in term.with_particles]
    if len(terms) == 1:
        readings, matches = _readings_found(reader, readings, filters)
        strict = expressions.any_reading(readings)
    else:
        strict = expressions.strict(terms)
        few = _few_matches(reader, strict, filters)
        matches = few or _Matches(standings_of_matches(reader, strict, filters))
    captioned = _captioned(reader, readings, matches) if len(matches.standings) > _BY_BM25 else []
    if not matches.ranks and 0 < len(matches.standings) <= _TOO_COMMON_TO_SCORE:
        _rank_some(reader, strict, matches, matches.worth_scoring() + captioned)
    candidates = {key: matches.match(key) for key in matches.likeliest(_BY_BM25) + captioned}
    if loose := expressions.loose(terms, "caption"):
        scattered = _Matches(standings_of_matches(reader, loose, filters))
        for key in scattered.highest(scattered.standings, _IN_PIECES):
            if key not in matches.standings:
                candidates[key] = ProvisionMatch(key, 0, scattered.standings[key], in_pieces=True)
            elif key not in candidates:
                candidates[key] = matches.match(key)
    matches.remove(candidates)
    return Ranking(_ranked(reader, candidates, terms, articles), matches)


def _readings_found(
    reader: Reader, readings: list[Reading], filters: Filters
) -> tuple[list[Reading], _Matches]:
    """Those that some text has, and their matches. Most are in none, yet would slow every later query as much."""
    found = {
        reading: standings
        for reading in readings
        if (standings := standings_of_matches(reader, expressions.any_reading([reading]), filters))
    }
    if len(found) == 1:
        return list(found), _Matches(next(iter(found.values())))
    standings = {key: standing for each in found.values() for key, standing in each.items()}
    return list(found), _Matches({key: standings[key] for key in sorted(standings)})


def _few_matches(reader: Reader, expression: str, filters: Filters) -> _Matches | None:
    """Each with its BM25, in one query. None if they are too many."""
    columns = f"provision, standing, {RANK} AS score"
    rows = matching(reader, columns, expression, filters, f"LIMIT {_MOST_SCORED + 1}")
    if len(rows) > _MOST_SCORED:
        return None
    standings = {row["provision"]: row["standing"] for row in rows}
    return _Matches(standings, {row["provision"]: row["score"] for row in rows})


def _captioned(reader: Reader, readings: list[Reading], matches: _Matches) -> list[int]:
    keys = matches_anywhere(reader, f"caption : {expressions.any_reading(readings)}")
    return matches.highest(filter(matches.standings.__contains__, keys), _BY_CAPTION)


def _rank_some(reader: Reader, expression: str, matches: _Matches, keys: list[int]) -> None:
    # The + keeps SQLite from running the query once for each key.
    query = f"SELECT rowid, {RANK} FROM provision_index WHERE provision_index MATCH ? AND +rowid IN {LISTED}"
    matches.ranks = reader.mapping(query, expression, json.dumps(keys))


def _ranked(
    reader: Reader, candidates: dict[int, ProvisionMatch], terms: list[Term], articles: frozenset[str]
) -> list[ProvisionMatch]:
    weighed = [term for term in terms if not term.is_filler] or terms
    kept, main_articles = [], set()
    for labels in labels_of(reader, candidates):
        match = candidates[labels.provision]
        _score(match, weighed, labels)
        if match.in_pieces and not match.in_caption:
            continue
        kept.append(match)
        if labels.kind == ProvisionKind.ARTICLE and not labels.is_supplementary:
            main_articles.add(match.provision)
            if articles and any(numbering.covers(labels.num, wanted) for wanted in articles):
                match.score += 0.3
                match.has_number = True
    kept.sort(key=lambda match: -match.score)
    leading = [match.provision for match in kept[:_BY_CITATIONS] if match.provision in main_articles]
    counts = _times_cited.get_many(reader, leading, lambda keys: times_cited(reader, keys, _MOST_CITATIONS))
    for key, count in counts.items():
        candidates[key].times_cited = count
        candidates[key].score *= 1 + 0.3 * math.log1p(count) / math.log1p(_MOST_CITATIONS)
    return sorted(kept, key=lambda match: (-match.score, match.rank))


def _score(match: ProvisionMatch, terms: list[Term], labels: Labels) -> None:
    fit = in_headings = 0.0
    covered, standing = 0, match.standing
    for term in terms:
        own, length = term.coverage(labels.caption)
        above = max(term.coverage(labels.headings), term.coverage(labels.title))[0]
        # A term that the law's title or a heading supplies need not be in the caption too.
        fit += max(own**2, 0.6 * above**2) / len(terms)
        in_headings += above**2 / len(terms)
        covered += length
        if labels.is_supplementary and own == 1 and length >= _NAMING_LENGTH:
            standing = 2 * match.standing  # whoever names a 経過措置 at length wants it
        match.in_caption |= own >= _LEAST_CAPTION_SHARE
        match.in_heading |= above == 1
    words = caption_subject(labels.caption) if covered else ""
    tightness = min(1.0, covered / len(words)) if words else 0
    score = match.text_score + 0.28 * fit + 0.16 * tightness + 0.07 * in_headings
    match.score = score * (standing / 100) ** 0.8
    match.is_supplementary = labels.is_supplementary
