"""Markdown's marks, and the few HTML tags that are written among them."""

import re
from html import unescape

from legal.cleaning.lines import CELL_BREAK
from legal.cleaning.traced import Traced
from legal.text.patterns import compiled

_LINE_START = r"(?<![^\r\n\f\u2029])"
_QUOTE_MARKS = compiled(rf"{_LINE_START}(?: {{0,3}}> ?)+")
_TABLE_ROW = compiled(rf"{_LINE_START} {{0,8}}\|[^\r\n]*")
CELL_EDGE = compiled(r"(?<!\\)\|")
_HEADING = compiled(rf"{_LINE_START} {{0,3}}(#{{1,6}})[ 　]([^\r\n]*)")
_BREAK_TAG = compiled(r"<br ?/?>", re.IGNORECASE)
_LINKS_AND_NOTES = compiled(
    r"\[\^[^\[\]\s]{1,20}\]:?"
    r"|(?<!~)~~[^~\r\n]{1,500}~~(?!~)|<(?:del|s|strike)>[^<>]{0,500}</(?:del|s|strike)>"  # struck out
    r"|<sup>[^<>]{0,12}</sup>|<r[tp]>[^<>]{0,30}</r[tp]>"
    r"|</?(?:b|i|u|em|strong|mark|span|code|ins|ruby|a)(?: [^<>\r\n]{0,300})?>"
    r"|!?\[([^\[\]]{1,300})\]\((?:[a-z]+:|[#./])(?:[^()\s]|\([^()\s]{0,50}\)){0,1000}(?: \"[^\"]{0,200}\")?\)"
)
# A lone * or _ is a mark only in a pair, and never between digits: 709*1 is a footnote, not 7091.
_EMPHASIS = compiled(
    r"\\([!-/:-@\[-`{-~])|\\(?=[\r\n])|\*{2,3}|`+|(?<![A-Za-z_])__(?![A-Za-z_])"
    r"|(?<![0-9A-Za-z])\*(?![0-9]+(?![0-9*条項号]))([^\s*][^*\r\n]{0,200})(?<![\s\\])\*"
    r"|(?<![0-9A-Za-z_])_([^\s_][^_\r\n]{0,200})(?<![\s\\])_(?![0-9A-Za-z])"
)
_ENTITY = compiled(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]{2,8});")


def without_markdown(traced: Traced) -> Traced:
    traced = traced.reduced(_QUOTE_MARKS)
    traced = traced.replaced(_TABLE_ROW, lambda row: CELL_EDGE.sub(CELL_BREAK, row[0]))
    traced = traced.replaced(_HEADING, _set_apart)
    traced = traced.replaced(_BREAK_TAG, lambda _: "\n")
    traced = traced.replaced(_ENTITY, lambda entity: unescape(entity[0]).replace("\xa0", " "))
    return traced.reduced(_LINKS_AND_NOTES).reduced(_EMPHASIS)


def _set_apart(heading: re.Match[str]) -> str:
    return CELL_BREAK * (heading.start(2) - heading.start()) + heading[2] + CELL_BREAK
