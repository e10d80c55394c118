"""The stretch of a text that shows why it was found, with the words marked."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from legal.layout.spans import Mark, MarkedText, Span, joined
from legal.search.folding import PrintedWord
from legal.search.query import MAX_TERM_LENGTH, Term, is_kanji, pairs_of
from legal.text.sentences import sentences_of

_MOST_OF_A_WORD = 20  # occurrences that are weighed in choosing a stretch

_LEAST_BEFORE = 40  # characters before a citation, to show what it is cited for


class _Match(NamedTuple):
    start: int
    end: int
    word: str


class Marker:
    """Finds folded words, each with a weight, in text as it is printed."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self.weights = weights
        self._words = [PrintedWord(word) for word in weights]

    @classmethod
    def of_terms(cls, terms: Iterable[Term]) -> "Marker":
        words = (word for term in terms for reading in term.with_particles for word in reading)
        return cls({word: len(word) for word in words})

    def without(self, text: str) -> "Marker":
        """Of the words that this text lacks."""
        return Marker(
            {each.folded: self.weights[each.folded] for each in self._words if not each.is_in(text)}
        )

    def weigh(self, text: str) -> float:
        """The weight of the distinct words that it holds."""
        return sum(self.weights[word.folded] for word in self._words if word.is_in(text))

    def finds(self, text: str) -> bool:
        return any(word.is_in(text) for word in self._words)

    def share_of(self, text: str) -> float:
        """How much of it the words make up."""
        return sum(span.end - span.start for span in _marks(self._words, text, 0, len(text))) / len(text)

    def first(self, text: str, context: int) -> MarkedText:
        """`context` characters on each side of the first match."""
        flat = " ".join(text.split())
        words = self._found_in(flat)
        if not words:
            return _cut(flat, [], 0, 2 * context, " … ")
        start, end = min((next(word.places(flat)) for word in words), key=lambda at: (at[0], -at[1]))
        return _cut(flat, words, max(0, start - context), end + context, " … ")

    def densest(self, text: str, width: int) -> MarkedText:
        """About `width` characters, where the words weigh most."""
        flat = " ".join(text.split())
        words = self._found_in(flat)
        matches = sorted(
            _Match(start, end, word.folded)
            for word in words
            for start, end in islice(word.places(flat), _MOST_OF_A_WORD)
        )
        lead, start, best, last = width // 4, 0, 0.0, 0
        for order, match in enumerate(matches):
            known = last
            while last < len(matches) and matches[last].start < match.start + width - lead:
                last += 1
            if last > known:
                near = dict.fromkeys(each.word for each in matches[order:last])
                if (weight := sum(self.weights.get(word, 1) for word in near)) > best:
                    start, best = match.start - lead, weight
        start = max(0, min(start, len(flat) - width))
        return _cut(flat, words, start, start + width, "…")

    def _found_in(self, text: str) -> list[PrintedWord]:
        whole = [word for word in self._words if word.is_in(text)]
        return whole or [word for word in self._pieces if word.is_in(text)]

    @cached_property
    def _pieces(self) -> list[PrintedWord]:
        """For a compound that was matched in pieces."""
        pairs = dict.fromkeys(pair for word in self.weights for pair in pairs_of(word))
        return [PrintedWord(pair) for pair in pairs if is_kanji(pair)]


def _marks(words: list[PrintedWord], text: str, start: int, end: int) -> list[Span]:
    """Those that begin between these, counted from `start`. Matches that touch become one."""
    stretch = text[start : end + MAX_TERM_LENGTH]
    spans: list[Span] = []
    for begins, ends in sorted(place for word in words for place in word.places(stretch)):
        if begins >= end - start:
            break
        if spans and begins <= spans[-1].end:
            spans[-1] = Span(spans[-1].start, max(ends, spans[-1].end), Mark.MATCH)
        else:
            spans.append(Span(begins, ends, Mark.MATCH))
    return spans


def _cut(flat: str, words: list[PrintedWord], start: int, end: int, ellipsis: str) -> MarkedText:
    spans = _marks(words, flat, start, end)
    if spans:
        end = max(end, start + spans[-1].end)
    before, after = ellipsis if start else "", ellipsis if end < len(flat) else ""
    return joined([before, MarkedText(flat[start:end], tuple(spans)), after])


def excerpt_around(text: str, start: int, end: int, reach: int) -> MarkedText:
    """The sentence that holds a citation, and the one before if the citation opens it. `reach` is in characters."""
    line = text.rfind("\n", 0, start) + 1
    line_end = text.find("\n", end)
    paragraph = text[line : line_end if line_end >= 0 else None]
    start, end = start - line, end - line
    sentences = list(sentences_of(paragraph))
    first = max((each.start for each in sentences if each.start <= start - _LEAST_BEFORE), default=0)
    last = min((each.end for each in sentences if each.end >= end), default=len(paragraph))
    left, right = max(first, start - reach), min(last, end + reach // 2)
    marked = MarkedText(paragraph, (Span(start, end, Mark.MATCH),))
    return joined(["…" if left > first else "", marked.cut(left, right), "…" if right < last else ""])
