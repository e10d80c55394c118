"""A term's definitions in the wordings that govern a period."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import chain, islice

from legal.text.periods import Period
from research.addresses import Found, FoundStatute, find
from research.defining.define import Meaning, Meanings, define
from research.errors import Refusal
from research.history.texts import reads_the_same
from research.mirror import Mirror
from research.periods.governing import governing, on_days_of

_MOST_READ = 30  # of one day's definitions


def define_for(mirror: Mirror, term: str, within: Found | None, day: date | None, period: Period) -> Meanings:
    """`day` is that of the text in which `within` governs, if one is given."""
    days = [day] if day else on_days_of(period, lambda each: each)
    by_day = [(each, define(mirror, term, within, each)) for each in days]

    def governing_meanings() -> Iterator[Meaning]:
        leading = [
            (each, meaning) for each, meanings in by_day for meaning in islice(meanings.found, _MOST_READ)
        ]
        if not within:  # a 本則's definition may be gone from the later text, and only a 附則's left
            leading.sort(key=lambda each: bool(each[1].address.supplement))
        rest = ((each, meaning) for each, meanings in by_day for meaning in meanings.found)
        seen = set()
        for each, meaning in chain(leading, rest):
            for governed in _governed(mirror, term, meaning, each, period):
                if (key := (governed.address, governed.text)) not in seen:
                    seen.add(key)
                    yield governed

    return replace(by_day[0][1], found=governing_meanings())


def _governed(mirror: Mirror, term: str, meaning: Meaning, day: date, period: Period) -> list[Meaning]:
    """Itself, or what its 条 says of the term in the wording that governs. The 号 may bear another number there."""
    article = meaning.address.whole
    try:
        then, text = find(mirror, meaning.address, day), governing(mirror, meaning.address, period)
    except Refusal:
        return []
    found = text.found
    assert isinstance(then, FoundStatute) and isinstance(found, FoundStatute)
    meanings = [meaning]
    if not reads_the_same(mirror.store, then.provision, found.provision, then.position):
        others = islice(define(mirror, term, None, text.day).found, _MOST_READ)
        same = (each for each in others if each.address.whole == article)
        meanings = [replace(each, role=meaning.role) for each in islice(same, 1)]
    return [replace(each, notes=(*each.notes, text.remark)) if text.remark else each for each in meanings]
