"""The likeliest candidates for one figure of a text, with the cues for each and the chance that it is the one meant.

The chances come from the words and the layout alone, so a wrong figure is matched as well as a right one.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import log, log1p, sqrt
from typing import NamedTuple

from legal.findings.flanks import terms_in
from legal.findings.roles import cues_of_claim, cues_of_pair, role_of, share_in
from legal.findings.statements import Statement
from legal.findings.weights import Cues, RoleQuestion, odds_of, rarity
from legal.law_names import SPECIAL_MEASURES
from research.findings.candidates import FigureCandidate, StatedFigure
from research.findings.draft import Tie
from research.findings.provision_figures import FigurePlace, ProvisionFigure

_MOST_WEIGHED = 20  # candidates
_HEAD_START = 1.5  # in the sifting, for the very part that is cited
_OPENING, _TEXT_OPENING = 40, 200  # characters of a passage and of the text, which say what each is about
_COMPARED = ("overlap", "share", "telling", "passage in the text", "opening nearby", "topic nearby")


class FigureMatch(NamedTuple):
    candidate: FigureCandidate
    chance: float  # that it is the figure meant, whatever the value
    cues: Cues
    sureness: float = 0  # if it has the claim's value, the chance that the two are one matter
    taken: float = 0  # the chance that another figure of the claim's sentence or row restates it

    @property
    def figure(self) -> ProvisionFigure:
        return self.candidate.figure

    @property
    def statement(self) -> Statement:
        return self.candidate.figure.statement


@dataclass(eq=False)
class Shortlist:
    """The likeliest candidates for one figure, with their cues."""

    mention: StatedFigure
    candidates: list[FigureCandidate]
    common: Cues
    cues: list[Cues]
    has_equal_left_out: bool  # a figure of its value was too unlike it to be weighed

    def matches(self, context: Sequence[Cues] = ()) -> list[FigureMatch]:
        """The likeliest first. What their chances leave of 1 is that of none."""
        more = context or [{} for _ in self.cues]
        cues = [self.common | own | each for own, each in zip(self.cues, more, strict=True)]
        odds = odds_of(RoleQuestion.MEANT, cues)
        chances = [each / (1 + sum(odds)) for each in odds]
        return sorted(map(FigureMatch, self.candidates, chances, cues), key=lambda each: -each.chance)


class TextTerms(NamedTuple):
    """Of the text under review."""

    whole: frozenset[str]
    opening: frozenset[str]

    @classmethod
    def of(cls, text: str) -> "TextTerms":
        return cls(terms_in(text), terms_in(text[:_TEXT_OPENING]))


def shortlist_of(mention: StatedFigure, candidates: list[FigureCandidate], text: TextTerms) -> Shortlist:
    said = mention.said
    overlaps = {each: said.overlap(each.statement) for each in candidates}

    def merit(each: FigureCandidate) -> float:
        is_cited = each.tie <= Tie.HEADING and each.figure.standing is FigurePlace.CITED
        return overlaps[each] + _HEAD_START * is_cited

    ranked = sorted(candidates, key=merit, reverse=True)
    kept, rest = ranked[:_MOST_WEIGHED], ranked[_MOST_WEIGHED:]
    cited = {each.statement.key for each in kept if each.figure.standing is FigurePlace.CITED}
    common = cues_of_claim(said) | {
        "always": 1,
        f"voice {mention.voice.name}": 1,
        "in a table": mention.is_in_a_table,
        "values cited": log1p(len(cited)) / 2,
        "no value cited": not cited,
        "one value cited": len(cited) == 1,
    }
    nearby = terms_in(said.preceding + said.topic + said.sentence)
    cues = [_cues_of(said, each, text, nearby) for each in kept]
    tellings = _telling(said, [each.statement for each in kept])
    for each, own, telling in zip(kept, cues, tellings, strict=True):
        own["overlap"] = log1p(overlaps[each] / 4)
        own["share"] = log1p(3 * overlaps[each] / role_of(said).size / role_of(each.statement).size)
        own["telling"] = log1p(telling)
    _add_comparisons(kept, cues)
    return Shortlist(mention, kept, common, cues, any(said.is_equal(each.statement) for each in rest))


def _add_comparisons(candidates: list[FigureCandidate], cues: list[Cues]) -> None:
    """How each fares against those of other values, and against the same figure in sister rules."""
    twins = defaultdict(list)
    for each, own in zip(candidates, cues, strict=True):
        twins[each.statement.key].append((each.figure, own))
    for name in _COMPARED:
        bests = {key: max(own[name] for _, own in group) for key, group in twins.items()}
        first, second = sorted([*bests.values(), 0], reverse=True)[:2]
        for each, own in zip(candidates, cues, strict=True):
            best = bests[each.statement.key]
            own[f"{name} behind"] = first - own[name]
            own[f"{name} ahead"] = max(0, own[name] - (second if best == first else first))
            own[f"{name} behind its twins"] = best - own[name]
    for group in twins.values():
        for figure, own in group:  # a rule is laid down before it is used again
            earlier = (each for each, _ in group if each.text.wording is figure.text.wording)
            own["times earlier in its 条"] = log1p(sum(each.order < figure.order for each in earlier))
            own["times in the shortlist"] = log(len(group))


def _telling(said: Statement, held: list[Statement]) -> list[float]:
    """The overlap in the terms that tell the candidates apart: 特定居住用 and 特定事業用 share most of theirs."""
    own = said.terms
    shared = [own.keys() & each.terms.keys() for each in held]
    values = Counter(
        term
        for term, _ in {(term, each.key) for each, terms in zip(held, shared, strict=True) for term in terms}
    )
    return [
        sum(
            sqrt(own[term] * each.terms[term]) * (rarity(term) if isinstance(term, str) else 1) / values[term]
            for term in terms
        )
        for each, terms in zip(held, shared, strict=True)
    ]


def _cues_of(said: Statement, candidate: FigureCandidate, text: TextTerms, nearby: frozenset[str]) -> Cues:
    figure = candidate.figure
    cited, position = figure.text.position, figure.passage.position
    cues = cues_of_pair(said, figure.statement, figure.passage.text, figure.text.wording.text, text.whole)
    caption, opening = figure.text.wording.caption, figure.passage.text[:_OPENING]
    cues |= {
        "passage in the text": share_in(figure.passage.text, text.whole),
        "opening in the text": share_in(opening, text.whole),
        "opening nearby": share_in(opening, nearby),
        "topic nearby": share_in(figure.statement.topic, nearby),
        "caption in the text": share_in(caption, text.whole),
        "caption in the opening": share_in(caption, text.opening),
        "caption nearby": share_in(caption, nearby),
    }
    reach = "close" if candidate.tie <= Tie.HEADING else "distant"
    depth = "号" if cited.item or cited.subitem else "項" if cited.paragraph else "条"
    paragraph = int(position.paragraph) if position.paragraph.isdecimal() else 1
    return cues | {
        f"tie {candidate.tie.name}": 1,
        f"{reach} {figure.standing.name}": 1,
        f"{reach} {figure.standing.name} by {depth}": 1,
        "its own citation": candidate.is_own,
        "law inferred": candidate.citation.is_inferred,
        "in a clause": not figure.text.is_statute,
        "in the 措置法": figure.text.cite.startswith(SPECIAL_MEASURES),
        "in an order": "施行令" in figure.text.cite,
        "in a 規則": "規則" in figure.text.cite,
        "in a 附則": "附則" in figure.text.cite,
        "in a 号": bool(position.item),
        "above the cited part": position != cited and position.holds(cited),
        "late 項": log(paragraph) / 2,
        "late in its passage": log1p(figure.statement.start / 100) / 2,
        "in a 読替え": "とあるのは" in figure.passage.text,
    }


def chance_of_none(matches: Sequence[FigureMatch]) -> float:
    return max(1 - sum(each.chance for each in matches), 1e-9)
