"""The days that a statute's sentence names, as dates: 令和九年三月三十一日, 同日, 施行日以後三年を経過する日."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from legal.text.dates import ERA_OFFSETS, western_year
from legal.text.numerals import parse_any_number

ONE_DAY = timedelta(days=1)
NUMBER = "[元〇一二三四五六七八九十百]{1,5}"
_ERA = "|".join(ERA_OFFSETS)
_ITEM = rf"第{NUMBER}号(?:の{NUMBER})*|ただし書|本文"
_OF_ITEM = r"(?:（施行期日等?）)?[ア-ン]?に(?:(?:掲げる|規定する)(?:改正)?規定の施行の日|(?:定める|規定する|掲げる)日)"
_BASE = re.compile(
    rf"（(?P<law_num>(?:{_ERA}){NUMBER}年(?:法律|政令)第{NUMBER}号)(?:。[^（）]*)?）"
    rf"(?:の?施行の日|附則第一[条項](?P<its_item>{_ITEM}){_OF_ITEM})"
    r"|(?P<open>[（「])|(?P<close>[）」])"
    rf"|(?:(?P<era>{_ERA})(?P<year>{NUMBER})年|同年)(?:(?P<month>{NUMBER})月(?P<day>{NUMBER}|末)日)?"
    rf"|同月(?P<day_of_month>{NUMBER}|末)日"
    r"|(?P<same>同日)"
    rf"|(?P<clause>附則第一条(?:第一項)?|附則第一項|前[条項]|同[条項])(?P<item>{_ITEM}){_OF_ITEM}"
    rf"|(?P<same_item>同号){_OF_ITEM}"
    r"|(?P<own>この(?:法律|政令|省令|府令|規則|命令)の?(?P<event>施行|公布)の日|(?<![の一-鿿])公布の日)"
    r"|(?P<word>(?<=[一-鿿のるたむ])日(?![本数])|期限|(?<=[る各の該翌前])年(?!度))"
)
_OWN_ITEM = re.compile(rf"(?<![一-鿿）])附則第一条(?:第一項)?(?P<item>{_ITEM})(?:(?!第{NUMBER}条).)*$")
_STEP = re.compile(
    r"の(?P<neighbour>翌|前)日"
    rf"|(?P<from>以後|から起算して、?|から|後)(?=[一-鿿])(?:(?P<years>{NUMBER})年)?(?:(?P<months>{NUMBER})箇?月)?"
    rf"(?:(?P<days>{NUMBER})日)?間?を経過(?P<tense>する|した)日"
)
_BRACKET = re.compile("[（）]")
_NAMING = re.compile("（(?:以下|[次同]|附則|第)[^（）「」。]*「([^「」]+)」という。）")


class Calendar:
    """The days that a sentence leaves to its 附則. This one, for a 本則, knows none."""

    def commencement(self, item: str = "") -> date | None:
        """When the law came into force, or those parts of it that a 号 or the ただし書 of its 第1条 lists."""
        return None

    def promulgation(self) -> date | None:
        return None

    def name_ending(self, text: str, end: int) -> tuple[str, date] | None:
        """The defined name, such as 五年施行日, that ends there, and its day."""
        return None

    def of_law(self, law_num: str) -> "Calendar":
        return Calendar()


@dataclass(frozen=True)
class NamedDay:
    start: int
    end: int
    day: date  # for a year, its last day
    is_year: bool
    is_literal: bool  # written out in full, so that it needs no explaining
    opened: str  # the brackets and quotation marks that are open around it
    name: str  # that the text gives it here: 適用期限


@dataclass(frozen=True)
class _Antecedents:
    """What 同日 and 同年 stand for. None after a day or year that depends on the facts."""

    day: date | None = None
    year: int | None = None


def after_brackets(text: str, at: int) -> int:
    """Past the 括弧書き that starts at `at`, if one does."""
    if not text.startswith("（", at):
        return at
    depth = 0
    for bracket in _BRACKET.finditer(text, at):
        depth += 1 if bracket[0] == "（" else -1
        if not depth:
            return bracket.end()
    return at


def outside_brackets(text: str) -> str:
    """Without its 括弧書き."""
    kept, at = [], 0
    while (start := text.find("（", at)) >= 0:
        end = after_brackets(text, start)
        kept.append(text[at:start] if end > start else text[at : start + 1])  # one left open stays
        at = max(end, start + 1)
    return "".join(kept) + text[at:]


def named_days(text: str, known: Calendar, *, follows_commencement: bool = False) -> Iterator[NamedDay]:
    """Only those that the text fixes. `follows_commencement` is for the 条 or 項 whose 前条 or 前項 is 施行期日."""
    last = _Antecedents()
    outer: list[tuple[str, _Antecedents]] = []
    at = 0
    while match := _BASE.search(text, at):
        at = match.end()
        if match["open"]:
            outer.append((match["open"], last))
            continue
        if match["close"]:
            last = outer.pop()[1] if outer else last
            continue
        start, is_year = match.start(), match[0].endswith("年")
        if not match["word"]:
            day = _written_day(match, last) or _commencement(match, known, follows_commencement)
        elif named := known.name_ending(text, at):
            start, day = at - len(named[0]), named[1]
        else:
            day = None
        if day is None:
            last = _Antecedents(last.day, None) if is_year else _Antecedents(None, last.year)
            continue
        while not is_year and (step := _STEP.match(text, after_brackets(text, at))) and day.year < 9000:
            if naming := _NAMING.match(text, at):
                yield NamedDay(start, at, day, is_year=False, is_literal=False, opened="（", name=naming[1])
            day, at = _stepped(day, step), step.end()
        last = _Antecedents(last.day if is_year else day, day.year)
        naming = _NAMING.match(text, at)
        is_literal = bool(match["era"]) and at == match.end()
        opened = "".join(mark for mark, _ in outer)
        yield NamedDay(start, at, day, is_year, is_literal, opened, naming[1] if naming else "")


def _written_day(match: re.Match[str], last: _Antecedents) -> date | None:
    if match["same"]:
        return last.day
    if match["day_of_month"]:
        return last.day and _date(last.day.year, last.day.month, match["day_of_month"])
    if match["era"]:
        year = western_year(match["era"], _number(match["year"]))
    elif match[0].startswith("同年") and last.year:
        year = last.year
    else:
        return None
    return _date(year, _number(match["month"]) or 12, match["day"] or "末")


def _commencement(match: re.Match[str], known: Calendar, follows_commencement: bool) -> date | None:
    if match["law_num"]:
        return known.of_law(match["law_num"]).commencement(match["its_item"] or "")
    if match["own"]:
        return known.commencement() if match["event"] == "施行" else known.promulgation()
    clause, before = match["clause"] or "", match.string[: match.start()]
    if clause.startswith("附則"):
        is_own = not re.fullmatch("[一-鿿）]", before[-1:])  # 改正法附則第一条 is another law's
        return known.commencement(match["item"]) if is_own else None
    if clause.startswith("前"):
        return known.commencement(match["item"]) if follows_commencement else None
    if (clause or match["same_item"]) and (earlier := _OWN_ITEM.search(before)):
        is_nearest = clause or "号" not in before[earlier.end("item") :].replace("同号", "")
        return known.commencement(match["item"] or earlier["item"]) if is_nearest else None
    return None


def _number(written: str | None) -> int:
    return parse_any_number(written or "") or 0


def _date(year: int, month: int, day: str) -> date | None:
    try:
        return date(year, month, calendar.monthrange(year, month)[1] if day == "末" else _number(day))
    except ValueError:
        return None


def _stepped(day: date, step: re.Match[str]) -> date:
    """Counted as 民法140条 and 143条 have it: 以後 and から起算して count the first day, から and 後 do not."""
    if step["neighbour"]:
        return day + ONE_DAY if step["neighbour"] == "翌" else day - ONE_DAY
    first = day + ONE_DAY if step["from"] in ("から", "後") else day
    months = first.month - 1 + 12 * min(_number(step["years"]), 200) + min(_number(step["months"]), 2400)
    year, month = first.year + months // 12, months % 12 + 1
    length = calendar.monthrange(year, month)[1]
    last = date(year, month, length) if first.day > length else date(year, month, first.day) - ONE_DAY
    last += timedelta(days=_number(step["days"]))
    return last + ONE_DAY if step["tense"] == "した" else last
