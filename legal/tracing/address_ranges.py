"""The part of a law that a citation takes in: a range of provisions, or of divisions (編, 章, 節, 款, 目).

Both are compared by number, without the law's outline.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from legal import numbering
from legal.address import StatuteAddress
from legal.citations.models import StatuteCitation
from legal.citations.patterns import NEXT_SUBITEM
from legal.citations.targets import range_start
from legal.text.patterns import IROHA_LETTERS, KANJI_NUMBER, compiled

_NEXT_SUBITEM = compiled(NEXT_SUBITEM)
Order = tuple[tuple[int, ...], ...]
UNITS = "編章節款目"
_HEADING = compiled(f"(?:^| )(第{KANJI_NUMBER}[{UNITS}](?:の{KANJI_NUMBER})*)(?=　)")


class AddressRange(NamedTuple):
    first: StatuteAddress
    last: StatuteAddress
    part: str = ""  # ただし書, 前段, 各号 …

    def meets(self, address: StatuteAddress) -> bool:
        """Whether it has anything in common with an address in the same 本則 or 附則."""
        if bool(self.first.appendix) != bool(address.appendix):
            return False
        first, last, other = order_of(self.first), order_of(self.last), order_of(address)
        return first[: len(other)] <= other[: len(first)] and other[: len(last)] <= last[: len(other)]


def order_of(address: StatuteAddress) -> Order:
    """A key that sorts in the order of the text, with one member for each level of the address."""
    return _order(address.article, address.paragraph, address.item, address.subitem[:1])


@lru_cache(maxsize=4096)
def _order(article: str, paragraph: str, item: str, subitem: str) -> Order:
    order = [numbering.sort_key(article)]
    order += [numbering.sort_key(num) for num in (paragraph or ("1" if item else ""), item) if num]
    if subitem:
        order.append((IROHA_LETTERS.find(subitem),))
    return tuple(order)


def ranges_of(text: str, citations: Iterable[StatuteCitation]) -> Iterator[AddressRange]:
    """What the resolved citations among these take in."""
    for citation in citations:
        for place in citation.places:
            yield AddressRange(place, place, citation.written.part)
        if not (place_cited := citation.place):
            continue
        if first := range_start(citation):
            yield AddressRange(first, place_cited)
        end, before = citation.end, place_cited
        while place_cited.subitem and (more := _NEXT_SUBITEM.match(text, end)):  # 第一号イ及びハからホまで
            sibling = place_cited._replace(subitem=more["letter"])
            yield AddressRange(before if more["joint"] in ("から", "ないし") else sibling, sibling)
            end, before = more.end(), sibling


Path = tuple[tuple[str, tuple[int, ...]], ...]  # from the top down, each a unit and its number


class DivisionRange(NamedTuple):
    law: int
    first: Path
    last: Path

    def holds(self, path: Path) -> bool:
        return bool(path) and self.first <= path and path[: len(self.last)] <= self.last


@lru_cache(maxsize=1024)
def path_under(headings: str) -> Path:
    """The path of a provision, from the titles of the divisions above it."""
    return path_of("".join(match[1] for match in _HEADING.finditer(headings)))


def divisions_cited(citations: Iterable[StatuteCitation], own: Path) -> Iterator[DivisionRange]:
    """`own` is where the citations stand, if that is in the law that they cite."""
    above = own
    for citation in citations:
        if citation.place and (path := path_of(citation.place.division)):
            last = _completed(path, above)
            yield DivisionRange(citation.place.law.key, above if range_start(citation) else last, last)
            above = last


@lru_cache(maxsize=1024)
def path_of(label: str) -> Path:
    return tuple((unit, numbering.sort_key(num)) for unit, num in numbering.parse_divisions(label))


def _completed(path: Path, above: Path) -> Path:
    """第三節, written in 第二章, is 第二章第三節."""
    top = UNITS.index(path[0][0]) if path else 0
    return (*(step for step in above if UNITS.index(step[0]) < top), *path)


def near_division(own: Path, which: str, unit: str) -> str:
    """この章 or 次節, written out."""
    path = [step for step in own if UNITS.index(step[0]) <= UNITS.index(unit)]
    if path and which in "次前":
        path[-1] = (unit, (max(1, path[-1][1][0] + (1 if which == "次" else -1)),))
    return _label_of(path)


def division_after(label: str, earlier: str) -> str:
    """Written out in full, where a list has just named `earlier`."""
    return _label_of(_completed(path_of(label), path_of(earlier)))


def _label_of(path: Iterable[tuple[str, tuple[int, ...]]]) -> str:
    return "".join(numbering.kanji_label("_".join(map(str, number)), each) for each, number in path)
