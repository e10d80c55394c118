"""The provisions that the guidance nearest to a question cites."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping

from legal.address import LawRef, StatuteAddress, Supplement
from legal.guidance.tsutatsu import find_tsutatsu
from legal.text.patterns import compiled
from research.locating import Lack, Locator
from store.citations.library import Catalogue
from store.search.guidance import PassageMatch
from store.search.links import articles_numbered, cited_in, passages_of_clauses

_AMENDING_ACT = compiled("(.+)附則 ([0-9]{4})(法律|政令|省令)")  # as `supplement_title` writes it
_THROUGH_A_CLAUSE = 0.5
_MOST_PASSAGES, _MOST_RESOLVED = 40, 60

_Cited = tuple[str, str]  # a title and a number, as the table of references has them


def cited_by_guidance(locator: Locator, passages: list[PassageMatch]) -> dict[int, float]:
    """By provision. The passages come best first, and each one's weight is spread over what it cites.

    A cited clause of a 通達 passes part of its weight on to the provisions that it cites in turn.
    """
    of_passages = {
        each.passage: (each.relevance / passages[0].relevance) ** 4 for each in passages[:_MOST_PASSAGES]
    }
    weights = _spread(locator, of_passages)
    clauses = {target: weights.pop(target) for target in list(weights) if find_tsutatsu(target[0])}
    second = {
        passage: _THROUGH_A_CLAUSE * weight
        for (title, number), weight in clauses.items()
        if (tsutatsu := find_tsutatsu(title))
        for passage in passages_of_clauses(locator.reader, tsutatsu, number)
    }
    for target, weight in _spread(locator, second).items():
        if not find_tsutatsu(target[0]):
            weights[target] += weight
    leading = sorted(weights, key=weights.__getitem__, reverse=True)[:_MOST_RESOLVED]
    return {key: weights[target] for target, key in _provisions(locator, leading).items()}


def _spread(locator: Locator, of_passages: Mapping[int, float]) -> defaultdict[_Cited, float]:
    cited = cited_in(locator.reader, of_passages)
    counts = Counter(each.passage for each in cited)
    weights: defaultdict[_Cited, float] = defaultdict(float)
    for each in cited:
        weights[each.title, each.number] += of_passages[each.passage] / math.sqrt(counts[each.passage])
    return weights


def _provisions(locator: Locator, targets: list[_Cited]) -> dict[_Cited, int]:
    """Those in force."""
    library = Catalogue(locator.reader, locator.day)
    numbers: defaultdict[str, list[str]] = defaultdict(list)
    for title, number in targets:
        numbers[title].append(number)
    found: dict[_Cited, int] = {}
    for title, listed in numbers.items():
        amending = _AMENDING_ACT.fullmatch(title)
        for law in library.titled(amending[1] if amending else title)[:1]:
            keys = (
                _in_supplement(locator, law, Supplement(year=int(amending[2]), issued_as=amending[3]), listed)
                if amending
                else articles_in(locator, law, listed)
            )
            found |= {(title, number): key for number, key in keys.items()}
    return found


def articles_in(locator: Locator, law: LawRef, numbers: list[str]) -> dict[str, int]:
    edition = locator.edition(law)
    if isinstance(edition, Lack) or edition.law.is_repealed(locator.day):
        return {}
    return articles_numbered(edition, numbers)


def _in_supplement(
    locator: Locator, law: LawRef, supplement: Supplement, numbers: list[str]
) -> dict[str, int]:
    located = {num: locator.locate(StatuteAddress(law, num, supplement=supplement)) for num in numbers}
    return {num: each.provision.id for num, each in located.items() if each.provision}
