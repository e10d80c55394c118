"""A provision's words apart from their markup, and how two wordings differ, by line and then by word."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from legal import numbering
from legal.layout.blocks import Block, BlockKind, Position, TableCell
from legal.layout.spans import Mark, MarkedText, Span, joined, wholly
from legal.text.patterns import IROHA, KANJI_NUMBER, KANJI_NUMERALS, compiled

# Japanese has no spaces; a run of one script is near enough to a word. Numbers and their units stand alone.
_WORD = compiled(
    rf"第?[{KANJI_NUMERALS}万億]+[条項号年月日円]?|(?:(?!第)[一-鿿々])+|[ぁ-ゖ]+|[ァ-ヺー]+|[0-9０-９A-Za-z]+|.",
    re.DOTALL,
)
# 第五条の二第三項, 前二号, 第一号イ
_CITED_NUMBER = compiled(
    f"(?:[第前次]{KANJI_NUMBER}?[条項号](?:の{KANJI_NUMBER}(?![万億円年月日分人歳]))*{IROHA}?)+"
)
_SAME_LINE_FROM = 0.4
_MOST_PAIRS = 2500
_MANY_WORDS = 1500
ELISION = "…"
_CONTEXT = 30
_PER_MARK = 4  # the characters that a front end may spend on drawing one
# The same words come with either form, as e-Gov re-keys a law: 行つた and 行った, 補塡 and 補填, ⑴ and （１）.
_SPELLINGS = dict(zip("っゃゅょッャュョ塡", "つやゆよツヤユヨ填", strict=True))
_nfkc = partial(unicodedata.normalize, "NFKC")
_COMMON_WIDE = {wide: _nfkc(wide) for wide in "（）"}


@dataclass(frozen=True)
class LineChange:
    """A line that was removed, added or reworded. The indexes are None on the side that lacks it."""

    old_index: int | None
    new_index: int | None
    old: str
    new: str

    @cached_property
    def merged(self) -> MarkedText:
        """Both wordings in one line: each removed stretch, then what took its place."""
        return self._marked(longest_absorbed=0)

    @cached_property
    def smoothed(self) -> MarkedText:
        """As `merged`, with a lone particle between two changes taken into them, so as not to mark in shreds."""
        return self._marked(longest_absorbed=1)

    def _marked(self, longest_absorbed: int) -> MarkedText:
        if not self.old or not self.new:
            return joined([wholly(self.old, Mark.REMOVED), wholly(self.new, Mark.ADDED)])
        old, new = _WORD.findall(self.old), _WORD.findall(self.new)
        parts: list[MarkedText | str] = []
        removed = added = ""
        opcodes = SequenceMatcher(None, old, new, autojunk=len(new) > _MANY_WORDS).get_opcodes()
        for tag, i, i_end, j, j_end in opcodes:
            was, now = "".join(old[i:i_end]), "".join(new[j:j_end])
            is_between = (removed or added) and (i_end, j_end) != (len(old), len(new))
            if tag == "equal" and not (is_between and len(now) <= longest_absorbed):
                parts += [wholly(removed, Mark.REMOVED), wholly(added, Mark.ADDED), now]
                removed = added = ""
            else:
                removed, added = removed + was, added + now
        return joined([*parts, wholly(removed, Mark.REMOVED), wholly(added, Mark.ADDED)])


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def changed_runs(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[range, range]]:
    """The stretches of lines that differ, as indexes into each side."""
    for tag, i, i_end, j, j_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag != "equal":
            yield range(i, i_end), range(j, j_end)


def paired_lines(old: Sequence[str], new: Sequence[str], run: tuple[range, range]) -> Iterator[LineChange]:
    """Pairs each old line of a run with the new one most like it, keeping their order."""
    removed, added = run
    if len(removed) == len(added) == 1:
        yield LineChange(removed.start, added.start, old[removed.start], new[added.start])
        return
    new_words = {j: set(_WORD.findall(new[j])) for j in added if removed}
    taken = added.start
    for i in removed:
        ahead = range(taken, min(added.stop, taken + max(1, _MOST_PAIRS // len(removed))))
        words = set(_WORD.findall(old[i])) if ahead else set()
        likeness = {j: _likeness(words, new_words[j]) for j in ahead}
        partner = max(likeness, key=likeness.__getitem__, default=None)
        if partner is None or likeness[partner] < _SAME_LINE_FROM:
            yield LineChange(i, None, old[i], "")
            continue
        yield from (LineChange(None, j, "", new[j]) for j in range(taken, partner))
        yield LineChange(i, partner, old[i], new[partner])
        taken = partner + 1
    yield from (LineChange(None, j, "", new[j]) for j in range(taken, added.stop))


def _likeness(old: set[str], new: set[str]) -> float:
    return 2 * len(old & new) / (len(old) + len(new) or 1)


def without(merged: MarkedText, mark: Mark) -> MarkedText:
    """One side of a merged line: without what was ADDED it is the old wording."""
    return joined(
        wholly(text, spans[0].mark) if spans else text
        for text, spans in merged.pieces()
        if not spans or spans[0].mark is not mark
    )


def abridged(merged: MarkedText, context: int) -> MarkedText:
    """Its changes, with no more than `context` unchanged characters on either side of each."""
    parts: list[MarkedText | str] = []
    shown = 0
    end = len(merged.text)
    for span in [*sorted(merged.spans), Span(end, end, Mark.ADDED)]:
        same = merged.text[shown : span.start]
        if len(same) > 2 * context + len(ELISION):
            same = same[:context] + ELISION + (same[-context:] if span.start < end else "")
        parts += [same, wholly(merged.text[span.start : span.end], span.mark)]
        shown = span.end
    return joined(parts)


class WordingLine(NamedTuple):
    """A caption, the sentence of a 項 or 号, or a row of a table."""

    text: str
    label: str = ""  # as printed: ２, 一, イ
    position: Position = Position()
    kind: BlockKind = BlockKind.TEXT
    depth: int = 0

    @property
    def printed(self) -> str:
        return f"{self.label}　{self.text}" if self.label else self.text


Wording = tuple[WordingLine, ...]


class ChangedLine(NamedTuple):
    """A changed line of a 新旧対照表."""

    position: Position  # in the later text, if it is there
    depth: int
    change: LineChange

    @property
    def after(self) -> MarkedText:
        """改正後, with what was added marked. Empty for a line that was removed."""
        return without(self.change.smoothed, Mark.REMOVED)

    @property
    def before(self) -> MarkedText:
        """改正前, with what was removed marked. Empty for a new line."""
        return without(self.change.smoothed, Mark.ADDED)


def wording_of(blocks: Iterable[Block], caption: str = "") -> Wording:
    """Pictures are left out: their addresses change with every revision."""
    lines = [WordingLine(caption, kind=BlockKind.HEADING)]
    for block in blocks:
        if block.kind is not BlockKind.FIGURE:
            texts = list(map(row_text, block.rows)) or [block.text.text]
            lines += (
                WordingLine(text, block.label, block.position, block.kind, block.depth) for text in texts
            )
    return tuple(line for line in lines if line.printed)


def row_text(cells: Iterable[TableCell]) -> str:
    return "　".join(filter(None, [cell.text.text for cell in cells]))


def within(wording: Wording, position: Position) -> Wording:
    """The lines of a 項 or 号. Those that lead into a 号 are part of what it says."""
    if position == Position():
        return wording
    own = [line for line in wording if position.holds(line.position)]
    if not own:
        return ()
    return tuple(
        line
        for line in wording
        if position.holds(line.position) or (line.position.paragraph and line.position.holds(position))
    )


def bare_words(text: str) -> str:
    # NFKC is slow on any piece that it must change, so the commonest changes are made ahead of it.
    for wide, narrow in _COMMON_WIDE.items():
        text = text.replace(wide, narrow)
    words = "".join("".join(map(_nfkc, text.split())).split())
    for spelling, usual in _SPELLINGS.items():  # many times quicker than `translate`
        words = words.replace(spelling, usual)
    return words


def without_numbering(words: str) -> str:
    """Equal for words that differ only in the numbers of the provisions that they cite."""
    return _CITED_NUMBER.sub("§", words)


@lru_cache(maxsize=16384)
def _essence(line: WordingLine) -> str:
    # Whether a 項's number is printed is a matter of markup.
    return bare_words(line.text if line.kind is BlockKind.PARAGRAPH else line.printed)


def essence(wording: Wording) -> str:
    """Equal for wordings that read the same, however they are tagged, spaced or split into lines."""
    return "".join(map(_essence, wording))


@lru_cache(maxsize=512)
def changed_rows(before: Wording, after: Wording) -> tuple[ChangedLine, ...]:
    old, new = [line.printed for line in before], [line.printed for line in after]
    rows = []
    for removed, added in changed_runs(list(map(_essence, before)), list(map(_essence, after))):
        if essence(before[removed.start : removed.stop]) == essence(after[added.start : added.stop]):
            continue
        for change in paired_lines(old, new, (removed, added)):
            line = before[change.old_index or 0] if change.new_index is None else after[change.new_index]
            rows.append(ChangedLine(line.position, line.depth, change))
    return tuple(rows)


def position_label(position: Position) -> str:
    units = ((position.paragraph, "項"), (position.item, "号"))
    return "".join(numbering.label(num, unit) for num, unit in units if num) + position.subitem


def brief_diff(rows: Sequence[ChangedLine], room: int) -> MarkedText:
    """A line for each row, led by its place and with long unchanged stretches left out, in about `room` characters."""
    lines: list[MarkedText | str] = []
    for shown, row in enumerate(rows):
        if room <= 0:
            lines.append(f"（ほか {len(rows) - shown} か所）")
            break
        place = position_label(row.position)
        line = joined([f"［{place}］" if place else "", abridged(row.change.smoothed, _CONTEXT)])
        lines.append(line if len(line.text) <= room else joined([line.cut(0, room), ELISION]))
        room -= len(line.text) + _PER_MARK * len(line.spans)
    return joined(lines, "\n")
