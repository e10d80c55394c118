"""Guidance and rulings, as parsers give them and the store keeps them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NotRequired, TypedDict

from legal.guidance.pdf_text import PdfText


class ChangeKind(StrEnum):
    PUBLISHED = "published"
    REVISED = "revised"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True)
class Attachment:
    path: str
    title: str
    size_kb: int | None = None


class Paragraph(TypedDict):
    """Stored, and given by the tools, as it is."""

    indent: int  # 1 for a clause's main text, up to 3
    text: str
    images: NotRequired[list[dict[str, str]]]  # each {alt, src}


@dataclass
class Clause:
    number: str  # canonical; for text under no number, such as a 附則, its heading
    title: str
    paragraphs: list[Paragraph] = field(default_factory=list)
    last: str | None = None  # set when one entry deletes a range of numbers

    @property
    def text(self) -> str:
        return "\n".join(paragraph["text"] for paragraph in self.paragraphs)

    @property
    def wording(self) -> str:
        return wording_of(f"{self.last or ''}{self.title}{self.text}")


@dataclass(frozen=True)
class ExplainedClause:
    tsutatsu: str  # its key
    number: str
    caption: str  # as it then was
    path: str  # of the page or PDF that explains it


@dataclass
class Document:
    title: str
    text: str
    issued_on: str | None = None
    basis_date: str | None = None  # the day of the law that it describes
    issuer: str | None = None
    content: dict[str, Any] = field(default_factory=dict)  # what only its kind has
    numbers: list[str] = field(default_factory=list)  # as in 課消2-11
    attachments: list[Attachment] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    explained: list[ExplainedClause] = field(default_factory=list)

    def text_with(self, pdfs: Iterable[PdfText]) -> str:
        """All that it says, as a version keeps it."""
        texts = [self.text]
        texts += [f"{clause.title}\n{clause.number} {clause.text}" for clause in self.clauses]
        texts += [page.text for pdf in pdfs for page in pdf.pages]
        return "\n\n".join(text for text in texts if text)


_LAYOUT = re.compile(r"\s+|\| ---|\||<br>")


def wording_of(text: str) -> str:
    """What is left of a text without its layout, so that a change of markup alone changes nothing."""
    return _LAYOUT.sub("", text)


_SPELLINGS = (("sozoku", "souzoku"), ("gensen", "gensenshotoku"), ("joto-sanrin", "joto_sanrin"))


def same_taxonomies(taxonomy: str) -> tuple[str, ...]:
    """The regional bureaus spell some folders of 文書回答事例 their own way."""
    return next((spellings for spellings in _SPELLINGS if taxonomy in spellings), (taxonomy,))
