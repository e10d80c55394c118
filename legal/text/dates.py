"""Era dates, and the law numbers that are built on them."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, datetime, timedelta, timezone
from functools import lru_cache

from legal.text.folding import fold_width
from legal.text.numerals import parse_any_number
from legal.text.patterns import DATE_NUMBER, ERA_NAMES, SHORT_ERA, TYPED_ERA, compiled

ONE_DAY = timedelta(days=1)

# The first and last day of each era. Until 平成, an era began on the day that the one before it ended.
_ERA_DAYS = {
    "明治": (date(1868, 1, 1), date(1912, 7, 30)),
    "大正": (date(1912, 7, 30), date(1926, 12, 25)),
    "昭和": (date(1926, 12, 25), date(1989, 1, 7)),
    "平成": (date(1989, 1, 8), date(2019, 4, 30)),
    "令和": (date(2019, 5, 1), date.max),
}
ERA_OFFSETS = {era: first.year - 1 for era, (first, _) in _ERA_DAYS.items()}
_ERA_BY_LETTER = dict(zip("MTSHR", ERA_NAMES, strict=True))
_ERA_BY_INITIAL = {era[0]: era for era in ERA_NAMES} | _ERA_BY_LETTER
# 令和8年4月1日 or 平11.3.12
ERA_DATE = compiled(
    rf"({SHORT_ERA})\s*({DATE_NUMBER})\s*"
    rf"(?:年\s*({DATE_NUMBER})\s*月\s*({DATE_NUMBER})\s*日|[.．・]\s*({DATE_NUMBER})\s*[.．・]\s*({DATE_NUMBER}))"
)
_ERA_YEAR = compiled(f"({TYPED_ERA})({DATE_NUMBER})")
# 2026-04-01, 2026年4月1日 or 20260401
_WESTERN_DATE = compiled(r"(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?|(\d{4})(\d\d)(\d\d)", re.ASCII)
# 平成元年六月二八日法律第三九号
_LAW_NUMBER = compiled(
    f"({SHORT_ERA})({DATE_NUMBER})年(?:{DATE_NUMBER}月{DATE_NUMBER}日)?(.+?)第?({DATE_NUMBER})号"
)
_TYPED = str.maketrans({"／": "/", "．": ".", "ー": "-", "㋿": "令和", "㍻": "平成", "㍼": "昭和"})
JST = timezone(timedelta(hours=9))


def western_year(era: str, year: int) -> int:
    return ERA_OFFSETS[era_named(era)] + year


def era_named(era: str) -> str:
    """From its name, its first character or its letter."""
    return _ERA_BY_INITIAL[era[0]]


def is_in_era(day: date, era: str) -> bool:
    first, last = _ERA_DAYS[era_named(era)]
    return first <= day <= last


def find_era_date(text: str) -> date | None:
    """The first real date in `text`: `令和8年4月1日`, `昭和六十三年十二月三十日` or `平11.3.12`."""
    for match in ERA_DATE.finditer(text):
        year, month, day = (parse_any_number(part) for part in match.groups()[1:] if part)
        if year and month and day:
            try:
                return date(western_year(match[1], year), month, day)
            except ValueError:
                continue
    return None


@lru_cache(maxsize=8192)
def law_number_key(law_num: str) -> str:
    """One spelling for a law number: 平成元年六月二八日法律第三九号 and 平成元年法律第三十九号 agree."""
    compact = "".join(law_num.split())
    match = _LAW_NUMBER.fullmatch(compact)
    if not match or not (year := parse_any_number(match[2])) or not (number := parse_any_number(match[4])):
        return compact
    return f"{western_year(match[1], year)}{match[3]}{number}"


def as_typed_date(written: str) -> str:
    """Without spaces, and with one spelling for each digit, separator and era."""
    return "".join(fold_width(written).translate(_TYPED).split())


def parse_year(written: str) -> int | None:
    """2025, 令和7年 or R7, as a Western year."""
    text = as_typed_date(written).removesuffix("年")
    if match := _ERA_YEAR.fullmatch(text.upper()):
        nth = parse_any_number(match[2])
        return western_year(match[1], nth) if nth else None
    year = parse_any_number(text)
    return year if year and year >= 1000 else None


def parse_day(written: str) -> date | None:
    """2026-04-01, 2026/4/1, 20260401, 令和8年4月1日 or R8.4.1, in either width."""
    text = as_typed_date(written)
    if western := _WESTERN_DATE.fullmatch(text):
        with suppress(ValueError):
            return date(*(int(part) for part in western.groups() if part))
        return None
    text = _ERA_BY_LETTER.get(text[:1].upper(), text[:1]) + re.sub("[-/]", ".", text[1:])
    return find_era_date(text) if ERA_DATE.fullmatch(text) else None


def month_end(year: int, month: int) -> date:
    return date(year, month, monthrange(year, month)[1])


def months_on(day: date, months: int) -> date:
    """The same day of the month, or the last day of a month that is too short for it."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    last = month_end(year, month + 1)
    return last.replace(day=min(day.day, last.day))


def era_date(day: date) -> str:
    """令和8年4月1日"""
    return f"{era_year_of(day)}{day.month}月{day.day}日"


def era_year_of(day: date) -> str:
    """令和8年"""
    return _year_of(day.year, day.month, day.day)


def era_year(year: int) -> str:
    """By the era of its spring, when the tax laws are amended: 2019 is 平成31年."""
    return _year_of(year, 3, 31)


def year_in_era(era: str, nth: int) -> str:
    """令和元年, 令和2年"""
    return f"{era_named(era)}{'元' if nth == 1 else nth}年"


def _year_of(year: int, month: int, day: int) -> str:
    """The Western year, for a day before 明治. It takes numbers because a mistyped year can lie past any `date`."""
    for era, (first, _) in reversed(_ERA_DAYS.items()):
        if (year, month, day) >= (first.year, first.month, first.day):
            return year_in_era(era, year - ERA_OFFSETS[era])
    return f"{year}年"


def day_in_japan(timestamp: str) -> date:
    return datetime.fromisoformat(timestamp).astimezone(JST).date()
