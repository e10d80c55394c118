"""A provision's words without its markup, read from the bytes since parsing would double an import's time."""

import html
from collections.abc import Iterable

from legal.text.patterns import compiled

_INLINE_MARKUP = compiled(rb"<(?:Rt>[^<]*</Rt>|/?(?:Ruby|Line|Sup|Sub)\b[^>]*>)")
_HAS_INLINE_MARKUP = compiled(rb"<(?:Ruby|Line|Su[pb]>)")
_BLOCK_MARKUP = compiled(rb"<[^>]*+>(?:<[^>]*+>)*+")  # a run of tags
_INDENTATION = compiled(rb"[ \t]*\n[ \t\n]*")
_OWN_LABELS = compiled(rb"<(Article(?:Caption|Title))\b[^>]*>[^<]*</\1>")
_NEWLINE = ord("\n")  # bytes are searched several times faster for a number than for other bytes
_MARKUP_AFTER = 3000  # bytes, which hold more text than a snippet shows


def plain_markup(xml: bytes) -> bytes:
    """With nothing inside its sentences that would split a word."""
    if _NEWLINE in xml:
        xml = _INDENTATION.sub(b"", xml)
    if _HAS_INLINE_MARKUP.search(xml):
        xml = _INLINE_MARKUP.sub(b"", xml)
    return xml


def searchable_text(xml: bytes) -> str:
    return html.unescape(_BLOCK_MARKUP.sub(b" ", plain_markup(xml)).decode())


def text_through(xml: bytes, words: Iterable[str]) -> str:
    """Enough of its start for a snippet of the first of these words. All of it, if none stands there plainly."""
    found = len(xml)
    for word in words:
        if not word.isascii() and (at := xml.find(word.encode(), 0, found)) >= 0:
            found = at
    return searchable_text(_through(xml, found + _MARKUP_AFTER))


def body_text(xml: bytes, length: int) -> str:
    """That of about the first `length` bytes, without an article's own caption and number."""
    return searchable_text(_OWN_LABELS.sub(b"", _through(xml, length), count=2))


def _through(xml: bytes, length: int) -> bytes:
    end = xml.find(b"</Sentence>", length)
    return xml[:end] if end > 0 else xml
