"""The days that the held text fixes: those of each amending law, and the last days of each provision."""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from legal.history.commencement import ActCalendar
from legal.history.named_days import Calendar, NamedDay, named_days
from legal.history.sunsets import Sunset, may_set_last_day, paragraphs_built_on, still_meaningful, sunsets_in
from legal.history.wording import Wording, WordingLine, wording_of
from legal.law_tree import ProvisionKind
from legal.layout.blocks import Position, blocks_of
from legal.paragraphs import article_of, paragraphs_in
from legal.text.dates import find_era_date, law_number_key
from legal.text.patterns import compiled
from research.history.paragraphs import paragraph_sentences
from research.history.texts import acts_of, has_own_supplement, held_edition, wording, wording_at
from store.amendments import provisions_saying
from store.caches import Cache
from store.editions import Edition, HeldProvision
from store.laws import NameKind, laws_named
from store.search.plain_text import searchable_text

_NAMES_A_DAY = compiled("」という(?:(?<=日」という)|(?<=期限」という))".encode())
_plain_supplements = Cache[tuple["PlainProvision", ...]](1000)
_sunsets = Cache[list[Sunset]](20_000)


class PlainProvision(NamedTuple):
    provision: HeldProvision
    text: str  # without markup: enough to tell whether it is worth parsing


def plain_supplements(edition: Edition, first: int, last: int) -> tuple[PlainProvision, ...]:
    """附則(first) to 附則(last)."""

    def read() -> tuple[PlainProvision, ...]:
        held = edition.in_supplements(first, last)
        return tuple(PlainProvision(each, searchable_text(edition.xml(each))) for each in held)

    return _plain_supplements.get(edition.reader, (edition.revision.id, first, last), read)


def plain_supplement(edition: Edition, suppl_index: int) -> tuple[PlainProvision, ...]:
    return plain_supplements(edition, suppl_index, suppl_index)


class Calendars:
    """Reads each 附則 of one text once."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.of_supplement = cache(self._of_supplement)
        self._of_law = cache(self._find_law)

    def days_in(self, provision: HeldProvision, line: WordingLine) -> Iterator[NamedDay]:
        """Nothing is read until the first is asked for."""
        if provision.suppl_index:
            article = provision.num if provision.kind is ProvisionKind.ARTICLE else ""
            yield from self.of_supplement(provision.suppl_index).days_in(line, article)
        else:
            yield from named_days(line.text, Calendar())

    def sunsets(self, provision: HeldProvision) -> list[Sunset]:
        def read() -> list[Sunset]:
            if not may_set_last_day(searchable_text(self.edition.xml(provision))):
                return []
            return sunsets_in(wording(self.edition.reader, provision), partial(self.days_in, provision))

        found = _sunsets.get(self.edition.reader, (self.edition.revision.id, provision.id), read)
        return still_meaningful(found, self.edition.revision.day)

    def sunsets_at(self, provision: HeldProvision, position: Position) -> list[Sunset]:
        """Those set in that part or by the sentence that leads into it; else by a 項 that it builds on."""
        sunsets = self.sunsets(provision)
        own = [
            each
            for each in sunsets
            if (position.holds(each.position) or (each.position.holds(position) and each.governs))
            and (not each.is_outlived or (position.item if each.position.item else position.paragraph))
        ]
        if not (sunsets and position.paragraph) or any(each.governs for each in own):
            return own
        built_on = paragraphs_built_on(
            paragraph_sentences(self.edition.reader, provision.id), position.paragraph
        )
        return own + [each for each in sunsets if each.governs and each.position.paragraph in built_on]

    def _of_supplement(self, index: int) -> ActCalendar:
        edition = self.edition
        law_num = edition.amending_law(index)
        opening = edition.find("1", index) or edition.find("1", index, ProvisionKind.BODY)
        return ActCalendar(
            find_era_date(law_num) if law_num else edition.law.promulgated_on,
            wording(edition.reader, opening),
            partial(self._definitions, index),
            partial(self._defined_elsewhere, index),
            self._of_law,
        )

    def _definitions(self, index: int) -> Iterator[Wording]:
        for _, xml in self.edition.texts_in_part(index):
            if _NAMES_A_DAY.search(xml):
                naming = (each.markup for each in paragraphs_in(xml) if _NAMES_A_DAY.search(each.markup))
                yield wording_of(blocks_of(article_of(naming)))

    def _defined_elsewhere(self, index: int, name: str) -> Iterator[Wording]:
        """An extract may use a name whose definition is printed in another law that the act amended."""
        reader, law_num = self.edition.reader, self.edition.amending_law(index)
        for match in provisions_saying(reader, [f"{name} という"], headed=[law_num]) if law_num else ():
            yield wording_at(reader, match.provision)

    def _find_law(self, law_num: str) -> Calendar:
        edition, key = self.edition, law_number_key(law_num)
        for order, act in enumerate(acts_of(edition), start=1):
            if act.key == key:
                return self.of_supplement(order)
        for law in laws_named(edition.reader, NameKind.NUMBER, law_num):
            other = held_edition(edition.reader, law, edition.day)
            if other and law != edition.law and has_own_supplement(other):
                return Calendars(other).of_supplement(1)
        return Calendar()
