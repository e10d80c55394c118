"""Where and when a text is from, and the notices that a reader must see before relying on it."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from legal.divisions import Chain, chain_holding, egov_anchor
from legal.history.timeline import Revision
from legal.law_tree import ProvisionKind
from legal.text.messages import Command, worded
from research.mirror import Mirror
from store.clock import today
from store.editions import Edition, HeldProvision
from store.laws import Law
from store.sources import staleness, statute_source

_MOST_PENDING = 20


class Freshness(NamedTuple):
    synced_on: date | None
    fully_loaded_at: str | None
    days: int | None  # since the last sync
    staleness: str | None
    warning: str | None

    @property
    def outdated_warning(self) -> str | None:
        return self.warning if self.staleness == "outdated" else None


@dataclass(frozen=True)
class Provenance:
    law: Law
    revision: Revision
    day: date
    pending: list[Revision]  # the amendments known to follow it that are not in force today
    warnings: list[str]
    freshness: Freshness

    @property
    def title(self) -> str:
        return self.revision.title

    @property
    def revision_id(self) -> str:
        return self.law.revision_id(self.revision)


def freshness(mirror: Mirror) -> Freshness:
    source = statute_source(mirror.store)
    synced_on = source.synced_on if source else None
    days = max(0, (today() - synced_on).days) if synced_on else None
    age = None if days is None else staleness(days)
    warning = None
    if age == "outdated":
        command = mirror.location.command("crawl")
        warning = worded(
            "最後の同期から {} 日たっており、その後の改正は反映されていません。{} で更新できます",
            days,
            Command(command),
        )
    elif source and not source.complete:
        warning = "法令の取り込みが完了していないため、一部の法令が入っていません"
    return Freshness(synced_on, source.fully_loaded_at if source else None, days, age, warning)


def provenance_of(mirror: Mirror, edition: Edition) -> Provenance:
    fresh, notes = freshness(mirror), warnings(edition)
    if fresh.outdated_warning:
        notes.append(fresh.outdated_warning)
    later = edition.timeline.after(edition.revision)
    pending = [each for each in later if each.starts_on is None or each.starts_on > today()]
    return Provenance(edition.law, edition.revision, edition.day, pending[:_MOST_PENDING], notes, fresh)


def warnings(edition: Edition) -> list[str]:
    law, revision, day = edition.law, edition.revision, edition.day
    notes = []
    if edition.timeline.in_force(day) != revision:
        return [worded("law_revision_id で指定された版です。{} に施行されている本文ではありません", day)]
    if law.is_repealed(day):
        notes.append(
            worded("{}は {} に廃止されています。これは廃止前の最後の本文です", edition.title, law.repealed_on)
        )
    if lasting := law.lasting_effect_note(day):
        notes.append(lasting)
    for undated in edition.timeline.revisions:
        if undated.is_placeholder and undated.enforced_on <= day and (undated.unenforced_on or day) < day:
            notes.append(
                worded(
                    "施行日が未確定の改正（{}、{}）が {} までに施行されている可能性があります。"
                    "この本文はその改正による切り替えをしていません",
                    undated.amendment_law_num or undated.stamp,
                    undated.enforcement_comment or "施行日未定",
                    day,
                )
            )
    if revision.unenforced_on and day > today():
        notes.append(
            worded(
                "{} に施行される予定の本文です。それまでの改正で変わることがあります", revision.enforced_on
            )
        )
    if edition.timeline.order_is_unknown(revision):
        notes.append(
            worded("{} に施行される版が複数あり、その順序を e-Gov で確認できていません", revision.enforced_on)
        )
    return notes


def egov_url(edition: Edition, provision: HeldProvision | None = None, chain: Chain = ()) -> str:
    """e-Gov has a page for each revision. The anchors of 附則 and 別表 are not known, so theirs is the page's top."""
    is_current = edition.timeline.in_force(today()) == edition.revision
    page = edition.law.url if is_current else f"{edition.law.url}/{edition.revision.stamp}"
    anchor = egov_anchor(chain)
    if provision and provision.kind is ProvisionKind.ARTICLE and not provision.suppl_index:
        anchor = egov_anchor(chain_holding(edition.outline.main, provision.position), provision.num)
    return f"{page}#{anchor}" if anchor else page


class NoticeKind(StrEnum):
    """The weightiest first."""

    WITHDRAWN = "withdrawn"
    REVERSED = "reversed"  # a judgment, on appeal, in whole or in part
    CHANGED = "changed"  # amended since the day that a check was asked about
    TEXT_OUTDATED = "text_outdated"  # a 附則 shows an amendment in force whose text the store lacks
    CAUTION = "caution"  # about our copy: its age, its date, a part that could not be had
    APPEALED = "appealed"
    SUSPENDED = "suspended"
    EXPIRED = "expired"
    TRANSITIONAL = "transitional"
    BASIS_CHANGED = "basis_changed"
    PENDING = "pending"
    EXPIRING = "expiring"
    OVERRIDDEN = "overridden"
    NOT_HELD = "not_held"


@dataclass(frozen=True)
class Notice:
    kind: NoticeKind
    message: str
    cite: str | None = None  # where to read more
    date: datetime.date | None = None
    rewrites: bool = False  # the provision at `cite` has a 読替え of this one
    changes_figure: bool = False  # an amount, a rate or a period is other than the text says


def by_weight(notices: Iterable[Notice]) -> list[Notice]:
    """Whether the text holds at all, then what changes a figure, then the rest. Equals keep their order."""
    kinds = list(NoticeKind)

    def weight(notice: Notice) -> tuple[bool, int]:
        rank = kinds.index(notice.kind)
        return rank > kinds.index(NoticeKind.EXPIRED) and not notice.changes_figure, rank

    return sorted(notices, key=weight)
