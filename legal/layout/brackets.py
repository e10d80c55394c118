"""括弧書き: where they are, and a sentence with them lifted out."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from legal.layout.blocks import Block
from legal.layout.spans import Mark, MarkedText, Span, joined
from legal.text.patterns import KANJI_NUMERALS, compiled
from legal.text.sentences import BracketKind, brackets_of, walk

_A_NUMBER = compiled(f"[（(](?:[0-9０-９ivxｉｖｘ{KANJI_NUMERALS}ァ-ヺ]{{1,4}}|注[0-9０-９]?)[）)]")


def bracket_spans(text: str) -> list[Span]:
    """In order of their start, and without the （１） of a list."""
    return [
        Span(each.start, each.end, Mark.BRACKET)
        for each in walk(brackets_of(text, across_lines=True))
        if each.kind is BracketKind.ASIDE and not _A_NUMBER.fullmatch(text, each.start, each.end)
    ]


def with_brackets(block: Block) -> Block:
    return replace(block, text=block.text.marked(bracket_spans(block.text.text)))


class Skeleton:
    """Lifts 括弧書き out of sentences, and numbers them in one run: ［1］, ［2］."""

    def __init__(self) -> None:
        self._numbers = count(1)

    def lift(self, sentence: MarkedText) -> tuple[MarkedText, list[tuple[str, MarkedText]]]:
        """The bare sentence, and each 括弧書き by its number, itself bare."""
        parts: list[MarkedText | str] = []
        lifted: list[tuple[str, MarkedText]] = []
        position = 0
        for span in _outermost(sentence.text):
            label = f"［{next(self._numbers)}］"
            parts += [sentence.cut(position, span.start), label]
            inner, deeper = self.lift(sentence.cut(span.start + 1, span.end - 1))
            lifted += [(label, inner), *deeper]
            position = span.end
        return joined([*parts, sentence.cut(position, len(sentence.text))]), lifted


def _outermost(text: str) -> Iterator[Span]:
    end = 0
    for span in bracket_spans(text):
        if span.start >= end:
            end = span.end
            yield span
