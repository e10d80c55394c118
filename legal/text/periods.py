"""What a tax is asked for: a 年分, a 事業年度, or the day of an event."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from legal.text.dates import ONE_DAY, as_typed_date, era_date, era_year_of, month_end, parse_day, parse_year
from legal.text.numerals import parse_any_number
from legal.text.patterns import DATE_NUMBER, compiled

_CALENDAR_YEAR = compiled("(.+?)年?分")
_BUSINESS_YEAR = compiled(f"(.+?)[年./-]({DATE_NUMBER})月?(?:期|決算)")
_BETWEEN = compiled("/|~|から|至")


class PeriodKind(StrEnum):
    CALENDAR_YEAR = "calendar_year"  # a 年分
    BUSINESS_YEAR = "business_year"  # a 事業年度 or a 課税期間, of any length
    DAY = "day"  # of a death, a gift, a sale, a payment or a filing deadline


@dataclass(frozen=True)
class Period:
    first: date
    last: date
    kind: PeriodKind

    @staticmethod
    def calendar_year(year: int) -> "Period":
        return Period(date(year, 1, 1), date(year, 12, 31), PeriodKind.CALENDAR_YEAR)

    @staticmethod
    def year_ending(year: int, month: int) -> "Period":
        """The twelve months that end with that month."""
        return Period(month_end(year - 1, month) + ONE_DAY, month_end(year, month), PeriodKind.BUSINESS_YEAR)

    @staticmethod
    def day(day: date) -> "Period":
        return Period(day, day, PeriodKind.DAY)

    @property
    def label(self) -> str:
        """As an accountant writes it. `parse_period` reads it back."""
        year = era_year_of(self.last)
        if self.kind is PeriodKind.DAY:
            return era_date(self.first)
        if self.kind is PeriodKind.CALENDAR_YEAR:
            return f"{year}分"
        if self == Period.year_ending(self.last.year, self.last.month):
            return f"{year}{self.last.month}月期"
        return f"{era_date(self.first)}～{era_date(self.last)}"

    def overlaps(self, first: date, last: date) -> bool:
        return first <= self.last and self.first <= last


# `at` asks for the text in force on a date, and `period` for the wording that governs a Period.
When = date | Period


PERIOD_FORMS = "令和7年分、令和8年3月期、2025-10-01/2026-03-31、2026-08-10"


def parse_period(written: str) -> Period | None:
    """令和7年分, 2026年3月期, 2025-10-01/2026-03-31 or one date; in 和暦 too, and in either width."""
    text = as_typed_date(written)
    if day := parse_day(text):
        return Period.day(day) if _is_plausible(day.year) else None
    if match := _CALENDAR_YEAR.fullmatch(text):
        year = parse_year(match[1])
        return Period.calendar_year(year) if year and _is_plausible(year) else None
    if match := _BUSINESS_YEAR.fullmatch(text):
        year, month = parse_year(match[1]), parse_any_number(match[2])
        return (
            Period.year_ending(year, month)
            if year and _is_plausible(year) and month and month <= 12
            else None
        )
    # A slash may also stand inside either date, so each one is tried.
    for between in _BETWEEN.finditer(text):
        first = parse_day(text[: between.start()].removeprefix("自"))
        last = parse_day(text[between.end() :].removesuffix("まで"))
        if first and last and first <= last and _is_plausible(first.year) and _is_plausible(last.year):
            return Period(first, last, PeriodKind.BUSINESS_YEAR)
    return None


def _is_plausible(year: int) -> bool:
    """Also keeps arithmetic on a period away from the ends of `date`."""
    return 1868 <= year <= 2200
