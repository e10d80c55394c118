"""What goes into the review of a text, and what comes out: claims, and findings on those that are wrong."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from legal.layout.spans import Mark, MarkedText, Span, joined
from legal.text.periods import Period
from research.addresses import Found

_CONTEXT = 120
UNCITED = -1  # the order of a provision that the text does not cite, but names by its measure


class FindingKind(StrEnum):
    MISQUOTED = "misquoted"
    FIGURE = "figure"
    BOUNDARY = "boundary"  # the figure is right, and its 以下, 未満, 以上 or 超 is not
    DATE = "date"
    WRONG_PART = "wrong_part"  # the claim fits another 項 or 号 of the article
    LAPSED = "lapsed"  # the measure does not reach the text's period
    OTHER_SUBJECT = "other_subject"
    MISMATCH = "mismatch"  # a judgment's 順号, or its volume and page, belongs to another court or date
    OWN_ARTICLE = "own_article"


@dataclass(frozen=True)
class Finding:
    kind: FindingKind
    message: str  # in Japanese
    start: int  # of the words at fault, which need not be the citation
    end: int
    expected: str = ""  # the provision's own words
    provision: MarkedText = field(default_factory=MarkedText)  # its passage, with those words as Mark.MATCH
    right: str = ""  # what to write instead, as people write it: 800万円, 10万円未満, 措法42の12の5②
    was_right_until: str = ""  # of a former figure: an ISO day, or a period such as 令和6年分


class ClaimKind(StrEnum):
    FIGURE = "figure"  # with its 以下, 未満, 以上 or 超
    DATE = "date"
    QUOTATION = "quotation"
    SUBJECT = "subject"  # a label, or the term of a row


class ClaimVerdict(StrEnum):
    CONFIRMED = "confirmed"
    CONTRADICTED = "contradicted"
    NOT_COMPARED = "not_compared"


@dataclass(frozen=True)
class Claim:
    """A statement of law, and how it compares. Offsets count in the cleaned text until `check` locates them."""

    raw: str
    start: int
    end: int
    kind: ClaimKind
    verdict: ClaimVerdict
    cite: str = ""  # of the provision that it was compared with
    source: str = ""  # that provision's own words
    reason: str = ""  # in Japanese: why it was not compared, or the steps that lead from the source to it
    finding: Finding | None = None  # if it is contradicted
    citation: "ResolvedCitation | None" = None  # that it belongs to, and that gets its finding
    period: Period | None = None  # whose text it was compared with, if not that of the day of the check


class PeriodOrigin(StrEnum):
    GIVEN = "given"  # as an argument
    DOCUMENT = "document"  # by a title, 相続開始日：…, or the date of a ruling


@dataclass(frozen=True)
class ReportPeriod:
    period: Period
    origin: PeriodOrigin
    raw: str = ""  # the document's words that name it


@dataclass(frozen=True)
class ResolvedCitation:
    """A citation in a cleaned text, with what it was found to point at."""

    start: int
    end: int
    found: Found | None  # None if it is not held or could not be checked
    caption: str = ""  # as the writer gave it
    is_inferred: bool = False
    is_absent: bool = False  # certainly not there, so it cannot be the source of a figure or a quotation
    order: int = 0  # among all the citations of the text; `Draft` sets it
    outdated: Found | None = None  # in place of `found`, if its words are known to have been replaced since
    table: Found | None = None  # in place of `found`, if it names a row of this 別表

    @property
    def held(self) -> Found | None:
        return self.found or self.outdated or self.table


def shortened(text: str, most: int = _CONTEXT) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def excerpt(text: str, marked: Sequence[tuple[int, int]], context: int = _CONTEXT) -> MarkedText:
    """The marked stretches with the words around them."""
    whole = MarkedText(text, tuple(Span(start, end, Mark.MATCH) for start, end in marked))
    first = max(0, min((start for start, _ in marked), default=0) - context)
    last = max((end for _, end in marked), default=context) + context
    return joined(["…" if first else "", whole.cut(first, last), "…" if last < len(text) else ""])
