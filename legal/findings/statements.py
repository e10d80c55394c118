"""A figure or a date as a sentence states it: with its 以下 or まで, and the words around it that give it its role."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from math import sqrt

from legal.findings.flanks import Flank, flank_of, terms_in
from legal.findings.values import DateUnit, label_of, values_in
from legal.findings.wording_keys import plain_key
from legal.text.figures import Unit, fold_prose
from legal.text.folding import common_length
from legal.text.numerals import parse_amount, parse_any_number
from legal.text.patterns import DATE_NUMBER, KANJI_DIGITS, compiled
from legal.text.sentences import Bracket, BracketIndex, BracketKind

_BEFORE, _AFTER = 160, 80  # characters of context
_FARTHEST = 1500  # with the asides among them
_SHORT_ASIDE = 22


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
_BARE_MONTH_OR_DAY = compiled(f"[0-9{KANJI_DIGITS[1:]}十] ?[月日]$")
_MONTH_AND_DAY = compiled("(?:1[0-2]|[1-9])/(?:1[3-9]|2[0-9]|3[01])")
_AS_A_PERIOD = compiled(
    "以[内上下]|未満|間|を(?:経過|超|こ)|超|前(?:まで|の日|に)|の期間|以前に|分以上|に満た"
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
    def sides(self) -> tuple[Flank, Flank]:
        """What stands before it and after it, without its 以下 or 未満."""
        after = self.after[len(self.bound_words) * self.is_threshold :] + self.following
        return flank_of(self.before, is_before=True), flank_of(after, is_before=False)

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


def statements_in(text: str, *, is_statute: bool = False, topic: str = "") -> Iterator[Statement]:
    """In a statute every 括弧書き is a matter of its own. In other writing a short one is part of the sentence."""
    text = fold_prose(text)
    spans = values_in(text)
    index = BracketIndex(text, across_lines=True) if spans else None
    for start, end, unit, value in spans:
        assert index
        before, after = _context(text, index, start, end, 0 if is_statute else _SHORT_ASIDE)
        statement = Statement(
            start, end, unit, value, text[start:end], before, after, topic, bool(index.around(start))
        )
        if _is_a_quantity(statement, is_statute=is_statute):
            yield statement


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
