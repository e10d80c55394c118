"""The text under review: cleaned, with its citations and the layout that it was written in."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from legal.cleaning import Traced
from legal.findings.timing import RulingYears, ruling_years
from legal.layout.blocks import Block, BlockKind, TableCell
from legal.layout.places import Place
from legal.layout.user_document import BlockContext, UserDocument
from legal.text.patterns import compiled
from research.findings.models import ResolvedCitation
from research.findings.sentences import CitingSentence, citing_sentences
from research.mirror import today

_BASIS = "根拠|関係法令|関連法令|参照|参考|出典|条文"
# 根拠は§です。 / （§、§） / 【関係法令】§
_ONLY_GIVES_THE_BASIS = compiled(
    f"(?:{_BASIS}|法令|通達|規定|条項|これ|この|その|以上|いずれも|なお|詳し?[く細]|定め|及び|および|ほか|ご覧|[あ-ん等§※\\W])*"
)
_HEADS_A_LIST = compiled(r"\W*(?:根拠|関係|関連|参照|参考)(?:法令|条文)(?:等|・?通達等?)?\W*")
_INTRODUCES = compiled("次の|次に|以下の|下記|[:：]$")
_NUMBERED_LABEL = compiled(r"[（(]?(\d{1,3})[）).\s][^。]*")
_MOST_CITATIONS = 40
_MOST_CELLS = 30
_LONGEST_NOTE = 100  # characters of a cell, besides its citations
_FARTHEST = 12  # sentences or blocks


class Tie(IntEnum):
    """How a statement is tied to citations, the closest first."""

    SENTENCE = 0
    ROW = 1
    NEXT_SENTENCE = 2
    HEADING = 3  # or the line that introduces a list or a table
    PARAGRAPH = 4  # another of its sentences cites them
    DOCUMENT = 5  # a closing list, such as 根拠法令等
    ELSEWHERE = 6  # any other part of the text
    MEASURE = 7  # nothing cites them, but it names their measure


class Grounds(NamedTuple):
    tie: Tie
    citations: list[ResolvedCitation]  # with their offsets in the whole text


class Draft:
    """Every offset counts in `text`, the cleaned text, where each cell of a table is a line."""

    def __init__(self, document: UserDocument, cleaned: Traced, cited: Sequence[ResolvedCitation]) -> None:
        self.document, self.text = document, cleaned.text
        self.citations = [replace(each, order=order) for order, each in enumerate(cited)]
        self._cleaned = cleaned
        self._by_start = sorted(self.citations, key=lambda each: each.start)

    @cached_property
    def sentences(self) -> list[CitingSentence]:
        return list(citing_sentences(self.text, self.citations))

    @cached_property
    def ruling_years(self) -> RulingYears | None:
        """Of the law that it applies, if it is a 裁決 or a judgment."""
        return ruling_years(self.text, today())

    def context_at(self, offset: int) -> BlockContext | None:
        """The block, heading, cell, row and column titles there."""
        return self.document.context_at(self._cleaned.origins[offset]) if offset < len(self.text) else None

    def original(self, start: int, end: int) -> tuple[int, int]:
        """In the document as it was given."""
        return self._cleaned.original(start, end)

    def span_of(self, place: Place | None) -> tuple[int, int]:
        """Of a block or a cell."""
        origins = self._cleaned.origins
        return (bisect_left(origins, place.start), bisect_left(origins, place.end)) if place else (0, 0)

    def citations_in(self, start: int, end: int) -> list[ResolvedCitation]:
        first = bisect_left(self._by_start, start, key=lambda each: each.start)
        return self._by_start[first : bisect_left(self._by_start, end, key=lambda each: each.start)]

    def sentence_after(self, sentence: CitingSentence) -> CitingSentence | None:
        at = bisect_right(self.sentences, sentence.start, key=lambda each: each.start)
        return self.sentences[at] if at < len(self.sentences) else None

    def words_of(self, part: Block | TableCell | None, most: int = 200) -> str:
        start, end = self.span_of(part.place if part else None)
        return self.text[start : min(end, start + most)].strip()

    def row_of(self, context: BlockContext) -> Sequence[TableCell]:
        """Bounded, which keeps a very wide table linear."""
        return context.row if len(context.row) <= _MOST_CELLS else ()

    def lead_in(self, context: BlockContext) -> Block | None:
        """The line that introduces a list or a table, or the entry that a deeper one stands under."""
        block = context.block
        if block.kind not in (BlockKind.ITEM, BlockKind.TABLE):
            return None
        at = self._block_numbers[id(block)]
        for earlier in reversed(self.document.blocks[max(0, at - _FARTHEST) : at]):
            if earlier.kind is not BlockKind.ITEM or (
                block.kind is BlockKind.ITEM and earlier.depth < block.depth
            ):
                words = self.words_of(earlier, 600)
                is_a_label = not words.endswith("。") or _INTRODUCES.search(words[-60:])
                return earlier if is_a_label and not earlier.rows else None
        return None

    def grounds_of(self, sentence: CitingSentence) -> Iterator[Grounds]:
        """The citations that its claims may belong to, the finest first."""
        for tie, citations in self._grounds_of(sentence):
            if citations:
                yield Grounds(tie, citations)

    def _grounds_of(self, sentence: CitingSentence) -> Iterator[tuple[Tie, list[ResolvedCitation]]]:
        yield Tie.SENTENCE, self._some_in(sentence.start, sentence.end)
        notes = self.document.notes.marked_in(*self.original(sentence.start, sentence.end))
        yield (
            Tie.NEXT_SENTENCE,
            [each for note in notes if not self._is_prose(note) for each in self._in(note)],
        )
        if not (context := self.context_at(sentence.start)):
            return
        if context.cell:
            in_row = self._in_row(context)
            yield Tie.ROW, [each for each in in_row if not self._is_in_prose(each)]
        elif (following := self.sentence_after(sentence)) and self._only_gives_the_basis(following):
            yield Tie.NEXT_SENTENCE, self._some_in(following.start, following.end)
        for above in (self.lead_in(context), context.heading):
            if not self._ends_a_list(above):
                yield Tie.HEADING, self._in(above)
        yield Tie.PARAGRAPH, in_row if context.cell else self._in(context.block)
        yield Tie.PARAGRAPH, [each for note in notes for each in self._in(note)]
        yield Tie.PARAGRAPH, self._basis_below(context)
        yield Tie.DOCUMENT, self._closing_list

    def citations_around(self, offset: int) -> list[ResolvedCitation]:
        """Bounded, which keeps a long text linear."""
        at = bisect_left(self._by_start, offset, key=lambda each: each.start)
        return self._by_start[max(0, at - _FARTHEST) : at + _FARTHEST // 2]

    def _is_in_prose(self, citation: ResolvedCitation) -> bool:
        """A cell of running text cites for its own sentence, and not for the row."""
        context = self.context_at(citation.start)
        return bool(context and context.cell and self._is_prose(context.cell))

    def _is_prose(self, part: Block | TableCell) -> bool:
        start, end = self.span_of(part.place)
        return end - start - sum(each.end - each.start for each in self._some_in(start, end)) > _LONGEST_NOTE

    def _ends_a_list(self, line: Block | None) -> bool:
        """The last of several numbered lines that each name a provision only looks like a heading."""
        if not line or not (at := self._block_numbers.get(id(line))):
            return False
        earlier = self.document.blocks[at - 1]
        first, second = (_NUMBERED_LABEL.fullmatch(self.words_of(each)) for each in (earlier, line))
        is_the_next = first and second and int(second[1]) == int(first[1]) + 1
        return bool(is_the_next and line.kind is BlockKind.HEADING and self._in(earlier))

    def _some_in(self, start: int, end: int) -> list[ResolvedCitation]:
        first = bisect_left(self._by_start, start, key=lambda each: each.start)
        return [each for each in self._by_start[first : first + _MOST_CITATIONS] if each.start < end]

    def _in(self, part: Block | TableCell | None) -> list[ResolvedCitation]:
        return self._some_in(*self.span_of(part.place)) if part else []

    def _in_row(self, context: BlockContext) -> list[ResolvedCitation]:
        cells = (*self.row_of(context), *context.column_titles[-2:])
        if in_row := [each for cell in cells for each in self._in(cell)]:
            return in_row[:_MOST_CITATIONS]
        # A table that compares things side by side gives its 根拠 in a row of their own.
        column = context.place.table_column
        for row in context.block.rows[-_FARTHEST:]:
            if 1 < column <= len(row) and re.match(_BASIS, row[0].text.text):
                return self._in(row[column - 1])
        return []

    def _only_gives_the_basis(self, sentence: CitingSentence) -> bool:
        words = sentence.prose.replace("§", "")
        if not sentence.citations or len(words) > 60 or not _ONLY_GIVES_THE_BASIS.fullmatch(words):
            return False
        context = self.context_at(sentence.start)
        is_apart = context and (context.cell or context.block in self.document.notes)
        return bool(context and not is_apart and context.block.kind is not BlockKind.HEADING)

    def _basis_below(self, context: BlockContext) -> list[ResolvedCitation]:
        """A line such as 根拠：… that closes a list, a table or a short section."""
        at = self._block_numbers[id(context.block)] + 1
        for block in self.document.blocks[at : at + _FARTHEST]:
            if block.kind is BlockKind.HEADING:
                break
            if id(block) in self._basis_lines:
                return self._in(block)
        return []

    @cached_property
    def _basis_lines(self) -> set[int]:
        labelled = (each for each in self.sentences if re.match(f"\\W*(?:{_BASIS})", each.written))
        contexts = (self.context_at(each.start) for each in labelled if self._only_gives_the_basis(each))
        return {id(each.block) for each in contexts if each}

    @cached_property
    def _block_numbers(self) -> dict[int, int]:
        return {id(block): number for number, block in enumerate(self.document.blocks)}

    @cached_property
    def _closing_list(self) -> list[ResolvedCitation]:
        for sentence in reversed(self.sentences[-_MOST_CITATIONS:]):
            if _HEADS_A_LIST.fullmatch(sentence.prose.partition("§")[0][:30]):
                return self._some_in(sentence.start, len(self.text))
        return []
