"""括弧書き: where they are, and a sentence with them lifted out."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from legal.layout.blocks import Block
from legal.layout.spans import Mark, MarkedText, Span, joined

_MARKS = re.compile("[（）()「」]")
_A_NUMBER = re.compile("[（(](?:[0-9０-９ivxｉｖｘ一二三四五六七八九十ァ-ヺ]{1,4}|注[0-9０-９]?)[）)]")


def bracket_spans(text: str) -> list[Span]:
    """In order of their start. Not the （１） of a list, and not half a pair in quoted wording."""
    found: list[Span] = []
    opened: list[tuple[str, int]] = []
    for mark in _MARKS.finditer(text):
        if mark[0] in "（(「":
            opened.append((mark[0], mark.start()))
        elif mark[0] == "」":
            quotes = [at for at, (opening, _) in enumerate(opened[-8:]) if opening == "「"]
            if quotes:
                del opened[max(0, len(opened) - 8) + quotes[-1] :]
        elif opened and opened[-1][0] != "「":
            start = opened.pop()[1]
            if not _A_NUMBER.fullmatch(text, start, mark.end()):
                found.append(Span(start, mark.end(), Mark.BRACKET))
    return sorted(found)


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
