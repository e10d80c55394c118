"""Which of a question's words each index is asked for, and what each word is worth."""

import math
from dataclasses import dataclass

from legal.search.query import pairs_of
from legal.search.questions import Clues
from store.reader import Reader
from store.search.clues import count_passages, passages_holding, provisions_holding

_MOST_CLUES = 240  # of a long question, the first and the last half
_PASSAGE_POSTINGS, _PROVISION_POSTINGS = 16_000, 16_000  # a query's time follows these
_MOST_WORDS, _MOST_MARKS = 60, 40
_LEAST_COMMON = 1_500  # provisions; the more words there are, the rarer one must be to be asked for


@dataclass(frozen=True)
class ChosenClues:
    for_passages: list[str]
    for_provisions: list[str]
    weights: dict[str, float]  # of every pair that the store holds: the rarer, the more
    marks: dict[str, float]  # the words to mark in a snippet


def choose_clues(reader: Reader, clues: Clues, *, within_laws: bool) -> ChosenClues:
    pairs = _ends(clues.pairs)
    in_passages = passages_holding(reader, list(dict.fromkeys(pairs + _ends(clues.compounds))))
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
    return ChosenClues(
        _rarest(in_passages, _PASSAGE_POSTINGS), for_provisions, weights, _marks(in_passages, weights)
    )


def _marks(in_passages: dict[str, int], weights: dict[str, float]) -> dict[str, float]:
    """Whole compounds, and the pairs that tell most."""
    compounds = {
        word: sum(weights.get(pair, 0) for pair in pairs_of(word))
        for word in filter(in_passages.get, in_passages)
    }
    marks = compounds | weights
    return {word: marks[word] for word in sorted(marks, key=marks.__getitem__, reverse=True)[:_MOST_MARKS]}


def _ends(words: list[str]) -> list[str]:
    half = _MOST_CLUES // 2
    return words if len(words) <= _MOST_CLUES else words[:half] + words[-half:]


def _rarest(counts: dict[str, int], postings: int) -> list[str]:
    chosen: list[str] = []
    for word in sorted(filter(counts.get, counts), key=counts.__getitem__)[:_MOST_WORDS]:
        postings -= counts[word]
        if postings < 0 and chosen:
            break
        chosen.append(word)
    return chosen
