"""How far a definition holds, from the words in which it says so."""

import re
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

from legal import numbering
from legal.address import StatuteAddress
from legal.citations.models import Library
from legal.citations.names import Namer
from legal.citations.resolve import Here, Resolver
from legal.text.patterns import compiled
from legal.text.sentences import without_asides
from legal.tracing.address_ranges import (
    UNITS,
    AddressRange,
    DivisionRange,
    Path,
    divisions_cited,
    near_division,
    order_of,
    path_under,
    ranges_of,
)

_NEAR_DIVISION = compiled(f"(この|本|次|前)([{UNITS}])")
_THIS = compiled("(?:この|本)(条|項|号)")
_THE_LAW = compiled("(?:この|本)(?:法令|法律|法|政令|勅令|[省府庁]?令|命令|規則|規程|細則|憲法)|本則")
_EXCEPT = compiled("（([^（）]*)を除く。）|^(?:以下)?([^（）]*)を除き、?")
_LIMITED_TO = compiled("^.*に限り、")


class Breadth(IntEnum):
    SPOT = 0  # nothing is stated, so it explains the word where it stands
    PROVISIONS = 1
    DIVISIONS = 2
    ONWARD = 3  # 以下
    LAW = 4


class Spot(NamedTuple):
    """A place in a law, with the divisions that it lies in."""

    address: StatuteAddress
    headings: str = ""

    @property
    def path(self) -> Path:
        return path_under(self.headings)


class _Listed(NamedTuple):
    ranges: tuple[AddressRange, ...] = ()
    divisions: tuple[DivisionRange, ...] = ()


class DefinitionScope(NamedTuple):
    breadth: Breadth
    origin: StatuteAddress
    is_onward: bool = False
    listed: _Listed = _Listed()
    excepted: _Listed = _Listed()

    def reaches(self, spot: Spot) -> bool:
        """Whether it holds in any part of a place in the same law."""
        address, origin = spot.address, self.origin
        is_same_part = address.supplement == origin.supplement
        if origin.supplement and not is_same_part:
            return False
        if not (address.article or address.appendix or address.paragraph):  # a whole law or a division
            return self.breadth >= Breadth.ONWARD or (bool(spot.headings) and _lists(self.listed, spot))
        if is_same_part and _lists(self.excepted, spot, wholly=True):
            return False
        is_earlier = is_same_part and not address.appendix and _precedes(address, origin)
        if self.breadth >= Breadth.ONWARD:
            return not (self.is_onward and is_earlier)
        is_before_it = self.is_onward and is_earlier and address.article == origin.article
        return is_same_part and not is_before_it and _lists(self.listed, spot)


def _precedes(address: StatuteAddress, other: StatuteAddress) -> bool:
    first, second = order_of(address), order_of(other)
    return first[: len(second)] < second[: len(first)]


def _lists(listed: _Listed, spot: Spot, *, wholly: bool = False) -> bool:
    depth = len(order_of(spot.address))
    if any(
        each.meets(spot.address) and not (wholly and (each.part or len(order_of(each.first)) > depth))
        for each in listed.ranges
    ):
        return True
    return any(each.holds(spot.path) for each in listed.divisions)


def scope_of(
    words: str, origin: Spot, library: Library, articles: Callable[[], Sequence[str]]
) -> DefinitionScope:
    """`articles` gives the numbers of the 条 of its 本則 or 附則, in order."""
    place = origin.address
    if not words:
        return DefinitionScope(Breadth.SPOT, place, listed=_Listed((AddressRange(place, place),)))

    def listed_in(text: str) -> _Listed:
        return _listed(text, origin, library, articles() if re.search("[前次].?条", text) else ())

    exceptions = "、".join(match[1] or match[2] for match in _EXCEPT.finditer(words))
    excepted = listed_in(exceptions) if exceptions else _Listed()
    is_onward = "以下" in words
    words = _LIMITED_TO.sub("", without_asides(_EXCEPT.sub("", words))).replace("以下", "").strip("、")
    if _THE_LAW.match(words) or not words:
        breadth = Breadth.ONWARD if is_onward else Breadth.LAW
        return DefinitionScope(breadth, place, is_onward, excepted=excepted)
    if words.endswith("について"):
        words = "この節" if origin.path else "この条"
    if is_onward and words.endswith("まで") and "から" not in words:  # 以下第五条までにおいて
        words = f"この条から{words}"
    listed = listed_in(words)
    return DefinitionScope(
        Breadth.DIVISIONS if listed.divisions else Breadth.PROVISIONS, place, is_onward, listed, excepted
    )


def _listed(words: str, origin: Spot, library: Library, articles: Sequence[str]) -> _Listed:
    place, own = origin.address, origin.path
    text = _NEAR_DIVISION.sub(lambda match: near_division(own, match[1], match[2]), words)
    text = _THIS.sub(lambda match: _own_number(place, match[1]), text)
    items = [str(number) for number in range(1, int(place.item) + 4)] if place.item.isdecimal() else ()
    here = Here(place, articles, items, place.law)
    citations = Resolver(Namer(library)).resolve(text, here)
    ours = [each for each in citations if each.place and each.place.law.key == place.law.key]
    ranges = [
        each
        for each in ranges_of(text, ours)
        if not each.first.division and (place.supplement or not each.first.supplement)
    ]
    if not citations or "この表" in words or (place.appendix and "この" in words):  # イ及びロにおいて
        ranges.append(AddressRange(place._replace(subitem=""), place._replace(subitem="")))
    return _Listed(tuple(ranges), tuple(divisions_cited(ours, own)))


def _own_number(place: StatuteAddress, unit: str) -> str:
    numbers = {"条": place.article, "項": place.paragraph, "号": place.item}
    units = "条項号"[: "条項号".index(unit) + 1]
    return "".join(numbering.kanji_label(numbers[each], each) for each in units if numbers[each])
