"""Era dates, and the law numbers that are built on them."""

import re
from datetime import date
from functools import lru_cache

from legal.numerals import parse_any_number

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
