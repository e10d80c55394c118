"""The 国税庁's documents, as parsers give them and the store keeps them."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Attachment:
    path: str
    title: str
    size_kb: int | None = None


@dataclass
class Clause:
    number: str  # canonical; for text under no number, such as a 附則, its heading
    title: str
    paragraphs: list[dict[str, Any]] = field(default_factory=list)  # each {indent, text, images?}
    last: str | None = None  # set when one entry deletes a range of numbers

    @property
    def text(self) -> str:
        return "\n".join(paragraph["text"] for paragraph in self.paragraphs)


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


_SPELLINGS = (("sozoku", "souzoku"), ("gensen", "gensenshotoku"), ("joto-sanrin", "joto_sanrin"))


def same_taxonomies(taxonomy: str) -> tuple[str, ...]:
    """The regional bureaus spell some folders of 文書回答事例 their own way."""
    return next((spellings for spellings in _SPELLINGS if taxonomy in spellings), (taxonomy,))
