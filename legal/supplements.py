"""Telling a law's 附則 apart by the laws that added them."""

import re
from collections.abc import Sequence

from legal.address import Supplement
from legal.text.dates import ERA_OFFSETS, law_number_key, year_in_era
from legal.text.numerals import parse_any_number, to_kanji
from legal.text.patterns import DATE_NUMBER, ERA, KANJI_DIGITS, compiled

_PLAIN_NUMBER = compiled(
    f"({ERA})({DATE_NUMBER})年(?:{DATE_NUMBER}月{DATE_NUMBER}日)?(法律|政令|[一-鿿]{{1,6}}[省府]令)第({DATE_NUMBER})号"
)
_LONGEST_ERA = 64


def fitting(acts: Sequence[str | None], wanted: Supplement) -> list[int]:
    """The orders, from 1, of the 附則 that it can mean. `acts` has the number of the law that added each."""
    if wanted.order:
        return [wanted.order] if wanted.order <= len(acts) else []
    numbers = enumerate(acts, start=1)
    if wanted.law_num:
        key = law_number_key(wanted.law_num)
        return [order for order, law_num in numbers if law_num and law_number_key(law_num) == key]
    return [order for order, law_num in numbers if _is_of_year(law_num, wanted)]


def _is_of_year(law_num: str | None, wanted: Supplement) -> bool:
    if not law_num:
        return not wanted.year
    kind = "[省府]令" if wanted.issued_as == "省令" else wanted.issued_as
    return year_of(law_num) == wanted.year and bool(re.search(kind, law_num))


def year_of(law_num: str) -> int | None:
    year = law_number_key(law_num)[:4]
    return int(year) if year.isdecimal() else None


def supplement_at(acts: Sequence[str | None], order: int) -> Supplement:
    """Named by its amending law, as people do, wherever that tells it from the others."""
    law_num = acts[order - 1]
    named = Supplement(law_num=plain_law_number(law_num)) if law_num else Supplement()
    is_plain = not law_num or _plain(law_num)
    return named if is_plain and fitting(acts, named) == [order] else Supplement(order)


def plain_law_number(law_num: str) -> str:
    """平成二八年三月三一日法律第一五号 as 平成28年法律第15号. The rare kinds stay as they are."""
    return _plain(law_num) or law_num


def _plain(law_num: str) -> str | None:
    if not (match := _PLAIN_NUMBER.fullmatch("".join(law_num.split()))):
        return None
    era, kind = match[1], match[3]
    year, number = parse_any_number(match[2]), parse_any_number(match[4])
    return f"{year_in_era(era, year)}{kind}第{number}号" if year and number else None


def year_spellings(year: int) -> list[str]:
    """As the heading of a 附則 may write it: 平成二八年 or 平成二十八年."""
    spellings = []
    for era, offset in ERA_OFFSETS.items():
        if 1 <= (count := year - offset) <= _LONGEST_ERA:
            digits = "元" if count == 1 else "".join(KANJI_DIGITS[int(digit)] for digit in str(count))
            spellings += [f"{era}{digits}年", f"{era}{to_kanji(count)}年"]
    return spellings
