"""The citations in the provisions of one edition."""

import re
from collections import defaultdict
from functools import cache, cached_property, partial

from legal.address import OWN_SUPPLEMENT
from legal.citations.models import Library
from legal.citations.names import Name, Namer, definitions_in
from legal.citations.statute import Passage, Setting, citations_in
from legal.law_tree import Element, ProvisionKind, parse_xml
from store.citations.library import ref_of
from store.editions import Edition, HeldProvision
from store.search.plain_text import searchable_text

# Each starts with a literal, which lets the search skip ahead.
_DEFINES_A_LAW = re.compile(f"」と(?:{'|'.join(f'(?<={end}」と)' for end in '法律令則約定')})".encode())
_CITES_AN_ARTICLE = re.compile("条".encode())
_CITES_A_NAMED_LAW = re.compile(
    "第(?:(?<=法第)|(?<=令第)|(?<=律第)|(?<=）第)|(?<=規則第))(?:(?!号)...){1,6}?条".encode()
)


class EditionCitations:
    def __init__(self, edition: Edition, library: Library, *, use_definitions: bool = True) -> None:
        self._edition, self._library, self._use_definitions = edition, library, use_definitions
        self._law, self._xml = ref_of(edition.law), cache(edition.xml)

    def of(self, placed: HeldProvision, element: Element | None = None) -> list[Passage]:
        return self._read(
            placed, self._edition.element(placed) if element is None else element, self._setting(placed)
        )

    def across_articles(self, placed: HeldProvision) -> list[Passage]:
        """Enough to tell which other 条 it cites, for half the work."""
        setting, xml = self._setting(placed), self._xml(placed)
        body = max(0, xml.find(b"</ArticleTitle>"))
        if not (_CITES_A_NAMED_LAW if setting.amending else _CITES_AN_ARTICLE).search(xml, body):
            return []
        setting.across_articles_only = True
        return self._read(placed, parse_xml(xml), setting)

    def _setting(self, placed: HeldProvision) -> Setting:
        index = placed.suppl_index
        amending = bool(index and self._edition.outline.supplements[index - 1].amend_law_num)
        setting = Setting(
            self._law, self._library, self.articles[index], OWN_SUPPLEMENT if index else None, amending
        )
        if self._use_definitions:
            setting.definition = partial(self._definition, placed)
        return setting

    def _read(self, placed: HeldProvision, element: Element, setting: Setting) -> list[Passage]:
        appendix = (
            placed.caption.split()[0]
            if placed.kind is ProvisionKind.APPENDIX and placed.caption.strip()
            else ""
        )
        return citations_in(
            element, placed.num if placed.kind is ProvisionKind.ARTICLE else "", setting, appendix
        )

    @cached_property
    def articles(self) -> dict[int, list[str]]:
        """Their numbers in order, by 附則."""
        numbers = defaultdict(list)
        for placed in self._edition.contents:
            if placed.kind is ProvisionKind.ARTICLE:
                numbers[placed.suppl_index].append(placed.num)
        return numbers

    def _definition(self, used_in: HeldProvision, name: str) -> Name | None:
        """The nearest before it in its own 附則 or in the 本則; failing that, the first after it."""
        in_reach = [
            each for each in self.definitions.get(name, ()) if each[0].suppl_index in (0, used_in.suppl_index)
        ]
        before = [meaning for placed, meaning in in_reach if placed.position <= used_in.position]
        return before[-1] if before else in_reach[0][1] if in_reach else None

    @cached_property
    def definitions(self) -> dict[str, list[tuple[HeldProvision, Name]]]:
        found = defaultdict(list)
        namer = Namer(self._library, short_names=Setting(self._law, self._library, ()).short_name)
        for placed in self._edition.contents:
            if _DEFINES_A_LAW.search(xml := self._xml(placed)):
                for _, name, meaning, outlasts in definitions_in(searchable_text(xml), namer):
                    if outlasts:
                        found[name].append((placed, meaning))
        return found
