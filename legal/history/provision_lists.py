"""Lists of one law's provisions, as a 附則 writes them: 第五条第一項及び第七条から第九条まで."""

from dataclasses import dataclass
from typing import NamedTuple

from legal import numbering
from legal.address import StatuteAddress
from legal.citations.find import FormalFinder
from legal.citations.levels import under
from legal.citations.models import NO_NUMBERS, Joint, Written
from legal.text.patterns import BRANCHED_KANJI_NUMBER, IROHA, JOINT, compiled
from legal.tracing.address_ranges import division_after

# The grammar does not join 同条第二項 or what follows a table, yet the list goes on there.
_LIST_GOES_ON = compiled(f"(?:の表|まで|から|、|{JOINT}|{IROHA})+")

_APPENDIX_NUMBER = compiled(f"別表第?({BRANCHED_KANJI_NUMBER})")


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

    def includes_appendix(self, title: str) -> bool:
        """別表第三 lies in 別表第二から別表第四まで."""
        if not self.first.appendix:
            return title == self.last.appendix
        low, wanted, high = map(_appendix_number, (self.first.appendix, title, self.last.appendix))
        return title in (self.first.appendix, self.last.appendix) or bool(low and low <= wanted <= high)


def _appendix_number(title: str) -> tuple[int, ...]:
    match = _APPENDIX_NUMBER.match(title)
    return numbering.sort_key(numbering.parse_item(match[1]) or "") if match else ()


@dataclass
class ProvisionList:
    start: int  # after the name of the law
    end: int
    ranges: list[ProvisionRange]
    ends: list[int]  # of each range

    @property
    def is_in_supplement(self) -> bool:
        return self.ranges[0].first.supplement is not None

    def moved_to(self, start: int) -> "ProvisionList":
        by = start - self.start
        return ProvisionList(start, self.end + by, self.ranges, [end + by for end in self.ends])


def provision_lists(text: str, within: StatuteAddress = NO_NUMBERS) -> list[ProvisionList]:
    """`text` has had its asides taken out. A list of a 附則's provisions is apart from one of the 本則's.

    `within` is the provision that the text is an aside to, as in 第五条（第二項を除く。）.
    """
    lists: list[ProvisionList] = []
    for written in FormalFinder(text).find():
        if written.is_law_alone:
            continue
        if not lists or not _continues(lists[-1], written, text):
            place = under(within, written)
            lists.append(
                ProvisionList(written.start, written.end, [ProvisionRange(place, place)], [written.end])
            )
            continue
        ranges, lists[-1].end = lists[-1].ranges, written.end
        place = under(ranges[-1].last, written)
        if place.division:  # 第二章第一節及び第三節
            place = place._replace(division=division_after(place.division, ranges[-1].last.division))
        if written.joint is Joint.RANGE:
            ranges[-1] = ranges[-1]._replace(last=place)
            lists[-1].ends[-1] = written.end
        else:
            ranges.append(ProvisionRange(place, place))
            lists[-1].ends.append(written.end)
    return lists


def _continues(last: ProvisionList, written: Written, text: str) -> bool:
    if written.numbers.supplement and not last.is_in_supplement:
        return False
    if written.relative and not written.relative.startswith("同"):  # 前条 is one of the 附則's own
        return False
    return bool(written.previous or _LIST_GOES_ON.fullmatch(text, last.end, written.start))
