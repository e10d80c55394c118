"""Era dates, and the law numbers that are built on them."""

import re
from contextlib import suppress
from datetime import date
from functools import lru_cache

from legal.text.folding import fold_width
from legal.text.numerals import parse_any_number

ERA_OFFSETS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}
ERA = "(?:明治?|大正?|昭和?|平成?|令和?|(?<![A-Za-z])[MTSHR])"
_ERA_BY_INITIAL = {era[0]: era for era in ERA_OFFSETS} | dict(zip("MTSHR", ERA_OFFSETS, strict=True))
_ERA_DAYS = {
    "明治": (date(1868, 1, 1), date(1912, 7, 30)),
    "大正": (date(1912, 7, 30), date(1926, 12, 25)),
    "昭和": (date(1926, 12, 25), date(1989, 1, 7)),
    "平成": (date(1989, 1, 8), date(2019, 4, 30)),
    "令和": (date(2019, 5, 1), date.max),
}
_NUMBER = "[0-9０-９〇一二三四五六七八九十百千元]{1,7}"
_ERA = "明治?|大正?|昭和?|平成?|令和?"
ERA_DATE = re.compile(
    rf"({_ERA})\s*({_NUMBER})\s*(?:年\s*({_NUMBER})\s*月\s*({_NUMBER})\s*日|[.．・]\s*({_NUMBER})\s*[.．・]\s*({_NUMBER}))"
)
_LAW_NUMBER = re.compile(rf"({_ERA})({_NUMBER})年(?:{_NUMBER}月{_NUMBER}日)?(.+?)第?({_NUMBER})号")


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
