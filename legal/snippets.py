"""The stretch of a text that shows why it was found, with the words marked."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from legal.search_query import MAX_TERM_LENGTH, Term, is_kanji, pairs_of
from legal.search_text import fold, pattern_of
from legal.spans import Mark, MarkedText, Span, joined

_MOST_MATCHES = 200  # that are weighed in choosing a stretch


class Marker:
    """Finds folded words in text as it is printed."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self._weights = weights
        self._folded: dict[str, str] = {}

    @classmethod
    def of_terms(cls, terms: Iterable[Term]) -> "Marker":
        words = (word for term in terms for reading in term.with_particles for word in reading)
        return cls({word: len(word) for word in words})

    @property
    def words(self) -> Iterable[str]:
        return self._weights

    def weigh(self, text: str) -> float:
        """The weight of the distinct words that it holds."""
        return self._weight_of(self._whole.findall(text))

    def share_of(self, text: str) -> float:
        """How much of it the words make up."""
        return sum(map(len, self._whole.findall(text))) / len(text)

    def finds(self, text: str) -> bool:
        return self._whole.search(text) is not None

    def first(self, text: str, context: int, ellipsis: str = " … ") -> MarkedText:
        """`context` characters on each side of the first match."""
        flat = " ".join(text.split())
        pattern = self._whole if self.finds(flat) else self._pieces
        if not (match := pattern.search(flat)):
            return _cut(flat, pattern, 0, 2 * context, ellipsis)
        return _cut(flat, pattern, max(0, match.start() - context), match.end() + context, ellipsis)

    def densest(self, text: str, width: int) -> MarkedText:
        """About `width` characters, where the words weigh most."""
        flat = " ".join(text.split())
        pattern = self._whole if self.finds(flat) else self._pieces
        matches = [match for match, _ in zip(pattern.finditer(flat), range(_MOST_MATCHES), strict=False)]
        lead, start, best, last = width // 4, 0, 0.0, 0
        for order, match in enumerate(matches):
            while last < len(matches) and matches[last].start() < match.start() + width - lead:
                last += 1
            if (weight := self._weight_of({each[0] for each in matches[order:last]})) > best:
                start, best = match.start() - lead, weight
        start = max(0, min(start, len(flat) - width))
        return _cut(flat, pattern, start, start + width, "…")

    def _weight_of(self, found: Iterable[str]) -> float:
        words = set()
        for printed in set(found):
            if printed not in self._folded:
                self._folded[printed] = " ".join(fold(printed).split())
            words.add(self._folded[printed])
        return sum(self._weights.get(word, 1) for word in sorted(words))

    @cached_property
    def _whole(self) -> re.Pattern[str]:
        return _any_of(self._weights)

    @cached_property
    def _pieces(self) -> re.Pattern[str]:
        """For a compound that was matched in pieces."""
        return _any_of({pair for word in self._weights for pair in pairs_of(word) if is_kanji(pair)})


def _any_of(words: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return re.compile("|".join(map(pattern_of, longest_first)) or "(?!)")


def _cut(flat: str, pattern: re.Pattern[str], start: int, end: int, ellipsis: str) -> MarkedText:
    """A match that starts before `end` is kept whole, and neighbours become one mark."""
    spans: list[Span] = []
    for match in pattern.finditer(flat, start, end + MAX_TERM_LENGTH):
        if match.start() >= end:
            break
        begins = (
            spans.pop().start if spans and spans[-1].end == match.start() - start else match.start() - start
        )
        spans.append(Span(begins, match.end() - start, Mark.MATCH))
    if spans:
        end = max(end, start + spans[-1].end)
    before, after = ellipsis if start else "", ellipsis if end < len(flat) else ""
    return joined([before, MarkedText(flat[start:end], tuple(spans)), after])
