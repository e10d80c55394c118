"""Reading the definitions of one term from the provisions that the store offers as candidates, and deriving those."""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import TYPE_CHECKING

from lxml import etree

from legal.address import StatuteAddress
from legal.defining.definitions import LIST_OF_TERMS, Definition, Form, definitions_of, may_declare
from legal.defining.scopes import DefinitionScope, Spot, scope_of
from legal.defining.terms import DefinitionFilter, spelling_of
from legal.law_tree import Element, child_of, parse_xml, text_of
from legal.layout.blocks import blocks_of
from legal.paragraphs import thinned
from legal.text.patterns import compiled
from legal.units import units
from research.tracing.edition_cache import EditionCache
from store.editions import Edition, HeldProvision, xml_of
from store.search.definitions import PossibleDefinition, may_define, may_define_in, term_key

if TYPE_CHECKING:  # a reader must not load the code that writes
    from store.ingest.derived_rows import DerivedRow, ParsedProvision

_BY_FORM = {Form.ENTRY: 100, Form.SENTENCE: 100, Form.GLOSS: 60, Form.NAMING: 70, Form.QUALIFIER: 30}
_SLIGHT = 0.6  # for one that states no scope, or only borrows another
_BORROWS = compiled("[条項号）]に規定する[^。（]*をいう。$")
_RUBY = compiled("</?Ruby>|<Rt>[^<]*</Rt>")
_DEFINES = compiled("をい[うい]|同じ。?$")
_SAYS_WHAT_IT_IS = compiled("をい[うい]")
_REACHES_FAR = compiled(
    "(?:をい[うい].*|以下|[条編章節款目律令則][^。]*(?<!この[条項号])において|この条[^。]+において)同じ。?$"
)
# Words without which a 項 or 号 defines nothing, unless it declares what its caption names.
_SIGN = compiled("を(?:い[うい]|言う|謂)|」(?:と(?:は|い[うい]|総称)|には、|（)|用語[のは]")


@dataclass(frozen=True)
class HeldDefinition:
    edition: Edition
    provision: HeldProvision
    address: StatuteAddress
    definition: Definition
    scope: DefinitionScope


def definitions_where(xml: bytes, is_wanted: Callable[[str], object]) -> list[Definition]:
    """The definitions in those 項 and 号 whose markup passes the test."""

    def passes(markup: bytes) -> object:
        return is_wanted(_without_ruby(markup.decode()))

    if not passes(xml):
        return []
    return _definitions_in(parse_xml(thinned(xml, passes)), is_wanted, in_full=True)


def _definitions_in(
    element: Element, is_wanted: Callable[[str], object], *, in_full: bool
) -> list[Definition]:
    """Unless `in_full`, their texts may lack the 号 and tables below them, which are most of the work."""
    left_out = set() if in_full else set(element.iter("TableStruct"))
    paragraphs = units(element, "Paragraph")
    for paragraph in paragraphs:
        if len(paragraphs) > 1 and not is_wanted(_markup(paragraph)):
            left_out.add(paragraph)
        elif not (in_full and is_wanted("".join(map(_markup, paragraph.iterchildren("ParagraphSentence"))))):
            left_out.update([item for item in paragraph.iterchildren("Item") if not is_wanted(_markup(item))])
    return list(definitions_of(blocks_of(element, left_out), text_of(child_of(element, "ArticleCaption"))))


def _markup(element: Element) -> str:
    return _without_ruby(etree.tostring(element, encoding="unicode"))


def _without_ruby(markup: str) -> str:
    return _RUBY.sub("", markup) if "<Ruby" in markup else markup


def term_rows(provision: "ParsedProvision") -> "list[DerivedRow]":
    """The derivation of `defined_terms`. A term that is only qualified, as by （…を除く。）, is not defined."""
    text = provision.text
    declares = may_declare(text, provision.held.caption)
    if not (declares or _SIGN.search(text)):
        return []
    is_wanted, is_list = bool if declares else _SIGN.search, bool(LIST_OF_TERMS.search(text))
    most: dict[str, tuple[int, int]] = {}  # weight and fullness
    for each in _definitions_in(provision.element, is_wanted, in_full=is_list):
        if each.form is not Form.QUALIFIER and (key := term_key(each.term)):
            weight, fullness = most.get(key, (0, 0))
            most[key] = max(weight, _most_weight(each)), max(fullness, _BY_FORM[each.form])
    return [(key, *each) for key, each in most.items()]


def _most_weight(definition: Definition) -> int:
    """Read without the 号 that it lists, one may only seem to borrow another."""
    return _BY_FORM[definition.form] if definition.scope and "次" in definition.text else _weight(definition)


def _weight(definition: Definition) -> int:
    is_slight = not definition.scope or _BORROWS.search(definition.text)
    return round(_BY_FORM[definition.form] * (_SLIGHT if is_slight else 1))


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
        waiting: list[tuple[float, int, PossibleDefinition, Definition]] = []
        order = count()

        def weightiest() -> HeldDefinition:
            _, _, source, definition = heapq.heappop(waiting)
            return self._held(source.law, source.id, definition)

        for candidate in may_define(self.editions.store, self.term, self.editions.day):
            while waiting and -waiting[0][0] >= candidate.standing * candidate.weight:
                yield weightiest()
            for each in self._read(candidate.id, self._full):
                heapq.heappush(waiting, (-candidate.standing * _weight(each), next(order), candidate, each))
        while waiting:
            yield weightiest()

    def _held(self, law: int, key: int, definition: Definition) -> HeldDefinition:
        edition, provision = self.editions.provision(law, key)
        return held_definition(self.editions, edition, provision, definition)

    def _read(self, provision: int, may_define_it: DefinitionFilter) -> list[Definition]:
        definitions = definitions_where(xml_of(self.editions.store, provision), may_define_it)
        return [replace(each, term=term) for each in definitions if (term := each.defines(self.spelling))]
