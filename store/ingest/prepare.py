"""What the crawler hands to the store: e-Gov's records of laws and revisions, and texts ready to be saved.

Worker processes prepare the texts, so nothing here touches the database.
"""

import hashlib
import json
from dataclasses import dataclass, field
from datetime import date

from lxml import etree

from legal.law_tree import parse_law
from store.codec import compress
from store.search.indexes import Tokens, provision_tokens

# The columns of `provisions` from its digest on. A plain tuple, since a named one is slow to pass between processes.
NewProvision = tuple[bytes, str, str, bool, str, str, bytes]


@dataclass
class PreparedText:
    digest: bytes
    abbreviations: list[str]
    outline: bytes
    placements: list[tuple[str, str, int, bytes]] = field(default_factory=list)  # kind, num, 附則, digest
    new: list[NewProvision] = field(default_factory=list)
    tokens: list[Tokens] = field(default_factory=list)  # of each that is new


def digest_of(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]


def prepare_text(xml: bytes, stored: set[bytes]) -> PreparedText:
    """`stored` holds the digests of the law's provisions that need no preparing, and gains the new ones."""
    law = parse_law(xml)
    outline = json.dumps(law.outline, default=vars, ensure_ascii=False, separators=(",", ":"))
    prepared = PreparedText(digest_of(xml), law.abbreviations, compress(outline.encode()))
    texts = []
    for provision in law.provisions:
        markup = etree.tostring(provision.element, encoding="utf-8", with_tail=False)
        kind, num, headings = str(provision.kind), provision.num, provision.headings
        digest = digest_of(f"{num} {headings}".encode() + markup)
        prepared.placements.append((kind, num, provision.suppl_index, digest))
        if digest not in stored:
            stored.add(digest)
            caption, is_supplementary = provision.caption, provision.suppl_index > 0
            prepared.new.append((digest, kind, num, is_supplementary, caption, headings, compress(markup)))
            texts.append((markup, caption, headings))
    prepared.tokens = provision_tokens(texts)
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
