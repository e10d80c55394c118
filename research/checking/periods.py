"""The verdict on a citation for a period, whose text may be that of another day."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cache

from legal.address import StatuteAddress
from legal.citations.models import StatuteCitation
from legal.text.periods import Period
from research.checking.models import Status, Verdict
from research.checking.statutes import StatuteChecker
from research.errors import Refusal
from research.mirror import Mirror
from research.periods.governing import governing

_MOST_LOOKED_UP = 200  # provisions, which bounds the time for a text that is full of wrong numbers


class PeriodChecker:
    """法法81の9 left the Act on 2022-04-01, and is a right citation for a year that ended that December."""

    def __init__(self, mirror: Mirror, period: Period, day: date, cited: Sequence[StatuteCitation]) -> None:
        self._mirror, self._period, self._day = mirror, period, day
        self._checker = cache(lambda day: StatuteChecker(mirror.store, day, cited))
        self._days: dict[StatuteAddress, date | None] = {}

    def reconsidered(self, citation: StatuteCitation, verdict: Verdict) -> Verdict:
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
