"""A provision's words without its markup, read from the bytes since parsing would double an import's time."""

import html
import re

_INLINE_MARKUP = re.compile(rb"<(?:Rt>[^<]*</Rt>|/?(?:Ruby|Line|Sup|Sub)\b[^>]*>)")
_BLOCK_MARKUP = re.compile(rb"<[^>]*>")
_INDENTATION = re.compile(rb"[ \t]*\n[ \t\n]*")


def searchable_text(xml: bytes) -> str:
    if b"\n" in xml:
        xml = _INDENTATION.sub(b"", xml)
    if b"<Ruby" in xml or b"<Line" in xml or b"<Sup>" in xml or b"<Sub>" in xml:
        xml = _INLINE_MARKUP.sub(b"", xml)
    return html.unescape(_BLOCK_MARKUP.sub(b" ", xml).decode())
