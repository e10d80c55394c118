"""Step two of a search: one order for the candidates of all the retrievers.

`python -m benchmarks.question_weights` fits WEIGHTS on questions with known answers.
"""

from collections import Counter, deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto
from typing import NamedTuple

from legal.law_names import act_title
from legal.search.glossary import Gloss
from legal.search.snippets import Marker
from legal.sources import DocType
from research.searching.query import CitedInQuery
from research.searching.scope import SearchScope
from research.searching.topics import TopicHits
from store.reader import Reader
from store.search.guidance import PassageMatch, one_of_each, tsutatsu_of_clauses, withdrawn_documents
from store.search.links import cited_in, passages_on

DEPTH = 200  # of each list
_KEYWORD_LEADERS = 3  # stay ahead of the provisions that guidance cites
_SUPERSEDED = 0.55  # what is abolished, and an amendment, whose words are in the 通達 itself
_CITES_A_LEADER, _LEADERS = 1.3, 2  # guidance that cites one of the first provisions
_PDF_PAGE = 0.9
_OF_A_TOPIC, _LIKELY = 2.0, 0.6
_BETWEEN_JUDGMENTS = 3  # so that they are at most two of the first ten hits
# A hit is discounted for each earlier one of its kind, so that a first page shows several kinds.
_EACH_MORE, _MOST_DISCOUNTS = 0.94, 8


class Feature(IntEnum):
    """What a retriever knows about a provision. Each is from 0 to about 1."""

    # For a question. These are added up with WEIGHTS.
    TEXT = auto()  # its own BM25, as a share of the best
    TEXT_ALONE = auto()  # the same, counted more the worse the guidance matches
    CAPTION = auto()  # how much of its caption the question holds
    HEADINGS = auto()  # the weight of the question's words in the headings above it
    GUIDANCE = auto()  # how much the guidance nearest to the question cites it
    CLOSE_GUIDANCE = auto()  # the same as a share of the best, counted more the better that guidance matches
    FAQ_GUIDANCE = auto()  # the same, for guidance that is written as answers
    CLOSING_GUIDANCE = auto()  # the same, for the guidance nearest to the last sentence
    LAW_IN_GUIDANCE = auto()  # the share of those citations that go to its Act and that Act's orders
    LINKS = auto()  # how much the provisions that lead on the other features cite it
    STANDING = auto()
    EXPLAINED = auto()  # how often any guidance cites it
    RELIED_ON = auto()  # how often statutes cite it
    SUPPLEMENTARY = auto()
    TAX_LAW = auto()
    SUBJECT = auto()  # the question names its law's subject: 消費税
    CITED = auto()  # by the question
    TERMS = auto()  # its score in a keyword search for the caller's terms
    TRADE_NAME = auto()  # the same for a trade name in the question
    TOPIC = auto()  # how well the topics fit that have it among their provisions

    # These place a provision by the rules of `_order_provisions`.
    KEYWORDS = auto()  # its score in a search for all the keywords
    LOOSE_MATCH = auto()  # it holds a trade name's words only in pieces
    GROUNDS = auto()  # how much the guidance that was cited, or that holds the keywords, cites it
    TABLE = auto()  # the share of the question's nouns that this 別表 holds


Features = dict[Feature, float]


class Weight(NamedTuple):
    on_tax: float
    otherwise: float  # all the guidance is about tax, so it says less of other questions


WEIGHTS = {
    Feature.TEXT: Weight(0.4, 3.5),
    Feature.TEXT_ALONE: Weight(2.5, 4.6),
    Feature.CAPTION: Weight(4.3, 6.7),
    Feature.HEADINGS: Weight(2.4, 2.7),
    Feature.GUIDANCE: Weight(0.7, 1.4),
    Feature.CLOSE_GUIDANCE: Weight(2.2, 1.6),
    Feature.FAQ_GUIDANCE: Weight(1.2, 0.2),
    Feature.CLOSING_GUIDANCE: Weight(1.5, 1.5),
    Feature.LAW_IN_GUIDANCE: Weight(1.1, 2.3),
    Feature.LINKS: Weight(0.4, 2.5),
    Feature.STANDING: Weight(-0.3, 2.1),
    Feature.EXPLAINED: Weight(1.9, 2.2),
    Feature.RELIED_ON: Weight(0.5, 1.3),
    Feature.SUPPLEMENTARY: Weight(-0.8, -0.8),
    Feature.TAX_LAW: Weight(1.2, -2.0),
    Feature.SUBJECT: Weight(2.3, 2.1),
    Feature.CITED: Weight(5.0, 5.1),
    Feature.TERMS: Weight(12, 12),
    Feature.TRADE_NAME: Weight(8, 8),
    Feature.TOPIC: Weight(16, 0),
}


@dataclass(frozen=True)
class Candidates:
    """What the retrievers hand over."""

    scope: SearchScope  # as the query narrowed it
    cited: CitedInQuery  # listed first
    marker: Marker  # of the words that matched
    provisions: dict[int, Features]
    passages: list[PassageMatch]
    glosses: list[Gloss] = field(default_factory=list)
    is_about_tax: bool = True
    is_approximate: bool = False  # keywords that nothing holds all of
    cite: str | None = None  # when the query is the citation of one thing, and nothing else
    topics: TopicHits = field(default_factory=TopicHits)


class FusedOrder(NamedTuple):
    provisions: list[int]
    passages: list[PassageMatch]


def fuse(reader: Reader, candidates: Candidates) -> FusedOrder:
    provisions = _order_provisions(candidates)
    passages = _with_those_of_topics(candidates.passages, candidates.topics)
    return FusedOrder(provisions, _order_passages(reader, candidates.scope, passages, provisions))


def _with_those_of_topics(matches: list[PassageMatch], topics: TopicHits) -> list[PassageMatch]:
    """A topic's answers and clauses gain on the best match, by as much as it fits."""
    if not topics.passages:
        return matches
    best = max((match.relevance for match in matches), default=1)
    merged = {(match.document, match.clause): match for match in one_of_each(matches)}
    for brought, strength in topics.passages:
        key = (brought.document, brought.clause)
        own = merged.get(key) or replace(brought, relevance=best / 3)
        merged[key] = replace(own, relevance=own.relevance + _OF_A_TOPIC * best * strength)
    return list(merged.values())


def by_weighted_sum(provisions: Mapping[int, Features], *, is_about_tax: bool) -> list[int]:
    """Those that have any weighted feature, best first."""
    weights = {feature: each.on_tax if is_about_tax else each.otherwise for feature, each in WEIGHTS.items()}
    scores = {
        key: sum(value * weights.get(feature, 0) for feature, value in features.items())
        for key, features in provisions.items()
        if not weights.keys().isdisjoint(features)
    }
    return sorted(scores, key=lambda key: (-scores[key], key))


def _order_provisions(candidates: Candidates) -> list[int]:
    found = candidates.provisions
    matching = [key for key in found if Feature.KEYWORDS in found[key]]  # retrieved best first
    leaders = [key for key in matching[:_KEYWORD_LEADERS] if not found[key][Feature.LOOSE_MATCH]]
    grounds = [key for key in found if Feature.GROUNDS in found[key]]
    grounds.sort(key=lambda key: (-found[key][Feature.GROUNDS], key))
    named = list(candidates.topics.named)  # the chief comes first
    order = [
        *named[:1],
        *leaders,
        *named,
        *grounds,
        *matching,
        *by_weighted_sum(found, is_about_tax=candidates.is_about_tax)[:DEPTH],
    ]
    if not candidates.is_about_tax:
        # Nothing says whether tax or other law is meant, so the topic gets one of the first places and no more.
        brought = candidates.topics.provisions
        order[1:1] = [
            key for key in sorted(brought, key=lambda key: -brought[key])[:1] if brought[key] >= _LIKELY
        ]
    for key, features in found.items():
        if Feature.TABLE in features:  # second if it holds every noun, otherwise fourth
            order.insert(1 if features[Feature.TABLE] == 1 else 3, key)
    return list(dict.fromkeys(order))


def _order_passages(
    reader: Reader, scope: SearchScope, matches: list[PassageMatch], provisions: list[int]
) -> list[PassageMatch]:
    matches = one_of_each(match for match in matches if match.doc_type in scope.doc_types)
    tsutatsu = tsutatsu_of_clauses(reader, (match.clause for match in matches if match.clause))
    if scope.tsutatsu:
        matches = [match for match in matches if tsutatsu.get(match.clause or 0) in scope.tsutatsu.parts]
    if acts := {act_title(law.title) for law in scope.laws}:
        cited = cited_in(reader, (match.passage for match in matches))
        citing = {each.passage for each in cited if act_title(each.title) in acts}
        interpreting = {clause for clause, each in tsutatsu.items() if acts.intersection(each.base_laws)}
        matches = [match for match in matches if match.passage in citing or match.clause in interpreting]
    withdrawn = withdrawn_documents(reader, (match.document for match in matches))
    on_leaders = passages_on(reader, provisions[:_LEADERS], (match.passage for match in matches))
    worth = {}
    for match in matches:
        is_abolished = match.document in withdrawn or (match.clause and tsutatsu[match.clause].abolished)
        weight = _SUPERSEDED if is_abolished or match.doc_type.source.amends else 1
        weight *= match.doc_type.source.prominence * (_CITES_A_LEADER if match.passage in on_leaders else 1)
        worth[match.passage] = match.relevance * weight * (_PDF_PAGE if match.pdf else 1)
    before: Counter[DocType] = Counter()
    for match in sorted(matches, key=lambda match: -worth[match.passage]):
        worth[match.passage] *= _EACH_MORE ** min(before[match.doc_type], _MOST_DISCOUNTS)
        before[match.doc_type] += 1
    ordered = sorted(matches, key=lambda match: -worth[match.passage])
    return _with_judgments_spaced(ordered, 1 if scope.is_about_cases else _BETWEEN_JUDGMENTS)


def _with_judgments_spaced(ordered: list[PassageMatch], between: int) -> list[PassageMatch]:
    """No judgment rises above its place, and so many other hits come before each while any are left."""
    spaced: list[PassageMatch] = []
    waiting: deque[PassageMatch] = deque()
    since_last = 0
    for match in ordered:
        if match.doc_type.source.is_searched_apart:
            waiting.append(match)
        else:
            spaced.append(match)
            since_last += 1
        if waiting and since_last >= between:
            spaced.append(waiting.popleft())
            since_last = 0
    return [*spaced, *waiting]
