"""The cites of the parts of a text that is being read, and of the whole that it is part of."""

from collections.abc import Iterable
from dataclasses import replace

from legal.layout.blocks import Block, Position
from legal.units import units
from research.addresses import Found, FoundClause, FoundStatute


def part_cites(found: Found, blocks: Iterable[Block]) -> dict[Position, str]:
    """Of each 項, 号 and イ, or each subdivision of a clause. A 条's only 項 goes unnamed."""
    positions = dict.fromkeys(block.position for block in blocks if any(block.position))
    if isinstance(found, FoundClause):
        return {each: replace(found.address, subdivision=each.subitem).cite for each in positions}
    if not isinstance(found, FoundStatute) or found.element is None:
        return {}
    is_alone = (
        bool(found.address.article) and len(units(found.element.getroottree().getroot(), "Paragraph")) == 1
    )
    return {
        each: found.address._replace(
            paragraph="" if is_alone else each.paragraph, item=each.item, subitem=each.subitem
        ).cite
        for each in positions
    }


def whole_cite(found: Found) -> str:
    """Of its 条 or clause; its own, if it is no part of one."""
    if isinstance(found, FoundStatute):
        return found.address._replace(paragraph="", item="", subitem="").cite
    return replace(found.address, subdivision="").cite if isinstance(found, FoundClause) else found.cite
