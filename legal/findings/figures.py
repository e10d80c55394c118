"""Amounts, rates and periods in a text, by value: 百分の八 is 8%, and 一年 is 12か月."""

import re
from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from legal.text.folding import fold_width
from legal.text.numerals import parse_any_number
from legal.text.patterns import KANJI_DIGITS


class Unit(StrEnum):
    YEN = "yen"
    RATE = "rate"
    MONTHS = "months"  # years too
    DAYS = "days"  # weeks too
    HOURS = "hours"
    AGE = "age"
    AREA = "area"
    PEOPLE = "people"
    TIMES = "times"


class Figure(NamedTuple):
    start: int
    end: int
    unit: Unit
    value: Fraction


_UNITS: dict[str, tuple[Unit, Fraction | int]] = {
    "円": (Unit.YEN, 1),
    "%": (Unit.RATE, Fraction(1, 100)),
    "パーセント": (Unit.RATE, Fraction(1, 100)),
    "割": (Unit.RATE, Fraction(1, 10)),
    "年": (Unit.MONTHS, 12),
    "月": (Unit.MONTHS, 1),
    "週間": (Unit.DAYS, 7),
    "日": (Unit.DAYS, 1),
    "時間": (Unit.HOURS, 1),
    "歳": (Unit.AGE, 1),
    "才": (Unit.AGE, 1),
    "平方メートル": (Unit.AREA, 1),
    "㎡": (Unit.AREA, 1),
    "m2": (Unit.AREA, 1),
    "m²": (Unit.AREA, 1),
    "人": (Unit.PEOPLE, 1),
    "倍": (Unit.TIMES, 1),
}
_SIZES = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "億": 10**8, "兆": 10**12}
_DIGIT = f"[0-9{KANJI_DIGITS}]"
_NUMERAL = f"[0-9{KANJI_DIGITS}十百千万億兆]"
NUMBER = (
    rf"(?<!{_NUMERAL})(?![万億兆])(?:{_NUMERAL}|(?<=[0-9]),(?=[0-9]{{3}})|(?<={_DIGIT})、(?={_DIGIT}{{2}}〇|〇)){{1,24}}+"
    rf"(?:(?:\.[0-9]{{1,4}}|(?<![0-9])・[{KANJI_DIGITS}]{{1,4}})[万億]?)?"
)
_PIECE = re.compile(rf"({_DIGIT}+(?:\.{_DIGIT}+)?)|(.)")
_FIGURE = re.compile(
    rf"(?P<date>(?:(?:明治|大正|昭和|平成|令和|[平昭令RHSXY×○]) ?(?:{NUMBER}|[元○A-Z]{{1,2}}) ?年|(?:19|20)[0-9]{{2}}年)"
    rf"(?: ?{NUMBER} ?月)?(?: ?{NUMBER} ?日)?|(?:{NUMBER}年)?(?:{NUMBER}|[○同翌毎])月 ?(?:{NUMBER}|[末○])日"
    rf"|[同翌毎本]年{NUMBER}月)"
    rf"|(?P<whole>{NUMBER}) ?分の ?(?P<share>{NUMBER})|(?<![0-9/])(?P<over>[0-9]{{1,2}})/(?P<under>[0-9]{{1,4}})(?![0-9/])"
    rf"|(?P<years>{NUMBER})年(?:(?P<months>{NUMBER})[かカヵケヶ箇]?月(?=以内|間|を経過)|半)"
    rf"|(?<![第同唯均統])(?P<number>{NUMBER}) ?(?P<counter>[かカヵケヶ箇](?=[月年]))?(?P<unit>{'|'.join(_UNITS)})"
    r"(?!(?<=年)(?:分|度|目|改正|法律|版)|(?<=割)[合引賦当]|(?<=円)[換建貨滑]|(?<=[月日])(?:付|目)|(?<=人)(?:当|あた|につ|親方))"
)
_AS_ASCII = str.maketrans("％，．／", "%,./")


def figures_in(text: str) -> Iterator[Figure]:
    """Dates are none. A bare 9月 is given, since only its sentence can tell September from nine months."""
    for match in _FIGURE.finditer(fold_figures(text)):
        if match["whole"] or match["under"]:
            if whole := value_of(match["whole"] or match["under"]):
                yield Figure(
                    match.start(), match.end(), Unit.RATE, value_of(match["share"] or match["over"]) / whole
                )
        elif match["years"]:
            months = 12 * value_of(match["years"]) + value_of(match["months"] or "6")
            yield Figure(match.start(), match.end(), Unit.MONTHS, months)
        elif match["number"]:
            unit, size = _UNITS[match["unit"]]
            yield Figure(match.start(), match.end(), unit, value_of(match["number"]) * size)


def fold_figures(text: str) -> str:
    """One character for one."""
    return fold_width(text).translate(_AS_ASCII)


@lru_cache(maxsize=4096)
def value_of(number: str) -> Fraction:
    """Of what NUMBER matches: 1億5,000万, 3千万, 二十三・二, 一〇〇、〇〇〇."""
    number = re.sub("[,、]", "", number).replace("・", ".")
    total = group = last = Fraction(0)
    for digits, other in _PIECE.findall(re.sub(r"(?<=[十百千])\.", "〇.", number)):
        if digits:
            whole, _, decimals = digits.partition(".")
            last = Fraction(_digits(whole + decimals), 10 ** len(decimals))
        elif (size := _SIZES.get(other, 1)) < _SIZES["万"]:
            group, last = group + (last or 1) * size, Fraction(0)
        else:
            total, group, last = total + (group + last) * size, Fraction(0), Fraction(0)
    return total + group + last


def _digits(digits: str) -> int:
    return int("".join(str(parse_any_number(digit)) for digit in digits))
