"""What differs between two texts of a law: which provisions, and what happened to a cited one."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from legal.address import StatuteAddress
from legal.divisions import chains_labelled, label_of
from legal.history.wording import ChangedLine, changed_rows, position_label
from legal.law_tree import Element, ProvisionKind
from legal.layout.blocks import Position
from legal.text.messages import some_of
from research.addresses import FoundStatute
from research.history.steps import Step
from research.history.texts import (
    WHOLE,
    counterpart,
    lazy_wording,
    reads_the_same,
    same_supplement,
    wording,
)
from research.locating import Locator
from store.caches import Cache
from store.editions import Edition, HeldProvision
from store.reader import Reader

_Pair = tuple[HeldProvision | None, HeldProvision | None]  # before and after
_pairs = Cache[list[_Pair]](2000)
_addresses = Cache[StatuteAddress](20_000)


class Difference(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    MODIFIED = "modified"


@dataclass(frozen=True)
class ProvisionDifference:
    """Its texts are read when they are asked for, since a page shows few of a law's changes."""

    old: Edition
    new: Edition
    before: HeldProvision | None
    after: HeldProvision | None
    provision: HeldProvision  # in the later text, if it is there
    position: Position = WHOLE

    @property
    def difference(self) -> Difference:
        if not self.before:
            return Difference.ADDED
        return Difference.MODIFIED if self.after else Difference.REMOVED

    @property
    def caption(self) -> str:
        return self.provision.caption

    @cached_property
    def address(self) -> StatuteAddress:
        """That of a removed provision reads only on the earlier day."""
        edition = self.new if self.after else self.old
        locator, key = (
            Locator(edition.reader, edition.day),
            (edition.revision.id, self.provision, self.position),
        )
        return _addresses.get(
            edition.reader, key, lambda: locator.address_of(edition, self.provision, self.position)
        )

    @cached_property
    def rows(self) -> tuple[ChangedLine, ...]:
        reader = self.new.reader
        return changed_rows(
            wording(reader, self.before, self.position), wording(reader, self.after, self.position)
        )

    @property
    def elements(self) -> tuple[Element | None, Element | None]:
        """Before and after."""
        return (
            self.old.element(self.before) if self.before else None,
            self.new.element(self.after) if self.after else None,
        )


def changed_provisions(old: Edition, new: Edition, found: FoundStatute) -> list[ProvisionDifference]:
    """Within what was found, in any revision of the law. A law is its 本則 and 別表."""
    if found.provision:
        before, after = (counterpart(found.edition, found.provision, side) for side in (old, new))
        provision = after or before
        return only_reworded(
            [ProvisionDifference(old, new, before, after, provision, found.position)] if provision else []
        )
    old_index, new_index = (same_supplement(found.edition, found.suppl_index, side) for side in (old, new))
    changes = [
        each for each in differing_provisions(old, new, old_index, new_index) if not _is_regrouped(each)
    ]
    if found.chain:
        changes = [each for each in changes if _is_under(each, label_of(found.chain))]
    return only_reworded(changes)


def _is_regrouped(change: ProvisionDifference) -> bool:
    """Whether a 条 that was already deleted has only been taken into a run of them."""
    if change.after or not change.before:
        return False
    return reads_the_same(
        change.new.reader, change.before, counterpart(change.old, change.before, change.new)
    )


def _is_under(change: ProvisionDifference, division: str) -> bool:
    chains = chains_labelled((change.new if change.after else change.old).outline.main, division)
    return any(chain[-1].start <= change.provision.position < chain[-1].end for chain in chains)


def only_reworded(changes: list[ProvisionDifference]) -> list[ProvisionDifference]:
    return [
        each
        for each in changes
        if not reads_the_same(each.new.reader, each.before, each.after, each.position)
    ]


def differing_provisions(
    old: Edition, new: Edition, old_index: int | None, new_index: int | None
) -> list[ProvisionDifference]:
    key = (old.revision.id, new.revision.id, old_index, new_index)
    pairs = _pairs.get(new.reader, key, lambda: _paired(old, new, old_index, new_index))
    return [
        ProvisionDifference(old, new, before, after, shown)
        for before, after in pairs
        if (shown := after or before)
    ]


def _paired(old: Edition, new: Edition, old_index: int | None, new_index: int | None) -> list[_Pair]:
    """In the later text's order, with each removed provision after the one that it followed."""
    pairs: dict[tuple[int, int], _Pair] = {}
    for after in new.not_in(old, new_index):
        pairs[after.position, 0] = (_namesake(new, after, old), after)
    followed: dict[int, int] = {}  # by the position of each removed provision
    for before in old.not_in(new, old_index):
        if not _namesake(old, before, new):
            place = followed.get(before.position - 1) or _place_before(old, before, new)
            followed[before.position] = place
            pairs[place, before.position + 1] = (before, None)
    return [pairs[place] for place in sorted(pairs)]


def _place_before(old: Edition, removed: HeldProvision, new: Edition) -> int:
    """The position in the later text of the last provision before it that is still there."""
    earlier = (_namesake(old, each, new) for each in old.preceding(removed))
    return next((each.position for each in earlier if each), -1)


def _namesake(edition: Edition, provision: HeldProvision, other: Edition) -> HeldProvision | None:
    """A run of deleted 条 is a provision of its own here, so that each 条 that went into it is shown."""
    if provision.kind is ProvisionKind.APPENDIX:
        return counterpart(edition, provision, other)
    index = same_supplement(edition, provision.suppl_index, other)
    return None if index is None else other.find(provision.num, index, provision.kind)


@dataclass(frozen=True)
class CitedPart:
    """A provision or a part of it in the text of some day; without one, the whole law."""

    edition: Edition
    provision: HeldProvision | None = None
    position: Position = WHOLE
    part: FoundStatute | None = None  # a division or a whole 附則


def cited_by(found: FoundStatute) -> CitedPart:
    return CitedPart(
        found.edition, found.provision, found.position, found if found.chain or found.suppl_index else None
    )


def sides(cited: CitedPart, step: Step) -> tuple[HeldProvision | None, HeldProvision | None]:
    if not cited.provision:
        return None, None
    return (
        counterpart(cited.edition, cited.provision, step.before),
        counterpart(cited.edition, cited.provision, step.after),
    )


def is_changed_by(cited: CitedPart, step: Step) -> bool:
    if cited.part and not cited.provision:
        return bool(changed_provisions(step.before, step.after, cited.part))
    before, after = sides(cited, step)
    return not cited.provision or not reads_the_same(cited.edition.reader, before, after, cited.position)


def what_changes(
    reader: Reader, before: HeldProvision | None, after: HeldProvision | None, position: Position
) -> str:
    """新設, 削除, or 改正 with the 項 that it touches."""
    if (only := after or before) and only.suppl_index and not (before and after):
        return "附則の掲載の変更"  # e-Gov prints extracts, so this need be no amendment
    was_vacant, is_vacant = (lazy_wording(reader, each, position).is_vacant for each in (before, after))
    if was_vacant != is_vacant:
        return "削除" if is_vacant else "新設"
    old, new = wording(reader, before, position), wording(reader, after, position)
    paragraphs = {line.position.paragraph for line in (*old, *new)} - {""}
    if len(paragraphs) < 2 or is_vacant:
        return "改正"
    changed = {row.position.paragraph: None for row in changed_rows(old, new)}
    places = [position_label(Position(each)) or "見出し" for each in changed]
    return f"改正（{some_of(places)}）"
