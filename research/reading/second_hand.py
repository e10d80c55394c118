"""In place of a judgment that we do not hold, a few of the passages that cite it."""

from typing import NamedTuple

from legal.guidance.documents import SECTION_NAMES, SectionKind
from legal.layout.blocks import Block, BlockKind
from legal.layout.spans import MarkedText
from legal.search.folding import fold
from legal.search.snippets import excerpt_around
from legal.text.dates import era_date
from research.cited_judgments import SECOND_HAND, CitedJudgment
from research.documents import document_cite
from research.provenance import Notice, NoticeKind
from research.reading.previews import Preview
from store.cases import case_of
from store.documents import HeldDocument, document_by_key
from store.reader import Reader
from store.search.guidance import passage_text

_SHOWN, _CONSIDERED = 5, 40
_MOST_BEFORE = 500  # characters before the citation
_SAME_WORDS = 60  # courts repeat one formula, which is shown once


class CitingExcerpt(NamedTuple):
    cite: str
    document: HeldDocument
    text: MarkedText  # with the citation as Mark.MATCH
    source: str  # who speaks: 東京地裁令和5年1月11日、当事者の主張


class SecondHandReading(NamedTuple):
    judgment: CitedJudgment
    excerpts: list[CitingExcerpt]
    notices: list[Notice]

    @property
    def title(self) -> str:
        return self.judgment.cite

    @property
    def summary(self) -> str:
        judgment = self.judgment
        cited = f"収録している {judgment.cited_by_count} 件の文書が、この判決を引用しています。"
        if not judgment.reporter:
            return f"{cited}出典を書いたものはなく、同じ日の別の判決が混じっていることがあります。"
        return f"{cited}うち {judgment.agreeing} 件が、出典を{judgment.reporter}としています。"


def read_second_hand(reader: Reader, judgment: CitedJudgment, most: int = _SHOWN) -> SecondHandReading:
    excerpts: dict[str, CitingExcerpt] = {}
    cited = [
        (each, excerpt_around(passage_text(reader, each.passage), each.start, each.end, _MOST_BEFORE))
        for each in judgment.best_mentions[:_CONSIDERED]
    ]
    # A court's reasons also recite what a party makes of a precedent, before answering it.
    for mention, text in sorted(cited, key=lambda each: "主張" in each[1].text):
        document = document_by_key(reader, mention.document)
        source = _source(reader, document, mention.section_kind)
        excerpt = CitingExcerpt(document_cite(reader, document), document, text, source)
        excerpts.setdefault(fold(text.text[: text.spans[0].start])[-_SAME_WORDS:], excerpt)
        if len(excerpts) == most:
            break
    return SecondHandReading(judgment, list(excerpts.values()), [Notice(NoticeKind.NOT_HELD, SECOND_HAND)])


def second_hand_preview(reader: Reader, judgment: CitedJudgment) -> Preview:
    reading = read_second_hand(reader, judgment, 1)
    blocks = [Block(BlockKind.TEXT, text) for text in (MarkedText(reading.summary), reading.excerpts[0].text)]
    return Preview(judgment.cite, reading.title, [], blocks, [], is_cut=False, notices=reading.notices)


def _source(reader: Reader, document: HeldDocument, kind: SectionKind | None) -> str:
    case = case_of(reader, document)
    if not case or not case.court or not case.decided_on:
        return document.doc_type.source.label
    return "、".join(filter(None, [case.court.name + era_date(case.decided_on), SECTION_NAMES.get(kind)]))
