"""In place of a judgment that we do not hold, a few of the passages that cite it."""

from dataclasses import dataclass
from itertools import islice

from legal.guidance.documents import SectionKind
from legal.layout.spans import Mark, MarkedText, Span, joined
from legal.search.folding import fold
from legal.text.sentences import sentences_of
from research.cited_judgments import SECOND_HAND, CitedJudgment
from research.documents import document_cite
from research.provenance import Notice, NoticeKind
from store.documents import HeldDocument, document_by_key
from store.reader import Reader
from store.search.guidance import passage_text

_SHOWN, _CONSIDERED = 5, 40
_MOST_BEFORE, _LEAST_BEFORE = 500, 40  # characters before the citation
_SAME_WORDS = 60  # courts repeat one formula, which is shown once


@dataclass(frozen=True)
class CitingExcerpt:
    cite: str
    document: HeldDocument
    text: MarkedText  # with the citation as Mark.MATCH
    is_argument: bool  # a party's words, and not the court's


@dataclass(frozen=True)
class SecondHandReading:
    judgment: CitedJudgment
    excerpts: list[CitingExcerpt]
    notices: list[Notice]


def read_second_hand(reader: Reader, judgment: CitedJudgment) -> SecondHandReading:
    excerpts: dict[str, CitingExcerpt] = {}
    for mention in islice(judgment.best_mentions, _CONSIDERED):
        text = excerpt_around(passage_text(reader, mention.passage), mention.start, mention.end, _MOST_BEFORE)
        document = document_by_key(reader, mention.document)
        excerpt = CitingExcerpt(
            document_cite(reader, document), document, text, mention.section_kind is SectionKind.ARGUMENT
        )
        excerpts.setdefault(fold(text.text[: text.spans[0].start])[-_SAME_WORDS:], excerpt)
        if len(excerpts) == _SHOWN:
            break
    return SecondHandReading(judgment, list(excerpts.values()), [Notice(NoticeKind.NOT_HELD, SECOND_HAND)])


def excerpt_around(text: str, start: int, end: int, reach: int) -> MarkedText:
    """The sentence that cites it, and the one before if that says nothing but the citation."""
    line = text.rfind("\n", 0, start) + 1
    line_end = text.find("\n", end)
    paragraph = text[line : line_end if line_end >= 0 else None]
    start, end = start - line, end - line
    sentences = list(sentences_of(paragraph))
    first = max((each.start for each in sentences if each.start <= start - _LEAST_BEFORE), default=0)
    last = min((each.end for each in sentences if each.end >= end), default=len(paragraph))
    left, right = max(first, start - reach), min(last, end + reach // 2)
    marked = MarkedText(paragraph, (Span(start, end, Mark.MATCH),))
    return joined(["…" if left > first else "", marked.cut(left, right), "…" if right < last else ""])
