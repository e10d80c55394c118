"""A provision's text after 読替え."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from legal import numbering
from legal.address import StatuteAddress
from legal.citations.models import Joint
from legal.layout.blocks import Block
from legal.layout.spans import Mark, MarkedText, Span, joined, wholly
from legal.text.patterns import BRANCHED_KANJI_NUMBER, JOINT, compiled
from legal.text.sentences import masked
from legal.tracing.address_ranges import AddressRange, ranges_of
from legal.tracing.rewordings import Rewording

_EXCLUDES = compiled("[^。（]*?を除[くき]")
_ROW_NUMBER = compiled(f"({BRANCHED_KANJI_NUMBER})(?:　|$)")
_ONE_PART = compiled(f"(?:、|{JOINT})(?:ただし書|本文|[前後]段|各号)")


class RewordingObstacle(StrEnum):
    """Why a substitution is not in the text."""

    NOT_FOUND = "not_found"  # the quoted words are not there
    UNKNOWN_PLACE = "unknown_place"  # we cannot tell which provision it is for
    BY_CASE = "by_case"  # the new words depend on the case
    OVERLAP = "overlap"  # another one took the same words
    CAPTION = "caption"  # it is for the 見出し


class RewordingOutcome(NamedTuple):
    rewording: Rewording
    times: int
    obstacle: RewordingObstacle | None = None


class Reworded(NamedTuple):
    blocks: list[Block]  # the old words stay, marked REMOVED, before the new ones, marked ADDED
    outcomes: list[RewordingOutcome]  # of every substitution that is, or may be, for these blocks


class _Edit(NamedTuple):
    start: int
    end: int
    new: str


_TextKey = tuple[int, int, int]  # block, row, cell


def reworded(
    blocks: Sequence[Block],
    every_block: Sequence[Block],
    address: StatuteAddress,
    rewordings: Sequence[Rewording],
    ranges_here: Callable[[Rewording], list[AddressRange]],
) -> Reworded:
    """`blocks` are those at `address`, and `every_block` those of its whole 条.

    `ranges_here` gives those that a 読替え names in the same 本則, 附則 or 別表.
    """
    edits: dict[_TextKey, list[_Edit]] = {}
    outcomes: dict[int, RewordingOutcome] = {}
    # Longer words first, so that 「額」 does not break into 「所得の額」.
    for number, rewording in sorted(enumerate(rewordings), key=lambda each: -len(each[1].old)):
        if ranges := [each for each in ranges_here(rewording) if each.meets(address)]:
            found = list(_occurrences(blocks, address, rewording, ranges))
            if found or not any(_occurrences(every_block, address, rewording, ranges)):
                outcomes[number] = _place(rewording, found, edits)
        elif not any(each.places for each in rewording.within):
            outcomes[number] = RewordingOutcome(rewording, 0, RewordingObstacle.UNKNOWN_PLACE)
    edited = [_edited(block, order, edits) for order, block in enumerate(blocks)]
    return Reworded(edited, [outcomes[number] for number in sorted(outcomes)])


def _holds(cited_range: AddressRange, place: StatuteAddress) -> bool:
    """Whether a range covers a place. A range of 号 does not cover the sentence of their 項."""
    is_above = (cited_range.first.item and cited_range.last.item and not place.item) or (
        cited_range.first.subitem and cited_range.last.subitem and not place.subitem
    )
    return cited_range.meets(place) and not is_above


def _place(
    rewording: Rewording, found: list[tuple[_TextKey, int]], edits: dict[_TextKey, list[_Edit]]
) -> RewordingOutcome:
    if not found:
        return RewordingOutcome(
            rewording,
            0,
            RewordingObstacle.CAPTION if "見出し" in rewording.detail else RewordingObstacle.NOT_FOUND,
        )
    if rewording.new is None:
        return RewordingOutcome(rewording, 0, RewordingObstacle.BY_CASE)
    times = 0
    for key, start in found:
        edit, others = _Edit(start, start + len(rewording.old), rewording.new), edits.setdefault(key, [])
        if not any(other.start < edit.end and edit.start < other.end for other in others):
            others.append(edit)
        times += edit in others
    return RewordingOutcome(rewording, times, None if times else RewordingObstacle.OVERLAP)


def _occurrences(
    blocks: Sequence[Block], address: StatuteAddress, rewording: Rewording, ranges: list[AddressRange]
) -> Iterator[tuple[_TextKey, int]]:
    if rewording.detail == "の見出し":
        return
    excluded, words = _excluded(rewording), re.compile(re.escape(rewording.old))
    for order, block in enumerate(blocks):
        if rewording.old not in block.plain:
            continue
        place = address.at(block.position)
        if any(_holds(each, place) and not each.part for each in excluded):
            continue
        parts = {each.part for each in ranges if _holds(each, place)}
        if parts and _ONE_PART.search(rewording.cited_in):  # 本文及びただし書: only the first is a citation
            parts = {""}
        for key, text in _texts(block, order, rewording.rows):
            bounds = [_bounds(block, part) for part in parts]
            for match in words.finditer(text.text):
                if any(each and (block.rows or match.start() in each) for each in bounds):
                    yield key, match.start()


def _excluded(rewording: Rewording) -> list[AddressRange]:
    """The parts that an aside takes out of the 読替え, as in 第五条（第二項を除く。）."""
    narrowing = [
        each
        for each in rewording.asides
        if each.written.joint is Joint.WITHIN
        and each.previous in rewording.within
        and _EXCLUDES.match(rewording.cited_in, each.end)
    ]
    brackets = {each.written.bracket for each in narrowing} - {None}
    return list(
        ranges_of(rewording.cited_in, (each for each in rewording.asides if each.written.bracket in brackets))
    )


def _bounds(block: Block, part: str) -> range:
    """Where in the block's text a 本文, ただし書, 前段 or the like lies."""
    text, everything = block.text.text, range(len(block.plain))
    if part in ("各号", "各号列記以外の部分"):
        return everything if bool(block.position.item) == (part == "各号") else range(0)
    if part not in ("本文", "ただし書", "前段", "後段") or block.rows:
        return everything
    cut = masked(text).find("。ただし" if part in ("本文", "ただし書") else "。") + 1
    if not 0 < cut < len(text):  # a 号 goes with whichever sentence introduces it
        return everything
    return range(cut) if part in ("本文", "前段") else range(cut, len(text))


def _texts(block: Block, order: int, rows: tuple[str, ...]) -> Iterator[tuple[_TextKey, MarkedText]]:
    """With `rows`, only those 号 of a table, each of which runs until the next is numbered."""
    if not rows or block.position.item in rows:
        yield (order, -1, -1), block.text
    number = None
    for y, row in enumerate(block.rows):
        if row and (numbered := _ROW_NUMBER.match(row[0].text.text)):
            number = numbering.parse_item(numbered[1])
        if not rows or number in rows:
            yield from (((order, y, x), cell.text) for x, cell in enumerate(row))


def _edited(block: Block, order: int, edits: dict[_TextKey, list[_Edit]]) -> Block:
    rows = tuple(
        tuple(replace(cell, text=_with(cell.text, edits.get((order, y, x)))) for x, cell in enumerate(row))
        for y, row in enumerate(block.rows)
    )
    return replace(block, text=_with(block.text, edits.get((order, -1, -1))), rows=rows)


def _with(text: MarkedText, edits: list[_Edit] | None) -> MarkedText:
    if not edits:
        return text
    parts: list[MarkedText] = []
    done = 0
    for start, end, new in sorted(edits):
        old = text.cut(start, end).marked([Span(0, end - start, Mark.REMOVED)])
        parts += (text.cut(done, start), old, wholly(new, Mark.ADDED))
        done = end
    return joined([*parts, text.cut(done, len(text.text))])
