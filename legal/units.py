"""The 項, 号 and イロハ inside a provision."""

import re
from enum import StrEnum
from typing import NamedTuple

from legal import numbering
from legal.law_tree import Element, text_of, title_of
from legal.text.folding import fold_width


def units(parent: Element, tag: str) -> list[Element]:
    """Its direct `Paragraph`, `Item` or `Subitem1` children; never those quoted in a table or an amendment."""
    children = list(parent.iterchildren(tag))
    if tag == "Item" and not children:  # a few orders group their 号 under 第一類, 第二類 …
        children += (item for group in parent.iterchildren("Class") for item in group.iterchildren(tag))
    return children


def unit_number(unit: Element, place: int) -> str:
    """Its `Num`; where that is blank or malformed, its printed title or else its 1-based place."""
    written = unit.get("Num", "")
    if (written.isascii() and written.isdigit() and written[0] != "0") or all(
        numbering.parse_branched(end, "号") for end in written.split(":")
    ):
        return written
    return numbering.parse_item(title_of(unit)) or str(place)


def find_unit(parent: Element, tag: str, num: str) -> Element | None:
    """The unit of that number, or the merged range of deleted ones that takes it in."""
    numbered = ((unit, unit_number(unit, place)) for place, unit in enumerate(units(parent, tag), start=1))
    return next((unit for unit, number in numbered if numbering.covers(number, num)), None)


def is_deleted(unit: Element) -> bool:
    """e-Gov never sets `Delete`: a deleted 条, 項 or 号 is only the word 削除."""
    return "".join(map(text_of, unit.iter("Sentence"))).strip("　 （）。") == "削除"


def may_be_deleted(xml: bytes) -> bool:
    """False for nearly every provision, and far quicker than parsing it."""
    return "削".encode() in xml


class Missing(StrEnum):
    PARAGRAPH = "paragraph"
    WHICH_PARAGRAPH = "which_paragraph"  # a 号 with no 項, where there are several
    ITEM = "item"
    SUBITEM = "subitem"


class Descent(NamedTuple):
    element: Element  # the finest part that exists
    paragraph: str = ""  # the 項 that was entered; a 号 alone enters the only one
    missing: Missing | None = None


def descend(provision: Element, paragraph: str = "", item: str = "", subitem: str = "") -> Descent:
    """From a 条 or a body down to a 項, a 号 and an イ（1）. A 別表 holds its 号 directly."""
    element = provision
    has_own_items = bool(item) and not paragraph and provision.find("Item") is not None
    if (paragraph or item) and not has_own_items:
        if not paragraph and len(units(provision, "Paragraph")) > 1:
            return Descent(provision, missing=Missing.WHICH_PARAGRAPH)
        paragraph = paragraph or "1"
        if (found := find_unit(provision, "Paragraph", paragraph)) is None:
            return Descent(provision, missing=Missing.PARAGRAPH)
        element = found
    if item:
        if (found := find_unit(element, "Item", item)) is None:
            return Descent(element, paragraph, Missing.ITEM)
        element = found
    for depth, title in enumerate(re.findall("[^（）()]+", fold_width(subitem)), start=1):
        below = element.iterchildren(f"Subitem{depth}")
        if (found := next((each for each in below if subitem_title(each) == title), None)) is None:
            return Descent(element, paragraph, Missing.SUBITEM)
        element = found
    return Descent(element, paragraph)


def subitem_title(subitem: Element) -> str:
    return fold_width(title_of(subitem)).strip("（）()")
