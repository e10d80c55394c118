"""What the crawler hands to the store: e-Gov's records of laws and revisions, and texts ready to be saved.

Worker processes prepare the texts, so nothing here touches the database.
"""

import hashlib
import json
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from lxml import etree

from legal.law_tree import parse_law
from store.codec import compress
from store.search.indexes import Tokens, provision_tokens


class NewProvision(NamedTuple):
    digest: bytes
    kind: str
    num: str
    supplementary: bool
    caption: str
    headings: str
    xml: bytes


@dataclass
class PreparedText:
    digest: bytes
    abbreviations: list[str]
    outline: bytes
    placements: list[tuple[str, str, int, bytes]] = field(default_factory=list)  # kind, num, 附則, digest
    new: list[tuple[NewProvision, Tokens]] = field(default_factory=list)


def digest_of(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]


def prepare_text(xml: bytes, stored: set[bytes]) -> PreparedText:
    """`stored` holds the digests of the law's provisions that need no preparing, and gains the new ones."""
    law = parse_law(xml)
    outline = json.dumps(law.outline, default=vars, ensure_ascii=False, separators=(",", ":"))
    prepared = PreparedText(digest_of(xml), law.abbreviations, compress(outline.encode()))
    rows, texts = [], []
    for provision in law.provisions:
        markup = etree.tostring(provision.element, encoding="utf-8", with_tail=False)
        kind, num, headings = provision.kind.value, provision.num, provision.headings
        digest = digest_of(f"{num} {headings}".encode() + markup)
        prepared.placements.append((kind, num, provision.suppl_index, digest))
        if digest not in stored:
            stored.add(digest)
            caption, is_supplementary = provision.caption, provision.suppl_index > 0
            rows.append(
                NewProvision(digest, kind, num, is_supplementary, caption, headings, compress(markup))
            )
            texts.append((markup, caption, headings))
    prepared.new = list(zip(rows, provision_tokens(texts), strict=True))
    return prepared


@dataclass(frozen=True)
class LawRecord:
    law_id: str
    title: str
    law_num: str
    law_type: str
    promulgated_on: date | None
    category: str | None = None
    repealed_on: date | None = None
    repealed_with_effect_on: date | None = None
    former_titles: tuple[str, ...] = ()
    abbreviations: tuple[str, ...] = ()


@dataclass(frozen=True)
class RevisionRecord:
    law: LawRecord
    stamp: str
    enforced_on: date
    unenforced: bool
    enforcement_comment: str | None = None
    amendment_law_num: str | None = None
    amendment_law_title: str | None = None
    amendment_promulgated_on: date | None = None
    updated: str | None = None

    @property
    def revision_id(self) -> str:
        return f"{self.law.law_id}_{self.stamp}"
