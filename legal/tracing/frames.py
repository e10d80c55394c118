"""A statute's sentence with its citations, asides and quotes blanked out, so that a pattern sees only its frame."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from legal.citations.models import StatuteCitation
from legal.text.patterns import JOINT, KATAKANA_JOINT, compiled
from legal.text.sentences import CITED, Bracket, BracketKind, blanked, brackets_of, masked

_END = attrgetter("end")
_CITATION_END = attrgetter("written.end")
_THROUGH = (
    "(?:の規定)?(?:において|により|によつて|で)(?:読み替えて|読み替えられた)?(?:準用|適用)?(?:する|される)?"
)
# 第一条、第二条（…）の規定及び第三条において準用する第四条
_LIST = compiled(
    f"§(?:[§＿]++|まで|の?(?:ただし書|本文|[前後]段|各号)|(?<=[、びはら])[イ-ン](?![ァ-ー])"
    f"|(?:(?:の規定|に係る部分|の表[^§、。「中]{{0,20}}|の項|の[上中下]欄)＿*+)?(?:、|{JOINT}|{KATAKANA_JOINT}|乃至|から){{1,2}}"
    f"(?=[§イ-ン]|この[条項号]|ただし書|[前後]段)|この[条項号]|(?:の表の?|{_THROUGH})(?=§))*+"
)
_LEADS_ON = compiled(f"＿*+{_THROUGH}§")


class CitationList(NamedTuple):
    start: int  # in its frame
    end: int
    citations: list[StatuteCitation]


@dataclass(slots=True)
class SentenceFrame:
    """A whole text, or the inside of one （…）. Every character keeps its place."""

    offset: int
    masked: str
    citations: Sequence[StatuteCitation]  # of the whole text, by where they end
    _lists: list[CitationList] | None = None

    @property
    def lists(self) -> list[CitationList]:
        if self._lists is None:
            self._lists = [self.list_at(*span) for span in self.list_spans()]
        return self._lists

    def list_spans(self) -> Iterator[tuple[int, int]]:
        return (match.span() for match in _LIST.finditer(self.masked))

    def list_at(self, start: int, end: int) -> CitationList:
        first = bisect_right(self.citations, self.offset + start, key=_CITATION_END)
        last = bisect_right(self.citations, self.offset + end, key=_CITATION_END)
        outside_asides = [
            each for each in self.citations[first:last] if self.masked[each.end - self.offset - 1] == CITED
        ]
        return CitationList(start, end, outside_asides)

    def is_only_a_route(self, citation: StatuteCitation) -> bool:
        """Whether it only leads to the provision that is meant, as 第一条 does in 第一条において準用する第二条."""
        return bool(_LEADS_ON.match(self.masked, citation.end - self.offset))


def frames_of(
    text: str, citations: Sequence[StatuteCitation] = (), holding: re.Pattern[str] | None = None
) -> Iterator[SentenceFrame]:
    """Those of the asides, innermost first, and last that of the whole text. Quoted words get none.

    Nor does an aside in which `holding` finds nothing.
    """
    if citations:
        text, citations = _without_citations(text, citations), sorted(citations, key=_CITATION_END)
    # With a mark on each side, the whole text is masked as the inside of a bracket is.
    whole = Bracket(-1, len(text) + 1, BracketKind.ASIDE, brackets_of(text, across_lines=True))
    asides = [whole]
    for aside in asides:
        if aside.children:
            asides += [
                each
                for each in aside.children
                if (not holding or holding.search(text, each.start + 1, each.end - 1)) and not each.is_quote
            ]
    for aside in sorted(asides, key=_END):
        yield SentenceFrame(aside.start + 1, masked(text, aside), citations)


def outer_frame(text: str, citations: Sequence[StatuteCitation] = ()) -> SentenceFrame:
    return SentenceFrame(
        0,
        masked(_without_citations(text, citations), across_lines=True),
        sorted(citations, key=_CITATION_END),
    )


def _without_citations(text: str, citations: Sequence[StatuteCitation]) -> str:
    return blanked(text, [(each.start, each.written.end) for each in citations], CITED)
