"""Guidance and rulings, as parsers give them and the store keeps them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

from legal.guidance.cases import CaseFacts
from legal.guidance.pdf_text import PdfText
from legal.layout.blocks import Block, BlockKind
from legal.layout.spans import MarkedText
from legal.layout.tables import flat_text
from legal.text.patterns import compiled


class ChangeKind(StrEnum):
    PUBLISHED = "published"
    REVISED = "revised"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True)
class Attachment:
    path: str
    title: str
    size_kb: int | None = None


@dataclass
class Clause:
    number: str  # canonical, as 9-2-1 or 付表1; for text under no number, such as a 附則, its heading
    title: str
    blocks: list[Block] = field(default_factory=list)  # `position.subitem` is a subdivision, such as (4)イ
    last: str | None = None  # set when one entry deletes a range of numbers

    @property
    def text(self) -> str:
        return "\n".join(map(flat_text, self.blocks))

    @property
    def wording(self) -> str:
        return wording_of(f"{self.last or ''}{self.title}{self.text}")


@dataclass(frozen=True)
class ExplainedClause:
    tsutatsu: str  # its key
    number: str
    caption: str  # the clause's caption when it was explained
    path: str  # of the page or PDF that explains it


class ClauseMention(NamedTuple):
    """A clause, or a range of clauses, that a 改正通達 names."""

    tsutatsu: str  # its key
    first: str
    last: str | None
    where: Literal["cover", "table"]


class LinkedPage(NamedTuple):
    """A page that a document links, and that is held as a document of its own."""

    path: str
    text: str = ""
    tsutatsu: str = ""  # the key of the 通達 under whose heading the link stands


class SectionKind(StrEnum):
    BODY = "body"
    PAGE = "page"  # a further page of the document
    SUMMARY = "summary"  # taken from an index, and no part of the document itself
    QUESTION = "question"
    ANSWER = "answer"
    GROUNDS = "grounds"  # the provisions that it rests on
    # Of a decided case:
    ORDER = "order"  # the 主文
    FACTS = "facts"  # the claims, the background, the statutes and the issues
    ARGUMENT = "argument"  # what a party says, and not the court
    REASONS = "reasons"  # the court's own
    APPENDIX = "appendix"
    # These two are kept, but neither read nor searched: their words are not about the document's subject.
    NOTE = "note"
    LINKS = "links"


# Whose words a part of a judgment is.
SECTION_NAMES: dict[SectionKind | None, str] = {
    SectionKind.ORDER: "主文",
    SectionKind.FACTS: "事案の概要",
    SectionKind.ARGUMENT: "当事者の主張",
    SectionKind.REASONS: "裁判所の判断",
    SectionKind.APPENDIX: "別紙",
}


@dataclass
class Section:
    blocks: list[Block] = field(default_factory=list)
    kind: SectionKind = SectionKind.BODY
    heading: str = ""
    depth: int = 0  # of its heading

    @property
    def paragraphs(self) -> list[str]:
        return list(map(flat_text, self.blocks))

    @property
    def text(self) -> str:
        # Markdown needs a blank line on each side of a table.
        lines = (f"\n{flat_text(block)}\n" if block.rows else block.text.text for block in self.blocks)
        return "\n".join(filter(None, [self.heading, "\n".join(lines).strip()]))


@dataclass
class Document:
    title: str
    sections: list[Section] = field(default_factory=list)
    issued_on: str | None = None
    basis_date: str | None = None  # the day of the law that it describes
    basis_note: str | None = None  # that day as printed: 令和8年4月1日現在法令等
    issuer: str | None = None
    tax: str | None = None  # as printed: 法人税
    numbers: list[str] = field(default_factory=list)  # as in 課消2-11
    attachments: list[Attachment] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # the paths of its pages and PDFs that we lack
    linked_pages: list[LinkedPage] = field(default_factory=list)
    case: CaseFacts | None = None
    # Of a page of a 通達:
    clauses: list[Clause] = field(default_factory=list)
    is_garbled: bool = False  # it could not be decoded, so the clauses on it are unknown
    # Of a 改正通達:
    listed_for: list[str] = field(default_factory=list)  # the keys of the 通達 that it amends
    mentions: list[ClauseMention] = field(default_factory=list)
    # Of a 趣旨説明:
    explained: list[ExplainedClause] = field(default_factory=list)

    @property
    def blocks(self) -> list[Block]:
        blocks = []
        for section in self._own_sections:
            if section.heading:
                blocks.append(Block(BlockKind.HEADING, MarkedText(section.heading), depth=section.depth))
            blocks += section.blocks
        return blocks

    @property
    def text(self) -> str:
        texts = (("\n" if each.kind is SectionKind.PAGE else "") + each.text for each in self._own_sections)
        return "\n".join(filter(None, texts))

    @property
    def _own_sections(self) -> list[Section]:
        return [each for each in self.sections if each.kind not in (SectionKind.NOTE, SectionKind.LINKS)]

    def paragraphs_of(self, kind: SectionKind) -> list[str]:
        return [text for section in self.sections if section.kind is kind for text in section.paragraphs]

    def text_with(self, pdfs: Iterable[PdfText]) -> str:
        """All its words, with those of its clauses and PDFs: what a version keeps."""
        texts = [self.text]
        texts += [f"{clause.title}\n{clause.number} {clause.text}" for clause in self.clauses]
        texts += [page.text for pdf in pdfs for page in pdf.pages]
        return "\n\n".join(text for text in texts if text)


_LAYOUT = compiled(r"\s+|\| ---|\||<br>")


def wording_of(text: str) -> str:
    """What is left of a text without its layout, so that a change of markup alone changes nothing."""
    return _LAYOUT.sub("", text)
