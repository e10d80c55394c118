"""The values that a text states, figures and dates alike, and how each is written for people."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from legal.text.dates import era_date, month_end, parse_year
from legal.text.figures import Unit, figures_in
from legal.text.numerals import parse_any_number
from legal.text.patterns import DATE_NUMBER, TYPED_ERA, compiled

_DATE = compiled(
    rf"(?:(?P<year>{TYPED_ERA} ?{DATE_NUMBER}|(?<![0-9])(?:19|20)[0-9]{{2}}|同) ?年 ?)?"
    rf"(?:(?<![0-9])(?P<month>{DATE_NUMBER})|翌々?) ?月の? ?(?:(?P<day>{DATE_NUMBER}) ?日|末日?)"
    rf"|(?P<short_year>{TYPED_ERA}[0-9]{{1,2}}|(?<![0-9])20[0-9]{{2}})[./-](?P<short_month>[0-9]{{1,2}})[./-](?P<short_day>[0-9]{{1,2}})(?![0-9])"
)


class DateUnit(StrEnum):
    DATE = "date"  # its value is an ordinal
    DEADLINE = "deadline"  # 3月15日 is 315, and 翌月10日 is 10


def are_alike(one: Unit | DateUnit, other: Unit | DateUnit) -> bool:
    """Whether a figure of one unit could be written in error for one of the other: 60日 for 三月."""
    return one is other or {one, other} == {Unit.MONTHS, Unit.DAYS}


class WrittenValue(NamedTuple):
    start: int
    end: int
    unit: Unit | DateUnit
    value: Fraction


def values_in(text: str) -> list[WrittenValue]:
    """Its figures and dates, in order."""
    dates = [WrittenValue(*each) for each in _dates_in(text)]
    in_dates = {at for each in dates for at in range(each.start, each.end)}
    return sorted([*dates, *(WrittenValue(*each) for each in figures_in(text) if each.start not in in_dates)])


def _dates_in(text: str) -> Iterator[tuple[int, int, DateUnit, Fraction]]:
    year = None
    for match in _DATE.finditer(text):
        written_year = match["year"] or match["short_year"]
        month = parse_any_number(match["month"] or match["short_month"] or "0") or 0
        day = parse_any_number(match["day"] or match["short_day"] or "0") or 0
        if not written_year:
            if month <= 12 and day <= 31 and (month or day):
                yield (
                    *match.span(),
                    DateUnit.DEADLINE,
                    Fraction(100 * month + (day or month_end(2001, month).day)),
                )
            continue
        year = year if written_year == "同" else parse_year(written_year)
        with suppress(ValueError):
            if year:
                ordinal = date(year, month, day or month_end(year, month).day).toordinal()
                yield *match.span(), DateUnit.DATE, Fraction(ordinal)


def label_of(unit: Unit | DateUnit, value: Fraction) -> str:
    whole = int(value)
    if unit is DateUnit.DATE:
        return era_date(date.fromordinal(whole))
    if unit is DateUnit.DEADLINE:
        return f"{whole // 100 or '翌'}月{whole % 100}日"
    if unit is Unit.YEN and value == whole >= 10_000 and not whole % 10_000:
        billions, rest = divmod(whole // 10_000, 10_000)
        return f"{f'{billions:,}億' if billions else ''}{f'{rest:,}万' if rest else ''}円"
    if unit is Unit.RATE:
        is_a_fraction = value.denominator in (2, 3, 4, 6, 8) or 100_000 % value.denominator
        return (
            f"{value.denominator}分の{value.numerator}"
            if is_a_fraction and value.denominator != 4
            else f"{float(value * 100):g}%"
        )
    if unit is Unit.MONTHS:
        return f"{float(value):g}か月" if value % 12 else f"{whole // 12}年"
    return f"{whole if value == whole else float(value):,}{_UNIT_NAMES[unit]}"


_UNIT_NAMES = {
    Unit.YEN: "円",
    Unit.DAYS: "日",
    Unit.HOURS: "時間",
    Unit.AGE: "歳",
    Unit.AREA: "㎡",
    Unit.PEOPLE: "人",
    Unit.TIMES: "倍",
}
