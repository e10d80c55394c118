"""What goes into the search for findings, and what comes out: findings, with the provision's own words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from legal.layout.spans import Mark, MarkedText, Span, joined
from research.addresses import Found

_CONTEXT = 120


class FindingKind(StrEnum):
    MISQUOTED = "misquoted"
    FIGURE = "figure"
    OTHER_SUBJECT = "other_subject"
    OWN_ARTICLE = "own_article"


@dataclass(frozen=True)
class Finding:
    kind: FindingKind
    message: str  # in Japanese
    start: int  # of the words at fault, which need not be the citation
    end: int
    expected: str = ""  # the provision's own words
    provision: MarkedText = field(default_factory=MarkedText)  # its passage, with those words as Mark.MATCH


@dataclass(frozen=True)
class ResolvedCitation:
    """A citation in a cleaned text, with what it was found to point at."""

    start: int
    end: int
    found: Found | None  # None if it is not held or could not be checked
    caption: str = ""  # as the writer gave it
    is_inferred: bool = False
    is_absent: bool = False  # certainly not there, so it cannot be the source of a figure or a quotation
    order: int = 0  # among all the citations of the text; `citing_sentences` sets it


def shortened(text: str, most: int = _CONTEXT) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def excerpt(text: str, marked: Sequence[tuple[int, int]]) -> MarkedText:
    """The marked stretches with the words around them."""
    whole = MarkedText(text, tuple(Span(start, end, Mark.MATCH) for start, end in marked))
    first = max(0, min((start for start, _ in marked), default=0) - _CONTEXT)
    last = max((end for _, end in marked), default=_CONTEXT) + _CONTEXT
    return joined(["…" if first else "", whole.cut(first, last), "…" if last < len(text) else ""])
