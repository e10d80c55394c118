"""Lists of one law's provisions, as a 附則 writes them: 第五条第一項及び第七条から第九条まで."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from legal import numbering
from legal.address import StatuteAddress
from legal.citations.find import FormalFinder
from legal.citations.levels import under
from legal.citations.models import NO_NUMBERS, Joint, Written
from legal.text.patterns import IROHA, JOINT

# The grammar does not join 同条第二項 or what follows a table, yet the list goes on there.
_LIST_GOES_ON = re.compile(f"(?:の表|まで|から|、|{JOINT}|{IROHA})+")


class ProvisionRange(NamedTuple):
    """Both ends are included, and are the same for a single provision. The law is not known."""

    first: StatuteAddress
    last: StatuteAddress

    def includes(self, article: str, paragraph: str = "") -> bool:
        """With no 項, whether it includes any part of that 条."""
        first, last = self
        if not (first.article and last.article):
            return False
        low, wanted, high = map(numbering.sort_key, (first.article, article, last.article))
        if not paragraph or not low <= wanted <= high:
            return low <= wanted <= high
        number = numbering.sort_key(paragraph)
        is_before = wanted == low and number < numbering.sort_key(first.paragraph)
        is_after = wanted == high and bool(last.paragraph) and number > numbering.sort_key(last.paragraph)
        return not (is_before or is_after)


@dataclass
class ProvisionList:
    start: int  # after the name of the law
    end: int
    ranges: list[ProvisionRange]

    @property
    def is_in_supplement(self) -> bool:
        return self.ranges[0].first.supplement is not None


def provision_lists(text: str) -> list[ProvisionList]:
    """`text` has had its asides taken out. A list of a 附則's provisions is apart from one of the 本則's."""
    lists: list[ProvisionList] = []
    for written in FormalFinder(text).find():
        if written.is_law_alone:
            continue
        if not lists or not _continues(lists[-1], written, text):
            place = under(NO_NUMBERS, written)
            lists.append(ProvisionList(written.start, written.end, [ProvisionRange(place, place)]))
            continue
        ranges, lists[-1].end = lists[-1].ranges, written.end
        place = under(ranges[-1].last, written)
        if written.joint is Joint.RANGE:
            ranges[-1] = ranges[-1]._replace(last=place)
        else:
            ranges.append(ProvisionRange(place, place))
    return lists


def _continues(last: ProvisionList, written: Written, text: str) -> bool:
    if written.numbers.supplement and not last.is_in_supplement:
        return False
    if written.relative and not written.relative.startswith("同"):  # 前条 is one of the 附則's own
        return False
    return bool(written.previous or _LIST_GOES_ON.fullmatch(text, last.end, written.start))
