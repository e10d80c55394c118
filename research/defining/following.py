"""From words that only point at a meaning, to the provision that gives it."""

import re
from collections.abc import Iterator

from legal.citations import delegation
from legal.citations.statute import Passage
from legal.defining.definitions import Form
from legal.defining.scopes import Spot
from legal.layout.blocks import Position
from legal.text.patterns import JOINT
from legal.tracing.address_ranges import AddressRange, ranges_of
from legal.tracing.delegations import DelegatingWords
from legal.tracing.frames import frames_of
from legal.units import find_unit
from research.addresses import FoundStatute
from research.defining.finding import DefinitionFinder, HeldDefinition
from research.tracing.answers import OrderAnswer, exact_answers_to
from research.tracing.edition_cache import EditionCache
from store.editions import Edition, HeldProvision

_AS_PROVIDED = "に(?:規定する|掲げる|定める)"
_NAMED_WORDS = 100
_ITEMS_KEPT = 4  # before the one that is read, for its 前号 and 同法


def passages_near(
    editions: EditionCache, edition: Edition, provision: HeldProvision, position: Position
) -> list[Passage]:
    """The passages of one 項 or 号 and a few before it. Reading the whole of a 定義 article is slow."""
    whole = edition.element(provision)
    paragraph = find_unit(whole, "Paragraph", position.paragraph)
    if paragraph is not None:
        for other in whole.findall("Paragraph"):
            if other is not paragraph:
                whole.remove(other)
        items, item = paragraph.findall("Item"), find_unit(paragraph, "Item", position.item)
        end = items.index(item) + 1 if item in items else 0
        for other in items[: max(0, end - 1 - _ITEMS_KEPT)] + items[end:]:
            paragraph.remove(other)
    return editions.citations(edition).of(provision, whole)


def pointed_at(
    finder: DefinitionFinder,
    edition: Edition,
    provision: HeldProvision,
    position: Position,
    sentence: str,
    *,
    is_listed: bool,
) -> list[HeldDefinition]:
    """第二条第九号に規定するX. With `is_listed`, X may be any of several: それぞれ…に規定するW、X又はYをいう."""
    others = f"(?:[^。]*(?:、|{JOINT}))?" if is_listed else ""
    points = re.compile(f"{_AS_PROVIDED}{others}{finder.spelling.pattern}(?!(?![及又若並以])[一-鿿ァ-ヺ])")
    if not points.search(sentence):
        return []
    ranges: list[AddressRange] = []
    for passage in passages_near(finder.editions, edition, provision, position):
        if passage.text.startswith(sentence):
            for frame in frames_of(passage.text, passage.citations):
                for cited in frame.lists:
                    if points.match(frame.masked, cited.end):
                        ranges += ranges_of(passage.text, cited.citations)
    return _defined_in(finder, ranges)


def _defined_in(finder: DefinitionFinder, ranges: list[AddressRange]) -> list[HeldDefinition]:
    """The definition at the very place cited, or else the one that governs there."""
    for article in dict.fromkeys(each.first.whole for each in ranges):
        located = finder.editions.locator.locate(article)
        if not (located.edition and located.provision):
            continue
        cited = [each for each in ranges if each.first.article == article.article]
        defined = finder.in_provision(located.edition, located.provision)
        there = [each for each in defined if any(cited_range.meets(each.address) for cited_range in cited)]
        governing = [
            each
            for each in defined
            if each.scope.reaches(Spot(cited[0].first._replace(supplement=each.address.supplement)))
        ]
        if found := there or governing:
            return [min(found, key=lambda each: each.definition.form)]
    return []


def delegated_by(editions: EditionCache, held: HeldDefinition) -> Iterator[OrderAnswer]:
    """The 項 of the orders that complete a definition."""
    definition, address = held.definition, held.address
    if not (matches := delegation.own_delegations(definition.text)):
        return
    found = FoundStatute(address, held.edition, held.provision, suppl_index=held.provision.suppl_index)
    # The words before a naming run back into the rest of the sentence, which delegates other things.
    named_at = definition.text.rfind(f"「{definition.term}」") if definition.form is Form.NAMING else 0
    if not (own := [each.start() for each in matches if each.start() >= named_at - _NAMED_WORDS]):
        return

    def is_own(words: DelegatingWords) -> bool:
        return definition.form <= Form.SENTENCE or words.start - words.text.find(definition.text) in own

    yield from {each.address: each for each in exact_answers_to(editions, found, is_own)}.values()
