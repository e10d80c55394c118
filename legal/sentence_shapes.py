"""A statute's sentence with its citations, asides and quotes blanked out, so that its frame can be matched."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from legal.citations.models import StatuteCitation

CITED, ASIDE, QUOTED = "§", "＿", "＊"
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


@dataclass
class Shape:
    """A whole text, or the inside of one （…）. Every character keeps its place."""

    offset: int
    frame: str
    citations: Sequence[StatuteCitation]  # of the whole text

    @cached_property
    def lists(self) -> list[CitationList]:
        here = [each for each in self.citations if self._stands_here(each)]
        return [
            CitationList(
                match.start(),
                match.end(),
                [each for each in here if match.start() < each.end - self.offset <= match.end()],
            )
            for match in _LIST.finditer(self.frame)
        ]

    def is_only_a_route(self, citation: StatuteCitation) -> bool:
        """第一条 in 第一条において準用する第二条."""
        return bool(_LEADS_ON.match(self.frame, citation.end - self.offset))

    def _stands_here(self, citation: StatuteCitation) -> bool:
        last = citation.end - self.offset - 1
        return 0 <= last < len(self.frame) and self.frame[last] == CITED


def shapes_of(text: str, citations: Sequence[StatuteCitation]) -> Iterator[Shape]:
    """Innermost first, the whole text last. Quoted words get none."""
    text = _without_citations(text, citations)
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
    for citation in sorted(citations, key=lambda each: each.start):
        if citation.end > done:
            start = max(done, citation.start)
            pieces += (text[done:start], CITED * (citation.end - start))
            done = citation.end
    return "".join(pieces) + text[done:]
