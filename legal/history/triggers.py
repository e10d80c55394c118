"""What a rule of time turns on: 令和七年分以後, 施行日以後に開始する事業年度, 同日前に取得した資産."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from legal.history.named_days import NamedDay
from legal.text.dates import ONE_DAY, era_date, era_year_of, months_on
from legal.text.messages import clipped
from legal.text.patterns import IROHA, KANJI_NUMBER, compiled
from legal.text.periods import Period, PeriodKind
from legal.text.sentences import BracketIndex, without_asides

# What makes the day or the year before it a first or a last one.
_BOUND = compiled(
    r"(?P<unit>度分?|分)?(?:の(?!属)[一-鿿]{2,5}(?=から|まで))?(?:(?:の属する|を含む)(?P<holder>[一-鿿]{1,8}?)分?)?"
    r"(?P<word>以後|以降|以前|後|前(?!日)|から|まで)"
)
_YEAR = "(?:[一-鿿]{0,8}?(?:年度|課税期間|計算期間))"
# 以後に開始する事業年度, までの間に終了する各連結事業年度, 以後に開始する同項に規定する課税期間
_YEAR_EDGE = compiled(
    f"(?:の(?:間|期間内?))?(?:に|、)?(?:最初に)?(?P<edge>開始|終了)(?:する|した|し、かつ)"
    f"(?:(?:(?!に係る|について)[^、。]){{0,60}}?(?:に規定する|の))??各?(?P<year>{_YEAR})?"
)
_HOLDING_YEAR = compiled(
    f"の(?:間の|期間内の)?(?:各?日の属する|(?:期間|日)を含む)各?(?P<year>{_YEAR}|年)(?!の指定期間内|において、当該期間内)"
)
_EACH_YEAR = compiled("の(?:間の)?各年(?!度)")
_CLAUSE_END = compiled("について|の規定の適用|に係る[新旧]|における|には|から適用|をい[いう]|。|$")
_ANY_YEAR = compiled(_YEAR)
_DEADLINE = compiled("(?:申告期限|申告書の提出期限|法定納期限|に定める期限)[^、]*到来")
_FILING = compiled(
    "(?<!中間)(?<!扶養控除等)(?:確定|修正|期限後|納税|税の)申告書[^、]{0,12}提出|提出する[^、]{0,40}確定申告書"
)
_EARLIER_GIFT = compiled(
    "^[^、]{0,20}(?<!遺贈又は)(?<!若しくは)贈与により取得[^、]*に係る相続税(?!又は|及び|若しくは)"
)
_YEAR_AS_SUBJECT = compiled(f"に(?P<year>{_YEAR})が(?P<edge>開始|終了)")
# 同項に規定する, which says nothing once the words are away from their sentence.
_FURTHER_EVENTS = compiled(
    "(?:及び|並びに)(?:[一-鿿]{0,6}施行日|同日).*"
)  # with a name for the day that a label lacks
_POINTER = compiled(
    f"(?:[新旧同]|[一-鿿]{{0,6}}[法令]第)(?:[一-鿿]|{IROHA}|の(?={KANJI_NUMBER}))*(?:ただし書)?に(?:規定する|掲げる)"
)
_LONGEST_EVENT = 40
_LOOK_AHEAD = 400


class TriggerKind(StrEnum):
    CALENDAR_YEAR = "calendar_year"  # a 年分
    YEAR_BEGINS = "year_begins"
    YEAR_ENDS = "year_ends"
    YEAR_CONTAINS = "year_contains"  # …までの日の属する課税期間
    EVENT = "event"  # in the period: a purchase, a payment, a death
    DEADLINE = "deadline"  # 法定申告期限が到来する, some months after a year
    FILING = "filing"  # a return is filed, at any time after a year
    EARLIER_EVENT = "earlier_event"  # in the period or long before it: the gift that a 相続税 takes in


@dataclass(frozen=True)
class Trigger:
    """Both days are included, and None is an open end."""

    kind: TriggerKind
    first: date | None
    last: date | None
    subject: str = ""  # the kind of year (事業年度), or the event in the text's words (に取得する資産)

    @property
    def is_event(self) -> bool:
        return self.kind not in _YEARS

    def covers(self, period: Period) -> bool | None:
        """None when it turns on a fact that the period does not give."""
        first, last = self.first or date.min, self.last or date.max
        if self.kind is TriggerKind.YEAR_CONTAINS:
            if period.overlaps(first, last):
                return True
            around = months_on(period.first, -12) + ONE_DAY, months_on(period.last, 12) - ONE_DAY
            is_near = period.kind is PeriodKind.DAY and first <= around[1] and around[0] <= last
            return None if is_near else False
        earliest, latest = self._days_of(period)
        if first <= earliest and latest <= last:
            return True
        return False if latest < first or last < earliest else None

    def _days_of(self, period: Period) -> tuple[date, date]:
        """The days on which what it turns on may fall."""
        first, last, is_day = period.first, period.last, period.kind is PeriodKind.DAY
        match self.kind:
            case TriggerKind.YEAR_BEGINS:
                return (months_on(first, -12) + ONE_DAY if is_day else first), first
            case TriggerKind.YEAR_ENDS:
                return last, (months_on(last, 12) - ONE_DAY if is_day else last)
            case TriggerKind.DEADLINE if period.kind is PeriodKind.CALENDAR_YEAR:
                return date(last.year + 1, 3, 15), date(last.year + 1, 3, 31)
            case TriggerKind.DEADLINE if not is_day:  # two months, and up to four more by extension
                return months_on(last + ONE_DAY, 2) - ONE_DAY, months_on(last + ONE_DAY, 6) - ONE_DAY
            case TriggerKind.DEADLINE if "相続税" in self.subject:  # the day may be that of the death
                return first, months_on(last, 10)
            case TriggerKind.FILING if not is_day:  # a return can be amended for five years
                return last + ONE_DAY, months_on(last, 63)
            case TriggerKind.EARLIER_EVENT:
                return date.min, last
        return first, last

    @property
    def label(self) -> str:
        """令和7年分以後, 令和7年4月1日以後に開始する事業年度"""
        if self.kind is TriggerKind.CALENDAR_YEAR:
            first, last = (
                day and f"{era_year_of(date(day.year, 12, 31))}分" for day in (self.first, self.last)
            )
            if first and last:
                return first if first == last else f"{first}から{last}まで"
            return f"{first}以後" if first else f"{last}以前"
        first, last = (day and era_date(day) for day in (self.first, self.last))
        if self.kind is TriggerKind.YEAR_CONTAINS:
            return f"{f'{first}から' if first else ''}{f'{last}まで' if last else ''}の日の属する{self.subject}".replace(
                "からの日", "以後の日"
            )
        days = f"{first}から{last}までの間" if first and last else f"{first}以後" if first else f"{last}以前"
        edges = {TriggerKind.YEAR_BEGINS: "に開始する", TriggerKind.YEAR_ENDS: "に終了する"}
        return f"{days}{edges.get(self.kind, '')}{_FURTHER_EVENTS.sub('など', self.subject)}"


_YEARS = (
    TriggerKind.CALENDAR_YEAR,
    TriggerKind.YEAR_BEGINS,
    TriggerKind.YEAR_ENDS,
    TriggerKind.YEAR_CONTAINS,
)


class StatedTrigger(NamedTuple):
    """A trigger where a sentence states it."""

    trigger: Trigger
    start: int
    end: int  # after its 以後 or まで
    depth: int  # how many brackets it lies in


def triggers_in(text: str, days: Iterable[NamedDay]) -> Iterator[StatedTrigger]:
    """`days` are those that the text names. …から…まで is one trigger. Quoted words are left out."""
    bounded = [
        (named, bound) for named in days if not named.is_quoted and (bound := _bound_after(text, named))
    ]
    closed: set[int] = set()
    for order, (named, bound) in enumerate(bounded):
        if order in closed:
            continue
        first, last = _ends(named, bound)
        start = named.start
        if bound["word"] == "から":
            later = (
                each for each in enumerate(bounded) if each[0] > order and each[1][0].depth == named.depth
            )
            index, (until, closing) = next(later, (order, (named, bound)))
            if closing["word"] == "まで" and "、" not in without_asides(text[bound.end() : until.start]):
                closed.add(index)
                last, named, bound = _ends(until, closing)[1], until, closing
            elif "まで" in _words_after(text, bound.end()).partition("、")[0]:
                continue  # its end depends on the facts
        yield StatedTrigger(_trigger(text, named, bound, first, last), start, bound.end(), named.depth)


def _bound_after(text: str, named: NamedDay) -> re.Match[str] | None:
    at = named.after
    if text.startswith("分（", at):  # 令和元年分（…をいう。）以後
        at = BracketIndex(text).after_aside(at + 1)
    return _BOUND.match(text, at)


def _ends(named: NamedDay, bound: re.Match[str]) -> tuple[date | None, date | None]:
    first = last = named.day
    if named.is_year and (bound["unit"] or "").startswith("度"):
        first, last = date(first.year, 4, 1), date(first.year + 1, 3, 31)
    elif named.is_year or bound["holder"] == "年":
        first, last = date(first.year, 1, 1), date(first.year, 12, 31)
    match bound["word"]:
        case "後":
            return last + ONE_DAY, None
        case "前":
            return None, first - ONE_DAY
        case "以前" | "まで":
            return None, last
    return first, None


def _trigger(
    text: str, named: NamedDay, bound: re.Match[str], first: date | None, last: date | None
) -> Trigger:
    words, holder = _words_after(text, bound.end()), bound["holder"] or ""
    if (
        (named.is_year and not (bound["unit"] or "").startswith("度"))
        or holder == "年"
        or _EACH_YEAR.match(words)
    ):
        return Trigger(TriggerKind.CALENDAR_YEAR, first, last)
    if _ANY_YEAR.fullmatch(holder):
        # The years after the one that holds a day are those that begin after it, and likewise before.
        kinds = {"後": TriggerKind.YEAR_BEGINS, "前": TriggerKind.YEAR_ENDS}
        return Trigger(kinds.get(bound["word"], TriggerKind.YEAR_CONTAINS), first, last, holder)
    if holding := _HOLDING_YEAR.match(words):
        return Trigger(TriggerKind.YEAR_CONTAINS, first, last, holding["year"])
    edge = _YEAR_EDGE.match(words) or _YEAR_AS_SUBJECT.match(words)
    if edge and (year := edge["year"] or _year_in(words)):
        kind = TriggerKind.YEAR_BEGINS if edge["edge"] == "開始" else TriggerKind.YEAR_ENDS
        return Trigger(kind, first, last, year)
    kinds_of_event = (
        (_DEADLINE, TriggerKind.DEADLINE),
        (_FILING, TriggerKind.FILING),
        (_EARLIER_GIFT, TriggerKind.EARLIER_EVENT),
    )
    kind = next((kind for pattern, kind in kinds_of_event if pattern.search(words)), TriggerKind.EVENT)
    words = _POINTER.sub("", words.removeprefix("の間"))
    return Trigger(kind, first, last, clipped(words, _LONGEST_EVENT))


def _year_in(words: str) -> str:
    """以後に開始する相続 is an event, and 以後に開始する法人の事業年度 is not."""
    year = _ANY_YEAR.search(words)
    return year[0].removeprefix("各") if year else ""


def _words_after(text: str, start: int) -> str:
    """To the end of the clause, or of the bracket that it lies in."""
    words = without_asides(text[start:])[:_LOOK_AHEAD].partition("）")[0]
    end = _CLAUSE_END.search(words)
    return words[: end.start()] if end else words
