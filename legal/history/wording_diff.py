"""What changed between two wordings, line by line and then word by word."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from legal.layout.spans import Mark, MarkedText, Span, joined, wholly
from legal.text.patterns import KANJI_NUMERALS

# Japanese has no spaces; a run of one script is near enough to a word. Numbers and their units stand alone.
_WORD = re.compile(
    rf"第?[{KANJI_NUMERALS}万億]+[条項号年月日円]?|(?:(?!第)[一-鿿々])+|[ぁ-ゖ]+|[ァ-ヺー]+|[0-9０-９A-Za-z]+|.",
    re.DOTALL,
)
_SAME_LINE_FROM = 0.4
_MOST_PAIRS = 2500
_MANY_WORDS = 1500
ELISION = "…"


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


def changed_runs(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[range, range]]:
    """The stretches of lines that differ, as indexes into each side."""
    for tag, i, i_end, j, j_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag != "equal":
            yield range(i, i_end), range(j, j_end)


def paired_lines(old: Sequence[str], new: Sequence[str], run: tuple[range, range]) -> Iterator[LineChange]:
    """Pairs each old line of a run with the new one most like it, keeping their order."""
    removed, added = run
    new_words = {j: set(_WORD.findall(new[j])) for j in added}
    taken = added.start
    for i in removed:
        words = set(_WORD.findall(old[i]))
        ahead = range(taken, min(added.stop, taken + max(1, _MOST_PAIRS // len(removed))))
        likeness = {j: _likeness(words, new_words[j]) for j in ahead}
        partner = max(likeness, key=likeness.__getitem__, default=None)
        if partner is None or (likeness[partner] < _SAME_LINE_FROM and not len(removed) == len(added) == 1):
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
