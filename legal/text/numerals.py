"""Kanji and Arabic numerals, read and written."""

import re
from fractions import Fraction
from functools import lru_cache

from legal.text.patterns import ARABIC_NUMBER, KANJI_DIGITS, compiled

_SMALL_UNITS = {"千": 1000, "百": 100, "十": 10}
_LARGE_UNITS = {"万": 10**4, "億": 10**8, "兆": 10**12}
_TO_ARABIC = str.maketrans(KANJI_DIGITS, "0123456789")
_ARABIC = compiled(ARABIC_NUMBER)
_WITH_UNITS = compiled("(?:([1-9]?)千)?(?:([1-9]?)百)?(?:([1-9]?)十)?([1-9])?")
_DIGIT_BY_DIGIT = compiled(f"[{KANJI_DIGITS}]{{1,9}}")
_AMOUNT_PIECE = compiled(r"([0-9]+(?:\.[0-9]+)?)|(.)")


@lru_cache(maxsize=4096)
def parse_number(text: str) -> int | None:
    """As a provision is numbered: `30`, `３０` or `三十`. None for anything else, such as `三〇` or `三十二十`."""
    if _ARABIC.fullmatch(text):
        return int(text)
    if not text or _ARABIC.search(text) or not (match := _WITH_UNITS.fullmatch(text.translate(_TO_ARABIC))):
        return None
    sizes = (*_SMALL_UNITS.values(), 1)
    return sum(
        int(digit or 1) * size for digit, size in zip(match.groups(), sizes, strict=True) if digit is not None
    )


@lru_cache(maxsize=4096)
def parse_any_number(text: str) -> int | None:
    """As `parse_number`, and also the styles of dates and law numbers: `二四` and `元`."""
    if text == "元":
        return 1
    return parse_number(text.translate(_TO_ARABIC) if _DIGIT_BY_DIGIT.fullmatch(text) else text)


@lru_cache(maxsize=4096)
def parse_amount(text: str) -> Fraction:
    """The value of what `patterns.AMOUNT` matches: 1億5,000万, 3千万, 二十三・二, 一〇〇、〇〇〇."""
    plain = re.sub("[,、]", "", text).replace("・", ".").translate(_TO_ARABIC)
    total = group = last = Fraction(0)
    for digits, unit in _AMOUNT_PIECE.findall(re.sub(r"(?<=[十百千])\.", "0.", plain)):
        if digits:
            last = Fraction(digits)
        elif unit in _LARGE_UNITS:
            total, group, last = total + (group + last) * _LARGE_UNITS[unit], Fraction(0), Fraction(0)
        else:
            group, last = group + (last or 1) * _SMALL_UNITS.get(unit, 1), Fraction(0)
    return total + group + last


def to_kanji(number: int) -> str:
    """1 to 9999 as statutes write it: 57 is 五十七."""
    written = ""
    for unit, size in _SMALL_UNITS.items():
        count, number = divmod(number, size)
        if count:
            written += (KANJI_DIGITS[count] if count > 1 else "") + unit
    return written + (KANJI_DIGITS[number] if number else "")
