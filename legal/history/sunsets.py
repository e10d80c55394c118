"""The last days that a provision's words set: …から令和九年三月三十一日までの間に."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from typing import NamedTuple

from legal.citations.find import FormalFinder
from legal.citations.models import Written
from legal.history.named_days import NamedDay
from legal.history.triggers import StatedTrigger, Trigger, TriggerKind, triggers_in
from legal.history.wording import ELISION, Wording, WordingLine
from legal.layout.blocks import BlockKind, Position
from legal.text.dates import ONE_DAY, western_year
from legal.text.numerals import parse_any_number, parse_number
from legal.text.patterns import ARABIC_DIGITS, DATE_NUMBER, ERA, KANJI_NUMERALS, compiled
from legal.text.periods import Period, When
from legal.text.sentences import sentences_of, without_asides

# What makes the day before it a last day.
_UNTIL = compiled(
    r"(?:分|度分?|の属する[一-鿿]{1,6})?まで(?!の間において政令で定める日|に[^、。]*目標)"
    r"|以前に(?:開始|終了)する各?事業年度"
    r"|(?P<lapses>限り、?その効力を失)"
    r"|(?P<earlier>(?:分|度分?)?以前|前(?=[にの]))"
)
# It leads to another last day for some cases, in an aside after the main one.
_EXCEPTION = compiled("(?:にあ[つっ]ては|ときは|場合には)、?$")
# In a 経過措置, 以前 and 前 divide old cases from new, and end nothing.
_PARTS_OLD_FROM_NEW = compiled("従前の例|適用し、")
_ENDS_ANYWAY = compiled("まで|限り|以前に(?:開始|終了)する")
# The period only tells which property or which old case is meant; the rule goes on applying to those.
_CUT_OFF = compiled(
    "所有期間が|引き続き所有|^までの(?:各年|間|期間内?)である|^[^、]*(?:取得した(?:もの|土地)|受けた者が)"
)
# The 号 is a tier, a kind of property or a condition, and its period only says which cases fall under it.
_SORTS_CASES = compiled("　|である|取得|相続|遺贈|こと$")
_BUILDS_ON = ("の場合", "に規定する", "の規定は", "の規定の適用", "の規定により", "の規定による")
_SUSPENDS = compiled(
    "(?P<subject>[第前][^。]{0,30}?[項で])の規定は、(?P<when>[^。]{1,80}?)(?:については|には|は)?、適用しない。"
)
_CONDITION = compiled("場合|とき|うち|であ[るつっ]|掲げる|該当|定める|を受け|以外")
_LONGEST_OPENING = 20
_DIGITS = f"{ARABIC_DIGITS}{KANJI_NUMERALS}元末"
_CONTEXT_BEFORE, _CONTEXT_AFTER = 45, 30

# These only screen texts, before any is read for its days.
_AFTER_A_DAY = compiled(
    f"[日年限）分度](?:まで|以前|限り|度?の属する[一-鿿]{{1,6}}まで|前[にの](?<![^{_DIGITS}]日前.)(?<![限）]前.))"
)
# 前 ends something only after a day that is written out, and not after 施行の日（以下「施行日」という。）.
_BEFORE_AFTER_AN_ASIDE = compiled("）前[にの]")
_ASIDE_TO_A_DATE = compiled(f"[(（](?:(?<=年.)|(?<=[{_DIGITS}]日.))")
_ERA_YEAR = compiled(f"({ERA})({DATE_NUMBER})年")


@dataclass(frozen=True)
class Sunset:
    day: date
    trigger: Trigger  # what must fall by that day: a year's start, a 年分, a purchase
    position: Position
    words: str  # the passage that sets it
    governs: bool  # it limits its 項's own sentence, and not only a 号, a row or a 括弧書き
    ends_law: bool = False  # この法律は、…限り、その効力を失う
    bounds_item: bool = False  # it is its 号's own period, such as that for opening an account
    is_outlived: bool = False  # its 項 or 号 has ended and the 条 goes on; shown only for that part


class Suspension(NamedTuple):
    """第一項の規定は、…までの間にした土地の譲渡等については、適用しない."""

    paragraphs: tuple[str, ...]  # those that it suspends
    by: str  # the 項 that says so
    trigger: Trigger  # open at both ends for 当分の間


def period_asked(trigger: Trigger, when: When) -> Period:
    """For a day, the oldest period of the trigger's kind that is still running on it."""
    if isinstance(when, Period):
        return when
    if trigger.is_event:
        return Period.day(when)
    if trigger.kind is TriggerKind.CALENDAR_YEAR:
        return Period.calendar_year(when.year)
    return Period.year_ending(when.year, when.month)


def has_ended(trigger: Trigger, when: When) -> bool:
    """Whether the period, or every one that is running on that day, is too late for it."""
    return replace(trigger, first=None).covers(period_asked(trigger, when)) is False


def is_yet_to_start(trigger: Trigger, period: Period) -> bool:
    return replace(trigger, last=None).covers(period) is False


def may_set_last_day(text: str) -> bool:
    return bool(
        _AFTER_A_DAY.search(text) or (_BEFORE_AFTER_AN_ASIDE.search(text) and _ASIDE_TO_A_DATE.search(text))
    )


def names_year_from(text: str, year: int) -> bool:
    if "年" not in text:
        return False
    years = (western_year(era, parse_any_number(number) or 0) for era, number in _ERA_YEAR.findall(text))
    return any(each >= year for each in years)


def sunsets_in(wording: Wording, days_in: Callable[[WordingLine], Iterable[NamedDay]]) -> list[Sunset]:
    """Every last day, once for each place, whether or not it still means anything. See `still_meaningful`."""
    found: dict[tuple[date, Position], Sunset] = {}
    for line in wording:
        if line.kind is BlockKind.HEADING or not may_set_last_day(line.text):
            continue
        is_cut_off = _PARTS_OLD_FROM_NEW.search(line.text) and not _ENDS_ANYWAY.search(line.text)
        if not is_cut_off and (days := list(days_in(line))):
            for sunset in _in_line(line, days):
                earlier = found.setdefault((sunset.day, sunset.position), sunset)
                if sunset.governs and not earlier.governs:
                    found[sunset.day, sunset.position] = sunset
    return list(found.values())


def _in_line(line: WordingLine, days: list[NamedDay]) -> Iterator[Sunset]:
    text, stated = line.text, cache(lambda: list(triggers_in(line.text, days)))
    exceptions_end = 0  # of the 括弧書き in 令和十一年十二月三十一日（…にあつては同年三月三十一日）まで
    for named in days:
        if named.is_quoted:
            continue  # words that it puts into another provision
        until = _UNTIL.match(text, named.after)
        if not until:
            if named.end < exceptions_end and not named.is_year and _EXCEPTION.search(text, 0, named.start):
                words = _words(text, named.start, named.end)
                yield Sunset(
                    named.day, _trigger(stated(), named, named.day), line.position, words, governs=False
                )
            continue
        if until["earlier"] and (not named.is_literal or _PARTS_OLD_FROM_NEW.search(text)):
            continue
        exceptions_end = max(exceptions_end, named.after)
        ends_law = bool(until["lapses"] and re.match("この(?:法律|政令|省令)は", text))
        governs = not until["earlier"] and _governs(line, named)
        words = _words(text, named.start, until.end())
        day = _last_day(named, until[0])
        yield Sunset(
            day,
            _trigger(stated(), named, day),
            line.position,
            words,
            governs,
            ends_law,
            _bounds_item(line, named),
        )


def _trigger(stated: list[StatedTrigger], named: NamedDay, last: date) -> Trigger:
    """A day in an aside to another last day takes that one's trigger."""
    around = [each for each in stated if each.start <= named.start < each.end and each.trigger.last]
    if not around:
        return Trigger(TriggerKind.EVENT, None, last)
    trigger = max(around, key=lambda each: each.start).trigger
    return replace(trigger, last=last)


def _last_day(named: NamedDay, until: str) -> date:
    if named.is_year and until.startswith("度"):
        return date(named.day.year + 1, 3, 31)
    if until == "前":
        return (date(named.day.year, 1, 1) if named.is_year else named.day) - ONE_DAY
    return named.day


def _governs(line: WordingLine, named: NamedDay) -> bool:
    rest = next(
        (each.text.removesuffix("。") for each in sentences_of(without_asides(line.text[named.after :]))), ""
    )
    # A 括弧書き counts if it is a condition of the sentence: （…までの間の贈与に限る。）.
    is_main = not named.depth or (named.depth == 1 and rest.partition("）")[0].endswith("に限る"))
    return line.kind is BlockKind.PARAGRAPH and is_main and not _CUT_OFF.search(rest)


def _bounds_item(line: WordingLine, named: NamedDay) -> bool:
    clause = re.split("[、。]", without_asides(line.text[named.after :]))[0]
    is_own = line.kind is BlockKind.ITEM and not named.depth and clause.startswith("まで")
    return is_own and not _SORTS_CASES.search(clause)


def _words(text: str, start: int, end: int) -> str:
    """From the start of its clause to a little past the day, without 括弧書き."""
    lead = re.split("[、。　（]", without_asides(text[:start]))[-1]
    rest = re.split("[、。　）]", without_asides(text[end:]))[0]
    if len(lead) > _CONTEXT_BEFORE:
        lead = ELISION + lead[-_CONTEXT_BEFORE:]
    if len(rest) > _CONTEXT_AFTER:
        rest = rest[:_CONTEXT_AFTER] + ELISION
    return lead + without_asides(text[start:end]) + rest


def still_meaningful(sunsets: list[Sunset], written_on: date) -> list[Sunset]:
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


def paragraphs_built_on(wording: Wording, paragraph: str) -> set[str]:
    """The earlier 項 that it opens by naming (前項の場合において), and those that they name in turn.

    Their last days bear on it, though its own words set none.
    """
    sentences = [line for line in wording if line.kind is BlockKind.PARAGRAPH]
    numbers = [line.position.paragraph for line in sentences]
    reached = {paragraph}
    for order, line in reversed(list(enumerate(sentences))):
        if order and numbers[order] in reached:
            reached.update(_opens_by_naming(line.text, numbers[:order]))
    return reached - {paragraph}


def suspensions_in(
    wording: Wording, days_in: Callable[[WordingLine], Iterable[NamedDay]]
) -> list[Suspension]:
    """Only where time is the one condition. With any other, it is an exception."""
    sentences = [line for line in wording if line.kind is BlockKind.PARAGRAPH]
    numbers = [line.position.paragraph for line in sentences]
    found = []
    for order, line in enumerate(sentences):
        may_suspend = line.text.endswith("適用しない。") and line.text.startswith(("第", "前"))
        match = _SUSPENDS.fullmatch(without_asides(line.text)) if may_suspend else None
        if (
            not match
            or _CONDITION.search(match["when"])
            or "に限る。）" in line.text
            or "を除く。）" in line.text
        ):
            continue
        triggers = [each.trigger for each in triggers_in(line.text, days_in(line)) if not each.depth]
        if match["when"] == "当分の間":
            triggers = [Trigger(TriggerKind.EVENT, None, None)]
        elif len(triggers) != 1 or not (triggers[0].first and triggers[0].last):
            continue
        if paragraphs := _paragraphs_named(match["subject"], numbers[:order]):
            found.append(Suspension(tuple(paragraphs), numbers[order], triggers[0]))
    return found


def _paragraphs_named(subject: str, earlier: list[str]) -> list[str]:
    """Those of its own 条 that a list such as 第一項及び前項 names. None if it names anything else."""
    named = [_paragraphs_meant(each, earlier) for each in FormalFinder(subject).find()]
    if not all(named):
        return []
    paragraphs = [paragraph for each in named for paragraph in each]
    if "から" in subject and paragraphs:
        return earlier[earlier.index(paragraphs[0]) : earlier.index(paragraphs[-1]) + 1]
    return paragraphs


def _opens_by_naming(text: str, earlier: list[str]) -> list[str]:
    cited = next(iter(FormalFinder(text[:_LONGEST_OPENING]).find()), None)
    if not cited or cited.start or not text.startswith(_BUILDS_ON, cited.end):
        return []
    return _paragraphs_meant(cited, earlier)


def _paragraphs_meant(cited: Written, earlier: list[str]) -> list[str]:
    if cited.numbers.item:
        return []
    if cited.relative.startswith("前") and cited.relative.endswith("項"):
        count = cited.relative[1:-1]
        return earlier if count == "各" else earlier[-(parse_number(count) or 1) :]
    is_own = not (cited.relative or cited.numbers.article or cited.numbers.supplement)
    return [each for each in earlier if is_own and each == cited.numbers.paragraph]
