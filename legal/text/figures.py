"""Amounts, rates and periods in a text, by value: 百分の八 is 8%, and 一年 is 12か月."""

from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from legal.text.folding import fold_width
from legal.text.numerals import parse_amount
from legal.text.patterns import AMOUNT, ERA, ERA_NAMES, KANJI_NUMERALS, LARGE_UNITS, WESTERN_YEAR, compiled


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
_NUMERALS = f"0-9{KANJI_NUMERALS}{LARGE_UNITS}"
_ANY_NUMERAL = compiled(f"[{_NUMERALS}]")  # a text with none is spared compiling the pattern of figures
# Every date and figure starts so. Looking for it first spares trying each form at every 第五条, and at every other word.
_START = (
    f"(?=[{''.join(era[0] for era in ERA_NAMES)}RHSXY×○同翌毎本]"
    f"|[{_NUMERALS}][{_NUMERALS},、.・]{{0,40}}+[ 分/かカヵケヶ箇{''.join(unit[0] for unit in _UNITS)}])"
)
_FIGURE = compiled(
    rf"{_START}(?:(?P<date>(?:(?:{ERA}|[平昭令RHSXY×○]) ?(?:{AMOUNT}|[元○A-Z]{{1,2}}) ?年|{WESTERN_YEAR}年)"
    rf"(?: ?{AMOUNT} ?月)?(?: ?{AMOUNT} ?日)?|(?:{AMOUNT}年)?(?:{AMOUNT}|[○同翌毎])月 ?(?:{AMOUNT}|[末○])日"
    rf"|[同翌毎本]年{AMOUNT}月)"
    rf"|(?P<whole>{AMOUNT}) ?分の ?(?P<share>{AMOUNT})"
    rf"|(?<![0-9/.])(?P<over>[0-9]{{1,2}}(?:\.[0-9]{{1,2}})?)/(?P<under>[0-9]{{1,4}})(?![0-9/])"
    rf"|(?P<years>{AMOUNT})年(?:(?P<months>{AMOUNT})[かカヵケヶ箇]?月(?=以内|間|を経過)|半)"
    rf"|(?<![第同唯均統])(?P<number>{AMOUNT}) ?(?P<counter>[かカヵケヶ箇](?=[月年]))?(?P<unit>{'|'.join(_UNITS)})"
    r"(?!(?<=年)(?:分|度|目|改正|法律|版)|(?<=割)[合引賦当]|(?<=円)[換建貨滑]|(?<=[月日])(?:付|目)|(?<=人)(?:当|あた|につ|親方)))"
)
_AS_ASCII = dict(zip("％，．／", "%,./", strict=True))
_AS_PRINTED = str.maketrans("()｢｣：", "（）「」:")


def figures_in(text: str) -> Iterator[Figure]:
    """Dates are skipped. A bare 9月 is kept, since only its sentence can tell September from nine months."""
    folded = fold_figures(text)
    for match in _FIGURE.finditer(folded) if _ANY_NUMERAL.search(folded) else ():
        if match["whole"] or match["under"]:
            if whole := parse_amount(match["whole"] or match["under"]):
                yield Figure(
                    match.start(),
                    match.end(),
                    Unit.RATE,
                    parse_amount(match["share"] or match["over"]) / whole,
                )
        elif match["years"]:
            months = 12 * parse_amount(match["years"]) + parse_amount(match["months"] or "6")
            yield Figure(match.start(), match.end(), Unit.MONTHS, months)
        elif match["number"]:
            unit, size = _UNITS[match["unit"]]
            yield Figure(match.start(), match.end(), unit, parse_amount(match["number"]) * size)


def fold_figures(text: str) -> str:
    """Half-width digits and marks. It maps one character to one, so that offsets hold."""
    text = fold_width(text.replace("　", " "))  # most of a statute's lines have nothing else for it to fold
    for wide, narrow in _AS_ASCII.items():  # many times quicker than `translate`
        text = text.replace(wide, narrow)
    return text


def fold_prose(text: str) -> str:
    """As `fold_figures`, and with one form of each bracket and of the colon."""
    return fold_figures(text).translate(_AS_PRINTED)
