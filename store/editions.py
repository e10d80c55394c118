"""A law as it stood on one day: its provisions, read one at a time."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property, partial
from typing import Any

from legal import numbering
from legal.history.timeline import Revision, Timeline
from legal.law_tree import Division, Element, Outline, Provision, ProvisionKind, parse_xml
from legal.layout.blocks import Block, blocks_of
from legal.text.patterns import compiled
from store.caches import Cache
from store.codec import decompress
from store.laws import Law, oldest_available_on, timeline_of
from store.reader import Reader

_COLUMNS = "provision, position, placements.kind, placements.num, suppl_index, caption, headings"
_HELD = f"SELECT {_COLUMNS} FROM placements JOIN provisions ON provisions.id = provision WHERE revision = ?"
_KINDS = {kind.value: kind for kind in ProvisionKind}  # several times quicker than calling the enum
_AMENDING_LAW = compiled(rb'"amend_law_num": ?("(?:[^"\\]++|\\.)*+")')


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


# A reader goes from 条 to 条 of a few laws, and a large law's list takes longer to read than any of its texts.
_outlines: Cache[Outline] = Cache(64)
_amending_laws: Cache[list[str | None]] = Cache(256)
_main_articles: Cache[list[HeldProvision]] = Cache(32)
_merged_ranges: Cache[list[HeldProvision]] = Cache(1000)
_blocks: Cache[list[Block]] = Cache(100)  # a check comes back to a 条 for each part that is cited
_contents: Cache[list[HeldProvision]] = Cache(32)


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
        return _outlines.get(self.reader, self.revision, self._read_outline)

    def _read_outline(self) -> Outline:
        stored = self._stored_outline()
        return Outline(_division(stored["main"]), [_division(each) for each in stored["supplements"]])

    def _stored_outline(self) -> Any:
        return json.loads(self._outline_json())

    def _outline_json(self) -> bytes:
        return decompress(self.reader.value("SELECT outline FROM revisions WHERE id = ?", self.revision.id))

    def amending_law_numbers(self) -> list[str]:
        """Those of `amending_laws` that are set, picked from the outline unparsed: a history asks it of every text."""
        numbers: list[str] = json.loads(b"[%b]" % b",".join(_AMENDING_LAW.findall(self._outline_json())))
        return numbers

    @cached_property
    def amending_laws(self) -> list[str | None]:
        """The `amending_law` of each 附則."""
        return _amending_laws.get(
            self.reader,
            self.revision,
            lambda: [each["amend_law_num"] for each in self._stored_outline()["supplements"]],
        )

    @cached_property
    def contents(self) -> list[HeldProvision]:
        """Every provision in document order, so that a Division's `start` and `end` index it."""
        return _contents.get(self.reader, self.revision, lambda: self._select(" ORDER BY position"))

    @cached_property
    def main_articles(self) -> list[HeldProvision]:
        """The 条 of the 本則, in order. Most of a tax law's `contents` are its 附則."""
        clause = " AND placements.kind = ? AND suppl_index = 0 ORDER BY position"
        return _main_articles.get(
            self.reader, self.revision, lambda: self._select(clause, ProvisionKind.ARTICLE)
        )

    def numbered(self, num: str, kind: ProvisionKind = ProvisionKind.ARTICLE) -> list[HeldProvision]:
        """Those of that number, in the 本則 and in every 附則."""
        return self._select(
            " AND placements.kind = ? AND placements.num = ? ORDER BY suppl_index, position", kind, num
        )

    def amending_law(self, suppl_index: int) -> str | None:
        """The number of the law that added that 附則. None for the 本則, and for the 附則 that it was enacted with."""
        return self.amending_laws[suppl_index - 1] if suppl_index else None

    def find(
        self, num: str, suppl_index: int = 0, kind: ProvisionKind = ProvisionKind.ARTICLE
    ) -> HeldProvision | None:
        clause = " AND placements.kind = ? AND placements.num = ? AND suppl_index = ?"
        return next(iter(self._select(clause, kind, num, suppl_index)), None)

    def of_kind(self, kind: ProvisionKind) -> list[HeldProvision]:
        return self._select(" AND placements.kind = ? ORDER BY position", kind)

    def article_numbers(self) -> list[tuple[str, bool]]:
        """Each with whether it is in a 附則. Only the index is read."""
        query = "SELECT DISTINCT num, suppl_index > 0 FROM placements WHERE revision = ? AND kind = ?"
        return [
            (row[0], bool(row[1])) for row in self.reader.rows(query, self.revision.id, ProvisionKind.ARTICLE)
        ]

    def merged_range(self, num: str, suppl_index: int = 0) -> HeldProvision | None:
        """The run of deleted articles, such as `534:535`, that takes in this number."""
        clause = " AND placements.kind = ? AND suppl_index = ? AND instr(placements.num, ':')"
        read = partial(self._select, clause, ProvisionKind.ARTICLE, suppl_index)
        ranges = _merged_ranges.get(self.reader, (self.revision, suppl_index), read)
        return next((held for held in ranges if numbering.covers(held.num, num)), None)

    def not_in(self, other: "Edition", suppl_index: int | None) -> list[HeldProvision]:
        """Those of the 本則 (0) or a 附則 whose very markup the other revision lacks, in document order."""
        clause = (
            " AND suppl_index = ? AND NOT EXISTS (SELECT 1 FROM placements AS other WHERE other.revision = ?"
            " AND other.kind = placements.kind AND other.num = placements.num AND other.provision = placements.provision)"
        )
        return self._select(f"{clause} ORDER BY position", suppl_index, other.revision.id)

    def preceding(self, held: HeldProvision) -> Iterator[HeldProvision]:
        """The nearest first. Few are asked for, so each is read only when it is reached."""
        for position in reversed(range(held.position)):
            yield from self._select(" AND position = ?", position)

    def in_supplements(self, first: int, last: int) -> list[HeldProvision]:
        """Those of 附則(first) to 附則(last), in document order."""
        return self._select(" AND suppl_index BETWEEN ? AND ? ORDER BY position", first, last)

    def texts_in_part(self, suppl_index: int) -> list[tuple[HeldProvision, bytes]]:
        """The XML of each provision of the 本則 or of one 附則, in order."""
        rows = self.reader.rows(
            f"SELECT {_COLUMNS}, xml FROM placements JOIN provisions ON id = provision"
            " WHERE revision = ? AND suppl_index = ? ORDER BY position",
            self.revision.id,
            suppl_index,
        )
        return [(_held_provision(row), decompress(row["xml"])) for row in rows]

    def element(self, held: HeldProvision) -> Element:
        return parse_xml(self.xml(held))

    def blocks(self, held: HeldProvision) -> list[Block]:
        return list(_blocks.get(self.reader, held.id, lambda: blocks_of(self.element(held))))

    def elements_containing(self, markup: bytes) -> Iterator[tuple[HeldProvision, Element]]:
        for held in self.contents:
            if markup in (xml := self.xml(held)):
                yield held, parse_xml(xml)

    def provision(self, held: HeldProvision) -> Provision:
        return Provision(held.kind, held.num, held.suppl_index, held.headings, self.element(held))

    def xml(self, held: HeldProvision) -> bytes:
        return xml_of(self.reader, held.id)

    def _select(self, clause: str, *parameters: object) -> list[HeldProvision]:
        rows = self.reader.rows(_HELD + clause, self.revision.id, *parameters)
        return [_held_provision(row) for row in rows]


def _held_provision(row: sqlite3.Row) -> HeldProvision:
    """`row` starts with `_COLUMNS`."""
    key, position, kind, num, suppl_index, caption, headings = row[:7]
    return HeldProvision(key, position, _KINDS[kind], num, suppl_index, caption, headings)


class WholeEdition(Edition):
    """For reading every provision. It has their texts at hand, by id, and so asks the store less."""

    def __init__(
        self,
        reader: Reader,
        law: Law,
        timeline: Timeline,
        revision: Revision,
        day: date,
        texts: dict[int, bytes],
    ) -> None:
        super().__init__(reader, law, timeline, revision, day)
        self._texts = texts
        self._parts: defaultdict[int, list[HeldProvision]] = defaultdict(list)
        for held in self.contents:
            self._parts[held.suppl_index].append(held)

    def find(
        self, num: str, suppl_index: int = 0, kind: ProvisionKind = ProvisionKind.ARTICLE
    ) -> HeldProvision | None:
        return next(
            (each for each in self._parts[suppl_index] if each.num == num and each.kind is kind), None
        )

    def in_supplements(self, first: int, last: int) -> list[HeldProvision]:
        return [held for index in range(first, last + 1) for held in self._parts[index]]

    def texts_in_part(self, suppl_index: int) -> list[tuple[HeldProvision, bytes]]:
        return [(held, self._texts[held.id]) for held in self._parts[suppl_index]]

    def xml(self, held: HeldProvision) -> bytes:
        return self._texts[held.id]


def _division(stored: dict[str, Any]) -> Division:
    children = [_division(child) for child in stored.pop("children")]
    return Division(**stored, children=children)


def edition_on(reader: Reader, law: Law, day: date) -> Edition:
    """For a repealed law and a day after its repeal, this is its last text."""
    timeline = timeline_of(reader, law.id)
    revision = timeline.in_force(day)
    if revision and revision.has_text:
        return Edition(reader, law, timeline, revision, day)
    if not revision and timeline.is_before_enactment(day, law.promulgated_on):
        raise NotInForce(law.title)
    holds_other_days = bool(timeline.held)
    oldest = oldest_available_on(law, timeline)
    raise NotMirrored(law, day, holds_other_days, oldest if oldest and day < oldest else None)


def xml_of(reader: Reader, provision: int) -> bytes:
    return decompress(reader.value("SELECT xml FROM provisions WHERE id = ?", provision))


def article_by_revision(edition: Edition, num: str) -> dict[int, int]:
    """The key of that 条 of the 本則, in each text of the law that has it. Only the index is read."""
    return edition.reader.mapping(
        "SELECT revision, provision FROM placements WHERE revision IN (SELECT id FROM revisions WHERE law = ?)"
        " AND kind = ? AND num = ? AND suppl_index = 0 ORDER BY revision DESC, position DESC",
        edition.law.id,
        ProvisionKind.ARTICLE,
        num,
    )


def provision_in(edition: Edition, provision: int) -> HeldProvision:
    """Where it stands in an edition that has it."""
    row = edition.reader.row(
        f"SELECT {_COLUMNS} FROM provisions JOIN placements ON revision = ? AND placements.kind = provisions.kind"
        " AND placements.num = provisions.num AND provision = id WHERE id = ? ORDER BY suppl_index, position",
        edition.revision.id,
        provision,
    )
    return _held_provision(row)
