"""The last days that a provision's words set: …から令和九年三月三十一日までの間に."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cache

from legal.history.named_days import NUMBER, ONE_DAY, NamedDay, after_brackets, outside_brackets
from legal.history.wording import Wording, WordingLine
from legal.history.wording_diff import ELISION
from legal.layout.blocks import BlockKind, Position
from legal.text.dates import era_date
from legal.text.numerals import parse_any_number, parse_number, to_kanji

_UNTIL = re.compile(
    r"(?:分|度分?|の属する[一-鿿]{1,6})?まで(?!の間において政令で定める日|に[^、。]*目標)"
    r"|以前に(?:開始|終了)する各?事業年度"
    r"|(?P<lapses>限り、?その効力を失)"
    r"|(?P<earlier>(?:分|度分?)?以前|前(?=[にの]))"
)
_EXCEPTION = re.compile("(?:にあ[つっ]ては|ときは|場合には)、?$")
_PARTS_OLD_FROM_NEW = re.compile("従前の例|適用し、")
# The period only tells which property or which old case is meant; the rule goes on applying to those.
_CUT_OFF = re.compile(
    "所有期間が|引き続き所有|^までの(?:各年|間|期間内?)である|^[^、]*(?:取得した(?:もの|土地)|受けた者が)"
)
_SORTS_CASES = re.compile(
    "　|である|取得|相続|遺贈|こと$"
)  # a 号 that is a tier, a kind of property or a condition
_CONTEXT_BEFORE, _CONTEXT_AFTER = 45, 30
_AFTER_A_DAY = re.compile("[日年限）分度](?:まで|以前|前[にの]|限り|度?の属する[一-鿿]{1,6}まで)")
_CLOSING = "(?:）?まで|以前|前|限り|（|の属する|と[しす])"
_COUNTED = re.compile(f"(?:同[月日][^、。]{{0,8}}|経過する日|前日){_CLOSING}")
_WRITTEN = re.compile(
    f"(?P<same>同)?年(?:度?分?{_CLOSING}|(?P<month>{NUMBER})月(?:{NUMBER}|末)日(?:{_CLOSING}|[）、]))"
)


@dataclass(frozen=True)
class Sunset:
    day: date
    position: Position
    words: str  # the passage that sets it
    governs: bool  # it limits its 項's own sentence, and not only a 号, a row or a 括弧書き
    ends_law: bool = False  # この法律は、…限り、その効力を失う
    bounds_item: bool = (
        False  # it is the period of its 号 itself, such as that in which an account can be opened
    )
    is_outlived: bool = (
        False  # its 項 or 号 ended long ago and the 条 goes on: news only to a reader of that part
    )


def may_set_last_day(text: str) -> bool:
    return bool(_AFTER_A_DAY.search(text))


def sunsets_in(wording: Wording, days_in: Callable[[WordingLine], Iterable[NamedDay]]) -> list[Sunset]:
    """Every last day, once for each place, whether or not it still means anything. See `telling`."""
    found: dict[tuple[date, Position], Sunset] = {}
    for line in wording:
        if line.kind is not BlockKind.HEADING and may_set_last_day(line.text):
            for sunset in _in_line(line, days_in(line)):
                earlier = found.setdefault((sunset.day, sunset.position), sunset)
                if sunset.governs and not earlier.governs:
                    found[sunset.day, sunset.position] = sunset
    return list(found.values())


def _in_line(line: WordingLine, days: Iterable[NamedDay]) -> Iterator[Sunset]:
    text = line.text
    exceptions_end = 0  # of the 括弧書き in 令和十一年十二月三十一日（…にあつては同年三月三十一日）まで
    for named in days:
        if "「" in named.opened:
            continue  # words that it puts into another provision
        after = after_brackets(text, named.end)
        until = _UNTIL.match(text, after)
        if not until:
            if named.end < exceptions_end and not named.is_year and _EXCEPTION.search(text, 0, named.start):
                yield Sunset(named.day, line.position, _words(text, named.start, named.end), governs=False)
            continue
        if until["earlier"] and (not named.is_literal or _PARTS_OLD_FROM_NEW.search(text)):
            continue
        exceptions_end = max(exceptions_end, after)
        ends_law = bool(until["lapses"] and re.match("この(?:法律|政令|省令)は", text))
        governs = not until["earlier"] and _governs(line, named, after)
        words = _words(text, named.start, until.end())
        yield Sunset(
            _last_day(named, until[0]),
            line.position,
            words,
            governs,
            ends_law,
            _bounds_item(line, named, after),
        )


def _last_day(named: NamedDay, until: str) -> date:
    if named.is_year and until.startswith("度"):
        return date(named.day.year + 1, 3, 31)
    if until == "前":
        return (date(named.day.year, 1, 1) if named.is_year else named.day) - ONE_DAY
    return named.day


def _governs(line: WordingLine, named: NamedDay, after: int) -> bool:
    rest = outside_brackets(line.text[after:]).partition("。")[0]
    # A 括弧書き counts if it is a condition of the sentence: （…までの間の贈与に限る。）.
    is_main = not named.opened or (named.opened == "（" and rest.partition("）")[0].endswith("に限る"))
    return line.kind is BlockKind.PARAGRAPH and is_main and not _CUT_OFF.search(rest)


def _bounds_item(line: WordingLine, named: NamedDay, after: int) -> bool:
    clause = re.split("[、。]", outside_brackets(line.text[after:]))[0]
    is_own = line.kind is BlockKind.ITEM and not named.opened and clause.startswith("まで")
    return is_own and not _SORTS_CASES.search(clause)


def _words(text: str, start: int, end: int) -> str:
    """From the start of its clause to a little past the day, without 括弧書き."""
    lead = re.split("[、。　（]", outside_brackets(text[:start]))[-1]
    rest = re.split("[、。　）]", outside_brackets(text[end:]))[0]
    if len(lead) > _CONTEXT_BEFORE:
        lead = ELISION + lead[-_CONTEXT_BEFORE:]
    if len(rest) > _CONTEXT_AFTER:
        rest = rest[:_CONTEXT_AFTER] + ELISION
    return lead + outside_brackets(text[start:end]) + rest


def telling(sunsets: list[Sunset], written_on: date) -> list[Sunset]:
    """Those that end something. `written_on` is a day on which the text stood as it does.

    A day that had passed by then ends something only if it is the last that governs its 項; any other is a
    cut-off that tells old cases from new.
    """
    ends: dict[str, date] = {}
    for each in sunsets:
        if each.governs:
            ends[each.position.paragraph] = max(each.day, ends.get(each.position.paragraph, each.day))
    kept = []
    for each in sunsets:
        governs = each.governs and each.day == ends[each.position.paragraph]
        if each.day >= written_on:
            kept.append(replace(each, governs=governs))
        elif governs:
            kept.append(replace(each, is_outlived=each.day < max(ends.values())))
        elif each.bounds_item:
            kept.append(replace(each, is_outlived=True))
    return kept


@cache
def year_names(year: int) -> list[str]:
    """The words of which a text has one if it writes out a last day in that year: 令和九年, 令和八年度."""
    return [
        *_spelled(year),
        *(f"{each}度" for each in _spelled(year - 1)),
        *(f"{each}一月一日前" for each in _spelled(year + 1)),
    ]


@cache
def _spelled(year: int) -> list[str]:
    eras = dict.fromkeys(era_date(day).partition("年")[0] for day in (date(year, 1, 1), date(year, 12, 31)))
    return [re.sub(r"\d+", lambda digits: to_kanji(int(digits[0])), era) + "年" for era in eras]


def months_it_may_end_in(text: str, year: int) -> set[int]:
    """At a glance, so as to leave unread the texts that end nothing in a period. It errs towards too many."""
    if not may_set_last_day(text):
        return set()
    if _COUNTED.search(text):
        return set(range(1, 13))
    months = {12} if any(f"{each}一月一日前" in text for each in _spelled(year + 1)) else set()
    years = tuple(_spelled(year) + _spelled(year - 1))
    for written in _WRITTEN.finditer(text):
        if not written["month"] and (written["same"] or text.endswith(years, 0, written.start() + 1)):
            months |= {3, 12}  # a 年度 or a year
        elif written["same"] or text.endswith(tuple(_spelled(year)), 0, written.start() + 1):
            month = parse_any_number(written["month"]) or 0
            months |= {month - 1, month} if written[0].endswith(("前", "（")) else {month}
    return months


_NUMBER = "[一二三四五六七八九十]+"
_BUILDS_ON = re.compile(
    f"(?:前(?P<back>{_NUMBER}|各)?|第(?P<numbered>{_NUMBER}))項"
    "(?:の場合|に規定する|の規定(?:は|の適用|により|による))"
)


def paragraphs_built_on(wording: Wording, paragraph: str) -> set[str]:
    """The earlier 項 that it opens by naming, and those that they name in turn."""
    sentences = [line for line in wording if line.kind is BlockKind.PARAGRAPH]
    numbers = [line.position.paragraph for line in sentences]
    reached = {paragraph}
    for order, line in reversed(list(enumerate(sentences))):
        if numbers[order] in reached and (opening := _BUILDS_ON.match(line.text)):
            reached.update(_named(opening, numbers[:order]))
    return reached - {paragraph}


def _named(opening: re.Match[str], earlier: list[str]) -> list[str]:
    if opening["numbered"]:
        return [each for each in earlier if each == str(parse_number(opening["numbered"]))]
    if opening["back"] == "各":
        return earlier
    return earlier[-(parse_number(opening["back"] or "一") or 1) :]
