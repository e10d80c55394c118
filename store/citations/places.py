"""Whether a cited place exists on a given day."""

import re
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from legal import numbering
from legal.address import LawRef, StatuteAddress
from legal.appendix_names import appendix_key
from legal.law_tree import DIVISION_UNITS, Division, Element, ProvisionKind, title_of
from legal.text import fold_width
from legal.units import find_unit, is_deleted, unit_number, units
from store.editions import Edition, HeldProvision, NotInForce, NotMirrored, edition_on
from store.laws import law_by_key
from store.reader import Reader


class Lack(StrEnum):
    """The first part of a place that is not there."""

    NOT_MIRRORED = "not_mirrored"
    NOT_IN_FORCE = "not_in_force"
    SUPPLEMENT = "supplement"  # not in the law's own 附則, which e-Gov may hold only in part
    DIVISION = "division"
    APPENDIX = "appendix"
    TABLE_ROW = "table_row"  # the 別表 or 項 is there, but the number may be that of a row in its table
    ARTICLE = "article"
    PARAGRAPH = "paragraph"
    WHICH_PARAGRAPH = "which_paragraph"  # a 号 of a 条 that has several 項
    ITEM = "item"
    SUBITEM = "subitem"


@dataclass
class Located:
    edition: Edition | None = None
    placed: HeldProvision | None = None
    element: Element | None = None  # the finest part that exists
    lack: Lack | None = None

    @property
    def is_deleted(self) -> bool:
        return self.element is not None and is_deleted(self.element)


class Locator:
    """Reads each law and provision once."""

    def __init__(self, reader: Reader, day: date) -> None:
        self.reader, self.day = reader, day
        self._editions: dict[int, Edition | Lack] = {}
        self._elements: dict[int, Element] = {}

    def edition(self, law: LawRef) -> Edition | Lack:
        if law.key not in self._editions:
            try:
                found = law.key and edition_on(self.reader, law_by_key(self.reader, law.key), self.day)
                self._editions[law.key] = found or Lack.NOT_MIRRORED
            except NotMirrored:
                self._editions[law.key] = Lack.NOT_MIRRORED
            except NotInForce:
                self._editions[law.key] = Lack.NOT_IN_FORCE
        return self._editions[law.key]

    def element(self, edition: Edition, placed: HeldProvision) -> Element:
        if placed.id not in self._elements:
            self._elements[placed.id] = edition.element(placed)
        return self._elements[placed.id]

    def locate(self, place: StatuteAddress) -> Located:
        edition = self.edition(place.law)
        return Located(lack=edition) if isinstance(edition, Lack) else self.locate_in(edition, place)

    def locate_in(self, edition: Edition, place: StatuteAddress) -> Located:
        index = _own_supplement(edition) if place.supplement else 0
        if index is None:
            return Located(edition, lack=Lack.SUPPLEMENT)
        if place.appendix:
            return self._in_appendix(edition, place, index)
        if not (place.article or place.paragraph or place.item):
            return Located(edition, lack=None if _has_division(edition, place.division) else Lack.DIVISION)
        if place.article:
            placed = edition.find(place.article, index) or edition.merged_range(place.article, index)
        else:
            placed = edition.find("1", index, ProvisionKind.BODY)
        if not placed:
            return Located(edition, lack=Lack.SUPPLEMENT if index else Lack.ARTICLE)
        located = _inside(Located(edition, placed, self.element(edition, placed)), place)
        if located.lack is Lack.PARAGRAPH and index and edition.outline.supplements[index - 1].extract:
            located.lack = Lack.SUPPLEMENT
        return located

    def _in_appendix(self, edition: Edition, place: StatuteAddress, index: int) -> Located:
        held = [each for each in edition.of_kind(ProvisionKind.APPENDIX) if each.suppl_index == index]
        key = appendix_key(place.appendix)
        found = [each for each in held if appendix_key(each.caption).removeprefix("附則") == key]
        if not found:
            has_any = key == "別表" and any(each.caption.startswith(key) for each in held)
            # 印紙税法別表第一の十七 is row 十七 of 別表第一.
            is_a_row = key.rpartition("の")[0] in filter(None, (appendix_key(each.caption) for each in held))
            return Located(edition, lack=Lack.TABLE_ROW if has_any or is_a_row else Lack.APPENDIX)
        located = Located(edition, found[0], self.element(edition, found[0]))
        if place.paragraph or (
            place.item and located.element is not None and not units(located.element, "Item")
        ):
            located.lack = Lack.TABLE_ROW
            return located
        return _inside(located, place)

    def between(self, first: StatuteAddress, last: StatuteAddress) -> list[StatuteAddress]:
        """The places of a range, ends included. Only the ends, if the law is not held."""
        edition = self.edition(first.law)
        if isinstance(edition, Lack) or first.appendix or first.supplement or first.division:
            return [first, last]
        if first.article != last.article:
            numbers = [each.num for each in edition.of_kind(ProvisionKind.ARTICLE) if not each.suppl_index]
            return [
                first,
                *(StatuteAddress(first.law, num) for num in _inner(numbers, first.article, last.article)),
                last,
            ]
        level, tag = ("paragraph", "Paragraph") if first.paragraph != last.paragraph else ("item", "Item")
        above = StatuteAddress(first.law, first.article, first.paragraph or "1" if level == "item" else "")
        parent = self.locate_in(edition, above).element
        numbers = (
            [] if parent is None else [unit_number(u, n) for n, u in enumerate(units(parent, tag), start=1)]
        )
        inner = _inner(numbers, getattr(first, level), getattr(last, level))
        places = (
            first._replace(paragraph=num, item="") if level == "paragraph" else first._replace(item=num)
            for num in inner
        )
        return [first, *(place._replace(subitem="") for place in places), last]


def _inner(numbers: list[str], first: str, last: str) -> list[str]:
    low, high = numbering.sort_key(first), numbering.sort_key(last)
    return [num for num in numbers if low < numbering.sort_key(num) < high and ":" not in num]


def _own_supplement(edition: Edition) -> int | None:
    supplements = enumerate(edition.outline.supplements, start=1)
    return next((index for index, supplement in supplements if not supplement.amend_law_num), None)


def _has_division(edition: Edition, written: str) -> bool:
    level = [edition.outline.main]
    for number, unit in re.findall("(第[^第]+?([編章節款目])(?:の[^第]+)?)", written):
        below = [each for parent in level for each in _descendants(parent)]
        level = [
            each
            for each in below
            if DIVISION_UNITS[each.tag] == unit and each.num == numbering.parse_branched(number, unit)
        ]
    return bool(level)


def _descendants(division: Division) -> list[Division]:
    return [each for child in division.children for each in (child, *_descendants(child))]


def _inside(located: Located, place: StatuteAddress) -> Located:
    element = located.element
    if element is None or (located.is_deleted and not place.appendix):
        return located
    if not place.appendix and (place.paragraph or place.item):
        if not place.paragraph and len(paragraphs := units(element, "Paragraph")) > 1:
            has_item = any(find_unit(each, "Item", place.item) is not None for each in paragraphs)
            located.lack = Lack.WHICH_PARAGRAPH if has_item else Lack.ITEM
            return located
        element = _step(located, find_unit(element, "Paragraph", place.paragraph or "1"), Lack.PARAGRAPH)
    if element is not None and place.item:
        lack = Lack.ITEM if element.find("TableStruct") is None else Lack.TABLE_ROW
        element = _step(located, find_unit(element, "Item", place.item), lack)
    for depth, title in enumerate(re.findall("[^（）]+", fold_width(place.subitem)), start=1):
        if element is not None and not located.is_deleted:
            titled = (
                each
                for each in element.findall(f"Subitem{depth}")
                if fold_width(title_of(each)).strip("（）()") == title
            )
            element = _step(located, next(titled, None), Lack.SUBITEM)
    return located


def _step(located: Located, found: Element | None, lack: Lack) -> Element | None:
    if found is None:
        located.lack = lack
    else:
        located.element = found
    return found
