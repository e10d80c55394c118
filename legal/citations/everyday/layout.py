"""The brackets, sentences and paragraphs of a text."""

import re
from bisect import bisect_left, bisect_right

from legal.citations.models import Bracket

_MARKS = re.compile("[（）《》「」。\n]")
_OPENED_BY = {"）": "（", "》": "《", "」": "「"}
_MOST_ASIDES = 4
_DEEPEST = 12
# An aside that explains or limits the words before it, as against one that gives their source.
_EXPLAINS = re.compile("をいう|をいい|を除|を含|に限|以下|のもの|とする|準用|適用|は[、，]")


def past(text: str, position: int, characters: str) -> int:
    """Past up to three of these."""
    ahead = text[position : position + 3]
    return position + len(ahead) - len(ahead.lstrip(characters))


class Layout:
    """A bracket that does not close within its paragraph is no bracket."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.opened_at: dict[int, Bracket] = {}
        self.closed_at: dict[int, Bracket] = {}
        self._paragraphs = [0]
        self._sentences = [0]
        self._edges = [0]
        self._inside: list[Bracket | None] = [None]  # from each edge on
        self._explains: dict[Bracket, bool] = {}
        marks = [match.start() for match in _MARKS.finditer(text)]
        self._pair(marks)
        self._nest(marks)

    def _pair(self, marks: list[int]) -> None:
        text = self.text
        waiting: list[int] = []
        for position in marks:
            mark = text[position]
            if mark == "\n":
                waiting.clear()
            elif mark in "（《「":
                waiting.append(position)
            elif mark != "。":
                for depth in range(1, min(len(waiting), 3) + 1):
                    if text[start := waiting[-depth]] == _OPENED_BY[mark]:
                        bracket = Bracket(start, position + 1, mark == "」", None)
                        self.opened_at[start] = self.closed_at[position + 1] = bracket
                        del waiting[-depth:]
                        break

    def _nest(self, marks: list[int]) -> None:
        current = None
        for position in marks:
            if opened := self.opened_at.get(position):
                opened.parent, current = current, opened
            elif closed := self.closed_at.get(position + 1):
                current = closed.parent
            else:
                if self.text[position] == "\n":
                    self._paragraphs.append(position + 1)
                if not current and self.text[position] in "。\n":
                    self._sentences.append(position + 1)
                continue
            self._edges.append(position + 1)
            self._inside.append(current)

    def bracket_at(self, position: int) -> Bracket | None:
        return self._inside[bisect_right(self._edges, position) - 1]

    def sentence_start(self, position: int) -> int:
        return self._sentences[bisect_right(self._sentences, position) - 1]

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
        at = bisect_left(self._edges, start + 1)
        while at < len(self._edges) and self._edges[at] <= end:
            aside = self.opened_at.get(self._edges[at] - 1)
            if aside and not aside.is_quote:
                asides.append(aside)
                at = bisect_left(self._edges, aside.end)
            at += 1
        return asides

    def words_in(self, bracket: Bracket) -> str:
        return self.text[bracket.start + 1 : min(bracket.end - 1, bracket.start + 600)]

    def is_hidden(self, earlier: int, position: int) -> bool:
        """Whether `earlier` lies in a caption, a quotation or an explanation that is over by `position`."""
        bracket = self.bracket_at(earlier)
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
            bracket = bracket.parent
        return False
