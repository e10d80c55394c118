"""A figure or a date as a sentence states it: with its 以下 or まで, and the words around it that give it its role."""

import re
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from legal.findings.wording_keys import plain_key
from legal.text.dates import era_date, month_end, parse_year
from legal.text.figures import Unit, figures_in, fold_prose
from legal.text.folding import common_length
from legal.text.numerals import parse_amount, parse_any_number
from legal.text.patterns import DATE_NUMBER, KANJI_DIGITS, KANJI_NUMBER, TYPED_ERA, compiled
from legal.text.sentences import Bracket, BracketIndex, BracketKind

_BEFORE, _AFTER = 160, 80  # characters of context
_FARTHEST = 1500  # with the asides among them
_SHORT_ASIDE = 22


class DateUnit(StrEnum):
    DATE = "date"  # its value is an ordinal
    DEADLINE = "deadline"  # 3月15日 is 315, and 翌月10日 is 10


class Bound(StrEnum):
    AT_MOST = "以下"
    UNDER = "未満"
    AT_LEAST = "以上"
    OVER = "超"
    WITHIN = "以内"
    UNTIL = "まで"
    FROM = "以後"
    BEFORE = "前"

    @property
    def opposite(self) -> "Bound | None":
        """It draws the same line from the other side."""
        return _OPPOSITES.get(self)

    @property
    def is_threshold(self) -> bool:
        return self in _OPPOSITES


_OPPOSITES = {
    Bound.AT_MOST: Bound.OVER,
    Bound.OVER: Bound.AT_MOST,
    Bound.UNDER: Bound.AT_LEAST,
    Bound.AT_LEAST: Bound.UNDER,
}
_BOUND = compiled(
    "」?間?(?:に相当する(?:金額|数|額)|相当額)? ?(?:(?P<AT_MOST>以下|を(?:超|こ|越)え(?:ない|ず|ません|てい?ない))"
    "|(?P<UNDER>未満|に満た(?:ない|ず|な)|に達しない|を下回)|(?P<AT_LEAST>以上|を下らない)"
    "|(?P<OVER>超(?!過)|を(?:超|こ|越)え|を上回)|(?P<WITHIN>以内)|(?P<UNTIL>まで|に達するまで))"
)
_DATE_BOUND = compiled(
    "(?P<UNTIL>まで|迄|以前|限り)|(?P<FROM>以後|以降|から|より| ?[~〜～])|(?P<BEFORE>前(?!後))"
)
_NAMED_A_DEADLINE = compiled("期限[はがを:（ ]、?(?:原則(?:として)?、?)?(?:その年の)?(?:翌年の?)?$")
_DATE = compiled(
    rf"(?:(?P<year>{TYPED_ERA} ?{DATE_NUMBER}|(?<![0-9])(?:19|20)[0-9]{{2}}|同) ?年 ?)?"
    rf"(?:(?<![0-9])(?P<month>{DATE_NUMBER})|翌々?) ?月の? ?(?:(?P<day>{DATE_NUMBER}) ?日|末日?)"
    rf"|(?P<short_year>{TYPED_ERA}[0-9]{{1,2}}|(?<![0-9])20[0-9]{{2}})[./-](?P<short_month>[0-9]{{1,2}})[./-](?P<short_day>[0-9]{{1,2}})(?![0-9])"
)
_BARE_MONTH_OR_DAY = compiled(f"[0-9{KANJI_DIGITS[1:]}十] ?[月日]$")
_MONTH_AND_DAY = compiled("(?:1[0-2]|[1-9])/(?:1[3-9]|2[0-9]|3[01])")
_AS_A_PERIOD = compiled(
    "以[内上下]|未満|間|を(?:経過|超|こ)|超|前(?:まで|の日|に)|の期間|以前に|分以上|に満た"
)
_NOT_A_WORD = compiled(
    f"当該|規定|場合|第{KANJI_NUMBER}[条項号](?:の{KANJI_NUMBER})*|[同前次][条項号]|[^一-鿿々ァ-ヶー、。\0\n]"
)
# They stand near most figures, and so say little about any.
_COMMON = frozenset(
    (
        "金額",
        "事業",
        "業年",
        "年度",
        "各事",
        "法人",
        "以下",
        "以上",
        "未満",
        "以内",
        "相当",
        "適用",
        "計算",
        "政令",
        "令定",
    )
)
# In 48万円から58万円に, neither figure tells the role of the other.
_CHANGED_FROM = compiled("[0-9][0-9,.万億]*[^、。0-9]{1,6}(?:から|→|⇒) ?$")
_CHANGED_TO = compiled("^[^、。0-9]{0,4}(?:から|→|⇒) ?[0-9][0-9,.万億]*")
_ONE_KANJI = compiled("(?<![一-鿿])[子孫父母夫妻親国](?![一-鿿])")
# 第2種事業 is 第二種事業, and 第17号文書 is a row of the 印紙税法's table.
_NUMBERED_CLASS = compiled(f"第?({DATE_NUMBER})(?:種|号(?=(?:の.)?文書|）))")


@dataclass(eq=False)
class Statement:
    start: int
    end: int
    unit: Unit | DateUnit
    value: Fraction
    written: str
    before: str  # without long asides, as is the next
    after: str
    topic: str = ""  # a caption, a heading or a lead-in, which counts for less than its own words
    is_aside: bool = False  # it stands in a 括弧書き
    preceding: str = ""  # in a text under review, the lines before its sentence
    following: str = ""  # in a table, the rest of its row

    @property
    def sentence(self) -> str:
        return self.before + self.written + self.after

    @property
    def is_date(self) -> bool:
        return isinstance(self.unit, DateUnit)

    @cached_property
    def key(self) -> tuple[Unit | DateUnit, float]:
        return self.unit, float(self.value)

    @cached_property
    def _bound(self) -> re.Match[str] | None:
        return (_DATE_BOUND if self.is_date else _BOUND).match(self.after)

    @cached_property
    def bound(self) -> Bound | None:
        if self._bound and self._bound.lastgroup:
            return Bound[self._bound.lastgroup]
        return Bound.UNTIL if self.is_date and _NAMED_A_DEADLINE.search(self.before) else None

    @property
    def bound_words(self) -> str:
        return self._bound[0] if self._bound else ""

    @property
    def is_threshold(self) -> bool:
        return bool(self.bound and self.bound.is_threshold)

    @property
    def is_ceiling(self) -> bool:
        return self.bound in (Bound.AT_MOST, Bound.UNDER)

    @property
    def label(self) -> str:
        """As people write it: 800万円, 15%, 10年."""
        whole, is_a_fraction, share = "分の".join(self.written.split("/")[::-1]).partition("分の")
        if is_a_fraction and parse_amount(whole.strip()) not in (10, 100, 1000):
            return f"{parse_amount(whole.strip())}分の{float(parse_amount(share.strip())):g}"
        return f"{float(self.value * 100):g}%" if self.unit is Unit.RATE else label_of(self.unit, self.value)

    @cached_property
    def sides(self) -> tuple["Flank", "Flank"]:
        """What stands before it and after it, without its 以下 or 未満."""
        after = self.after[len(self.bound_words) * self.is_threshold :] + self.following
        return _side(self.before, is_before=True), _side(after, is_before=False)

    @cached_property
    def topic_terms(self) -> frozenset[str]:
        return terms_in(self.topic[-_BEFORE:])

    @cached_property
    def numbered_class(self) -> int | None:
        numbers = _NUMBERED_CLASS.findall(self.before) or _NUMBERED_CLASS.findall(self.topic)
        return parse_any_number(numbers[-1]) if numbers else None

    @cached_property
    def terms(self) -> dict[Hashable, float]:
        """Pairs of kanji and other figures, weighted by how near they stand."""
        terms: dict[Hashable, float] = dict.fromkeys(self.topic_terms, 0.18)
        terms |= dict.fromkeys(_ONE_KANJI.findall(f"{self.before[-40:]}、{self.after[:15]}"), 0.5)
        if self.numbered_class:
            terms[self.numbered_class] = 6
        for side in self.sides:
            for term, nearness in side.terms.items():
                terms[term] = max(nearness * (0.1 if term in _COMMON else 1), terms.get(term, 0))
            for key, nearness in side.figures.items():
                terms[key] = max(2.5 * nearness, terms.get(key, 0))
        return terms

    def overlap(self, other: "Statement") -> float:
        """A rough `likeness`, quick enough to sift hundreds."""
        own, others = self.terms, other.terms
        return sum(sqrt(own[term] * others[term]) for term in own.keys() & others.keys())

    @cached_property
    def _keys(self) -> tuple[str, str]:
        after = self.after[len(self.bound_words) :].removeprefix("間")
        return plain_key(self.before[-24:]).removesuffix("起算して")[::-1], plain_key(after[:24])

    def echoes(self, other: "Statement") -> list[int]:
        """How many characters are the same, going back from the two and going on from them."""
        return [common_length(own, others) for own, others in zip(self._keys, other._keys, strict=True)]

    def likeness(self, other: "Statement") -> float:
        """Of the words around the two, whatever their values. A word beside both is worth about 1."""
        likeness = 0.6 * self.overlap(other) + 0.1 * min(sum(self.echoes(other)), 20)
        own, others = self.bound, other.bound
        if own and own is others:
            likeness += 0.6
        elif self.is_threshold and other.is_threshold:
            likeness += 0.4 if self.is_ceiling == other.is_ceiling else 0.1
        if self.is_date and own and others and (own is Bound.FROM) != (others is Bound.FROM):
            return 0.4 * likeness
        is_a_limit = not {own, others}.isdisjoint((Bound.UNTIL, Bound.WITHIN))
        return 0.65 * likeness if self.is_threshold != other.is_threshold and not is_a_limit else likeness

    def is_equal(self, other: "Statement") -> bool:
        """令和8年4月1日前 is 令和8年3月31日まで."""
        if self.unit is other.unit is DateUnit.DATE and {self.bound, other.bound} == {
            Bound.BEFORE,
            Bound.UNTIL,
        }:
            return self.value - (self.bound is Bound.BEFORE) == other.value - (other.bound is Bound.BEFORE)
        return self.key == other.key


def are_alike(one: Unit | DateUnit, other: Unit | DateUnit) -> bool:
    """Whether a figure of one unit could be written in error for one of the other: 60日 for 三月."""
    return one is other or {one, other} == {Unit.MONTHS, Unit.DAYS}


def statements_in(text: str, *, is_statute: bool = False, topic: str = "") -> Iterator[Statement]:
    """In a statute every 括弧書き is a matter of its own. In other writing a short one is part of the sentence."""
    text = fold_prose(text)
    spans = _values_in(text)
    index = BracketIndex(text, across_lines=True) if spans else None
    for start, end, unit, value in spans:
        assert index
        before, after = _context(text, index, start, end, 0 if is_statute else _SHORT_ASIDE)
        statement = Statement(
            start, end, unit, value, text[start:end], before, after, topic, bool(index.around(start))
        )
        if _is_a_quantity(statement, is_statute=is_statute):
            yield statement


class _Value(NamedTuple):
    start: int
    end: int
    unit: Unit | DateUnit
    value: Fraction


def _values_in(text: str) -> list[_Value]:
    """Its figures and dates, in order."""
    dates = [_Value(*each) for each in _dates_in(text)]
    in_dates = {at for each in dates for at in range(each.start, each.end)}
    return sorted([*dates, *(_Value(*each) for each in figures_in(text) if each.start not in in_dates)])


def _is_a_quantity(statement: Statement, *, is_statute: bool) -> bool:
    """9月 and 15日 are dates, unless the next words make periods of them. A statute's 三月 is three months."""
    if statement.is_date:
        return True
    if statement.after.startswith("分の") and statement.unit is Unit.RATE:  # cells that have run together
        return False
    if _MONTH_AND_DAY.fullmatch(statement.written) or statement.after.startswith("齢"):  # 5/20; 2 年齢…
        return False
    is_year = statement.unit is Unit.MONTHS and statement.value > 1200
    if is_year or (statement.unit is Unit.PEOPLE and statement.value <= 2):
        return False
    is_bare = not is_statute and _BARE_MONTH_OR_DAY.search(statement.written)
    return not is_bare or bool(_AS_A_PERIOD.match(statement.after))


def _dates_in(text: str) -> Iterator[tuple[int, int, DateUnit, Fraction]]:
    year = None
    for match in _DATE.finditer(text):
        written_year = match["year"] or match["short_year"]
        month = parse_any_number(match["month"] or match["short_month"] or "0") or 0
        day = parse_any_number(match["day"] or match["short_day"] or "0") or 0
        if not written_year:
            if month <= 12 and day <= 31 and (month or day):
                yield (
                    *match.span(),
                    DateUnit.DEADLINE,
                    Fraction(100 * month + (day or month_end(2001, month).day)),
                )
            continue
        year = year if written_year == "同" else parse_year(written_year)
        with suppress(ValueError):
            if year:
                ordinal = date(year, month, day or month_end(year, month).day).toordinal()
                yield *match.span(), DateUnit.DATE, Fraction(ordinal)


def _context(text: str, index: BracketIndex, start: int, end: int, longest_kept: int) -> tuple[str, str]:
    """The words of its sentence on each side. From inside an aside they run on to those that it hangs on."""

    def is_skipped(bracket: Bracket | None, *, is_apart: bool) -> bool:
        if not bracket or bracket.kind is BracketKind.QUOTATION:
            return False
        return (
            is_apart or bracket.end - bracket.start > longest_kept or "§" in text[bracket.start : bracket.end]
        )

    before, at = "", start
    while at > max(0, start - _FARTHEST) and len(before) < _BEFORE:
        bracket = index.closed_at.get(at)
        if bracket and is_skipped(bracket, is_apart=False):
            at = bracket.start
        elif text[at - 1] == "\n" or (text[at - 1] == "。" and not index.around(at - 1)):
            break
        else:
            at -= 1
            before = text[at] + before
    after, at = "", end
    while at < min(len(text), end + _FARTHEST) and len(after) < _AFTER and not after.endswith(("。", "\n")):
        bracket = index.opened_at.get(at)
        # 27万円（特別障害者は40万円） gives another case with a figure of its own.
        is_apart = bool(
            bracket
            and at == end
            and (_BOUND.match(text, bracket.end) or re.search("[0-9]", text[at : bracket.end]))
        )
        if bracket and is_skipped(bracket, is_apart=is_apart):
            at = bracket.end
        else:
            after += text[at]
            at += 1
    return before, after


class Flank(NamedTuple):
    """Each with its nearness to the figure, from 1 down, and the nearest first."""

    terms: dict[str, float]
    figures: dict[Hashable, float]


def terms_in(words: str) -> frozenset[str]:
    """The pairs of kanji, read across the kana between them."""
    runs = re.split("[、。\n]", _NOT_A_WORD.sub("", words))
    return frozenset(run[at : at + 2] for run in runs for at in range(len(run) - 1))


def _side(words: str, *, is_before: bool) -> Flank:
    """Read away from the figure. Another figure, and a comma after it, begin another matter."""
    words = (_CHANGED_FROM if is_before else _CHANGED_TO).sub("", words)
    figures = [each for each in _values_in(words) if each.unit is not Unit.PEOPLE]
    for each in reversed(figures):
        words = f"{words[: each.start]}\0{words[each.end :]}"
    stream, step = _NOT_A_WORD.sub("", words), -1 if is_before else 1
    stream, others = stream[::step], iter(figures[::step])
    side, strength = Flank({}, {}), 1.0
    for at, character in enumerate(stream):
        nearness = strength / (1 + at / 14)
        if character == "\0":
            if other := next(others, None):
                side.figures.setdefault((other.unit, float(other.value)), nearness)
            strength *= 0.7
        elif character in "、。":
            strength *= 0.85 if is_before else 0.5
        elif len(pair := stream[at : at + 2]) == 2 and pair[1] not in "、。\0\n":
            side.terms.setdefault(pair[::step], nearness)
    return side


def label_of(unit: Unit | DateUnit, value: Fraction) -> str:
    whole = int(value)
    if unit is DateUnit.DATE:
        return era_date(date.fromordinal(whole))
    if unit is DateUnit.DEADLINE:
        return f"{whole // 100 or '翌'}月{whole % 100}日"
    if unit is Unit.YEN and value == whole >= 10_000 and not whole % 10_000:
        billions, rest = divmod(whole // 10_000, 10_000)
        return f"{f'{billions:,}億' if billions else ''}{f'{rest:,}万' if rest else ''}円"
    if unit is Unit.RATE:
        is_a_fraction = value.denominator in (2, 3, 4, 6, 8) or 100_000 % value.denominator
        return (
            f"{value.denominator}分の{value.numerator}"
            if is_a_fraction and value.denominator != 4
            else f"{float(value * 100):g}%"
        )
    if unit is Unit.MONTHS:
        return f"{float(value):g}か月" if value % 12 else f"{whole // 12}年"
    return f"{whole if value == whole else float(value):,}{_UNIT_NAMES[unit]}"


_UNIT_NAMES = {
    Unit.YEN: "円",
    Unit.DAYS: "日",
    Unit.HOURS: "時間",
    Unit.AGE: "歳",
    Unit.AREA: "㎡",
    Unit.PEOPLE: "人",
    Unit.TIMES: "倍",
}
