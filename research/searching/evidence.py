"""Ranking provisions for a question, by adding up several kinds of evidence.

A question seldom uses a statute's words, but guidance uses both: so the guidance nearest to it votes.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from legal.address import LawRef
from legal.family import act_title
from legal.search.query import pairs_of, telling
from legal.search.questions import Clues
from research.locating import Locator
from research.searching.query_terms import ChosenClues
from research.searching.votes import articles_in, votes_from
from research.searching.weights import Sign, Signs, score_of
from store.search.clues import provisions_with_any
from store.search.guidance import PassageMatch
from store.search.links import links_from, times_cited, times_explained
from store.search.provisions import Filters, Labels, labels_of, standings_of

_BY_TEXT, _LINKING, _LINKED = 100, 12, 20  # how many each step takes
_MOST_COUNTED = 150
_SURE_BM25 = 80
_AFTER_SUBJECT = re.compile("(?:に関する)?法律$|法$")


@dataclass(frozen=True)
class Question:
    clues: Clues
    chosen: ChosenClues
    nearest: list[PassageMatch]  # the guidance, best first
    nearest_to_closing: list[PassageMatch]
    cited: list[int]
    by_terms: Mapping[int, float]
    by_trade_names: Mapping[int, float]


def rank_provisions(locator: Locator, question: Question, filters: Filters) -> list[int]:
    return _best_first(question, gather_evidence(locator, question, filters))


def gather_evidence(locator: Locator, question: Question, filters: Filters) -> dict[int, Signs]:
    votes = votes_from(locator, question.nearest)
    evidence = _nominate(locator, question, filters, votes)
    labels = labels_of(locator.reader, evidence)
    by_act: defaultdict[str, float] = defaultdict(float)
    for label in labels:
        if label.provision in votes:
            by_act[act_title(label.title)] += votes[label.provision] / sum(votes.values())
    _describe(locator, question, labels, by_act, evidence)
    linked = _linked(locator, question, evidence)
    newcomers = labels_of(locator.reader, (key for key in linked if key not in evidence))
    _describe(locator, question, newcomers, by_act, evidence)
    for key, strength in linked.items():
        evidence[key][Sign.LINKS] = strength
    return {
        each.provision: evidence[each.provision] for each in labels + newcomers if filters.admits(each.law)
    }


def _best_first(question: Question, evidence: Mapping[int, Signs]) -> list[int]:
    is_about_tax = question.clues.is_about_tax
    return sorted(evidence, key=lambda key: (-score_of(evidence[key], is_about_tax=is_about_tax), key))


def _nominate(
    locator: Locator, question: Question, filters: Filters, votes: Mapping[int, float]
) -> defaultdict[int, Signs]:
    by_text = provisions_with_any(locator.reader, question.chosen.for_provisions, filters, _BY_TEXT)
    best_text, most_votes = max(by_text.values(), default=0), max(votes.values(), default=0)
    best_passage = question.nearest[0].relevance if question.nearest else 0
    doubt = best_text / (best_text + best_passage) if best_text else 0
    evidence: defaultdict[int, Signs] = defaultdict(dict)
    for key, score in by_text.items():
        evidence[key] |= {Sign.TEXT: score / best_text, Sign.TEXT_ALONE: doubt * score / best_text}
    for key, count in votes.items():
        evidence[key][Sign.VOTES] = math.log1p(count) * (1 - doubt)
        evidence[key][Sign.SURE_VOTES] = math.sqrt(count / most_votes) * min(1, best_passage / _SURE_BM25)
    answers = [each for each in question.nearest if each.doc_type.source.is_faq]
    for sign, voters in ((Sign.ANSWER_VOTES, answers), (Sign.CLOSING_VOTES, question.nearest_to_closing)):
        counts = votes_from(locator, voters)
        for key, count in counts.items():
            evidence[key][sign] = math.sqrt(count / max(counts.values()))
    for key in question.cited:
        evidence[key][Sign.CITED] = 1
    for key, score in question.by_terms.items():
        evidence[key][Sign.TERMS] = score
    for key, score in question.by_trade_names.items():
        evidence[key][Sign.TRADE_NAME] = score
    return evidence


def _describe(
    locator: Locator,
    question: Question,
    labels: list[Labels],
    by_act: Mapping[str, float],
    evidence: defaultdict[int, Signs],
) -> None:
    """Adds the signs that need only a provision's labels."""
    reader, weights, text = locator.reader, question.chosen.weights, question.clues.text
    standings = standings_of(reader, (label.provision for label in labels))
    in_main = [label.provision for label in labels if not label.is_supplementary]
    explained = times_explained(reader, in_main, _MOST_COUNTED)
    relied_on = times_cited(reader, in_main, _MOST_COUNTED)
    in_headings = {
        headings: sum(weight for word, weight in weights.items() if word in headings)
        for headings in {label.headings for label in labels}
    }
    whole = sum(weights.values()) or 1
    for label in labels:
        key, act = label.provision, act_title(label.title)
        subject = _AFTER_SUBJECT.sub("", act)
        evidence[key] |= {
            Sign.CAPTION: _share_held(telling(label.caption), text) ** 2,
            Sign.HEADINGS: math.sqrt(in_headings[label.headings] / whole),
            Sign.LAW_VOTES: math.sqrt(by_act.get(act, 0)),
            Sign.STANDING: standings[key] / 100,
            Sign.EXPLAINED: math.log(1 + explained.get(key, 0), _MOST_COUNTED),
            Sign.RELIED_ON: math.log(1 + relied_on.get(key, 0), _MOST_COUNTED),
            Sign.SUPPLEMENTARY: label.is_supplementary,
            Sign.TAX_LAW: "税" in act or "減価償却" in act,
            Sign.SUBJECT: len(subject) > 2 and subject in text,
        }


def _share_held(caption: str, text: str) -> float:
    """A short caption is held by chance more easily, so each counts as two characters longer."""
    starts = {at for at, pair in enumerate(pairs_of(caption)) if pair in text}
    return len(starts | {at + 1 for at in starts}) / (len(caption) + 2)


def _linked(locator: Locator, question: Question, evidence: Mapping[int, Signs]) -> dict[int, float]:
    """An order that fits the question points at the Act's article that it serves."""
    leaders = _best_first(question, evidence)[:_LINKING]
    links = links_from(locator.reader, leaders, locator.day)
    counts = Counter(link.source for link in links)
    strengths: defaultdict[tuple[int, str], float] = defaultdict(float)
    for link in links:
        strengths[link.law, link.article] += (
            1 / (1 + leaders.index(link.source)) / math.sqrt(counts[link.source])
        )
    numbers: defaultdict[int, list[str]] = defaultdict(list)
    for law, number in sorted(strengths, key=strengths.__getitem__, reverse=True)[:_LINKED]:
        numbers[law].append(number)
    return {
        key: math.sqrt(strengths[law, number])
        for law, listed in numbers.items()
        for number, key in articles_in(locator, LawRef("", law), listed).items()
    }
