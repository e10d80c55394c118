"""The topics that fit a query, and the provisions and guidance that they bring."""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from legal.search.topics import TopicMatch, nearest_topics
from legal.sources import DocType
from legal.topics import Topic
from research.addresses import Found, FoundClause, FoundDocument, FoundStatute, resolve
from research.errors import Refusal
from research.mirror import Mirror
from research.searching.scope import SearchScope
from store.caches import Cache
from store.documents import document_by_key
from store.search.guidance import PassageMatch, cited_passage, passages_with_any

_NO_FIT, _GOOD_FIT, _ALL_BUT_QUOTED = 0.12, 0.42, 0.7
_LONGEST_TO_REWORD = 60  # characters
_MOST_TOPICS, _ANSWERS_READ = 4, 8
_RIVALRY = 4  # the power of its share of the best fit that a later topic counts for
_NEARLY_BEST = 0.8
_LEAST_STRENGTH = 0.08
# How much each counts, by its place in its topic. Among the later answers, the query's words decide.
_OF_PROVISIONS = (1, 0.6, 0.36, 0.2)
_OF_ANSWERS = (1, 0.5, 0.35, 0.3, 0.3, 0.3, 0.3)
_OF_CLAUSES = (0.55, 0.3, 0.2)
_MOST_OFFERED = 3


class Fitting(NamedTuple):
    topic: Topic
    strength: float  # from 0 to 1


@dataclass(frozen=True)
class TopicHits:
    """The numbers are from 0 to 1."""

    fitting: Sequence[Topic] = ()  # those that fit well
    nearest: Sequence[Topic] | None = None  # to offer when a short question fits none
    provisions: dict[int, float] = field(default_factory=dict)
    passages: Sequence[tuple[PassageMatch, float]] = ()
    named: Collection[int] = ()  # the provisions of a topic that was asked for by name, the chief first
    is_sure: bool = False  # enough to say that the question is about tax


class _Held(NamedTuple):
    provisions: list[tuple[int, int, float]]  # its key, its law's, and how much it counts
    passages: list[tuple[PassageMatch, float]]


_held_parts = Cache[_Held](512)


def topics_for_question(
    mirror: Mirror, scope: SearchScope, text: str, words: list[str], is_answered: bool = False
) -> TopicHits:
    """`words` are asked of the タックスアンサー, whose text has many that the topics lack.

    If guidance has every word (`is_answered`), a topic that is merely near would only push that guidance down.
    """
    nearest = passages_with_any(mirror.store, words, [DocType.TAX_ANSWER], _ANSWERS_READ)
    answers = {
        document_by_key(mirror.store, each.document).doc_id: each.relevance / nearest[0].relevance
        for each in reversed(nearest)
    }
    matches = nearest_topics(text, answers)[:_MOST_TOPICS]
    best = matches[0].fit if matches else 0
    sureness = min(1, max(0, best - _NO_FIT) / (_GOOD_FIT - _NO_FIT))
    strengths = [Fitting(each.topic, sureness * (each.fit / best) ** _RIVALRY) for each in matches]
    fitting = [each.topic for each in matches if each.fit >= max(_GOOD_FIT, _NEARLY_BEST * best)]
    if is_answered:
        strengths = [each for each in strengths if each.topic in fitting]
    hits = _brought_by(mirror, scope, [each for each in strengths if each.strength >= _LEAST_STRENGTH])
    if matches and matches[0].is_all:
        hits = replace(hits, named=_brought_by(mirror, scope, [Fitting(matches[0].topic, 1)]).provisions)
    return replace(
        hits,
        fitting=fitting,
        nearest=None if fitting or len(text) > _LONGEST_TO_REWORD else _offered(matches),
        is_sure=best >= _ALL_BUT_QUOTED,
    )


def topics_for_keywords(mirror: Mirror, scope: SearchScope, text: str, holding: Container[int]) -> TopicHits:
    """Only one that they name: keywords say just what is wanted, so a topic that is merely near has no say.

    Beside other words (サーバー 耐用年数), it brings only its chief provision, if that is among those `holding` them all.
    """
    for match in nearest_topics(text)[:1]:
        if match.is_named:
            hits = _brought_by(mirror, scope, [Fitting(match.topic, 1)])
            if match.is_all:
                return TopicHits([match.topic], passages=hits.passages, named=hits.provisions)
            chief = [key for key, share in hits.provisions.items() if share == 1 and key in holding]
            return TopicHits([match.topic], named=chief)
    return TopicHits()


def _offered(matches: list[TopicMatch]) -> list[Topic]:
    return [each.topic for each in matches[:_MOST_OFFERED] if each.fit >= _NO_FIT]


def _brought_by(mirror: Mirror, scope: SearchScope, fitting: list[Fitting]) -> TopicHits:
    provisions: dict[int, float] = {}
    passages = []
    for topic, strength in fitting:
        held = _held(mirror, scope, topic)
        for key, law, share in held.provisions:
            if scope.has_statutes and not scope.tsutatsu and scope.filters.admits(law):
                before = provisions.get(key, 0)
                provisions[key] = before + (1 - before) * strength * share
        passages += [(match, strength * share) for match, share in held.passages if not scope.only]
    return TopicHits(provisions=provisions, passages=passages)


def _held(mirror: Mirror, scope: SearchScope, topic: Topic) -> _Held:
    def found(cites: Sequence[str], shares: Iterable[float]) -> Iterator[tuple[Found, float]]:
        for cite, share in zip(cites, shares, strict=False):
            with suppress(Refusal):  # a store may lack the law, or the day may be before the measure
                yield resolve(mirror, cite, scope.day), share

    def work_out() -> _Held:
        store, held = mirror.store, _Held([], [])
        answers = [f"タックスアンサーNo.{number}" for number in topic.answers]
        for each, share in (
            *found(topic.provisions, _OF_PROVISIONS),
            *found(answers, _OF_ANSWERS),
            *found(topic.clauses, _OF_CLAUSES),
        ):
            if isinstance(each, FoundStatute) and each.provision:
                held.provisions.append((each.provision.id, each.edition.law.id, share))
            elif isinstance(each, FoundDocument):
                held.passages.append((cited_passage(store, each.document.id), share))
            elif isinstance(each, FoundClause):
                for clause in each.clauses[:1]:
                    held.passages.append((cited_passage(store, clause.document, clause.id), share))
        return held

    return _held_parts.get(mirror.store, (topic.name, scope.day), work_out)
