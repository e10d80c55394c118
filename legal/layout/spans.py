"""Text with marks on stretches of it. Each front end draws the marks in its own way."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple


class Mark(StrEnum):
    MATCH = "match"  # a word that was searched for, or a figure that differs
    ADDED = "added"
    REMOVED = "removed"
    REFERENCE = "reference"  # its note is the cite of its target
    TERM = "term"  # a defined term; its note is the cite of its definition
    BRACKET = "bracket"  # a 括弧書き, brackets included
    RUBY = "ruby"  # its note is the reading
    SUPERSCRIPT = "superscript"
    SUBSCRIPT = "subscript"


class CitedWhen(NamedTuple):
    """Which text a judgment or a 裁決 means by a citation."""

    meant: date
    held: date  # the same day, or the first after it whose text is held


class Span(NamedTuple):
    start: int
    end: int
    mark: Mark
    note: str = ""
    when: CitedWhen | None = None  # of a reference that does not mean the text of the day


@dataclass(frozen=True)
class MarkedText:
    text: str = ""
    spans: tuple[Span, ...] = ()  # they may nest or overlap

    def marked(self, spans: Iterable[Span]) -> "MarkedText":
        return MarkedText(self.text, (*self.spans, *spans))

    def pieces(self) -> Iterator[tuple[str, list[Span]]]:
        """The text cut wherever a span starts or ends, each piece with the spans over it, outermost first."""
        waiting = sorted(self.spans, key=lambda span: (-span.start, span.end))
        cuts = sorted({0, len(self.text), *(edge for span in self.spans for edge in span[:2])})
        over: list[Span] = []
        for start, end in pairwise(cuts):
            while waiting and waiting[-1].start <= start:
                over.append(waiting.pop())
            over = [span for span in over if span.end > start]
            yield self.text[start:end], list(over)

    def cut(self, start: int, end: int) -> "MarkedText":
        inside = (span for span in self.spans if span.start < end and span.end > start)
        return MarkedText(
            self.text[start:end],
            tuple(
                span._replace(start=max(span.start, start) - start, end=min(span.end, end) - start)
                for span in inside
            ),
        )


def wholly(text: str, mark: Mark, note: str = "") -> MarkedText:
    return MarkedText(text, (Span(0, len(text), mark, note),) if text else ())


def joined(parts: Iterable[MarkedText | str], separator: str = "") -> MarkedText:
    texts: list[str] = []
    spans: list[Span] = []
    offset = 0
    for part in parts:
        if isinstance(part, str):
            texts.append(part)
        else:
            texts.append(part.text)
            for span in part.spans:
                spans.append(span._replace(start=span.start + offset, end=span.end + offset))
        offset += len(texts[-1]) + len(separator)
    return MarkedText(separator.join(texts), tuple(spans))
