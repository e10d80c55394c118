"""Running the derivations of a law or a document. Nothing here writes, so worker processes can do it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Any, NamedTuple, TypeVar

from legal.citations.models import Library
from legal.citations.statute import Passage
from legal.law_tree import Element, parse_xml
from store.citations.library import WholeCatalogue
from store.citations.outgoing import WholeEditionCitations
from store.codec import decompress
from store.derivations import Derivation, DerivedFrom
from store.editions import Edition, HeldProvision, WholeEdition
from store.laws import Law, law_by_key, timeline_of
from store.location import Location
from store.reader import Reader, open_unchecked
from store.search.plain_text import searchable_text

DerivedRow = tuple[object, ...]
_Shared = TypeVar("_Shared")
_NEIGHBOURS = 6  # 前六条 is as far back as laws refer


@dataclass(slots=True)
class ParsedProvision:
    """What each derivation of a provision is given. They all get the same one, and must not change it.

    Parsing is put off until one asks, so search `text` for a word first if most provisions cannot matter.
    """

    law: Law
    edition: Edition  # the first that has it as it now stands
    held: HeldProvision
    amending_act: str | None  # the number of the act that added its 附則
    xml: bytes
    text: str  # its words without markup. Patterns search this several times faster than they do `xml`
    _citations: WholeEditionCitations
    _shared: dict[object, Any]  # by all the provisions of the edition
    _element: Element | None = None
    _passages: list[Passage] | None = None

    def for_edition(self, make: Callable[[Edition], _Shared]) -> _Shared:
        """Something that a derivation makes once for each edition, such as a reader with its caches."""
        if make not in self._shared:
            self._shared[make] = make(self.edition)
        made: _Shared = self._shared[make]
        return made

    @property
    def element(self) -> Element:
        if self._element is None:
            self._element = parse_xml(self.xml)
        return self._element

    @property
    def passages(self) -> list[Passage]:
        """With their citations resolved. A 項, 号 or sentence that can cite no other 条 or 別表 is skipped."""
        if self._passages is None:
            self._passages = self._citations.across_articles(self.held, self.element)
        return self._passages


class PendingWork(NamedTuple):
    subject: int  # the key of a law or of a document
    derivations: list[Derivation]  # all of one DerivedFrom


class BuiltRows(NamedTuple):
    subject: int
    by_derivation: dict[Derivation, list[DerivedRow]]


class RowBuilder:
    """Each worker process gets one, and so reads the catalogue once for all its batches."""

    def __init__(self, location: Location) -> None:
        self._location = location
        self._catalogue: WholeCatalogue | None = None

    def in_worker(self, batch: list[PendingWork]) -> list[BuiltRows]:
        # Unchecked, since during a migration the store counts as old until this work is done.
        with open_unchecked(self._location) as reader:
            # The texts do not change meanwhile, and overlapping snapshots would keep the log from being reset.
            reader.connection.rollback()
            return self.build(reader, batch)

    def build(self, reader: Reader, batch: list[PendingWork]) -> list[BuiltRows]:
        return [BuiltRows(work.subject, self._rows(reader, work)) for work in batch]

    def _rows(self, reader: Reader, work: PendingWork) -> dict[Derivation, list[DerivedRow]]:
        if work.derivations[0].derived_from is DerivedFrom.DOCUMENT:
            return {each: each.function(reader, work.subject) for each in work.derivations}
        self._catalogue = self._catalogue or WholeCatalogue(reader)
        return _rows_of_law(reader, self._catalogue, work.subject, work.derivations)


def _rows_of_law(
    reader: Reader, library: Library, key: int, derivations: Sequence[Derivation]
) -> dict[Derivation, list[DerivedRow]]:
    """Each row ends with its provision and the days on which it holds, as ordinals."""
    functions = [each.function for each in derivations]
    rows: list[list[DerivedRow]] = [[] for _ in derivations]
    for source, readings in _readings_of_law(reader, library, key, functions).items():
        if len(readings) == 1:  # as most provisions have
            ending = (source, readings[0].since, readings[0].until)
            for order, read in readings[0].rows.items():
                rows[order] += [row + ending for row in read]
        else:
            for (order, row), periods in _periods_of_rows(readings).items():
                rows[order] += [(*row, source, *each) for each in periods]
    return dict(zip(derivations, rows, strict=True))


@dataclass(slots=True)
class _Reading:
    """What the derivations made of a provision, and the days on which that holds."""

    rows: dict[int, list[DerivedRow]]  # by the derivation's order; none is empty
    since: int
    until: int


def _readings_of_law(
    reader: Reader, library: Library, key: int, functions: Sequence[Callable[..., list[DerivedRow]]]
) -> dict[int, list[_Reading]]:
    """By provision, oldest first. One that gives no rows is left out."""
    law, timeline = law_by_key(reader, key), timeline_of(reader, key)
    stored = reader.rows("SELECT id, xml FROM provisions WHERE law = ?", key)
    xml_of = {provision: decompress(xml) for provision, xml in stored}
    readings: defaultdict[int, list[_Reading]] = defaultdict(list)
    by_context: dict[object, dict[int, list[DerivedRow]]] = {}
    for period in timeline.periods:
        since, until = period.start.toordinal(), min(period.end, law.repealed_on or date.max).toordinal()
        if since >= until or not period.revision.has_text:
            continue
        edition = WholeEdition(reader, law, timeline, period.revision, period.start, xml_of)
        citations = WholeEditionCitations(edition, library)
        shared: dict[object, Any] = {}
        acts = [None, *edition.amending_laws]
        contexts = (
            _contexts(edition, citations) if len(timeline.periods) > 1 else range(len(edition.contents))
        )
        for held, context in zip(edition.contents, contexts, strict=True):
            if (rows := by_context.get(context)) is None:
                xml, act = xml_of[held.id], acts[held.suppl_index]
                parsed = ParsedProvision(
                    law, edition, held, act, xml, searchable_text(xml), citations, shared
                )
                rows = by_context[context] = {
                    order: read for order, function in enumerate(functions) if (read := function(parsed))
                }
            if not rows:
                continue
            earlier = readings[held.id]
            if earlier and earlier[-1].rows is rows and earlier[-1].until >= since:
                earlier[-1].until = until
            else:
                earlier.append(_Reading(rows, since, until))
    return readings


def _periods_of_rows(readings: list[_Reading]) -> dict[tuple[int, DerivedRow], list[list[int]]]:
    """A row that one reading after another gives has one period for them all."""
    days: dict[tuple[int, DerivedRow], list[list[int]]] = {}
    for reading in readings:
        for order, rows in reading.rows.items():
            for row in rows:
                periods = days.setdefault((order, row), [])
                if periods and periods[-1][1] >= reading.since:
                    periods[-1][1] = reading.until
                else:
                    periods.append([reading.since, reading.until])
    return days


def _contexts(edition: Edition, citations: WholeEditionCitations) -> Iterator[object]:
    """For each provision, all that its citations depend on: its text, the short names of laws, and its neighbours.

    A provision whose context is the same as in an earlier revision is not read again.
    """

    @cache
    def names_given(suppl_index: int) -> int:
        defined = citations.short_names(suppl_index).items()
        return hash(tuple((name, meaning[1:]) for name, each in defined for _, meaning in each))

    numbers = [provision.num for provision in edition.contents]
    # The first 条 of a 附則 sets the days that the others name, and a later act can put those days off.
    openings = {each.suppl_index: each.id for each in reversed(edition.contents) if each.suppl_index}
    for at, provision in enumerate(edition.contents):
        names = names_given(0), names_given(provision.suppl_index)
        yield (
            provision.id,
            names,
            openings.get(provision.suppl_index),
            *numbers[max(0, at - _NEIGHBOURS) : at + 2],
        )
