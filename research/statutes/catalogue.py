"""What e-Gov's lists say of a law: its revisions, its family, its short names."""

from dataclasses import dataclass
from enum import StrEnum

from legal.history.timeline import Revision
from legal.law_names import act_title, relatives
from research.laws import NoCatalogue, TextNotHeld, resolve_law
from research.mirror import Mirror
from store.clock import today
from store.editions import NotMirrored
from store.laws import Law, NameKind, laws_named, laws_titled, timeline_of
from store.reader import StoreUnavailable
from store.sources import CATALOGUE, is_complete


class RevisionStatus(StrEnum):
    """In e-Gov's words."""

    CURRENT = "CurrentEnforced"
    PREVIOUS = "PreviousEnforced"
    UNENFORCED = "UnEnforced"
    REPEAL = "Repeal"


@dataclass(frozen=True)
class LawRevisions:
    law: Law
    newest_first: list[tuple[Revision, RevisionStatus]]
    is_complete: bool


@dataclass(frozen=True)
class Relative:
    relation: str
    title: str
    laws: list[Law]  # those that bear the title


@dataclass(frozen=True)
class Family:
    law: Law
    relatives: list[Relative]  # none for a law that is no Act, 施行令 or 施行規則


def law_revisions(mirror: Mirror, law_name: str) -> LawRevisions:
    law = resolve_law(mirror, law_name, today())
    timeline = timeline_of(mirror.store, law.id)
    if not timeline.revisions:
        raise TextNotHeld(mirror.store, NotMirrored(law, today(), holds_other_days=False))
    current = timeline.in_force(today())

    def status_of(revision: Revision) -> RevisionStatus:
        if revision == current:
            return RevisionStatus.REPEAL if law.is_repealed(today()) else RevisionStatus.CURRENT
        has_started = revision.starts_on and revision.starts_on <= today()
        return RevisionStatus.PREVIOUS if has_started else RevisionStatus.UNENFORCED

    has_gaps = any(each.vouched_until for each in timeline.revisions)
    newest_first = [(each, status_of(each)) for each in reversed(timeline.revisions)]
    return LawRevisions(law, newest_first, bool(law.listed_at) and not has_gaps)


def family_of(mirror: Mirror, law_name: str) -> Family:
    law = resolve_law(mirror, law_name, today())
    if "Act" not in law.law_type.split(",") and act_title(law.title) == law.title:
        return Family(law, [])
    found = [
        Relative(relation, title, laws_titled(mirror.store, title, today()))
        for relation, title in relatives(law.title).items()
    ]
    if (unknown := [each for each in found if not each.laws]) and not is_complete(mirror.store, CATALOGUE):
        raise NoCatalogue(unknown[0].title)
    return Family(law, found)


def abbreviated_by_egov(mirror: Mirror, name: str) -> list[Law]:
    """None with no store, since the dictionary answers without one."""
    try:
        return laws_named(mirror.store, NameKind.ABBREVIATION, name)
    except StoreUnavailable:
        return []
