"""The sentences of a text under review, each with its own citations."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from legal.text.figures import fold_prose
from legal.text.patterns import compiled
from legal.text.sentences import CITED, blanked, sentences_of
from research.findings.models import ResolvedCitation

_INTRODUCES = compiled(r"(?:次|以下|下記)の(?:ように|とおり|通り)[^。\n]{0,12}[。:：]?\n?$|[:：]\n$")
_SPEAKS = compiled("(?:[^、。§]{0,12}|（[^（）]{0,80}）)は")
_NEAREST = 12
_REACH = 400
_OTHER_DATE = compiled(
    "改正(?:前|後|案|され|で|により|によって)|大綱|当時|従[前来](?:[は、]|の(?:規定|制度|取扱|基準|限度|上限|税率|[0-9]))|かつて|以前は"
    "|[年月日度分]までは"
    "|旧(?:法|規定|制度)|引き?[上下]げ|改正[^。]{0,60}予定"
)


@dataclass
class CitingSentence:
    start: int
    written: str
    citations: list[ResolvedCitation]  # with their offsets in the sentence

    @property
    def end(self) -> int:
        return self.start + len(self.written)

    @cached_property
    def text(self) -> str:
        return fold_prose(self.written)

    @cached_property
    def prose(self) -> str:
        """The writer's own words: each citation is a run of §."""
        return blanked(self.text, ((each.start, each.end) for each in self.citations), CITED)

    @cached_property
    def own_words(self) -> str:
        """What is left without its citations."""
        return self.prose.replace(CITED, "").strip()

    @cached_property
    def _starts(self) -> list[int]:
        return [citation.start for citation in self.citations]

    def citations_near(self, position: int) -> list[ResolvedCitation]:
        """The nearest first. Their number is bounded, which keeps an endless sentence linear."""
        middle = bisect_left(self._starts, position)
        around = self.citations[max(0, middle - _NEAREST) : middle + _NEAREST]
        return sorted(around, key=lambda each: max(each.start - position, position - each.end))

    def citations_listed_with(self, citation: ResolvedCitation) -> Iterator[ResolvedCitation]:
        """The citation and those in a list with it. What the sentence says of one may be meant of any."""
        for other in self.citations_near(citation.start):
            between = self.prose[min(citation.end, other.end) : max(citation.start, other.start)]
            if len(between) < 200 and len(between.replace("§", "")) < 12 and "）" not in between:
                yield other

    def before(self, position: int, reach: int = _REACH) -> str:
        return self.prose[max(0, position - reach) : position]

    def after(self, position: int, reach: int = _REACH) -> str:
        return self.prose[position : position + reach]

    def around(self, position: int) -> str:
        return self.before(position) + self.after(position)

    def quotes_an_unheld_text(self, position: int) -> bool:
        """Whether the sentence retells a text that we do not have, as in 旧法68条は、…66条の…40%…"""
        return any(
            each.end <= position and not each.found and _SPEAKS.match(self.prose, each.end)
            for each in self.citations_near(position)
        )

    def speaks_of_another_date(self, position: int) -> bool:
        return bool(_OTHER_DATE.search(self.around(position)))


def citing_sentences(text: str, cited: Sequence[ResolvedCitation]) -> Iterator[CitingSentence]:
    """Those that cite nothing too."""
    waiting = sorted(range(len(cited)), key=lambda order: -cited[order].start)
    start = 0
    for end in _ends(text):
        citations = []
        while waiting and cited[waiting[-1]].start < end:
            each = cited[order := waiting.pop()]
            citations.append(
                replace(each, order=order, start=each.start - start, end=min(each.end, end) - start)
            )
        if text[start:end].strip():
            yield CitingSentence(start, text[start:end], citations)
        start = end


def _ends(text: str) -> Iterator[int]:
    """A quotation is read together with the sentence that introduces it: …次のとおり定める。「…」"""
    for sentence in sentences_of(text):
        end = sentence.end
        if not (text.startswith(("「", "\n「"), end) and _INTRODUCES.search(text, max(0, end - 30), end)):
            yield end
