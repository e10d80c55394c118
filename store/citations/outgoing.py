"""The citations in the provisions of one edition."""

from collections import defaultdict
from functools import cache, partial

from legal.address import OWN_SUPPLEMENT, Supplement
from legal.citations.models import Library
from legal.citations.names import Name, Namer, definitions_in
from legal.citations.statute import Passage, Setting, citations_in
from legal.law_tree import Element, ProvisionKind
from legal.supplements import supplement_at
from legal.text.patterns import compiled
from store.caches import Cache
from store.citations.library import ref_of
from store.editions import Edition, HeldProvision, WholeEdition, xml_of
from store.search.definitions import may_name_laws
from store.search.plain_text import plain_markup, searchable_text

# It starts with a literal, which lets the search skip ahead.
DEFINES_A_LAW = compiled(f"」と(?:{'|'.join(f'(?<={end}」と)' for end in '法律令則約定')})".encode())

# Each meaning with the position of the provision that gives it.
ShortNames = dict[str, list[tuple[int, Name]]]
_naming_texts = Cache[list[tuple[int, bytes]]](32)
_articles = Cache[list[str]](1000)
_short_names = Cache[ShortNames](5000)


class EditionCitations:
    """For a question about a few provisions. It reads no more of the law than they need."""

    def __init__(self, edition: Edition, library: Library, *, use_definitions: bool = True) -> None:
        self._edition, self._library, self._use_definitions = edition, library, use_definitions
        self._law = ref_of(edition.law)
        self.articles = cache(self._articles)
        self._meanings: dict[tuple[str, int], list[tuple[int, Name]]] = {}

    def of(self, provision: HeldProvision, element: Element | None = None) -> list[Passage]:
        setting = self._setting(provision)
        passages = self._read(
            provision, self._edition.element(provision) if element is None else element, setting
        )
        if setting.amending:
            self._name_supplement(passages, supplement_at(self._edition.amending_laws, provision.suppl_index))
        return passages

    def _name_supplement(self, passages: list[Passage], own: Supplement) -> None:
        """In an amending law's 附則, a 附則 with no law's name before it is that same one."""
        for citation in (each for passage in passages for each in passage.citations if not each.name):
            citation.places = [
                place._replace(supplement=own)
                if place.supplement == OWN_SUPPLEMENT and place.law == self._law
                else place
                for place in citation.places
            ]

    def _setting(self, provision: HeldProvision) -> Setting:
        index = provision.suppl_index
        amending = bool(self._edition.amending_law(index))
        setting = Setting(
            self._law, self._library, self.articles(index), OWN_SUPPLEMENT if index else None, amending
        )
        if self._use_definitions:
            setting.definition = partial(self._definition, provision)
        return setting

    def _read(self, provision: HeldProvision, element: Element, setting: Setting) -> list[Passage]:
        is_titled = provision.kind is ProvisionKind.APPENDIX and provision.caption.strip()
        article = provision.num if provision.kind is ProvisionKind.ARTICLE else ""
        return citations_in(element, article, setting, provision.caption.split()[0] if is_titled else "")

    def _articles(self, suppl_index: int) -> list[str]:
        """The numbers of the 条 of the 本則 or of one 附則, in order."""
        reader, revision = self._edition.reader, self._edition.revision.id
        query = (
            "SELECT num FROM placements WHERE revision = ? AND kind = ? AND suppl_index = ? ORDER BY position"
        )
        read = partial(reader.values, query, revision, ProvisionKind.ARTICLE, suppl_index)
        return _articles.get(reader, (revision, suppl_index), read)

    def _definition(self, used_in: HeldProvision, name: str) -> Name | None:
        """The nearest before it in its own 附則 or in the 本則; failing that, the first after it."""
        in_reach = self.meanings(name, 0)
        if used_in.suppl_index and (own := self.meanings(name, used_in.suppl_index)):
            in_reach = sorted(in_reach + own, key=lambda each: each[0])
        if not in_reach:
            return None
        before = [meaning for position, meaning in in_reach if position <= used_in.position]
        return before[-1] if before else in_reach[0][1]

    def meanings(self, name: str, suppl_index: int) -> list[tuple[int, Name]]:
        """Those that the 本則, or one 附則, gives to a short name for another law, by position."""
        if (name, suppl_index) not in self._meanings:
            quoted = f"「{name}」と".encode()
            self._meanings[name, suppl_index] = [
                meaning
                for position, xml in self._naming_texts(suppl_index)
                if quoted in xml
                for meaning in self._given_in(position, xml).get(name, [])
            ]
        return self._meanings[name, suppl_index]

    def _naming_texts(self, suppl_index: int) -> list[tuple[int, bytes]]:
        edition = self._edition

        def read() -> list[tuple[int, bytes]]:
            texts = (
                (position, xml_of(edition.reader, key))
                for position, key in may_name_laws(edition, suppl_index)
            )
            return [(position, plain_markup(xml)) for position, xml in texts]

        return _naming_texts.get(edition.reader, (edition.revision.id, suppl_index), read)

    def _given_in(self, position: int, xml: bytes) -> ShortNames:
        key = (self._edition.revision.id, position, self._edition.day)
        return _short_names.get(self._edition.reader, key, lambda: self._short_names_in([(position, xml)]))

    def _short_names_in(self, texts: list[tuple[int, bytes]]) -> ShortNames:
        found = defaultdict(list)
        for position, xml in texts:
            for name, meaning in self._named_in(xml):
                found[name].append((position, meaning))
        return dict(found)

    def _named_in(self, xml: bytes) -> list[tuple[str, Name]]:
        if not DEFINES_A_LAW.search(xml):
            return []
        namer = Namer(self._library, short_names=Setting(self._law, self._library, ()).short_name)
        defined = definitions_in(searchable_text(xml), namer)
        return [(name, meaning) for _, name, meaning, outlasts in defined if outlasts]


class WholeEditionCitations(EditionCitations):
    """For reading every provision."""

    def __init__(self, edition: WholeEdition, library: Library) -> None:
        super().__init__(edition, library)
        self.short_names = cache(self._all_short_names)
        self._settings: dict[int, Setting] = {}  # by 附則

    def across_articles(self, provision: HeldProvision, element: Element) -> list[Passage]:
        """Enough to tell which other 条 and 別表 it cites, for half the work."""
        if setting := self._settings.get(provision.suppl_index):
            setting.definition = partial(self._definition, provision)
        else:
            setting = self._settings[provision.suppl_index] = self._setting(provision)
            setting.across_articles_only = True
        passages = self._read(provision, element, setting)
        if setting.amending:  # by its act's number alone, since its order can differ between revisions
            act = self._edition.amending_law(provision.suppl_index)
            self._name_supplement(passages, Supplement(law_num=act or ""))
        return passages

    def _articles(self, suppl_index: int) -> list[str]:
        part = self._edition.in_supplements(suppl_index, suppl_index)
        return [each.num for each in part if each.kind is ProvisionKind.ARTICLE]

    def meanings(self, name: str, suppl_index: int) -> list[tuple[int, Name]]:
        return self.short_names(suppl_index).get(name, [])

    def _all_short_names(self, suppl_index: int) -> ShortNames:
        texts = self._edition.texts_in_part(suppl_index)
        return self._short_names_in([(each.position, xml) for each, xml in texts])
