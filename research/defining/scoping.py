"""Which of a term's definitions govern a place, the narrowest first."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from legal.defining.definitions import Form
from legal.defining.scopes import Breadth, Spot
from legal.defining.terms import is_whole_word
from legal.law_names import ORDER, RULE, act_title
from legal.layout.blocks import Block, blocks_of
from research.addresses import FoundStatute
from research.defining.finding import DefinitionFinder, HeldDefinition
from research.defining.following import pointed_at
from research.tracing.edition_cache import EditionCache
from store.editions import Edition


@dataclass
class DefinitionsAt:
    governing: list[HeldDefinition] = field(default_factory=list)
    others: list[HeldDefinition] = field(default_factory=list)  # of the same laws, which hold elsewhere


def narrowness(held: HeldDefinition, spot: Spot) -> tuple[object, ...]:
    """A sort key, narrowest scope first. A qualifier such as （…を除く。） comes after the definition that it qualifies."""
    is_same_article = held.address.article == spot.address.article
    form = held.definition.form
    return (
        form is Form.QUALIFIER,
        held.scope.breadth,
        not is_same_article,
        form > Form.SENTENCE,
        -held.provision.position,
    )


def laws_above(editions: EditionCache, edition: Edition) -> list[Edition]:
    """An ordinance's cabinet order, then its Act."""
    title, act = edition.title, act_title(edition.title)
    if "Act" in edition.law.law_type:
        return []
    if act != title:
        titles = [act + ORDER, act] if title.endswith(RULE) else [act]
        laws = [law for each in titles for law in editions.library.titled(each)[:1]]
    else:
        meanings = editions.citations(edition).meanings
        laws = [
            law for name in ("令", "法") for _, meaning in meanings(name, 0)[:1] for law in meaning.laws[:1]
        ]
    return [each for each in map(editions.locator.edition, laws) if isinstance(each, Edition)]


def definitions_at(finder: DefinitionFinder, found: FoundStatute) -> DefinitionsAt:
    editions, provision, result = finder.editions, found.provision, DefinitionsAt()
    headings = provision.headings if provision else " ".join(each.title for each in found.chain)
    borrowed: list[HeldDefinition] = []
    anywhere = spot = Spot(found.address, headings)
    if provision and (use := _first_use(finder, found)):
        block, start = use
        spot = Spot(found.address.at(block.position), headings)
        if block.text.text.endswith("に規定する", 0, start):
            borrowed = pointed_at(
                finder, found.edition, provision, block.position, block.text.text, is_listed=False
            )
    own = sorted(finder.in_law(found.edition, provision), key=lambda each: narrowness(each, spot))
    # に規定する may point at no more than a use of the word, with a gloss for that place.
    result.governing += [each for each in borrowed if each.scope.breadth is not Breadth.SPOT]
    result.governing += [each for each in own if each.scope.reaches(spot)]
    result.governing += [each for each in borrowed if each.scope.breadth is Breadth.SPOT]
    result.governing += [
        each for each in own if each.scope.reaches(anywhere) and not each.scope.reaches(spot)
    ]
    result.others += own
    for edition in laws_above(editions, found.edition):
        above = finder.in_law(edition)
        has_local = any(each.scope.breadth < Breadth.ONWARD for each in above)
        spots = list(_spots_cited(editions, found, edition)) if has_local else []
        governing = [
            each for each in above if each.scope.breadth >= Breadth.ONWARD and not each.address.supplement
        ]
        for cited in reversed(spots):
            local = (each for each in above if Breadth.SPOT < each.scope.breadth < Breadth.ONWARD)
            governing[:0] = [each for each in local if each.scope.reaches(cited)]
        result.governing += governing
        result.others += above
    result.others = [each for each in result.others if each.definition.form is not Form.QUALIFIER]
    result.governing.sort(key=lambda each: each.definition.form is Form.QUALIFIER)
    return result


def _first_use(finder: DefinitionFinder, found: FoundStatute) -> tuple[Block, int] | None:
    whole = finder.editions.whole(found)
    for block in [] if whole is None else blocks_of(whole):
        if found.position.holds(block.position):
            for match in finder.spelling.finditer(text := block.plain):
                if is_whole_word(text, match.start(), match.end()) and not text.startswith("等", match.end()):
                    return block, match.start()
    return None


def _spots_cited(editions: EditionCache, found: FoundStatute, act: Edition) -> Iterator[Spot]:
    """The provisions of its Act that an order carries out: those with which its 項 open."""
    opening = (
        each.place
        for passage in editions.passages(found)
        for each in passage.citations
        if each.start == 0 and each.place and each.place.law.key == act.law.id
    )
    for place in dict.fromkeys(opening):
        if provision := act.find(place.article):
            yield Spot(place, provision.headings)
