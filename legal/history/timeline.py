"""Which revision of a law is in force on which day."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from legal.text.dates import ONE_DAY, law_number_key
from legal.text.patterns import compiled

UNKNOWN_DATE = date(2117, 12, 31)  # e-Gov writes 令和九十九年十二月三十一日 for a date not yet set
HISTORY_STARTS = date(2017, 4, 1)  # e-Gov answers for no earlier day
REVISION_ID = compiled(r"(?P<law_id>[0-9A-Za-z]{15})[_/](?P<stamp>(?P<day>\d{8})_[0-9A-Za-z]{15})")
NO_AMENDING_LAW = "0" * 15


@dataclass(frozen=True)
class Revision:
    id: int
    stamp: str  # the revision id less the law id, which can change: `20261001_507AC0000000013`
    title: str
    enforced_on: date
    enforcement_comment: str | None = None
    amendment_law_num: str | None = None
    amendment_law_title: str | None = None
    amendment_promulgated_on: date | None = None
    listed_order: int = 0  # its place in e-Gov's list of revisions, oldest first; 0 if never seen there
    unenforced_on: date | None = None  # the last day on which e-Gov called it 未施行, if it still does
    vouched_until: date | None = None  # set when a revision unknown to us may have followed it
    fetched_at: str | None = None  # None while only its existence is known

    def __hash__(self) -> int:
        return self.id  # revisions are the keys of many caches, and hashing every field would be slow

    @property
    def has_text(self) -> bool:
        return self.fetched_at is not None

    @property
    def amendment_law_id(self) -> str | None:
        amending = self.stamp.partition("_")[2]
        return None if amending == NO_AMENDING_LAW else amending

    @property
    def act_key(self) -> str:
        """The amending law's number, as `law_number_key` spells it. Empty for an enactment."""
        return law_number_key(self.amendment_law_num or "")

    @cached_property
    def is_placeholder(self) -> bool:
        """Whether its date only stands in for one that a 政令 has yet to fix."""
        undated = self.unenforced_on is not None and bool(self.enforcement_comment)
        return undated or self.enforced_on == UNKNOWN_DATE

    @cached_property
    def starts_on(self) -> date | None:
        if self.is_placeholder:
            return None
        return max(self.enforced_on, self.unenforced_on + ONE_DAY) if self.unenforced_on else self.enforced_on

    @cached_property
    def day(self) -> date:
        """The day on which it starts, or the date that stands in for a day not yet set."""
        return self.starts_on or self.enforced_on


class RevisionSpan(NamedTuple):
    start: date
    end: date  # exclusive
    revision: Revision


class Timeline:
    def __init__(self, revisions: list[Revision]) -> None:
        self.revisions = sorted(
            revisions,
            key=lambda r: (r.enforced_on, r.listed_order, r.amendment_promulgated_on or date.min, r.stamp),
        )
        self.periods: list[RevisionSpan] = []
        next_start = date.max
        for revision in reversed(self.revisions):
            if (start := revision.starts_on) is None:
                continue
            end = min(next_start, revision.vouched_until + ONE_DAY if revision.vouched_until else date.max)
            if start < end:
                self.periods.insert(0, RevisionSpan(start, end, revision))
            next_start = min(next_start, start)

    @cached_property
    def held(self) -> list[Revision]:
        """Those whose texts are in the store."""
        return [each for each in self.revisions if each.has_text]

    def in_force(self, day: date) -> Revision | None:
        """None when no known revision can be vouched for on that day."""
        return next((p.revision for p in self.periods if p.start <= day < p.end), None)

    def after(self, revision: Revision) -> list[Revision]:
        return self.revisions[self._orders[revision] + 1 :]

    @cached_property
    def _orders(self) -> dict[Revision, int]:
        return {revision: order for order, revision in enumerate(self.revisions)}

    def overtaken_placeholders(self) -> list[Revision]:
        """Those that e-Gov has not mentioned since a later revision came into force, which must include them."""
        confirmed = [r.enforced_on for r in self.revisions if not r.unenforced_on and not r.is_placeholder]
        latest = max(confirmed, default=date.min)
        return [
            r
            for r in self.revisions
            if r.is_placeholder and r.enforced_on <= latest and r.unenforced_on and r.unenforced_on < latest
        ]

    def order_is_unknown(self, revision: Revision) -> bool:
        """Whether it shares its day with another revision, and e-Gov's list has not said which is last."""
        twins = [r for r in self.revisions if r.enforced_on == revision.enforced_on and r.starts_on]
        return len(twins) > 1 and not all(r.listed_order for r in twins)

    def is_before_enactment(self, day: date, promulgated_on: date | None) -> bool:
        """Whether the law certainly had no text in force on that day."""
        if promulgated_on and day < promulgated_on:
            return True
        if not self.revisions or not promulgated_on:
            return False
        first = self.revisions[0]
        # An old law's first revision on e-Gov names no amending law either, though it is no enactment.
        followed_from_birth = (
            promulgated_on >= HISTORY_STARTS or first.amendment_promulgated_on == promulgated_on
        )
        return first.amendment_law_id is None and followed_from_birth and day < (first.starts_on or date.max)
