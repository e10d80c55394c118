"""A statute's sentence with its citations, asides and quotes blanked out, so that its frame can be matched."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from legal.citations.models import StatuteCitation

CITED, ASIDE, QUOTED = "§", "＿", "＊"
_START, _END = attrgetter("start"), attrgetter("end")
_BRACKET = re.compile("[（）「」]")
_JOINT = "及び|並びに|又は|若しくは|及[ビヒ]?|並ニ|又ハ|若クハ|乃至"
_THROUGH = (
    "(?:の規定)?(?:において|により|によつて|で)(?:読み替えて|読み替えられた)?(?:準用|適用)?(?:する|される)?"
)
# 第一条、第二条（…）の規定及び第三条において準用する第四条
_LIST = re.compile(
    f"§(?:[§＿]++|まで|の?(?:ただし書|本文|[前後]段|各号)|(?<=[、びはら])[イ-ン](?![ァ-ー])"
    f"|(?:(?:の規定|に係る部分|の表[^§、。「中]{{0,20}}|の項|の[上中下]欄)＿*+)?(?:、|{_JOINT}|から){{1,2}}"
    f"(?=[§イ-ン]|この[条項号]|ただし書|[前後]段)|この[条項号]|(?:の表の?|{_THROUGH})(?=§))*+"
)
_LEADS_ON = re.compile(f"＿*+{_THROUGH}§")


class CitationList(NamedTuple):
    start: int  # in its shape
    end: int
    citations: list[StatuteCitation]


@dataclass(slots=True)
class Shape:
    """A whole text, or the inside of one （…）. Every character keeps its place."""

    offset: int
    frame: str
    citations: Sequence[StatuteCitation]  # of the whole text, by where they end
    _lists: list[CitationList] | None = None

    @property
    def lists(self) -> list[CitationList]:
        if self._lists is None:
            self._lists = [self.list_at(*span) for span in self.list_spans()]
        return self._lists

    def list_spans(self) -> Iterator[tuple[int, int]]:
        return (match.span() for match in _LIST.finditer(self.frame))

    def list_at(self, start: int, end: int) -> CitationList:
        first = bisect_right(self.citations, self.offset + start, key=_END)
        last = bisect_right(self.citations, self.offset + end, key=_END)
        outside_asides = [
            each for each in self.citations[first:last] if self.frame[each.end - self.offset - 1] == CITED
        ]
        return CitationList(start, end, outside_asides)

    def is_only_a_route(self, citation: StatuteCitation) -> bool:
        """第一条 in 第一条において準用する第二条."""
        return bool(_LEADS_ON.match(self.frame, citation.end - self.offset))


def shapes_of(text: str, citations: Sequence[StatuteCitation]) -> Iterator[Shape]:
    """Innermost first, the whole text last. Quoted words get none."""
    text, citations = _without_citations(text, citations), sorted(citations, key=_END)
    opened: list[tuple[int, list[str]]] = [(0, [])]
    done = quotes = 0
    for match in _BRACKET.finditer(text):
        bracket, at = match[0], match.start()
        if bracket == "「":
            quotes += 1
            if quotes == 1:
                opened[-1][1].append(text[done : at + 1])
                done = at + 1
        elif quotes:
            if bracket == "」" and not (quotes := quotes - 1):
                opened[-1][1].append(QUOTED * (at - done))
                done = at
        elif bracket == "（":
            opened[-1][1].append(text[done:at])
            done = at + 1
            opened.append((done, []))
        elif bracket == "）" and len(opened) > 1:
            start, pieces = opened.pop()
            yield Shape(start, "".join(pieces) + text[done:at], citations)
            done = at + 1
            opened[-1][1].append(ASIDE * (done - start + 1))
    rest = "（".join(
        "".join(pieces) for _, pieces in opened
    )  # a bracket that never closes is only a character
    yield Shape(0, rest + text[done:], citations)


def _without_citations(text: str, citations: Sequence[StatuteCitation]) -> str:
    pieces: list[str] = []
    done = 0
    for citation in sorted(citations, key=_START):
        if (end := citation.end) > done:
            start = max(done, citation.start)
            pieces += (text[done:start], CITED * (end - start))
            done = end
    return "".join(pieces) + text[done:]
