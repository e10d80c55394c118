"""A law as it stood on one day: its provisions, read one at a time."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from legal import numbering
from legal.law_tree import Division, Element, Outline, Provision, ProvisionKind, parse_xml
from legal.timeline import Revision, Timeline
from store.codec import decompress
from store.laws import Law, law_by_key, oldest_available_on, timeline_of
from store.reader import Reader

_PLACED = (
    "SELECT provision, position, placements.kind, placements.num, suppl_index, caption, headings"
    " FROM placements JOIN provisions ON provisions.id = provision WHERE revision = ?"
)


class NotInForce(Exception):
    """The law certainly had no text on that day."""


class NotMirrored(Exception):
    """The law existed, but the store cannot vouch for its text on that day.

    `oldest_available_on` is set when that day is before e-Gov's oldest text, so that no crawl can help.
    """

    def __init__(
        self, law: Law, day: date, holds_other_days: bool, oldest_available_on: date | None = None
    ) -> None:
        super().__init__(law.title)
        self.law = law
        self.day = day
        self.holds_other_days = holds_other_days
        self.oldest_available_on = oldest_available_on


@dataclass(frozen=True)
class HeldProvision:
    """A provision in its place in a revision, without its text. Equal `id` means equal text."""

    id: int
    position: int
    kind: ProvisionKind
    num: str
    suppl_index: int
    caption: str
    headings: str


@dataclass
class Edition:
    reader: Reader
    law: Law
    timeline: Timeline
    revision: Revision
    day: date

    @property
    def title(self) -> str:
        return self.revision.title

    @property
    def revision_id(self) -> str:
        return self.law.revision_id(self.revision)

    @cached_property
    def outline(self) -> Outline:
        stored = json.loads(
            decompress(self.reader.value("SELECT outline FROM revisions WHERE id = ?", self.revision.id))
        )
        return Outline(_division(stored["main"]), [_division(each) for each in stored["supplements"]])

    @cached_property
    def contents(self) -> list[HeldProvision]:
        """Every provision in document order, so that a Division's `start` and `end` index it."""
        return sorted(self._placed(""), key=lambda placed: placed.position)

    def numbered(self, num: str, kind: ProvisionKind = ProvisionKind.ARTICLE) -> list[HeldProvision]:
        """Those of that number, in the 本則 and in every 附則."""
        return self._placed(
            " AND placements.kind = ? AND placements.num = ? ORDER BY suppl_index, position", kind, num
        )

    def find(
        self, num: str, suppl_index: int = 0, kind: ProvisionKind = ProvisionKind.ARTICLE
    ) -> HeldProvision | None:
        clause = " AND placements.kind = ? AND placements.num = ? AND suppl_index = ?"
        return next(iter(self._placed(clause, kind, num, suppl_index)), None)

    def of_kind(self, kind: ProvisionKind) -> list[HeldProvision]:
        return self._placed(" AND placements.kind = ? ORDER BY position", kind)

    def merged_range(self, num: str, suppl_index: int = 0) -> HeldProvision | None:
        """The run of deleted articles, such as `534:535`, that takes in this number."""
        clause = " AND placements.kind = ? AND suppl_index = ? AND instr(placements.num, ':')"
        ranges = self._placed(clause, ProvisionKind.ARTICLE, suppl_index)
        return next((placed for placed in ranges if numbering.covers(placed.num, num)), None)

    def element(self, placed: HeldProvision) -> Element:
        return parse_xml(self.xml(placed))

    def elements_containing(self, markup: bytes) -> Iterator[tuple[HeldProvision, Element]]:
        for placed in self.contents:
            if markup in (xml := self.xml(placed)):
                yield placed, parse_xml(xml)

    def provision(self, placed: HeldProvision) -> Provision:
        return Provision(placed.kind, placed.num, placed.suppl_index, placed.headings, self.element(placed))

    def xml(self, placed: HeldProvision) -> bytes:
        return decompress(self.reader.value("SELECT xml FROM provisions WHERE id = ?", placed.id))

    def _placed(self, clause: str, *parameters: object) -> list[HeldProvision]:
        rows = self.reader.rows(_PLACED + clause, self.revision.id, *parameters)
        return [HeldProvision(row[0], row[1], ProvisionKind(row[2]), *row[3:]) for row in rows]


def _division(stored: dict[str, Any]) -> Division:
    children = [_division(child) for child in stored.pop("children")]
    return Division(**stored, children=children)


def placed_on(reader: Reader, provision: int, day: date) -> tuple[Edition, HeldProvision]:
    """Where a provision that is in force on that day stands."""
    law, kind, num = reader.row("SELECT law, kind, num FROM provisions WHERE id = ?", provision)
    edition = edition_on(reader, law_by_key(reader, law), day)
    return edition, next(each for each in edition.numbered(num, ProvisionKind(kind)) if each.id == provision)


def edition_on(reader: Reader, law: Law, day: date) -> Edition:
    """For a repealed law and a day after its repeal, this is its last text."""
    timeline = timeline_of(reader, law.id)
    revision = timeline.in_force(day)
    if revision and revision.has_text:
        return Edition(reader, law, timeline, revision, day)
    if not revision and timeline.is_before_enactment(day, law.promulgated_on):
        raise NotInForce(law.title)
    holds_other_days = any(each.has_text for each in timeline.revisions)
    oldest = oldest_available_on(law, timeline)
    raise NotMirrored(law, day, holds_other_days, oldest if oldest and day < oldest else None)
