"""A sentence of a 附則 as a rule: 新法人税法第五十三条の規定は、施行日以後に開始する事業年度について適用する."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from enum import IntEnum, StrEnum

from legal.address import StatuteAddress
from legal.history.provision_lists import ProvisionRange
from legal.history.timeline import UNKNOWN_DATE
from legal.history.triggers import Trigger
from legal.text.dates import ONE_DAY
from legal.text.periods import Period
from legal.tracing.address_ranges import AddressRange, DivisionRange, Path, path_of

WHOLE_LAW = ""


class Effect(StrEnum):
    APPLIES = "applies"  # the new wording applies from some day
    KEEPS_OLD = "keeps_old"  # なお従前の例による: the old wording goes on applying to earlier cases
    STAYS_IN_EFFECT = "stays_in_effect"  # なおその効力を有する: it does so to some later ones too
    MEANWHILE = "meanwhile"  # it is read otherwise for a time


class Reach(IntEnum):
    """How closely a rule names a place. The closer rule wins."""

    NONE = 0
    LAW = 1
    DIVISION = 2
    PROVISION = 3


@dataclass(frozen=True)
class Provisions:
    """One member of a list, with the aside that narrows it: 第五条（第二項に係る部分に限る。）."""

    named: ProvisionRange | None  # None for the whole law
    only: tuple[ProvisionRange, ...] = ()
    excepted: tuple[ProvisionRange, ...] = ()
    is_partial: bool = False  # narrowed by words or to a sentence: 連結子法人に係る部分に限る

    def reach(self, place: StatuteAddress, path: Path) -> Reach:
        """`path` is that of the divisions above the place."""
        if self.named and not _meets(self.named, place, path):
            return Reach.NONE
        if self.only and not any(_meets(each, place, path) for each in self.only):
            return Reach.NONE
        if any(_meets(each, place, path) and not _is_below(each.first, place) for each in self.excepted):
            return Reach.NONE
        if not self.named:
            return Reach.LAW
        return Reach.DIVISION if self.named.first.division else Reach.PROVISION


def _meets(named: ProvisionRange, place: StatuteAddress, path: Path) -> bool:
    first, last = named
    if first.division:
        return DivisionRange(0, path_of(first.division), path_of(last.division)).holds(path)
    if first.appendix or place.appendix:
        return bool(place.appendix) and named.includes_appendix(place.appendix)
    return bool(first.article and last.article) and AddressRange(first, last).meets(place)


def _is_below(part: StatuteAddress, place: StatuteAddress) -> bool:
    return any(getattr(part, each) and not getattr(place, each) for each in ("paragraph", "item", "subitem"))


Case = tuple[Trigger, ...]  # all of which must hold


@dataclass(frozen=True)
class TransitionalRule:
    paragraph: str  # of the 附則 article
    effect: Effect
    provisions: tuple[Provisions, ...]
    # One for each kind of taxpayer or dealing that it lists; none if we read no trigger.
    cases: tuple[Case, ...] = ()
    exceptions: tuple[Case, ...] = ()  # from its 除く and its ただし書
    enforced_on: date | None = None  # of this 項 of the 附則
    days: tuple[tuple[int, date], ...] = ()  # 施行日 and its like, by where each ends in the sentence
    rewords: bool = False  # it has a 読替え
    is_conditional: bool = False  # it is only for those in some further circumstance
    prevails: bool = False  # 前項の規定にかかわらず

    @property
    def trigger(self) -> Trigger | None:
        """The first. Use `covers`, which weighs them all."""
        return self.cases[0][0] if self.cases else None

    @property
    def starts_on(self) -> date | None:
        """The first day of the new cases, whichever side its trigger speaks of."""
        if not (trigger := self.trigger):
            return None
        return trigger.first or (trigger.last and trigger.last + ONE_DAY)

    def is_over_by(self, period: Period) -> bool:
        return bool(self.cases) and all(
            any(each.last and each.last < period.last for each in case) for case in self.cases
        )

    @property
    def keeps_old(self) -> bool:
        return self.effect in (Effect.KEEPS_OLD, Effect.STAYS_IN_EFFECT)

    @property
    def ranges(self) -> list[ProvisionRange]:
        return [each.named for each in self.provisions if each.named]

    def covers(self, period: Period) -> bool | None:
        """None when it turns on a fact that the period does not give, or on words that we could not read."""
        if self._is_undated:
            return None
        covered = agreed(_holds(case, period) for case in self.cases)
        if self.is_conditional and self.effect is Effect.APPLIES:
            # For everybody else, the new wording applies from its day of enforcement.
            return covered or (None if (self.enforced_on or date.min) <= period.last else covered)
        is_excepted = any(_holds(case, period) is not False for case in self.exceptions)
        return None if covered and (is_excepted or self.is_conditional) else covered

    @property
    def label(self) -> str:
        """Its trigger in a line, or nothing."""
        if not self.cases or self._is_undated:
            return ""
        return "・".join(each.label for each in self.cases[0])

    @property
    def _is_undated(self) -> bool:
        return any(_is_unknown(each.first) or _is_unknown(each.last) for case in self.cases for each in case)

    def commencing(self, day: date) -> "TransitionalRule":
        """With that day for the one that it leaves to a 政令 or to another law."""

        def fixed(end: date | None) -> date | None:
            return day + (end - UNKNOWN_DATE) if end and _is_unknown(end) else end

        def dated(cases: tuple[Case, ...]) -> tuple[Case, ...]:
            return tuple(
                tuple(replace(each, first=fixed(each.first), last=fixed(each.last)) for each in case)
                for case in cases
            )

        if not self._is_undated:
            return self
        days = tuple((end, fixed(named) or named) for end, named in self.days)
        return replace(self, cases=dated(self.cases), exceptions=dated(self.exceptions), days=days)

    def reach(self, place: StatuteAddress, path: Path) -> Reach:
        return max(each.reach(place, path) for each in self.provisions)

    def is_partial_at(self, place: StatuteAddress, path: Path) -> bool:
        return all(each.is_partial for each in self.provisions if each.reach(place, path))

    def includes(self, key: str) -> bool:
        """Whether it names that 条 by its canonical number, that 別表 by its title, or the WHOLE_LAW."""
        if key == WHOLE_LAW:
            return not self.ranges
        if key.startswith("別表"):
            return any(each.includes_appendix(key) for each in self.ranges)
        return any(each.includes(key) for each in self.ranges)

    def may_include(self, key: str, paragraph: str) -> bool:
        """False if it names 項 of that 条, and not this one."""
        if not self.ranges or key.startswith("別表"):
            return True
        place = self.ranges[0].first
        return bool(self.reach(StatuteAddress(place.law, key, paragraph), ()))


def _is_unknown(day: date | None) -> bool:
    return day is not None and abs(day - UNKNOWN_DATE) <= ONE_DAY


def _holds(case: Case, period: Period) -> bool | None:
    verdicts = {each.covers(period) for each in case}
    return False if False in verdicts else None if None in verdicts else True


def agreed(verdicts: Iterable[bool | None]) -> bool | None:
    """None unless there are some, and all are the same."""
    distinct = set(verdicts)
    return distinct.pop() if len(distinct) == 1 else None
