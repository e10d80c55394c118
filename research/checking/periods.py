"""A second verdict on a citation, by the text that governs a period or the years of a ruling."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cache, partial

from legal import numbering
from legal.address import StatuteAddress
from legal.citations.models import Citation, ClauseCitation, StatuteCitation
from legal.findings.timing import RulingYears
from legal.law_tree import ProvisionKind
from legal.text.messages import worded
from legal.text.periods import Period
from research.addresses import FoundStatute
from research.checking.models import WRONG_STATUSES, Status, Verdict
from research.checking.statutes import StatuteChecker
from research.errors import Refusal
from research.locating import Locator
from research.mirror import Mirror
from research.periods.governing import governing
from store.editions import Edition
from store.reader import Reader

_MOST_LOOKED_UP = 200  # provisions, which bounds the time for a text that is full of wrong numbers
_BY_TODAYS_TEXT = "今の本文で確かめました。この裁決・判決の当時は、同じ番号が別の規定だったことがあります"
# No amendment has taken so many 条 off the end of a law, and no 条 or 節 has had so many parts.
_MOST_ARTICLES_LOST = 50
_MOST_PARTS = {"paragraph": 60, "item": 90, "clause": 90, "serial": 250}


class PeriodChecker:
    """法法81の9 left the Act on 2022-04-01, and is a right citation for a year that ended that December."""

    def __init__(self, mirror: Mirror, period: Period, day: date, cited: Sequence[StatuteCitation]) -> None:
        self._mirror, self._period, self._day = mirror, period, day
        self._checker = cache(lambda day: StatuteChecker(mirror.store, day, cited))
        self._days: dict[StatuteAddress, date | None] = {}

    def revised(self, citation: StatuteCitation, verdict: Verdict) -> Verdict:
        """`verdict` is that of the day of the check."""
        if verdict.status is Status.FOUND or citation.before or not citation.place:
            return verdict
        if not (day := self._day_of(citation.place)) or day == self._day:
            return verdict
        other = self._checker(day).check(citation)
        if other.status is not Status.FOUND and verdict.status is not Status.UNCHECKED:
            return verdict
        return replace(other, judged_on=day.isoformat()) if day < self._day else other

    def _day_of(self, address: StatuteAddress) -> date | None:
        if address not in self._days and address.law.key and len(self._days) < _MOST_LOOKED_UP:
            try:
                self._days[address] = governing(self._mirror, address, self._period).day
            except Refusal:
                self._days[address] = None
        return self._days.get(address)


class RulingChecker:
    """A 裁決 or a judgment cites the law of its own years, so what today's text lacks is no fault of it."""

    def __init__(self, reader: Reader, day: date, years: RulingYears, cited: Sequence[Citation]) -> None:
        self._reader, self._years, self._locator = reader, years, Locator(reader, day)
        self._cited = [each for each in cited if isinstance(each, StatuteCitation)]
        self._checker = cache(self._checker_on)
        self._locator_on = cache(partial(Locator, reader))
        ends = (date(year, 12, 31) for year in range(years.last.year - 1, years.first.year - 1, -1))
        self._days = [years.last, *ends, years.first]

    def revised(self, citation: Citation, verdict: Verdict) -> Verdict:
        """`verdict` is by the text of the day of the check."""
        if verdict.status is Status.FOUND and not verdict.reason and isinstance(verdict.found, FoundStatute):
            periods = verdict.found.edition.timeline.periods
            is_older = periods and self._years.first < periods[0].start
            return replace(verdict, reason=_BY_TODAYS_TEXT) if is_older else verdict
        if verdict.status not in WRONG_STATUSES or verdict.judged_on:
            return verdict
        if isinstance(citation, ClauseCitation):
            return verdict if _clause_never_was(citation) else self._unheld(verdict)
        if not isinstance(citation, StatuteCitation) or not citation.place:
            return verdict
        is_held = True
        for day in self._days:
            located = self._locator_on(day).locate(citation.place)  # far cheaper than a verdict
            if located.lack:
                is_held &= located.edition is not None
                continue
            then = self._checker(day).check(citation)
            if then.status is Status.FOUND:
                reason = worded("この裁決・判決の当時（{} の時点）の本文で確かめました", day)
                return replace(then, reason=reason, judged_on=day.isoformat())
            is_held &= then.status in WRONG_STATUSES
        return verdict if is_held or self._never_was(citation) else self._unheld(verdict)

    def _checker_on(self, day: date) -> StatuteChecker:
        return StatuteChecker(self._reader, day, self._cited)

    def _unheld(self, verdict: Verdict) -> Verdict:
        first, last = self._years
        reason = worded(
            "この裁決・判決の当時（{}〜{}年）の本文を収録していません（今の本文では、{}）",
            str(first.year),
            str(last.year),
            verdict.reason,
        )
        return Verdict(Status.UNCHECKED, reason, verdict.address)

    def _never_was(self, citation: StatuteCitation) -> bool:
        address = citation.places[-1]
        if (
            numbering.main_number(address.paragraph) > _MOST_PARTS["paragraph"]
            or numbering.main_number(address.item) > _MOST_PARTS["item"]
        ):
            return True
        edition = self._locator.edition(address.law)
        if not isinstance(edition, Edition) or address.supplement:
            return False
        articles = (each.num for each in edition.of_kind(ProvisionKind.ARTICLE) if not each.suppl_index)
        last = max((numbering.main_number(each.rpartition(":")[2]) for each in articles), default=0)
        return numbering.main_number(address.article) > last + _MOST_ARTICLES_LOST


def _clause_never_was(citation: ClauseCitation) -> bool:
    head, _, last = citation.number.rpartition("-")
    return last.isdecimal() and int(last) > _MOST_PARTS["clause" if head else "serial"]
