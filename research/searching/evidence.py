"""Ranking provisions for a question, by adding up several kinds of evidence.

A question seldom uses a statute's words, but guidance uses both: so the guidance nearest to it votes.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from legal.address import LawRef
from legal.family import act_title
from legal.search_query import pairs_of, telling
from research.locating import Locator
from research.searching.clues import ChosenClues
from research.searching.votes import articles_in, votes_from
from store.search.clues import links_from, provisions_with_any, standings_of, times_explained
from store.search.guidance import PassageMatch
from store.search.provisions import Filters, Labels, labels_of

_BY_TEXT, _LINKING = 120, 12  # how many each step takes
_MOST_EXPLAINED = 200
_SUBJECT_OF_TITLE = re.compile("(?:に関する)?法律$|法$")


class Sign(Enum):
    TEXT = auto()  # its own BM25, as a share of the best
    TEXT_ALONE = auto()  # the same, as far as the guidance fails to match
    CAPTION = auto()  # the weight of the question's words in its caption
    CAPTION_SHARE = auto()  # how much of its caption the question holds
    HEADINGS = auto()
    VOTES = auto()
    SOME_VOTES = auto()  # the square root, as a share of the most
    LAW_VOTES = auto()  # the share that goes to its Act and that Act's orders
    LINKS = auto()  # from the provisions that lead on the other signs
    STANDING = auto()
    EXPLAINED = auto()  # how often any guidance cites it
    SUPPLEMENTARY = auto()
    SUBJECT = auto()  # the question names its law's subject: 消費税
    CITED = auto()
    KEYWORDS = auto()


WEIGHTS = {
    Sign.TEXT: 3,
    Sign.TEXT_ALONE: 0,
    Sign.CAPTION: 1,
    Sign.CAPTION_SHARE: 1,
    Sign.HEADINGS: 0,
    Sign.VOTES: 1,
    Sign.SOME_VOTES: 3,
    Sign.LAW_VOTES: 1.5,
    Sign.LINKS: 1,
    Sign.STANDING: 2,
    Sign.EXPLAINED: 0.5,
    Sign.SUPPLEMENTARY: -0.5,
    Sign.SUBJECT: 0.5,
    Sign.CITED: 4,
    Sign.KEYWORDS: 8,
}
Signs = dict[Sign, float]


@dataclass(frozen=True)
class Question:
    folded: str
    clues: ChosenClues
    nearest: list[PassageMatch]  # the guidance, best first
    cited: frozenset[int] = frozenset()
    by_keywords: Mapping[int, float] = field(default_factory=dict)


def rank_provisions(locator: Locator, question: Question, filters: Filters) -> list[int]:
    evidence = gather_evidence(locator, question, filters)
    return sorted(evidence, key=lambda key: (-score_of(evidence[key]), key))


def score_of(signs: Signs) -> float:
    return sum(WEIGHTS[sign] * strength for sign, strength in signs.items())


def gather_evidence(locator: Locator, question: Question, filters: Filters) -> dict[int, Signs]:
    reader = locator.reader
    found = provisions_with_any(reader, question.clues.for_provisions, filters, _BY_TEXT)
    best_text = max((each.score for each in found), default=0)
    best_passage = question.nearest[0].relevance if question.nearest else 0
    doubt = best_text / (best_text + best_passage) if best_text else 0
    votes = votes_from(locator, question.nearest)
    evidence: defaultdict[int, Signs] = defaultdict(dict)
    for each in found:
        share = each.score / best_text
        evidence[each.provision] |= {Sign.TEXT: share, Sign.TEXT_ALONE: share * doubt}
    for key, count in votes.items():
        evidence[key] |= {
            Sign.VOTES: math.log1p(count) * (1 - doubt),
            Sign.SOME_VOTES: math.sqrt(count / max(votes.values())),
        }
    for key in question.cited:
        evidence[key][Sign.CITED] = 1
    for key, score in question.by_keywords.items():
        evidence[key][Sign.KEYWORDS] = score
    labels = labels_of(reader, evidence)
    by_act: defaultdict[str, float] = defaultdict(float)
    for label in labels:
        by_act[_act_of(label)] += votes.get(label.provision, 0) / (sum(votes.values()) or 1)
    _describe(locator, question, labels, by_act, evidence)
    linked = _linked(locator, evidence, labels)
    newcomers = labels_of(reader, (key for key in linked if key not in evidence))
    _describe(locator, question, newcomers, by_act, evidence)
    for key, strength in linked.items():
        evidence[key][Sign.LINKS] = strength
    return {
        label.provision: evidence[label.provision]
        for label in (*labels, *newcomers)
        if filters.admits(label.law)
    }


def _act_of(label: Labels) -> str:
    return act_title(label.title)


def _describe(
    locator: Locator,
    question: Question,
    labels: list[Labels],
    by_act: Mapping[str, float],
    evidence: defaultdict[int, Signs],
) -> None:
    """Adds the signs that need only a provision's labels."""
    keys, weights = [label.provision for label in labels], question.clues.weights
    standings = standings_of(locator.reader, keys)
    explained = times_explained(locator.reader, keys, _MOST_EXPLAINED)
    whole = math.sqrt(sum(weights.values())) or 1
    for label in labels:
        key, act = label.provision, _act_of(label)
        caption = telling(label.caption)
        in_caption = [word for word in weights if word in label.caption]
        covered = {
            at + step
            for at, pair in enumerate(pairs_of(caption))
            if pair in question.folded
            for step in (0, 1)
        }
        evidence[key] |= {
            Sign.CAPTION: math.sqrt(sum(weights[word] for word in in_caption)) / whole,
            Sign.CAPTION_SHARE: (len(covered) / (len(caption) + 2)) ** 2,
            Sign.HEADINGS: math.sqrt(sum(weights[word] for word in weights if word in label.headings))
            / whole,
            Sign.LAW_VOTES: math.sqrt(by_act.get(act, 0)),
            Sign.STANDING: standings[key] / 100,
            Sign.EXPLAINED: math.log1p(explained[key]) / math.log1p(_MOST_EXPLAINED),
            Sign.SUPPLEMENTARY: float(label.is_supplementary),
            Sign.SUBJECT: float(
                len(subject := _SUBJECT_OF_TITLE.sub("", act)) > 2 and subject in question.folded
            ),
        }


def _linked(locator: Locator, evidence: Mapping[int, Signs], labels: list[Labels]) -> dict[int, float]:
    """An order that fits the question points at the Act's article that it serves."""
    scores = {key: score_of(signs) for key, signs in evidence.items()}
    leaders = sorted(scores, key=scores.__getitem__, reverse=True)[:_LINKING]
    links = links_from(locator.reader, leaders, locator.day)
    counts = Counter(link.source for link in links)
    strengths: defaultdict[tuple[int, str], float] = defaultdict(float)
    for link in links:
        lead = math.exp((scores[link.source] - scores[leaders[0]]) / 2)
        strengths[link.law, link.article] += lead / math.sqrt(counts[link.source])
    numbers: defaultdict[int, list[str]] = defaultdict(list)
    for law, number in sorted(strengths, key=strengths.__getitem__, reverse=True)[:30]:
        numbers[law].append(number)
    return {
        key: math.sqrt(strengths[law, number])
        for law, listed in numbers.items()
        for number, key in articles_in(locator, LawRef("", law), listed).items()
    }
