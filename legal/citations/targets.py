"""The 条 and 項 that a citation points at, as the tables of incoming references hold them."""

from collections.abc import Iterator
from typing import NamedTuple

from legal.address import LawRef, StatuteAddress
from legal.citations.models import Joint, StatuteCitation

_LONGEST_RUN_OF_PARAGRAPHS = 100


class Target(NamedTuple):
    law: LawRef
    last: str  # the end of a range of 条
    article: str
    paragraph: int  # 0 for the whole 条


def range_start(citation: StatuteCitation) -> StatuteAddress | None:
    """Where the range starts that this citation ends."""
    first = citation.previous.place if citation.previous and citation.written.joint is Joint.RANGE else None
    return first if first and citation.place and first.law == citation.place.law else None


def targets_of(citation: StatuteCitation) -> Iterator[Target]:
    """Only those in a 本則, of a law that the text names."""
    if citation.is_inferred:
        return
    for place in citation.places:
        if not place.article or place.supplement or place.appendix:
            continue
        paragraph = int(place.paragraph) if place.paragraph.isdecimal() else 0
        yield Target(place.law, "", place.article, paragraph)
        if (first := range_start(citation)) and first.article:
            if first.article != place.article:
                yield Target(place.law, place.article, first.article, 0)
            elif first.paragraph.isdecimal():
                between = range(int(first.paragraph) + 1, paragraph)[:_LONGEST_RUN_OF_PARAGRAPHS]
                yield from (Target(place.law, "", place.article, each) for each in between)
