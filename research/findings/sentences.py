"""The sentences that cite something."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from legal.findings.figures import fold_figures
from legal.text.sentences import sentences_of
from research.findings.models import Cited

_INTRODUCES = re.compile(r"(?:次|以下|下記)の(?:ように|とおり|通り)[^。\n]{0,12}[。:：]?\n?$|[:：]\n$")
_TYPED = str.maketrans("()｢｣：", "（）「」:")
_SPEAKS = re.compile("(?:[^、。§]{0,12}|（[^（）]{0,80}）)は")
_NEAREST = 12
_REACH = 400
_OTHER_DATE = re.compile(
    "改正(?:前|後|案|され|で|により|によって)|大綱|当時|従[前来](?:[は、]|の(?:規定|制度|取扱|基準|限度|上限|税率|[0-9]))|かつて|以前は"
    "|[年月日度分]までは"
    "|旧(?:法|規定|制度)|引き?[上下]げ|改正[^。]{0,60}予定"
)


class Source(NamedTuple):
    """A citation, with its offsets in the sentence."""

    order: int  # among all the citations of the text
    start: int
    end: int
    cited: Cited


@dataclass
class Sentence:
    start: int
    written: str
    sources: list[Source]

    @cached_property
    def text(self) -> str:
        return fold_figures(self.written).translate(_TYPED)

    @cached_property
    def prose(self) -> str:
        """With each citation as a run of §, so that its words are not taken for the writer's."""
        characters = list(self.text)
        for source in self.sources:
            characters[source.start : source.end] = "§" * (source.end - source.start)
        return "".join(characters)

    @cached_property
    def _starts(self) -> list[int]:
        return [source.start for source in self.sources]

    def sources_near(self, position: int) -> list[Source]:
        """The nearest first. Their number is bounded, which keeps an endless sentence linear."""
        middle = bisect_left(self._starts, position)
        around = self.sources[max(0, middle - _NEAREST) : middle + _NEAREST]
        return sorted(around, key=lambda each: max(each.start - position, position - each.end))

    def sources_listed_with(self, source: Source) -> Iterator[Source]:
        """It and those cited together with it, so that what is said may be said of any."""
        for other in self.sources_near(source.start):
            between = self.prose[min(source.end, other.end) : max(source.start, other.start)]
            if len(between) < 200 and len(between.replace("§", "")) < 12 and "）" not in between:
                yield other

    def before(self, position: int, reach: int = _REACH) -> str:
        return self.prose[max(0, position - reach) : position]

    def after(self, position: int, reach: int = _REACH) -> str:
        return self.prose[position : position + reach]

    def around(self, position: int) -> str:
        return self.before(position) + self.after(position)

    def is_spoken_by_the_unread(self, position: int) -> bool:
        """旧法68条は、…66条の…40%…: what follows is from a text that we do not have."""
        return any(
            each.end <= position and not each.cited.found and _SPEAKS.match(self.prose, each.end)
            for each in self.sources_near(position)
        )

    def speaks_of_another_date(self, position: int) -> bool:
        return bool(_OTHER_DATE.search(self.around(position)))


def citing_sentences(text: str, cited: Sequence[Cited]) -> Iterator[Sentence]:
    waiting = sorted(range(len(cited)), key=lambda order: -cited[order].start)
    start = 0
    for end in _ends(text):
        sources = []
        while waiting and cited[waiting[-1]].start < end:
            each = cited[order := waiting.pop()]
            sources.append(Source(order, each.start - start, min(each.end, end) - start, each))
        if sources:
            yield Sentence(start, text[start:end], sources)
        start = end


def _ends(text: str) -> Iterator[int]:
    """A quotation is read together with the sentence that introduces it: …次のとおり定める。「…」"""
    for sentence in sentences_of(text):
        end = sentence.end
        if not (text.startswith(("「", "\n「"), end) and _INTRODUCES.search(text, max(0, end - 30), end)):
            yield end
