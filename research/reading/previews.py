"""The opening of a text, for a glance at it from another."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from legal.layout.blocks import Block
from legal.layout.brackets import with_brackets
from legal.layout.spans import Mark, MarkedText, Span, joined
from research.addresses import Found
from research.mirror import Mirror
from research.provenance import Notice
from research.reading.contents import Entry, contents_of
from research.reading.notices import withdrawal
from research.reading.read import title_of
from research.reading.texts import text_of_found

_MOST_ENTRIES = 12
_MOST_ROWS = 12
_BEFORE_A_TERM = 300
_LONGEST_LEAD_IN = 200


class Preview(NamedTuple):
    cite: str
    title: str
    lead_in: list[Block]
    blocks: list[Block]
    contents: list[Entry]  # only where there is no text, as for a 章
    is_cut: bool
    notices: list[Notice]  # only those that say it is no longer in force


def preview(mirror: Mirror, found: Found, day: date, length: int, term: str = "") -> Preview:
    """About `length` characters. With a `term`, from near where it is defined, which is marked."""
    lead_in, whole = text_of_found(mirror, found)
    blocks = [with_brackets(block) for block in _opening(whole, length, term)]
    contents = [] if blocks else contents_of(mirror, found)
    is_cut = len(blocks) < len(whole) or any(a.plain != b.plain for a, b in zip(blocks, whole, strict=True))
    return Preview(
        cite=found.cite,
        title=title_of(found),
        lead_in=[replace(block, text=_cut(block.text, 0, _LONGEST_LEAD_IN)) for block in lead_in],
        blocks=blocks,
        contents=contents[:_MOST_ENTRIES],
        is_cut=is_cut or len(contents) > _MOST_ENTRIES,
        notices=withdrawal(mirror, found, day),
    )


def _opening(blocks: list[Block], length: int, term: str) -> list[Block]:
    shown: list[Block] = []
    for block in blocks:
        if length <= 0:
            break
        text, at = block.text, _defined_at(block.text.text, term)
        if at >= 0:
            text = text.marked([Span(at, at + len(term), Mark.MATCH)])
        start = at - _BEFORE_A_TERM if at + _BEFORE_A_TERM > length and at > _BEFORE_A_TERM else 0
        shown.append(replace(block, text=_cut(text, start, start + length), rows=block.rows[:_MOST_ROWS]))
        length -= len(shown[-1].plain)
    return shown


def _defined_at(text: str, term: str) -> int:
    if not term:
        return -1
    quoted = text.find(f"「{term}」")
    return quoted + 1 if quoted >= 0 else text.find(term)


def _cut(text: MarkedText, start: int, end: int) -> MarkedText:
    return joined(["…" if start else "", text.cut(start, end), "…" if end < len(text.text) else ""])
