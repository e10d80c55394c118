"""What a list of changes is made of."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from legal.address import Address, StatuteAddress
from legal.history.moved_figures import MovedFigure
from legal.layout.spans import MarkedText
from research.errors import Refusal
from research.history.differences import Difference
from research.history.steps import Gap
from research.mirror import today


class EventKind(StrEnum):
    AMENDED = "amended"
    UPCOMING = "upcoming"
    EXPIRING = "expiring"
    PUBLISHED = "published"
    REVISED = "revised"
    WITHDRAWN = "withdrawn"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = dict(zip(EventKind, ("改正", "施行予定", "期限", "公表", "更新", "廃止"), strict=True))
OF_STATUTES = frozenset({EventKind.AMENDED, EventKind.UPCOMING, EventKind.EXPIRING})
OF_GUIDANCE = frozenset(EventKind) - OF_STATUTES


@dataclass(frozen=True)
class Window:
    """Both days included."""

    since: date
    until: date

    def __contains__(self, day: date) -> bool:
        return self.since <= day <= self.until


@dataclass(frozen=True)
class ChangeDescription:
    address: Address
    cite: str
    title: str
    summary: str
    url: str  # of the original
    diff: MarkedText = field(default_factory=MarkedText)  # in brief
    read_on: date | None = None  # a day whose text has it, if today's may not
    is_comparable: bool = True  # false if the text of the day before is not held
    applies: str = ""  # in a reform: the 附則's rule in a line
    figures: tuple[MovedFigure, ...] = ()  # in a reform
    difference: Difference = Difference.MODIFIED  # in a reform
    is_form: bool = False  # in a reform: a 別表 of a 施行規則, which is named and not compared


@dataclass(frozen=True)
class LazyChange:
    """A change that can be sorted and counted. It is described only if it is on the page asked for."""

    day: date
    kind: EventKind
    key: str  # the same on every run and in every store, and no other change's
    rank: tuple[float, ...]  # among those of its day, the least first
    describe: Callable[[], ChangeDescription]
    law_title: str = ""
    is_undated: bool = False
    widened: Callable[[], ChangeDescription] | None = (
        None  # of its whole 条, for when several parts are watched
    )
    seen_on: date = field(kw_only=True)  # when a crawl brought the text that tells of it

    @property
    def learned_on(self) -> date:
        """Never in the future. That an amendment is in force is news on its day, however early its text came."""
        is_ahead = self.kind in (EventKind.UPCOMING, EventKind.EXPIRING)
        return min(today(), self.seen_on if is_ahead else max(self.seen_on, self.day))


@dataclass(frozen=True, kw_only=True)
class Change(ChangeDescription):
    day: date
    kind: EventKind
    key: str
    learned_on: date
    law_title: str  # empty for guidance
    is_undated: bool  # its day only stands in for one that a 政令 has yet to fix


@dataclass(frozen=True)
class UnresolvedWatch:
    """Something that was asked to be watched, and cannot be."""

    written: str
    reason: str
    refusal: Refusal | None = None


@dataclass(frozen=True)
class Renumbered:
    """A law's provisions in which a reform changed only the numbers that they cite."""

    title: str
    addresses: list[StatuteAddress]


@dataclass(frozen=True)
class Reform:
    label: str  # 令和7年度改正
    acts: list[str]  # each by title and number
    renumbered: list[Renumbered]
    uncompared: list[str]  # the titles of the laws that it amended and whose texts are not all held

    @property
    def renumbered_count(self) -> int:
        return sum(len(each.addresses) for each in self.renumbered)


@dataclass(frozen=True)
class Changes:
    window: Window
    changes: list[Change]
    total: int
    watched: list[str]  # the cites
    unwatched: list[UnresolvedWatch]
    gaps: list[Gap]  # what the store cannot vouch for
    notes: list[str]
    reform: Reform | None = None
