"""The 項, 号 and イロハ inside a provision."""

from legal import numbering
from legal.law_tree import Element, text_of, title_of


def units(parent: Element, tag: str) -> list[Element]:
    """Its direct `Paragraph`, `Item` or `Subitem1` children; never those quoted in a table or an amendment."""
    children = list(parent.iterchildren(tag))
    if tag == "Item" and not children:  # a few orders group their 号 under 第一類, 第二類 …
        children += parent.findall("Class/Item")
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
