"""Picking a 別表, a 様式 or the 前文 out of an edition."""

import re

from legal import numbering
from legal.law_tree import ProvisionKind
from legal.numbering import appendix_key
from legal.text.folding import fold_name
from legal.text.patterns import BRANCHED_KANJI_NUMBER
from store.editions import Edition, HeldProvision

_BY_ORDER = re.compile(r"(別表|前文)[(（]([0-9]+)[)）]")
_PLAIN_TITLE = re.compile(f"別表(?:第{BRANCHED_KANJI_NUMBER})?")


def appendix_name(provision: HeldProvision) -> str:
    """Titles repeat or are blank, so the sure address is the order: 別表(2) is the second, whatever its title."""
    return f"{'前文' if provision.kind is ProvisionKind.PREAMBLE else '別表'}({provision.num})"


def appendix_label(edition: Edition, provision: HeldProvision) -> str:
    """別表第一 where that title is its alone."""
    title = _PLAIN_TITLE.match(provision.caption.removeprefix("附則"))
    is_alone = title and appendices_named(edition, title[0], provision.suppl_index) == [provision]
    return title[0] if title and is_alone else appendix_name(provision)


def appendices_in(edition: Edition, suppl_index: int) -> list[HeldProvision]:
    return [each for each in edition.of_kind(ProvisionKind.APPENDIX) if each.suppl_index == suppl_index]


def appendices_named(edition: Edition, written: str, suppl_index: int) -> list[HeldProvision]:
    """By title, number or order."""
    name = fold_name(written)
    if name in ("前文", "制定文") and (front := edition.of_kind(ProvisionKind.PREAMBLE)):
        return front
    if by_order := _BY_ORDER.fullmatch(name):
        kind = ProvisionKind.PREAMBLE if by_order[1] == "前文" else ProvisionKind.APPENDIX
        return list(filter(None, [edition.find(by_order[2], suppl_index, kind)]))
    held = appendices_in(edition, suppl_index)
    if exact := [each for each in held if fold_name(each.caption) == name]:
        return exact
    table = "附則別表" if suppl_index else "別表"
    num = numbering.parse_branched(name, "号")
    key = table + numbering.as_argument(num) if num else appendix_key(name)
    found = [each for each in held if appendix_key(each.caption) in (key, f"附則{key}")]
    # A law's only table bears no number.
    return found or [each for each in held if num == "1" and appendix_key(each.caption) == table]
