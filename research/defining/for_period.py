"""A term's definitions in the wordings that govern a period."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cache, partial
from itertools import islice

from legal.text.periods import Period
from research.addresses import Found, FoundStatute, find_statute
from research.defining.define import Meaning, Meanings, define
from research.errors import Refusal
from research.history.texts import reads_the_same
from research.locating import Locator
from research.mirror import Mirror
from research.periods.governing import governing, on_days_of

_MOST_READ = 30  # of one day's definitions


def define_for(mirror: Mirror, term: str, within: Found | None, day: date | None, period: Period) -> Meanings:
    """`day` is that of the text in which `within` governs, if one is given."""
    days = [day] if day else on_days_of(period, lambda each: each)
    by_day = [(each, define(mirror, term, within, each)) for each in days]

    def in_order() -> Iterator[tuple[date, Meaning]]:
        """A 本則's definition may be gone from the later text, and only a 附則's left. So those of a 附則 wait."""
        waiting = []
        for each, meanings in by_day:
            for meaning in islice(meanings.found, _MOST_READ):
                if meaning.address.supplement and not within:
                    waiting.append((each, meaning))
                else:
                    yield each, meaning
        yield from waiting
        yield from ((each, meaning) for each, meanings in by_day for meaning in meanings.found)

    def governing_meanings() -> Iterator[Meaning]:
        seen, texts = set(), _GoverningTexts(mirror, term, period)
        for each, meaning in in_order():
            for governed in texts.governed(meaning, each):
                if (key := (governed.address, governed.text)) not in seen:
                    seen.add(key)
                    yield governed

    return replace(by_day[0][1], found=governing_meanings())


class _GoverningTexts:
    """The days of a period mostly give the same definitions, so each is judged once."""

    def __init__(self, mirror: Mirror, term: str, period: Period) -> None:
        self._mirror, self._term = mirror, term
        self._governing = cache(partial(governing, mirror, period=period))
        self._locator = cache(partial(Locator, mirror.store))

    def governed(self, meaning: Meaning, day: date) -> list[Meaning]:
        """Itself, or what its 条 says of the term in the wording that governs. The 号 may bear another number there."""
        try:
            then = find_statute(self._mirror, self._locator(day), meaning.address)
            text = self._governing(meaning.address)
        except Refusal:
            return []
        assert isinstance(text.found, FoundStatute)
        meanings = [meaning]
        if not reads_the_same(self._mirror.store, then.provision, text.found.provision, then.position):
            others = islice(define(self._mirror, self._term, None, text.day).found, _MOST_READ)
            same = (each for each in others if each.address.whole == meaning.address.whole)
            meanings = [replace(each, role=meaning.role) for each in islice(same, 1)]
        return [replace(each, notes=(*each.notes, text.remark)) if text.remark else each for each in meanings]
