"""Kanji and Arabic numerals."""

import re
from functools import lru_cache

KANJI_DIGITS = "〇一二三四五六七八九"
_UNITS = (("千", 1000), ("百", 100), ("十", 10))
_DIGIT = f"[{KANJI_DIGITS[1:]}]"
_WITH_UNITS = re.compile(f"(?:({_DIGIT}?)千)?(?:({_DIGIT}?)百)?(?:({_DIGIT}?)十)?({_DIGIT})?")
_ARABIC = re.compile("[0-9０-９]{1,9}")
_DIGIT_STYLE = re.compile(f"[{KANJI_DIGITS}]{{1,9}}")
_TO_ARABIC = str.maketrans(KANJI_DIGITS, "0123456789")


@lru_cache(maxsize=4096)
def parse_number(text: str) -> int | None:
    """`30`, `３０` or `三十`. None for anything else, such as `三〇` or `三十二十`."""
    if _ARABIC.fullmatch(text):
        return int(text)
    if not text or not (match := _WITH_UNITS.fullmatch(text)):
        return None
    return sum(
        (KANJI_DIGITS.index(digit) if digit else 1) * unit
        for digit, unit in zip(match.groups(), (1000, 100, 10, 1), strict=True)
        if digit is not None
    )


def parse_any_number(text: str) -> int | None:
    """As `parse_number`, and also the styles of dates and law numbers: `二四` and `元`."""
    if text == "元":
        return 1
    if _DIGIT_STYLE.fullmatch(text):
        return int(text.translate(_TO_ARABIC))
    return parse_number(text)


def to_kanji(number: int) -> str:
    """1 to 9999 as statutes write it: 57 is 五十七."""
    written = ""
    for unit, size in _UNITS:
        count, number = divmod(number, size)
        if count:
            written += (KANJI_DIGITS[count] if count > 1 else "") + unit
    return written + (KANJI_DIGITS[number] if number else "")
