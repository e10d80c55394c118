"""What a list of changes is made of."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from legal.address import Address
from legal.layout.spans import MarkedText
from research.errors import Refusal
from research.history.steps import Gap
from research.mirror import today


class Kind(StrEnum):
    AMENDED = "amended"
    UPCOMING = "upcoming"
    EXPIRING = "expiring"
    PUBLISHED = "published"
    REVISED = "revised"
    WITHDRAWN = "withdrawn"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = dict(zip(Kind, ("改正", "施行予定", "期限", "公表", "更新", "廃止"), strict=True))
OF_STATUTES = frozenset({Kind.AMENDED, Kind.UPCOMING, Kind.EXPIRING})
OF_GUIDANCE = frozenset(Kind) - OF_STATUTES


@dataclass(frozen=True)
class Window:
    """Both days included."""

    since: date
    until: date

    def __contains__(self, day: date) -> bool:
        return self.since <= day <= self.until


@dataclass(frozen=True)
class Description:
    address: Address
    cite: str
    title: str
    summary: str
    url: str  # of the original
    diff: MarkedText = field(default_factory=MarkedText)  # in brief


@dataclass(frozen=True)
class Lead:
    """A change that is known to be there. It is put into words only if it is on the page asked for."""

    day: date
    kind: Kind
    key: str  # the same on every run and in every store, and no other change's
    rank: tuple[float, ...]  # among those of its day, the least first
    describe: Callable[[], Description]
    law_title: str = ""
    is_undated: bool = False
    widened: Callable[[], Description] | None = None  # of its whole 条, for when several parts are watched
    seen_on: date = field(kw_only=True)  # when a crawl brought the text that tells of it

    @property
    def learned_on(self) -> date:
        """Never in the future. That an amendment is in force is news on its day, however early its text came."""
        is_ahead = self.kind in (Kind.UPCOMING, Kind.EXPIRING)
        return min(today(), self.seen_on if is_ahead else max(self.seen_on, self.day))


@dataclass(frozen=True, kw_only=True)
class Change(Description):
    day: date
    kind: Kind
    key: str
    learned_on: date
    is_undated: bool  # its day only stands in for one that a 政令 has yet to fix


@dataclass(frozen=True)
class UnresolvedWatch:
    """Something that was asked to be watched, and cannot be."""

    written: str
    reason: str
    refusal: Refusal | None = None


@dataclass(frozen=True)
class Changes:
    window: Window
    changes: list[Change]
    total: int
    watched: list[str]  # the cites
    unwatched: list[UnresolvedWatch]
    gaps: list[Gap]  # what the store cannot vouch for
    notes: list[str]
