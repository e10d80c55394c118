"""The last days that a provision's words set: …から令和九年三月三十一日までの間に."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date

from legal.blocks import BlockKind, Position
from legal.named_days import ONE_DAY, NamedDay, after_brackets, outside_brackets
from legal.wording import Line, Wording

_UNTIL = re.compile(
    r"(?:分|度分?|の属する[一-鿿]{1,6})?まで(?!の間において政令で定める日)"
    r"|以前に(?:開始|終了)する各?事業年度"
    r"|(?P<lapses>限り、?その効力を失)"
)
_EXCEPTION = re.compile("(?:にあ[つっ]ては|ときは|場合には)、?$")
# The period only tells which property or which old case is meant; the rule goes on applying to those.
_CUT_OFF = re.compile("所有期間が|引き続き所有|までの(?:各年|間|期間内?)である(?:場合|とき)|を除く。$")
_CONTEXT_BEFORE, _CONTEXT_AFTER = 60, 40
MARKERS = ("まで", "以前に", "限り")  # a text with none of these sets no last day


@dataclass(frozen=True)
class Sunset:
    day: date
    position: Position
    words: str  # the passage that sets it
    governs: bool  # it limits its 項's own sentence, and not only a 号, a row or a 括弧書き
    ends_law: bool = False  # この法律は、…限り、その効力を失う


def sunsets_in(wording: Wording, days_in: Callable[[Line], Iterable[NamedDay]]) -> list[Sunset]:
    """Every last day, once for each place, whether or not it still means anything. See `telling`."""
    found: dict[tuple[date, Position], Sunset] = {}
    for line in wording:
        if line.kind is not BlockKind.HEADING and any(marker in line.text for marker in MARKERS):
            for sunset in _in_line(line, days_in(line)):
                earlier = found.setdefault((sunset.day, sunset.position), sunset)
                if sunset.governs and not earlier.governs:
                    found[sunset.day, sunset.position] = sunset
    return list(found.values())


def _in_line(line: Line, days: Iterable[NamedDay]) -> Iterator[Sunset]:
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
        exceptions_end = max(exceptions_end, after)
        if named.is_year and until[0].startswith(("度", "の属する")):
            day = date(named.day.year + 1, 4, 1) - ONE_DAY if until[0].startswith("度") else named.day
        else:
            day = named.day
        is_main = line.kind is BlockKind.PARAGRAPH and (not named.opened or _only_narrows(text, named))
        governs = is_main and not _CUT_OFF.search(outside_brackets(text[after:]).partition("。")[0])
        ends_law = bool(until["lapses"] and re.match("この(?:法律|政令|省令)は", text))
        yield Sunset(day, line.position, _words(text, named.start, until.end()), governs, ends_law)


def _only_narrows(text: str, named: NamedDay) -> bool:
    """Whether its 括弧書き is a condition of the sentence: （…までの間の贈与に限る。）."""
    rest = outside_brackets(text[named.end :]).partition("）")[0].partition("。")[0]
    return named.opened == "（" and rest.endswith("に限る")


def _words(text: str, start: int, end: int) -> str:
    """From the clause's start to a little past the day, in plain words."""
    before = outside_brackets(text[:start]).rpartition("）")[2]
    lead = re.split("[、。　]", before)[-1][-_CONTEXT_BEFORE:]
    rest = re.split("[、。　）]", outside_brackets(text[end:]))[0]
    shown = rest if len(rest) <= _CONTEXT_AFTER else rest[:_CONTEXT_AFTER] + "…"
    return lead + outside_brackets(text[start:end]) + shown


def telling(sunsets: list[Sunset], written_on: date) -> list[Sunset]:
    """Those that end a measure. `written_on` is a day on which the text stood as it does.

    A day that had passed by then ends one only if it governs its 項 and nothing in the 条 runs on longer;
    any other is a cut-off that tells old cases from new.
    """
    latest = max((each.day for each in sunsets if each.governs), default=None)
    kept = [each for each in sunsets if each.day >= written_on or (each.governs and each.day == latest)]
    # A 項 that names two periods lasts until the later.
    ends: dict[str, date] = {}
    for each in kept:
        if each.governs:
            ends[each.position.paragraph] = max(each.day, ends.get(each.position.paragraph, each.day))
    return [
        replace(each, governs=each.governs and each.day == ends[each.position.paragraph]) for each in kept
    ]
