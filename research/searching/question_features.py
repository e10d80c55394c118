"""The provisions that may answer a question, each with its features.

A question seldom uses a statute's words, but guidance uses both. So besides the provisions whose own text matches,
those that the nearest guidance cites are candidates.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from legal.address import LawRef
from legal.law_names import act_title
from legal.law_tree import ProvisionKind
from legal.search.query import Term, caption_subject, pairs_of, term_of
from legal.search.questions import QuestionTerms
from legal.search.snippets import Marker
from legal.text.patterns import compiled
from research.locating import Lack, Locator
from research.searching.fusing import Feature, Features, by_weighted_sum
from research.searching.guidance_citations import articles_in, cited_by_guidance
from store.reader import Reader
from store.search.guidance import PassageMatch, count_passages, passages_holding
from store.search.links import links_from, times_cited, times_explained
from store.search.provisions import (
    Filters,
    Labels,
    labels_of,
    provisions_holding,
    provisions_with_any,
    standings_of,
)

_BY_TEXT, _LINKING, _LINKED = 100, 12, 20  # how many each step takes
_MOST_COUNTED = 150
_CLOSE_BM25 = 80
_MOST_COUNTED_WORDS = 240  # of a long question, the first and the last half
_PASSAGE_POSTINGS, _PROVISION_POSTINGS = 16_000, 16_000  # rows that a query may read, which sets its time
_MOST_WORDS, _MOST_MARKS = 60, 40
_LEAST_COMMON = 1_500  # provisions; the more words there are, the rarer one must be to be asked for
_LEADING, _MOST_TABLES, _MOST_NOUNS = 30, 12, 6
_LEAST_SUBJECT = 3  # characters: 印紙税, 耐用年数
_LEAST_SHARE, _IN_PIECES = 0.6, 0.9
_AFTER_SUBJECT = compiled("(?:に関する)?法律$|法$")


@dataclass(frozen=True)
class ChosenTerms:
    for_passages: list[str]
    for_provisions: list[str]
    weights: dict[str, float]  # of every pair that the store holds: the rarer, the more
    marks: dict[str, float]  # the words to mark in a snippet


def choose_terms(reader: Reader, words: QuestionTerms, *, within_laws: bool) -> ChosenTerms:
    """Which of a question's words each index is asked for: the rarest, as many as time allows."""
    pairs = _ends(words.pairs)
    in_passages = passages_holding(reader, list(dict.fromkeys(pairs + _ends(words.compounds))))
    # Matches in other laws are dropped before they are scored, and so cost less.
    postings = _PROVISION_POSTINGS * (4 if within_laws else 1)
    common = max(_LEAST_COMMON, min(postings // 2, 10 * postings // max(1, len(pairs))))
    in_provisions = provisions_holding(reader, pairs, common)
    passages = count_passages(reader)
    weights = {
        pair: math.log((passages + 100) / (in_passages[pair] + 5))
        for pair in pairs
        if in_passages[pair] or in_provisions[pair]
    }
    counted = {word: count for word, count in in_provisions.items() if count < common}
    for_provisions = _rarest(counted, postings) or sorted(weights, key=weights.__getitem__)[-1:]
    return ChosenTerms(
        _rarest(in_passages, _PASSAGE_POSTINGS), for_provisions, weights, _marks(in_passages, weights)
    )


def _marks(in_passages: dict[str, int], weights: dict[str, float]) -> dict[str, float]:
    """Whole compounds, and the rarest pairs."""
    compounds = {
        word: sum(weights.get(pair, 0) for pair in pairs_of(word))
        for word in filter(in_passages.get, in_passages)
    }
    marks = compounds | weights
    return {word: marks[word] for word in sorted(marks, key=marks.__getitem__, reverse=True)[:_MOST_MARKS]}


def _ends(words: list[str]) -> list[str]:
    half = _MOST_COUNTED_WORDS // 2
    return words if len(words) <= _MOST_COUNTED_WORDS else words[:half] + words[-half:]


def _rarest(counts: dict[str, int], postings: int) -> list[str]:
    chosen: list[str] = []
    for word in sorted(filter(counts.get, counts), key=counts.__getitem__)[:_MOST_WORDS]:
        postings -= counts[word]
        if postings < 0 and chosen:
            break
        chosen.append(word)
    return chosen


@dataclass(frozen=True)
class Question:
    words: QuestionTerms
    chosen: ChosenTerms
    nearest: list[PassageMatch]  # the guidance, best first
    nearest_to_closing: list[PassageMatch]
    given: Mapping[Feature, Mapping[int, float]]  # features that other retrievers found, by provision


def features_for(locator: Locator, question: Question, filters: Filters) -> dict[int, Features]:
    in_guidance = cited_by_guidance(locator, question.nearest)
    found = _first_candidates(locator, question, filters, in_guidance)
    labels = labels_of(locator.reader, found)
    by_act: defaultdict[str, float] = defaultdict(float)
    for label in labels:
        if label.provision in in_guidance:
            by_act[act_title(label.title)] += in_guidance[label.provision] / sum(in_guidance.values())
    _describe(locator, question, labels, by_act, found)
    linked = _linked(locator, _best_first(question, found)[:_LINKING])
    newcomers = labels_of(locator.reader, (key for key in linked if key not in found))
    _describe(locator, question, newcomers, by_act, found)
    for key, strength in linked.items():
        found[key][Feature.LINKS] = strength
    admitted = {
        each.provision: found[each.provision] for each in labels + newcomers if filters.admits(each.law)
    }
    if len(question.words.nouns) <= _MOST_NOUNS:
        shares = _tables(locator, question.words.nouns, _best_first(question, admitted)[:_LEADING])
        best = max(shares, key=shares.__getitem__, default=None)
        if best is not None and shares[best] >= _LEAST_SHARE:
            admitted.setdefault(best, {})[Feature.TABLE] = shares[best]
    return admitted


def _best_first(question: Question, found: Mapping[int, Features]) -> list[int]:
    """The order so far, for the retrievers that start from the leaders."""
    return by_weighted_sum(found, is_about_tax=question.words.is_about_tax)


def _first_candidates(
    locator: Locator, question: Question, filters: Filters, in_guidance: Mapping[int, float]
) -> defaultdict[int, Features]:
    by_text = provisions_with_any(locator.reader, question.chosen.for_provisions, filters, _BY_TEXT)
    best_text, most_cited = max(by_text.values(), default=0), max(in_guidance.values(), default=0)
    best_passage = question.nearest[0].relevance if question.nearest else 0
    text_share = best_text / (best_text + best_passage) if best_text else 0  # near 1 if no guidance fits
    found: defaultdict[int, Features] = defaultdict(dict)
    for key, score in by_text.items():
        found[key] |= {Feature.TEXT: score / best_text, Feature.TEXT_ALONE: text_share * score / best_text}
    for key, weight in in_guidance.items():
        found[key][Feature.GUIDANCE] = math.log1p(weight) * (1 - text_share)
        found[key][Feature.CLOSE_GUIDANCE] = math.sqrt(weight / most_cited) * min(
            1, best_passage / _CLOSE_BM25
        )
    faqs = [each for each in question.nearest if each.doc_type.source.is_faq]
    for feature, passages in (
        (Feature.FAQ_GUIDANCE, faqs),
        (Feature.CLOSING_GUIDANCE, question.nearest_to_closing),
    ):
        weights = cited_by_guidance(locator, passages)
        for key, weight in weights.items():
            found[key][feature] = math.sqrt(weight / max(weights.values()))
    for feature, values in question.given.items():
        for key, value in values.items():
            found[key][feature] = value
    return found


def _describe(
    locator: Locator,
    question: Question,
    labels: list[Labels],
    by_act: Mapping[str, float],
    found: defaultdict[int, Features],
) -> None:
    """Adds the features that need only a provision's labels."""
    reader, weights, text = locator.reader, question.chosen.weights, question.words.text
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
        found[key] |= {
            Feature.CAPTION: _share_held(caption_subject(label.caption), text) ** 2,
            Feature.HEADINGS: math.sqrt(in_headings[label.headings] / whole),
            Feature.LAW_IN_GUIDANCE: math.sqrt(by_act.get(act, 0)),
            Feature.STANDING: standings[key] / 100,
            Feature.EXPLAINED: math.log(1 + explained.get(key, 0), _MOST_COUNTED),
            Feature.RELIED_ON: math.log(1 + relied_on.get(key, 0), _MOST_COUNTED),
            Feature.SUPPLEMENTARY: label.is_supplementary,
            Feature.TAX_LAW: "税" in act or "減価償却" in act,
            Feature.SUBJECT: len(subject) > 2 and subject in text,
        }


def _share_held(caption: str, text: str) -> float:
    """A short caption is held by chance more easily, so each counts as two characters longer."""
    starts = {at for at, pair in enumerate(pairs_of(caption)) if pair in text}
    return len(starts | {at + 1 for at in starts}) / (len(caption) + 2)


def _linked(locator: Locator, leaders: list[int]) -> dict[int, float]:
    """An order that fits the question points at the Act's article that it serves."""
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


def _tables(locator: Locator, nouns: list[str], leaders: list[int]) -> dict[int, float]:
    """The 別表 of a leading law whose title has the question's subject, by their share of its other nouns.

    They need a retriever of their own: citations of them in guidance are not recorded, and BM25 buries a long table.
    """
    shares: dict[int, float] = {}
    for law, title in {label.law: label.title for label in labels_of(locator.reader, leaders)}.items():
        others = [noun for noun in nouns if len(noun) < _LEAST_SUBJECT or noun not in title]
        if 0 < len(others) < len(nouns):
            shares |= _shares(locator, law, others)
    return shares


def _shares(locator: Locator, law: int, nouns: list[str]) -> dict[int, float]:
    """A noun counts by its length, since a short one is in any table."""
    edition = locator.edition(LawRef("", law))
    if isinstance(edition, Lack):
        return {}
    terms = [term_of(noun) for noun in nouns]
    tables = [each for each in edition.of_kind(ProvisionKind.APPENDIX) if not each.suppl_index]
    shares = {}
    for table in tables[:_MOST_TABLES]:
        xml = edition.xml(table).decode()
        held = sum((len(term.typed) - 1) * _share_in(term, xml) for term in terms)
        shares[table.id] = held / sum(len(noun) - 1 for noun in nouns)
    return shares


def _share_in(term: Term, xml: str) -> float:
    return 1 if Marker.of_terms([term]).finds(xml) else _IN_PIECES * term.coverage(xml)[0] ** 2
