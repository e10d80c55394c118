"""The years whose law a 裁決 or a judgment applies. They lie before its own date, which its text often lacks."""

import re
from datetime import date
from typing import NamedTuple

from legal.findings.timing import time_of_title, times_in
from legal.text.periods import PeriodKind

_HEAD, _TAIL = 6000, 3000  # characters: the facts come first, and the last steps of the case last
_TITLE_LINES = 8
_IS_A_RULING = re.compile(r"(?m)^\W{0,2}(?:裁\s?決\s?書|主\s?文\s?(?:$|[1１本原被控上]))|^税務訴訟資料")
_PARTY = re.compile("請求人|原処分庁|原告|被告|控訴人|上告人")
_CONTESTS = re.compile("争点|事案の概要|当審判所|当裁判所")
_FEWEST_MENTIONS = 8
_USUAL_YEARS = 3  # from the facts to the ruling
_MOST_YEARS = 10


class RulingYears(NamedTuple):
    first: date
    last: date


def speaks_of_a_case(text: str) -> bool:
    """True also of a few lines taken from a ruling, whose years cannot be told."""
    return bool(_PARTY.search(text))


def ruling_years(text: str, today: date) -> RulingYears | None:
    """None for any other text, a memo that discusses rulings included."""
    head = text[:_HEAD]
    titles = (time_of_title(line, today) for line in head.split("\n", _TITLE_LINES)[:_TITLE_LINES])
    dated = next((each.period.last for each in titles if each and each.is_ruling), None)
    is_argued = _CONTESTS.search(head) and len(_PARTY.findall(head)) >= _FEWEST_MENTIONS
    if not (dated or is_argued or _IS_A_RULING.search(head)):
        return None
    ends = head + "\n" + text[max(_HEAD, len(text) - _TAIL) :]
    periods = [each.period for each in times_in(ends, today) if each.period.last <= today]
    days = [each.last for each in periods if each.kind is PeriodKind.DAY]
    if not (last := dated or max(days or [each.last for each in periods], default=None)):
        return None
    taxed = [each.first for each in periods if each.kind is not PeriodKind.DAY]
    recent = [each for each in taxed if 0 <= last.year - each.year <= _MOST_YEARS]
    return RulingYears(min(recent, default=date(last.year - _USUAL_YEARS, 1, 1)), last)
