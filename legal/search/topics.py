"""The topics nearest to a query, by the runs of characters that they share with it.

There is no index to build: some hundreds of short texts are scanned sooner than one could be made.
"""

import math
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from legal.search.folding import fold
from legal.search.glossary import in_usual_spelling, lay_synonyms
from legal.search.query import as_typed, pairs_of
from legal.text.patterns import compiled
from legal.topics import Topic, name_key, topic_named, topics

_KANJI, _KANA = "[一-鿿々]", "[ぁ-ゖ]"
# How much each kind of run says of a subject. They overlap, so a whole compound counts several times.
_RUNS = tuple(
    (compiled(pattern), weight)
    for pattern, weight in (
        (f"({_KANJI})", 0.35),
        (f"(?<!{_KANJI})({_KANJI})(?!{_KANJI})", 0.45),  # a word by itself, or a verb's stem
        (f"(?=({_KANJI}{{2}}))", 1.0),
        (f"(?=({_KANJI}{{3}}))", 0.3),
        (f"(?=({_KANJI}{_KANA}))", 0.3),
        (f"(?=({_KANA}{_KANJI}))", 0.2),
        (f"(?=({_KANA}{{3}}))", 0.12),
        ("(?=([ァ-ヺー]{3}))", 0.35),
        ("([ァ-ヺー]{2,}|[a-z]{2,})", 1.2),
        (f"([0-9]+(?:{_KANJI}|%))", 0.6),
    )
)
_LONG_WORD = compiled(f"{_KANJI}{{3,}}|[ァ-ヺー]{{3,}}")
_BY_WORD = 0.5  # a long word has more runs, but is still one word
_OF_SYNONYMS = 0.8
# What a question of any subject has: politeness, and the asker's own amounts and dates. Folded, so ょ is よ.
_SAYS_NOTHING = compiled(
    "[のん]?(?:でしようか|です(?:か|が|けど)?)|ま(?:すか?|せん|した)|教えて|ください|どうすれば|どうな[るり]|本当|大丈夫|"
    "何か|聞[いき]|言われ|思[いうつ]|心配|問題|場合|予定|[今来先去昨][年月週]|最近|先日|全[部体]|税金|いくら(?!まで)|"
    "[0-9][0-9 ]*[万億千]*円(?!控除|特|の壁|の特)"
)
_PARTICLE = compiled("[のと等]")
_LONGEST_QUERY = 160  # characters; a longer one states facts that belong to many topics
_SATURATION, _BY_LENGTH = 0.7, 0.35  # BM25's k1 and b
_UNKNOWN_RARITY = 3.0  # of a run that no topic has, which counts against them all
_OF_A_PHRASING, _OF_A_NAME, _OF_AN_ANSWER = 0.35, 0.2, 0.12
_COMPARED = 12  # topics whose phrasings are looked at one by one
_WHOLLY_NAMED = 0.8


class TopicMatch(NamedTuple):
    topic: Topic
    fit: float  # about the share of the query that it accounts for; over 1 if it is all but quoted
    is_named: bool  # the query holds one of its names
    is_all: bool  # and little that is foreign to it


class _WeightedRun(NamedTuple):
    spellings: tuple[str, ...]
    weight: float


def nearest_topics(text: str, answers: Mapping[str, float] = {}) -> list[TopicMatch]:
    """Best first. `answers` says how well each タックスアンサー's own text matches, from 0 to 1, by its number."""
    folded = in_usual_spelling(as_typed(text))
    if len(folded) > _LONGEST_QUERY:
        return []
    runs, whole, shares = [], 0.0, dict[int, float]()
    for spellings, weight in _runs_of(folded):
        holders = _holders(spellings)
        rarity = math.log(len(topics()) / len(holders)) if holders else _UNKNOWN_RARITY
        runs.append(_WeightedRun(spellings, weight * rarity))
        whole += weight * rarity
        for order, strength in holders:
            shares[order] = shares.get(order, 0) + weight * rarity * strength
    called = topic_named(folded)
    matches, exact = [], called and called.name  # by name: two threads may each have read the topics
    for order in sorted(shares, key=lambda order: (topics()[order].name != exact, -shares[order]))[
        :_COMPARED
    ]:
        topic, lines = topics()[order], _texts()[order].split("\n")
        held = [_held(runs, line) / whole for line in lines]
        named = max(_share_of_name(name, folded) for name in (topic.name, *topic.names))
        fit = (
            shares[order] / whole * (1 - _OF_A_PHRASING)
            + _OF_A_PHRASING * max(held)
            + _OF_A_NAME * named**3 * math.sqrt(shares[order] / whole)
            + (topic.name == exact)
            + _OF_AN_ANSWER * max((answers.get(number, 0) ** 2 for number in topic.answers), default=0)
        )
        is_named = topic.name == exact or named >= _WHOLLY_NAMED
        is_all = is_named and _held(runs, _texts()[order]) >= _WHOLLY_NAMED * whole
        matches.append(TopicMatch(topic, fit, is_named, is_all))
    return sorted(matches, key=lambda match: -match.fit)


def _runs_of(folded: str) -> Iterator[_WeightedRun]:
    plain = _SAYS_NOTHING.sub(" ", folded)
    lengths = {at: len(word[0]) for word in _LONG_WORD.finditer(plain) for at in range(*word.span())}
    for pattern, weight in _RUNS:
        runs = {match[1]: lengths.get(match.start(), 2) for match in pattern.finditer(plain)}
        yield from (_WeightedRun((run,), weight * (2 / length) ** _BY_WORD) for run, length in runs.items())
    yield from (_WeightedRun(spellings, _OF_SYNONYMS) for spellings in lay_synonyms(folded))


def _held(runs: list[_WeightedRun], text: str) -> float:
    return sum(weight for spellings, weight in runs if any(each in text for each in spellings))


def _share_of_name(name: str, folded: str) -> float:
    """Particles aside, and in any order: 相続税 基礎控除 names 相続税の基礎控除."""
    pairs = [pair for part in _PARTICLE.split(name_key(name)) for pair in pairs_of(part)]
    return sum(pair in folded for pair in pairs) / len(pairs) if pairs else 0


@lru_cache(4096)
def _holders(spellings: tuple[str, ...]) -> tuple[tuple[int, float], ...]:
    """The topics that have any of them, each with BM25's term frequency."""
    counts: dict[int, int] = {}
    for spelling in spellings:
        for order in [order for order, text in enumerate(_texts()) if spelling in text]:
            counts[order] = counts.get(order, 0) + _texts()[order].count(spelling)
    return tuple(
        (order, count * (1 + _SATURATION) / (count + _damping()[order])) for order, count in counts.items()
    )


@cache
def _texts() -> list[str]:
    """A line for each way of asking, after one of names and words."""
    return [
        "\n".join(map(fold, (" ".join((each.name, *each.names, *each.words)), *each.questions)))
        + f"\n{each.tax}"
        for each in topics()
    ]


@cache
def _damping() -> list[float]:
    mean = sum(map(len, _texts())) / len(_texts())
    return [_SATURATION * (1 - _BY_LENGTH + _BY_LENGTH * len(text) / mean) for text in _texts()]
