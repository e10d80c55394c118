"""Other ways to show a text: its skeleton, or only the rows that hold some words."""

import re
from collections.abc import Iterator
from dataclasses import replace

from legal.layout.blocks import Block, BlockKind
from legal.layout.brackets import Skeleton
from legal.layout.spans import Mark, MarkedText, Span
from legal.layout.tables import column_titles, rows_of
from legal.search.folding import fold, fold_characters, pattern_of
from legal.search.query import split_terms, term_of
from research.errors import Problem, Refusal

_STEP = " › "
_MOST_WORDS = 12


def skeleton_of(blocks: list[Block]) -> list[Block]:
    skeleton, shown = Skeleton(), []
    for block in blocks:
        if block.kind not in (BlockKind.PARAGRAPH, BlockKind.ITEM, BlockKind.TEXT, BlockKind.QUOTATION):
            shown.append(block)
            continue
        bare, lifted = skeleton.lift(block.text)
        shown.append(replace(block, text=bare))
        shown += [
            Block(BlockKind.TEXT, text, label, block.depth + 1, block.position) for label, text in lifted
        ]
    return shown


def matching_rows(blocks: list[Block], words: str) -> list[Block]:
    """Table rows as lines, each with its headings; and 号, each under those above it."""
    typed = split_terms(words)
    if not 0 < len(typed) <= _MOST_WORDS:
        raise Refusal(Problem.INVALID, f"語を 1 個から {_MOST_WORDS} 個で指定してください", argument="rows")
    finder = _Finder(typed)
    kept: dict[int, list[Block]] = {}
    above: list[int] = []
    for at, block in enumerate(blocks):
        above = [each for each in above if blocks[each].depth < block.depth or block.rows]
        if found := list(finder.in_block(block)):
            kept |= {each: kept.get(each, [blocks[each]]) for each in above} | {at: found}
        if block.kind in (BlockKind.PARAGRAPH, BlockKind.ITEM):
            above.append(at)
    return [block for at in sorted(kept) for block in kept[at]]


class _Finder:
    def __init__(self, typed: list[str]) -> None:
        # Statutes write コンピュータ where people type コンピューター.
        self._terms = [term_of(word.rstrip("ー") or word).with_particles for word in typed]
        words = {word for readings in self._terms for reading in readings for word in reading}
        self._pattern = re.compile("|".join(map(pattern_of, sorted(words, key=len, reverse=True))))

    def in_block(self, block: Block) -> Iterator[Block]:
        if not block.rows:
            if self._holds(block.text.text):
                yield replace(block, text=self._marked(block.text))
            return
        lines = [_STEP.join(row.path) for row in rows_of(block) if self._holds(row.words)]
        if lines and (titles := column_titles(block)):
            yield Block(BlockKind.HEADING, MarkedText(f"［{_STEP.join(titles)}］"), position=block.position)
        for line in lines:
            yield Block(BlockKind.TEXT, self._marked(MarkedText(line)), position=block.position)

    def _holds(self, text: str) -> bool:
        folded = fold(text)
        return all(
            any(all(word in folded for word in reading) for reading in readings) for readings in self._terms
        )

    def _marked(self, text: MarkedText) -> MarkedText:
        matches = self._pattern.finditer(fold_characters(text.text))
        return text.marked(Span(match.start(), match.end(), Mark.MATCH) for match in matches)
