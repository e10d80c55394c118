"""Reading the definitions of one term out of the provisions that the search index nominates."""

import heapq
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count

from lxml import etree

from legal.address import StatuteAddress
from legal.blocks import blocks_of
from legal.definitions import Definition, Form, definitions_of
from legal.law_tree import Element, parse_xml, text_of
from legal.scopes import Breadth, Scope, Spot, scope_of
from legal.terms import spelling_of
from research.tracing.shelf import Shelf
from store.citations.wording import Candidate, may_define, number_of, xml_of
from store.editions import Edition, HeldProvision

_BY_FORM = {Form.ENTRY: 1.0, Form.SENTENCE: 1.0, Form.GLOSS: 0.6, Form.NAMING: 0.7, Form.QUALIFIER: 0.3}
_UNSCOPED = 0.6
_TAX_LAW = 1.1  # among equals, our readers mean the tax law's


@dataclass(frozen=True)
class HeldDefinition:
    edition: Edition
    provision: HeldProvision
    address: StatuteAddress
    definition: Definition
    scope: Scope


def definitions_where(element: Element, is_wanted: Callable[[str], object]) -> list[Definition]:
    """Of the 項 and 号 whose words pass the test. It takes the others out of `element`."""
    for paragraph in element.findall("Paragraph"):
        if not is_wanted(_words(paragraph)):
            element.remove(paragraph)
            continue
        sentence = paragraph.find("ParagraphSentence")
        if sentence is not None and not is_wanted(_words(sentence)):
            for item in paragraph.findall("Item"):
                if not is_wanted(_words(item)):
                    paragraph.remove(item)
    return list(definitions_of(blocks_of(element)))


def held_definition(
    shelf: Shelf, edition: Edition, provision: HeldProvision, definition: Definition
) -> HeldDefinition:
    address = shelf.locator.address_of(edition, provision, definition.position)
    articles = shelf.citations(edition).articles
    scope = scope_of(
        definition.scope,
        Spot(address, provision.headings),
        shelf.library,
        lambda: articles(provision.suppl_index),
    )
    return HeldDefinition(edition, provision, address, definition, scope)


class Finder:
    def __init__(self, shelf: Shelf, term: str) -> None:
        self.shelf, self.term, self.spelling = shelf, term, spelling_of(term)
        word = self.spelling.pattern
        self._in_markup = re.compile(
            f"{word}(?:」|とは|（[^<]{{0,2000}}?(?:をい[うい]|同じ。)"
            r"|(?:[、又及若（][^<]{0,80})?</Sentence>\s*</(?:Table)?Column>\s*<(?:Table)?Column)"
        )

    def in_law(self, law: int) -> list[HeldDefinition]:
        """In the order of the text."""
        candidates = may_define(self.shelf.store, self.term, self.shelf.day, law)
        found = [each for candidate in candidates for each in self._in_candidate(candidate)]
        return sorted(found, key=lambda each: each.provision.position)

    def in_provision(self, edition: Edition, provision: HeldProvision) -> list[HeldDefinition]:
        return [held_definition(self.shelf, edition, provision, each) for each in self._read(provision.id)]

    def everywhere(self) -> Iterator[HeldDefinition]:
        """The weightiest first. A provision is read only when it could outweigh all that have been found."""
        candidates = may_define(self.shelf.store, self.term, self.shelf.day)
        waiting: list[tuple[float, int, HeldDefinition]] = []
        order = count()
        for candidate in sorted(candidates, key=lambda each: (-_weight(each, each.form), each.id)):
            while waiting and -waiting[0][0] >= _weight(candidate, candidate.form):
                yield heapq.heappop(waiting)[-1]
            for held in self._in_candidate(candidate):
                weight = _weight(candidate, held.definition.form)
                weight *= _UNSCOPED if held.scope.breadth is Breadth.SPOT else 1
                heapq.heappush(waiting, (-weight, next(order), held))
        yield from (held for _, _, held in sorted(waiting))

    def _in_candidate(self, candidate: Candidate) -> list[HeldDefinition]:
        if not (definitions := self._read(candidate.id)):
            return []
        kind, num = number_of(self.shelf.store, candidate.id)
        edition, provision = self.shelf.provision(candidate.law, kind, num, candidate.id)
        return [held_definition(self.shelf, edition, provision, each) for each in definitions]

    def _read(self, provision: int) -> list[Definition]:
        xml = xml_of(self.shelf.store, provision)
        if b"<Ruby" not in xml and not self._in_markup.search(xml.decode()):
            return []
        definitions = definitions_where(parse_xml(xml), self.spelling.search)
        return [replace(each, term=term) for each in definitions if (term := each.defines(self.spelling))]


def _weight(candidate: Candidate, form: Form) -> float:
    return candidate.standing * _BY_FORM[form] * (_TAX_LAW if candidate.is_tax else 1)


def _words(element: Element) -> str:
    """Quicker than `text_of`, which is needed only where a ruby splits a word."""
    has_ruby = next(element.iter("Rt"), None) is not None
    return text_of(element) if has_ruby else etree.tostring(element, method="text", encoding="unicode")
