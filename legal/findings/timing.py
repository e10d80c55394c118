"""The time that a sentence, a heading or a document says it is about, and the years whose law a ruling applies."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from legal.findings.statements import Statement
from legal.text.dates import ONE_DAY, parse_year
from legal.text.figures import fold_figures
from legal.text.patterns import DATE_NUMBER, TYPED_YEAR, compiled
from legal.text.periods import Period, PeriodKind, parse_period

_DAY = f"{TYPED_YEAR}(?: ?年 ?{DATE_NUMBER} ?月 ?{DATE_NUMBER} ?日|[./-][0-9]{{1,2}}[./-][0-9]{{1,2}})"
_TIME = compiled(
    f"(?:(?P<first>{_DAY}) ?(?:から|[~〜～]|至) ?(?P<last>{_DAY})"
    f"|(?P<period>{TYPED_YEAR} ?(?:年分|年 ?{DATE_NUMBER} ?月(?:期|決算))|{_DAY})"
    f"|(?P<year>{TYPED_YEAR}) ?年(?!度|法律|政令|.{{0,2}}改正)(?:(?P<month>{DATE_NUMBER})月末?)?(?![0-9]))"
    "(?P<edge>付|の?(?:改正|判決|裁決|公布|作成)|まで|以前|前|以後|以降|から|より|現在|時点|当時|中(?![小間古途止]))?"
)
_REFORM = compiled(f"(?P<year>{TYPED_YEAR}) ?年度?の?(?:税制)?改正")
_CHANGE = compiled(
    "引き?[上下]げ|延長|短縮|拡[充大]|縮[小減]|改められ|改正され|変更され|見直され|創設|[とに]な(?:った|りました)|とされ(?:た|ました)"
)
_OLD_BEFORE = compiled(
    "(?:改正前|従[前来](?!の例|の?(?:家屋|住宅|土地|宅地|資産))|かつて|以前は|これまで|旧(?:法|規定|制度)?|当時)[^、。）]{0,25}$"
)
_OLD_AFTER = compiled(
    "(?!超|以上)[^、。0-9]{0,6}(?:(?<![日時後])から|→|⇒)[^、。]{0,12}[0-9]|[^、。0-9]{0,6}(?:でした|であった|だった|とされていた|とされていました)"
)
_PLANNED = compiled(
    "改正案|大綱|改正[^。]{0,60}(?:予定|見込)|(?:られる|される|なる)(?:予定|見込み?)(?:です|である|だ|と|[。、）]|$)"
)
_EVENT_LABEL = compiled(
    "(?:相続開始|相続発生|死亡|贈与|譲渡|売却|基準|判定)(?:年月)?日|課税時期|事業年度|課税期間|対象(?:年分|期間|年度|期)|決算期|年分"
)
_LABELLED = compiled(rf"\W*(?:{_EVENT_LABEL.pattern})\W*は?\W*自?\W*")
_AFTER_A_LABEL = compiled(rf"(?:{_EVENT_LABEL.pattern}) ?[:：]\W*$")
# A year in a title is any event's, unless it names an edition or a yearly task.
_OF_THAT_YEAR = compiled(r"\W?の?(?:版|用|年末調整|税額表|早見表|速算表)")
_NOW = compiled("(?:現在|現行[法制度]*|今|現時点|本年分?|今年分?|当期|今期)(?:で?は|の|も)")
_LONGEST_TITLE = 60
_LONGEST_YEAR = 550  # days
_HEAD, _TAIL = 6000, 3000  # characters: the facts come first, and the last steps of the case last
_TITLE_LINES = 8
_IS_A_RULING = compiled(r"(?m)^\W{0,2}(?:裁\s?決\s?書|主\s?文\s?(?:$|[1１本原被控上]))|^税務訴訟資料")
_PARTY = compiled("請求人|原処分庁|原告|被告|控訴人|上告人")
_CONTESTS = compiled("争点|事案の概要|当審判所|当裁判所")
_FEWEST_MENTIONS = 8
_USUAL_YEARS = 3  # from the facts to the ruling
_MOST_YEARS = 10


@dataclass(frozen=True)
class StatedTime:
    start: int
    end: int
    period: Period
    is_exact: bool  # false for a time that only opens a span, or that may be any event's
    is_ruling: bool = False  # the date of a ruling, which applies the law of some years before
    is_open: bool = False  # 令和2年分以後, which speaks of today too
    is_labelled: bool = False  # as in 相続開始日：…, which holds wherever it stands


def times_in(text: str, today: date) -> Iterator[StatedTime]:
    """A span that has not ended by today names no time: it is a measure's own term."""
    for match in _TIME.finditer(fold_figures(text)):
        edge = match["edge"] or ""
        period = _period_of(match)
        if not period or (edge.endswith(("付", "改正", "公布", "作成"))):
            continue
        is_a_year = (
            period.kind is PeriodKind.BUSINESS_YEAR and (period.last - period.first).days < _LONGEST_YEAR
        )
        if match["last"] and not is_a_year:
            period, edge = Period.day(period.last), "まで"
        if edge in ("まで", "以前", "前") and period.last >= today and not (match["last"] and is_a_year):
            continue
        if edge == "前":
            period = Period.day(period.first - ONE_DAY)
        is_named = bool(match["period"] or match["last"]) and period.kind is not PeriodKind.DAY
        is_exact = edge in ("現在", "時点", "当時", "中", "まで", "以前", "前") or (is_named and not edge)
        yield StatedTime(
            *match.span(),
            period,
            is_exact,
            edge.endswith(("判決", "裁決")),
            edge in ("以後", "以降", "から", "より"),
        )


def _period_of(match: re.Match[str]) -> Period | None:
    if match["last"]:
        return parse_period(f"{match['first']}から{match['last']}")
    if match["period"]:
        return parse_period(match["period"])
    if not match["month"]:
        return parse_period(f"{match['year']}年分")
    month = parse_period(f"{match['year']}年{match['month']}月期")
    is_its_end = match["edge"] in ("まで", "以前")
    return month and Period.day(month.last if is_its_end else month.last.replace(day=1))


def time_of_title(line: str, today: date) -> StatedTime | None:
    """令和6年分の確定申告について, 相続開始日：…, ［…現在法令等］ or （…裁決）. Not the day on which it was written."""
    times = list(times_in(line[: 2 * _LONGEST_TITLE], today))
    if len({each.period for each in times}) != 1:
        return None
    time = times[0]
    if _LABELLED.fullmatch(line[: time.start]) or _AFTER_A_LABEL.search(line[: time.start]):
        return replace(time, is_labelled=True)
    is_a_title = len(line) <= _LONGEST_TITLE and "。" not in line
    is_its_own_date = time.is_ruling and not re.search(r"\w", line[: time.start] + line[time.end :])
    is_open = (
        line[time.start : time.end].endswith(("まで", "以前", "前")) and time.period.kind is PeriodKind.DAY
    )
    is_its_year = time.period.kind is PeriodKind.CALENDAR_YEAR and _OF_THAT_YEAR.match(line, time.end)
    is_its_time = (time.is_exact and not is_open) or is_its_own_date or is_its_year
    return time if is_a_title and is_its_time else None


def turns_to_now(words: str) -> bool:
    """As the second half of 当時は6.3%、現在は7.8% does."""
    return any(not words[: each.start()].endswith(("日", "月", "年", "末")) for each in _NOW.finditer(words))


def reform_year(said: Statement) -> int | None:
    """Of the 令和7年度改正 that its sentence reports."""
    reforms = list(_REFORM.finditer(said.before))
    reform = reforms[-1] if reforms else _REFORM.search(said.after)
    return parse_year(reform["year"]) if reform else None


def reports_a_change(said: Statement) -> bool:
    return bool(
        _CHANGE.search(said.after) and ("改正" in said.before + said.after or "から" in said.before[-20:])
    ) or bool(re.search("(?:改正後[^、。]{0,12}|[→⇒] ?)$", said.before))


def is_given_as_former(said: Statement) -> bool:
    """The A of 改正により A から B に, or of 改正前は A."""
    return bool(_OLD_BEFORE.search(said.before) or (not said.is_date and _OLD_AFTER.match(said.after)))


def is_planned(said: Statement) -> bool:
    return bool(_PLANNED.search(said.before + said.after))


class RulingYears(NamedTuple):
    """They lie before the ruling's own date, which its text often lacks."""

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
