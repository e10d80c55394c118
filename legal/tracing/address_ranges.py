"""The part of a law that a citation, or a range of them, takes in."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from legal import numbering
from legal.address import StatuteAddress
from legal.citations.models import StatuteCitation
from legal.citations.patterns import NEXT_SUBITEM
from legal.citations.targets import range_start
from legal.text.patterns import IROHA_LETTERS

_NEXT_SUBITEM = re.compile(NEXT_SUBITEM)
Order = tuple[tuple[int, ...], ...]


class Stretch(NamedTuple):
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
    """Sorts as the text runs. It is as long as the address is deep."""
    return _order(address.article, address.paragraph, address.item, address.subitem[:1])


@lru_cache(maxsize=4096)
def _order(article: str, paragraph: str, item: str, subitem: str) -> Order:
    order = [numbering.sort_key(article)]
    order += [numbering.sort_key(num) for num in (paragraph or ("1" if item else ""), item) if num]
    if subitem:
        order.append((IROHA_LETTERS.find(subitem),))
    return tuple(order)


def stretches_of(text: str, citations: Iterable[StatuteCitation]) -> Iterator[Stretch]:
    """Of those that were resolved."""
    for citation in citations:
        for place in citation.places:
            yield Stretch(place, place, citation.written.part)
        if not (place_cited := citation.place):
            continue
        if first := range_start(citation):
            yield Stretch(first, place_cited)
        end, before = citation.end, place_cited
        while place_cited.subitem and (more := _NEXT_SUBITEM.match(text, end)):  # 第一号イ及びハからホまで
            sibling = place_cited._replace(subitem=more["letter"])
            yield Stretch(before if more["joint"] in ("から", "ないし") else sibling, sibling)
            end, before = more.end(), sibling
