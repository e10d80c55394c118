"""The brackets, sentences and paragraphs of everyday text, looked up by position."""

import re
from bisect import bisect_left, bisect_right

from legal.citations.everyday.patterns import fold_citations
from legal.text.patterns import compiled
from legal.text.sentences import Bracket, BracketIndex

_MOST_ASIDES = 4
_DEEPEST = 12
# An aside that explains or limits the words before it, as against one that gives their source.
_EXPLAINS = compiled("をいう|をいい|を除|を含|に限|以下|のもの|とする|準用|適用|は[、，]")


def past(text: str, position: int, characters: str) -> int:
    """The position after up to three of these characters."""
    ahead = text[position : position + 3]
    return position + len(ahead) - len(ahead.lstrip(characters))


class ProseIndex(BracketIndex):
    def __init__(self, written: str) -> None:
        super().__init__(written)
        self.text = fold_citations(written)
        self._openings = list(self.opened_at)
        self._paragraphs = [0, *(match.end() for match in re.finditer("\n", written))]
        self._explains: dict[Bracket, bool] = {}

    def paragraph_start(self, position: int) -> int:
        return self._paragraphs[bisect_right(self._paragraphs, position) - 1]

    def asides_after(self, position: int) -> list[Bracket]:
        """The （…） and 《…》 that follow one another from here."""
        asides: list[Bracket] = []
        while len(asides) < _MOST_ASIDES:
            aside = self.opened_at.get(position + 1 if self.text.startswith(" ", position) else position)
            if not aside or aside.is_quote:
                break
            asides.append(aside)
            position = aside.end
        return asides

    def past_asides(self, position: int) -> int:
        asides = self.asides_after(position)
        return asides[-1].end if asides else position

    def asides_within(self, start: int, end: int) -> list[Bracket]:
        """The outermost ones that open in this stretch."""
        asides: list[Bracket] = []
        at = bisect_left(self._openings, start)
        while at < len(self._openings) and self._openings[at] < end:
            bracket = self.opened_at[self._openings[at]]
            if bracket.is_quote:
                at += 1
            else:
                asides.append(bracket)
                at = bisect_left(self._openings, bracket.end)
        return asides

    def words_in(self, bracket: Bracket) -> str:
        return self.text[bracket.start + 1 : min(bracket.end - 1, bracket.start + 600)]

    def is_hidden(self, earlier: int, position: int) -> bool:
        """Whether `earlier` lies in a caption, a long quotation or an explanatory aside that has closed by `position`."""
        bracket = self.around(earlier)
        for _ in range(_DEEPEST):
            if not bracket or bracket.end > position:
                break
            if bracket not in self._explains:
                words = self.words_in(bracket)
                self._explains[bracket] = (
                    len(words) > 30 and "条" in words
                    if bracket.is_quote
                    else self.text[bracket.start] == "《" or bool(_EXPLAINS.search(words))
                )
            if self._explains[bracket]:
                return True
            bracket = self.parents.get(bracket)
        return False
