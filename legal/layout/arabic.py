"""Kanji numerals as figures, for the eye: 第三十四条 as 第34条, 八百万円 as 800万円.

Only where a counter or a 第 makes it a number, so that 一般, 同一 and 第三者 stay words.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from legal.text.folding import fold_width
from legal.text.numerals import parse_number
from legal.text.patterns import ARABIC_DIGITS, KANJI_DIGITS, KANJI_NUMERALS, compiled

_SMALL = f"[{KANJI_NUMERALS}]++"
_NUMBER = f"[{KANJI_NUMERALS}][{KANJI_NUMERALS}万億兆]*+(?:[、，][{KANJI_DIGITS}]{{3}}(?![十百千]))*+(?:・[{KANJI_DIGITS}]++)?"
_COUNTER = (
    "円|銭|年|[箇かカヶ]月|月|日(?![市町])|週間|時間|歳|人|倍|割|回|個|件|戸|棟|室|台|本|枚|通(?!り)|親等|事業年度|課税期間"
    "|以上|以下|未満|パーセント|(?:平方|立方)?(?:キロ|センチ|ミリ)?(?:メートル|グラム|リットル|ワット)|トン|ヘクタール"
)
_BRANCHES = f"(?:の(?!一(?![{KANJI_NUMERALS}])){_SMALL}(?!{_COUNTER}|[万億分]|半期))*"
_PATTERN = compiled(
    f"(?:第{_SMALL}[編章節款目条項号]{_BRANCHES})+"
    f"|(?:別表|様式|付録)第{_SMALL}{_BRANCHES}"
    f"|[前次]{_SMALL}[章節款条項号]"
    f"|(?<![{ARABIC_DIGITS}{KANJI_NUMERALS}万億同唯均統単択数]){_NUMBER}(?:分の{_NUMBER}|(?:{_COUNTER}))"
    f"|(?<![{KANJI_NUMERALS}])〇・[{KANJI_DIGITS}]+"
)
_ALONE = compiled(f"^{_NUMBER}$", re.MULTILINE)
_GROUP = compiled(f"(?<=・)(?P<decimals>[{KANJI_DIGITS}]+)|[{KANJI_NUMERALS}]+")
_AS_DIGITS = str.maketrans(KANJI_DIGITS + "・、，", "0123456789.,,")
_A_QUANTITY = compiled("[円万億人]|メートル")


class ArabicNumeral(NamedTuple):
    start: int
    end: int
    shown: str


def numerals_in(text: str, *, is_cell: bool = False) -> Iterator[ArabicNumeral]:
    """In a table's cell, a numeral that stands alone is a number too."""
    alone = list(_ALONE.finditer(text)) if is_cell else []
    for match in alone or _PATTERN.finditer(text):
        if shown := _shown(match[0]):
            yield ArabicNumeral(match.start(), match.end(), shown)


def in_arabic(text: str) -> str:
    for each in reversed(list(numerals_in(text))):
        text = text[: each.start] + each.shown + text[each.end :]
    return fold_width(text).replace("，", ",")


@lru_cache(maxsize=8192)
def _shown(written: str) -> str | None:
    """None if a numeral is no number, as in 二三十."""
    is_quantity = bool(_A_QUANTITY.search(written))

    def in_digits(match: re.Match[str]) -> str:
        number = None if match["decimals"] else parse_number(match[0])
        if number is None:
            return match[0]
        return f"{number:,}" if is_quantity else str(number)

    shown = _GROUP.sub(in_digits, written)
    return None if re.search("[十百千]", shown) else shown.translate(_AS_DIGITS)
