"""Digests of a provision's words, which tell whether two of its texts read the same without parsing either."""

import re
from hashlib import blake2b
from typing import TYPE_CHECKING

from legal.history.wording import bare_words, without_numbering
from legal.text.patterns import compiled
from store.amendments import stored_digests
from store.caches import Cache
from store.editions import Edition, HeldProvision, xml_of
from store.reader import Reader
from store.search.plain_text import searchable_text

if TYPE_CHECKING:  # a reader must not load the code that writes
    from store.ingest.derived_rows import DerivedRow, ParsedProvision

_OWN_NUMBERS = compiled(rb"<(ArticleTitle|ParagraphNum)\b[^>]*(?<!/)>.*?</\1>", re.DOTALL)
_of_words = Cache[int](50_000)
_unnumbered = Cache[int](20_000)


def digest(words: str) -> int:
    """The same in every process, and small enough for one of SQLite's integers."""
    return int.from_bytes(blake2b(words.encode(), digest_size=7).digest())


def words_digest(reader: Reader, provision: HeldProvision) -> int:
    """That of the `essence` of its wording."""

    def read() -> int:
        stored = stored_digests(reader, provision.id)
        return stored.words if stored else _words_digest(xml_of(reader, provision.id))

    return _of_words.get(reader, provision.id, read)


def unnumbered_digest(reader: Reader, provision: HeldProvision) -> int:
    """Equal for texts that differ only in the numbers of the provisions that they cite."""

    def read() -> int:
        stored = stored_digests(reader, provision.id)
        return stored.unnumbered if stored else _unnumbered_digest(xml_of(reader, provision.id))

    return _unnumbered.get(reader, provision.id, read)


def digest_rows(provision: "ParsedProvision") -> "list[DerivedRow]":
    """Only for what an amendment has touched in a 本則 or a 別表. Any other digest is worked out when it is asked for."""
    edition, held = provision.edition, provision.held
    if held.suppl_index or len(edition.timeline.revisions) < 2:
        return []
    ends = (end.find(held.num, 0, held.kind) for end in provision.for_edition(_first_and_last))
    if all(each and each.id == held.id for each in ends):
        return []
    return [(_words_digest(provision.xml), _unnumbered_digest(provision.xml))]


def _first_and_last(edition: Edition) -> list[Edition]:
    held = edition.timeline.held
    return [
        Edition(edition.reader, edition.law, edition.timeline, each, each.day) for each in (held[0], held[-1])
    ]


def _words_digest(xml: bytes) -> int:
    return digest(bare_words(searchable_text(_OWN_NUMBERS.sub(b"", xml))))


def _unnumbered_digest(xml: bytes) -> int:
    return digest(without_numbering(bare_words(searchable_text(xml))))
