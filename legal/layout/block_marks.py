"""Marking every text of a run of blocks, those in table cells included."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from legal.layout.blocks import Block
from legal.layout.spans import MarkedText, Span


def marked_blocks(
    blocks: Sequence[Block], spans_in: Callable[[Block, MarkedText], Iterable[Span]]
) -> list[Block]:
    """`spans_in` is asked about each text once, in order."""

    def marked(block: Block, text: MarkedText) -> MarkedText:
        return text.marked(spans_in(block, text)) if text.text else text

    return [
        replace(
            block,
            text=marked(block, block.text),
            rows=tuple(
                tuple(replace(cell, text=marked(block, cell.text)) for cell in row) for row in block.rows
            ),
        )
        for block in blocks
    ]
