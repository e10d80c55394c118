"""Running the derivations of a law or a document. Nothing here writes, so worker processes can do it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeVar

from legal.citations.models import Library
from legal.citations.statute import Passage
from legal.law_tree import Element, parse_xml
from store.citations.library import WholeCatalogue
from store.citations.outgoing import WholeEditionCitations
from store.codec import decompress
from store.derivations import Derivation, DerivedFrom
from store.editions import Edition, HeldProvision
from store.laws import Law, law_by_key, timeline_of
from store.location import Location
from store.reader import Reader, open_unchecked
from store.search.plain_text import searchable_text

DerivedRow = tuple[object, ...]
_Shared = TypeVar("_Shared")
_NEIGHBOURS = 6  # 前六条 is as far back as laws refer


@dataclass
class ParsedProvision:
    """What each derivation of a provision is given. They all get the same one, and must not change it.

    Parsing is put off until one asks, so search `xml` or `text` for a word first if most provisions cannot matter.
    """

    law: Law
    edition: Edition  # the first that has it as it now stands
    held: HeldProvision
    amending_act: str | None  # the number of the act that added its 附則
    xml: bytes
    _citations: WholeEditionCitations
    _shared: dict[object, Any]  # by all the provisions of the edition

    def for_edition(self, make: Callable[[Edition], _Shared]) -> _Shared:
        """Something that a derivation makes once for each edition, such as a reader with its caches."""
        if make not in self._shared:
            self._shared[make] = make(self.edition)
        made: _Shared = self._shared[make]
        return made

    @cached_property
    def element(self) -> Element:
        return parse_xml(self.xml)

    @cached_property
    def text(self) -> str:
        """Its words without markup. Patterns search this several times faster than they do `xml`."""
        return searchable_text(self.xml)

    @cached_property
    def passages(self) -> list[Passage]:
        """With their citations resolved. A 項, 号 or sentence that can cite no other 条 or 別表 is skipped."""
        return self._citations.across_articles(self.held, self.element)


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
    built: dict[object, list[DerivedRow]] = {}
    days: dict[DerivedRow, list[list[int]]] = {}
    for provision, context, since, until in _provisions_in_force(reader, library, key):
        if context not in built:
            built[context] = [
                (order, *row, provision.held.id)
                for order, function in enumerate(functions)
                for row in function(provision)
            ]
        for row in built[context]:
            periods = days.setdefault(row, [])
            if periods and periods[-1][1] >= since:
                periods[-1][1] = until
            else:
                periods.append([since, until])
    return {
        derivation: [
            (*row[1:], *each) for row, periods in days.items() if row[0] == order for each in periods
        ]
        for order, derivation in enumerate(derivations)
    }


def _provisions_in_force(
    reader: Reader, library: Library, key: int
) -> Iterator[tuple[ParsedProvision, object, int, int]]:
    """Those of each revision, oldest first, each with its context and the revision's days."""
    law, timeline = law_by_key(reader, key), timeline_of(reader, key)
    stored = reader.rows("SELECT id, xml FROM provisions WHERE law = ?", key)
    xml_of = {row["id"]: decompress(row["xml"]) for row in stored}
    for period in timeline.periods:
        since, until = period.start.toordinal(), min(period.end, law.repealed_on or date.max).toordinal()
        if since >= until or not period.revision.has_text:
            continue
        edition = Edition(reader, law, timeline, period.revision, period.start)
        citations = WholeEditionCitations(edition, library, xml_of)
        shared: dict[object, Any] = {}
        acts = [None, *(each.amend_law_num for each in edition.outline.supplements)]
        contexts = (
            _contexts(edition, citations) if len(timeline.periods) > 1 else range(len(edition.contents))
        )
        for held, context in zip(edition.contents, contexts, strict=True):
            parsed = ParsedProvision(
                law, edition, held, acts[held.suppl_index], xml_of[held.id], citations, shared
            )
            yield parsed, context, since, until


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
