"""The days that a statute's sentence names, as dates: 令和九年三月三十一日, 同日, 施行日以後三年を経過する日."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from legal.citations.find import FormalFinder
from legal.citations.models import Written
from legal.text.dates import ONE_DAY, month_end, months_on, western_year
from legal.text.numerals import parse_any_number
from legal.text.patterns import DATE_NUMBER, ERA, ERA_NAMES, IROHA, KANJI_NUMBER, compiled
from legal.text.sentences import Bracket, BracketIndex

MAIN_SENTENCE, PROVISO = "本文", "ただし書"
_LAST_YEAR = 9000  # counting on from a later one could overflow a date
# Each alternative names a day or a year. The last also finds those that depend on the facts: 譲渡をした日.
_DAY = compiled(
    f"(?=[（同にこ公日期年{''.join(era[0] for era in ERA_NAMES)}])(?:"  # the first letters, which is quick to test
    rf"（(?P<law_num>{ERA}{DATE_NUMBER}年(?:法律|政令)第{DATE_NUMBER}号)(?:。[^（）]*)?）の?施行の日"
    rf"|(?:(?P<era>{ERA})(?P<year>{DATE_NUMBER})年|同年)(?:(?P<month>{DATE_NUMBER})月(?P<day>{DATE_NUMBER}|末)日)?"
    rf"|同月(?P<day_of_month>{DATE_NUMBER}|末)日"
    r"|(?P<same>同日)"
    # It follows a citation: 附則第一条第二号に定める日.
    rf"|(?P<of_stage>(?:（施行期日等?）{IROHA}?)?に(?:(?:掲げる|規定する)(?:改正)?規定の施行の日|(?:定める|規定する|掲げる)日))"
    r"|(?P<own>この(?:法律|政令|省令|府令|規則|命令)の?(?P<event>施行|公布)の日|(?<![の一-鿿])公布の日)"
    r"|(?P<word>(?<=[一-鿿のるたむ])日(?![本数])|期限|(?<=[る各の該翌前])年(?!度)))"
)
_ERA = compiled(ERA)
_ENDS_A_NAME = compiled("[一-鿿）]")
# の翌日, 以後三年を経過する日
_OFFSET = compiled(
    r"の(?P<neighbour>翌|前)日"
    rf"|(?P<from>以後|から起算して、?|から|後)(?=[一-鿿])(?:(?P<years>{KANJI_NUMBER})年)?(?:(?P<months>{KANJI_NUMBER})箇?月)?"
    rf"(?:(?P<days>{KANJI_NUMBER})日)?間?を経過(?P<tense>する|した)日"
)
# （以下「適用期限」という。）
_NAMING = compiled("（(?:以下|[次同]|附則|第)[^（）「」。]*「([^「」]+)」という。）")


class Calendar:
    """The days that a sentence leaves to its 附則. This one, for a 本則, knows none."""

    def commencement(self, stage: str = MAIN_SENTENCE) -> date | None:
        """When the law came into force. A stage is the canonical number of a 号 of its 第1条, or PROVISO."""
        return None

    def promulgation(self) -> date | None:
        return None

    def name_ending(self, text: str, end: int) -> tuple[str, date] | None:
        """The defined name, such as 五年施行日, that ends there, and its day."""
        return None

    def of_law(self, law_num: str) -> "Calendar":
        return Calendar()


class NamedDay(NamedTuple):
    start: int
    end: int
    after: int  # past the aside that follows it, if one does
    day: date  # for a year, its last day
    is_year: bool
    is_literal: bool  # written out in full, so that it needs no explaining
    depth: int  # how many brackets it lies in
    is_quoted: bool
    name: str  # that the text gives it here: 適用期限


class _Antecedents(NamedTuple):
    """What 同日 and 同年 stand for. None after a day or year that depends on the facts."""

    day: date | None = None
    year: int | None = None


def named_days(text: str, known: Calendar, *, follows_commencement: bool = False) -> Iterator[NamedDay]:
    """Only those that the text fixes. `follows_commencement` is for the 条 or 項 whose 前条 or 前項 is 施行期日."""
    if type(known) is Calendar and not _ERA.search(text):  # there is no day to count from
        return iter(())
    return _DayReader(text, known, follows_commencement).read()


class _DayReader:
    def __init__(self, text: str, known: Calendar, follows_commencement: bool) -> None:
        self._text, self._known, self._follows_commencement = text, known, follows_commencement
        # What is said inside a bracket is forgotten after it.
        self._antecedents: dict[Bracket | None, _Antecedents] = {}

    @cached_property
    def _brackets(self) -> BracketIndex:
        return BracketIndex(self._text, across_lines=True)

    @cached_property
    def _citations(self) -> list[Written]:
        return FormalFinder(self._text).find()

    def read(self) -> Iterator[NamedDay]:
        text, at = self._text, 0
        while match := _DAY.search(text, at):
            at, is_year = match.end(), match[0].endswith("年")
            around = self._around(match.start())
            scopes = [*around, None]
            last = next(filter(None, map(self._antecedents.get, scopes)), _Antecedents())
            start, day = self._day_at(match, last)
            if day is None:
                self._antecedents[scopes[0]] = (
                    _Antecedents(last.day, None) if is_year else _Antecedents(None, last.year)
                )
                continue
            is_quoted = any(each.is_quote for each in around)
            while True:
                after, naming = self._brackets.after_aside(at), _NAMING.match(text, at)
                is_literal = bool(match["era"]) and at == match.end()
                name = naming[1] if naming else ""
                named = NamedDay(start, at, after, day, is_year, is_literal, len(around), is_quoted, name)
                if is_year or day.year >= _LAST_YEAR or not (offset := _OFFSET.match(text, after)):
                    break
                if name:  # only a starting point, but other sentences may use its name
                    yield named._replace(is_literal=False, depth=len(around) + 1)
                day, at = _counted_from(day, offset), offset.end()
            self._antecedents[scopes[0]] = _Antecedents(last.day if is_year else day, day.year)
            yield named

    def _around(self, position: int) -> list[Bracket]:
        """The innermost first."""
        around, bracket = [], self._brackets.around(position)
        while bracket:
            around.append(bracket)
            bracket = self._brackets.parents.get(bracket)
        return around

    def _day_at(self, match: re.Match[str], last: _Antecedents) -> tuple[int, date | None]:
        """Where the words for it start, and the day."""
        known, start = self._known, match.start()
        if match["law_num"]:
            return start, known.of_law(match["law_num"]).commencement()
        if match["own"]:
            return start, known.commencement() if match["event"] == "施行" else known.promulgation()
        if match["of_stage"] and (
            cited := next((each for each in self._citations if each.end == start), None)
        ):
            return cited.name_end if cited.law_num and cited.name_end else cited.start, self._stage_day(cited)
        if match["word"] or match["of_stage"]:
            name, day = known.name_ending(self._text, match.end()) or ("", None)
            return match.end() - len(name), day
        return start, _written_day(match, last)

    def _stage_day(self, cited: Written) -> date | None:
        """The day that a 号, the ただし書 or the 本文 of a 施行期日 sets."""
        stage = cited.numbers.item or (cited.part if cited.part in (PROVISO, MAIN_SENTENCE) else "")
        if cited.law_num and stage and _is_opening(cited):
            return self._known.of_law(cited.law_num).commencement(stage)
        if cited.relative in ("同条", "同項", "同号"):
            level = "item" if cited.relative == "同号" else "article"
            earlier = (each for each in reversed(self._citations) if each.end <= cited.start)
            meant = next(
                (each for each in earlier if getattr(each.numbers, level) or _is_opening(each)), None
            )
            if not meant or not self._is_own_opening(meant):
                return None
            stage = stage or (meant.numbers.item if level == "item" else "")
        elif not (
            self._is_own_opening(cited) or (cited.relative in ("前条", "前項") and self._follows_commencement)
        ):
            return None
        return self._known.commencement(stage) if stage else None

    def _is_own_opening(self, cited: Written) -> bool:
        """改正法附則第一条 is another law's."""
        return _is_opening(cited) and not _ENDS_A_NAME.fullmatch(self._text[: cited.start][-1:])


def _is_opening(cited: Written) -> bool:
    """附則第一条 or 附則第一項, which is the 施行期日."""
    numbers = cited.numbers
    return bool(numbers.supplement) and (numbers.article, numbers.paragraph) in (
        ("1", ""),
        ("1", "1"),
        ("", "1"),
    )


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


def _number(written: str | None) -> int:
    return parse_any_number(written or "") or 0


def _date(year: int, month: int, day: str) -> date | None:
    try:
        return month_end(year, month) if day == "末" else date(year, month, _number(day))
    except ValueError:
        return None


def _counted_from(day: date, offset: re.Match[str]) -> date:
    """Counted as 民法140条 and 143条 have it: 以後 and から起算して count the first day, から and 後 do not."""
    if offset["neighbour"]:
        return day + ONE_DAY if offset["neighbour"] == "翌" else day - ONE_DAY
    first = day + ONE_DAY if offset["from"] in ("から", "後") else day
    later = months_on(first, 12 * min(_number(offset["years"]), 200) + min(_number(offset["months"]), 2400))
    last = later - ONE_DAY if later.day == first.day else later  # a month too short for that day ends it
    last += timedelta(days=_number(offset["days"]))
    return last + ONE_DAY if offset["tense"] == "した" else last
