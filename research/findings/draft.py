"""The text under review: cleaned, with its citations and the layout that it was written in."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace

from legal.cleaning import Traced
from legal.layout.places import Place
from legal.layout.user_document import BlockContext, UserDocument
from research.findings.models import ResolvedCitation
from research.findings.sentences import CitingSentence, citing_sentences


class Draft:
    """Every offset counts in `text`, the cleaned text, where each cell of a table is a line."""

    def __init__(self, document: UserDocument, cleaned: Traced, cited: Sequence[ResolvedCitation]) -> None:
        self.document, self.text = document, cleaned.text
        self.citations = [replace(each, order=order) for order, each in enumerate(cited)]
        self.sentences = list(citing_sentences(self.text, cited))
        self._cleaned = cleaned
        self._by_start = sorted(self.citations, key=lambda each: each.start)

    def context_at(self, offset: int) -> BlockContext | None:
        """The block, heading, cell, row and column titles there."""
        return self.document.context_at(self._cleaned.origins[offset]) if offset < len(self.text) else None

    def span_of(self, place: Place | None) -> tuple[int, int]:
        """Of a block or a cell."""
        origins = self._cleaned.origins
        return (bisect_left(origins, place.start), bisect_left(origins, place.end)) if place else (0, 0)

    def citations_in(self, start: int, end: int) -> list[ResolvedCitation]:
        first = bisect_left(self._by_start, start, key=lambda each: each.start)
        return self._by_start[first : bisect_left(self._by_start, end, key=lambda each: each.start)]

    def sentence_after(self, sentence: CitingSentence) -> CitingSentence | None:
        at = bisect_right(self.sentences, sentence.start, key=lambda each: each.start)
        return self.sentences[at] if at < len(self.sentences) else None
