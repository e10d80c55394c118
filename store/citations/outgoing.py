"""The citations in the provisions of one edition."""

import re
from collections import defaultdict
from functools import cached_property, partial

from legal.citations.models import Library
from legal.citations.names import Name, Namer, definitions_in
from legal.citations.statute import Passage, Setting, citations_in
from legal.law_tree import Element, Kind
from store.citations.library import ref_of
from store.editions import Edition, Placed
from store.search.statute_index import searchable_text

_DEFINES_A_LAW = re.compile("(?:法|法律|令|規則|条約|協定)」と(?:いう|いい|は)".encode())


class EditionCitations:
    def __init__(self, edition: Edition, library: Library, *, use_definitions: bool = True) -> None:
        self._edition, self._library, self._use_definitions = edition, library, use_definitions

    def of(self, placed: Placed, element: Element | None = None) -> list[Passage]:
        index = placed.suppl_index
        amending = bool(index and self._edition.outline.supplements[index - 1].amend_law_num)
        setting = Setting(
            ref_of(self._edition.law), self._library, self.articles[index], bool(index), amending
        )
        if self._use_definitions:
            setting.definition = partial(self._definition, placed)
        element = self._edition.element(placed) if element is None else element
        appendix = (
            placed.caption.split()[0] if placed.kind is Kind.APPENDIX and placed.caption.strip() else ""
        )
        return citations_in(element, placed.num if placed.kind is Kind.ARTICLE else "", setting, appendix)

    @cached_property
    def articles(self) -> dict[int, list[str]]:
        """Their numbers in order, by 附則."""
        numbers = defaultdict(list)
        for placed in self._edition.contents:
            if placed.kind is Kind.ARTICLE:
                numbers[placed.suppl_index].append(placed.num)
        return numbers

    def _definition(self, used_in: Placed, name: str) -> Name | None:
        """The nearest before it in its own 附則 or in the 本則; failing that, the first after it."""
        in_reach = [
            each for each in self.definitions.get(name, ()) if each[0].suppl_index in (0, used_in.suppl_index)
        ]
        before = [meaning for placed, meaning in in_reach if placed.position <= used_in.position]
        return before[-1] if before else in_reach[0][1] if in_reach else None

    @cached_property
    def definitions(self) -> dict[str, list[tuple[Placed, Name]]]:
        found = defaultdict(list)
        namer = Namer(
            self._library, short_names=Setting(ref_of(self._edition.law), self._library, ()).short_name
        )
        for placed in self._edition.contents:
            if _DEFINES_A_LAW.search(xml := self._edition.xml(placed)):
                for _, name, meaning, outlasts in definitions_in(searchable_text(xml), namer):
                    if outlasts:
                        found[name].append((placed, meaning))
        return found
