"""A day as people type it, and as a Japanese document writes it."""

import re
from contextlib import suppress
from datetime import date

from legal.dates import ERA_DATE, ERA_OFFSETS, find_era_date
from legal.text import fold_width

_WESTERN = re.compile(r"(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?|(\d{4})(\d\d)(\d\d)", re.ASCII)
_BY_LETTER = dict(zip("MTSHR", ERA_OFFSETS, strict=True))
_TYPED = str.maketrans({"／": "/", "．": ".", "ー": "-", "㋿": "令和", "㍻": "平成", "㍼": "昭和"})
_FIRST_DAYS = {
    "令和": date(2019, 5, 1),
    "平成": date(1989, 1, 8),
    "昭和": date(1926, 12, 25),
    "大正": date(1912, 7, 30),
    "明治": date.min,
}


def parse_day(written: str) -> date | None:
    """2026-04-01, 2026/4/1, 20260401, 令和8年4月1日 or R8.4.1, in either width."""
    text = "".join(fold_width(written).translate(_TYPED).split())
    if western := _WESTERN.fullmatch(text):
        with suppress(ValueError):
            return date(*(int(part) for part in western.groups() if part))
        return None
    text = _BY_LETTER.get(text[:1].upper(), text[:1]) + re.sub("[-/]", ".", text[1:])
    return find_era_date(text) if ERA_DATE.fullmatch(text) else None


def era_date(day: date) -> str:
    """令和8年4月1日"""
    era = next(name for name, first in _FIRST_DAYS.items() if day >= first)
    return f"{_year_in(era, day.year)}{day.month}月{day.day}日"


def era_year(year: int) -> str:
    """By the era of its spring, when the tax laws are amended: 2019 is 平成31年."""
    # Compared as numbers, since a mistyped year can lie past any `date`.
    era = next(
        name for name, first in _FIRST_DAYS.items() if (year, 3, 31) >= (first.year, first.month, first.day)
    )
    return _year_in(era, year)


def _year_in(era: str, year: int) -> str:
    nth = year - ERA_OFFSETS[era]
    return f"{era}{'元' if nth == 1 else nth}年"
