"""What goes into the search for findings, and what comes out."""

from dataclasses import dataclass, field
from enum import StrEnum

from legal.layout.spans import MarkedText
from research.addresses import Found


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
class Cited:
    """A citation in a cleaned text."""

    start: int
    end: int
    found: Found | None  # None if it is not held or could not be checked
    caption: str = ""  # as the writer gave it
    is_inferred: bool = False
    is_absent: bool = False  # certainly not there, so it cannot be the source of a figure or a quotation
