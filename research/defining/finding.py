"""Reading the definitions of one term from the provisions that the search index offers as candidates."""

import heapq
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count

from lxml import etree

from legal.address import StatuteAddress
from legal.defining.definitions import Definition, Form, definitions_of
from legal.defining.scopes import DefinitionScope, Spot, scope_of
from legal.defining.terms import DefinitionFilter, spelling_of
from legal.law_tree import Element, parse_xml, text_of
from legal.layout.blocks import blocks_of
from research.tracing.edition_cache import EditionCache
from store.editions import Edition, HeldProvision, xml_of
from store.search.definitions import PossibleDefinition, may_define, may_define_in, tax_laws

_BY_FORM = {Form.ENTRY: 1.0, Form.SENTENCE: 1.0, Form.GLOSS: 0.6, Form.NAMING: 0.7, Form.QUALIFIER: 0.3}
_SLIGHT = 0.6  # for one that states no scope, or only borrows another
_BORROWS = re.compile("[条項号）]に規定する[^。（]*をいう。$")
_RUBY = re.compile("</?Ruby>|<Rt>[^<]*</Rt>")
_DEFINES = re.compile("をい[うい]|同じ。?$")
_SAYS_WHAT_IT_IS = re.compile("をい[うい]")
_REACHES_FAR = re.compile(
    "(?:をい[うい].*|以下|[条編章節款目律令則][^。]*(?<!この[条項号])において|この条[^。]+において)同じ。?$"
)
_TAX_LAW = 1.1  # among equals, our readers mean the tax law's


@dataclass(frozen=True)
class HeldDefinition:
    edition: Edition
    provision: HeldProvision
    address: StatuteAddress
    definition: Definition
    scope: DefinitionScope


def definitions_where(xml: bytes, is_wanted: Callable[[str], object]) -> list[Definition]:
    """The definitions in those 項 and 号 whose markup passes the test."""
    text = _RUBY.sub("", xml.decode()) if b"<Ruby" in xml else xml.decode()
    if not is_wanted(text):
        return []
    element = parse_xml(text.encode())
    for paragraph in element.findall("Paragraph"):
        if not is_wanted(_markup(paragraph)):
            element.remove(paragraph)
        elif not is_wanted("".join(map(_markup, paragraph.findall("ParagraphSentence")))):
            for item in paragraph.findall("Item"):
                if not is_wanted(_markup(item)):
                    paragraph.remove(item)
    return list(definitions_of(blocks_of(element), text_of(element.find("ArticleCaption"))))


def _markup(element: Element) -> str:
    return etree.tostring(element, encoding="unicode")


def held_definition(
    editions: EditionCache, edition: Edition, provision: HeldProvision, definition: Definition
) -> HeldDefinition:
    address = editions.locator.address_of(edition, provision, definition.position)
    articles = editions.citations(edition).articles
    scope = scope_of(
        definition.scope,
        Spot(address, provision.headings),
        editions.library,
        lambda: articles(provision.suppl_index),
    )
    return HeldDefinition(edition, provision, address, definition, scope)


class DefinitionFinder:
    def __init__(self, editions: EditionCache, term: str) -> None:
        self.editions, self.term, self.spelling = editions, term, spelling_of(term)
        self._any = DefinitionFilter(self.spelling, _DEFINES.search)
        self._far_reaching = DefinitionFilter(self.spelling, _REACHES_FAR.search)
        self._full = DefinitionFilter(self.spelling, _SAYS_WHAT_IT_IS.search)

    def in_law(self, edition: Edition, near: HeldProvision | None = None) -> list[HeldDefinition]:
        """In the order of the text. Of the 附則, and of brackets for their own 条 alone, only those of `near`."""
        found = [
            self._held(edition.law.id, key, each)
            for key in may_define_in(edition, self.term, near.suppl_index if near else 0)
            for each in self._read(key, self._any if near and near.id == key else self._far_reaching)
        ]
        return sorted(found, key=lambda each: each.provision.position)

    def in_provision(self, edition: Edition, provision: HeldProvision) -> list[HeldDefinition]:
        definitions = self._read(provision.id, self._any)
        return [held_definition(self.editions, edition, provision, each) for each in definitions]

    def everywhere(self) -> Iterator[HeldDefinition]:
        """The best ranked first. A provision is read only when it could outrank all that have been found."""
        store = self.editions.store
        of_tax = tax_laws(store)

        def weight(candidate: PossibleDefinition, form: Form) -> float:
            return candidate.standing * _BY_FORM[form] * (_TAX_LAW if candidate.law in of_tax else 1)

        waiting: list[tuple[float, int, PossibleDefinition, Definition]] = []
        order = count()

        def weightiest() -> HeldDefinition:
            _, _, source, definition = heapq.heappop(waiting)
            return self._held(source.law, source.id, definition)

        candidates = may_define(store, self.term, self.editions.day)
        for candidate in sorted(candidates, key=lambda each: (-weight(each, each.form), each.id)):
            while waiting and -waiting[0][0] >= weight(candidate, candidate.form):
                yield weightiest()
            for each in self._read(candidate.id, self._full):
                is_slight = not each.scope or _BORROWS.search(each.text)
                share = _SLIGHT if is_slight else 1
                heapq.heappush(waiting, (-weight(candidate, each.form) * share, next(order), candidate, each))
        while waiting:
            yield weightiest()

    def _held(self, law: int, key: int, definition: Definition) -> HeldDefinition:
        edition, provision = self.editions.provision(law, key)
        return held_definition(self.editions, edition, provision, definition)

    def _read(self, provision: int, may_define_it: DefinitionFilter) -> list[Definition]:
        definitions = definitions_where(xml_of(self.editions.store, provision), may_define_it)
        return [replace(each, term=term) for each in definitions if (term := each.defines(self.spelling))]
