"""The laws that one question opens, each read once."""

from datetime import date
from functools import cache, partial

from legal.address import StatuteAddress
from legal.citations.models import StatuteCitation, Why
from legal.citations.statute import Passage
from legal.law_tree import Element, ProvisionKind
from legal.layout.blocks import Position
from legal.paragraphs import article_of, paragraphs_in
from legal.units import descend
from research.addresses import FoundStatute
from research.locating import Locator
from research.mirror import Mirror
from store.caches import Cache
from store.citations.incoming import Citing
from store.citations.library import Catalogue
from store.citations.outgoing import DEFINES_A_LAW, EditionCitations
from store.editions import Edition, HeldProvision, edition_on, provision_in
from store.laws import law_by_key

_placed = Cache[HeldProvision](50_000)


def _paragraph_with_names(xml: bytes, number: str) -> Element:
    """A 条 of that 項, and of those before it that may give a law a short name. A 同条 seldom looks further back."""
    kept: list[bytes] = []
    for each in paragraphs_in(xml):
        if each.number == number:
            return article_of([*kept, each.markup])
        if DEFINES_A_LAW.search(each.markup):
            kept.append(each.markup)
    return article_of([])


def _looks_further_back(citation: StatuteCitation) -> bool:
    return citation.why is Why.NO_ANTECEDENT or (bool(citation.why) and citation.written.relative == "同表")


def _inside(part: Element, passages: list[Passage]) -> list[Passage]:
    inside = set(part.iter())
    return [each for each in passages if each.element in inside]


class EditionCache:
    def __init__(self, mirror: Mirror, day: date) -> None:
        self.store, self.day = mirror.store, day
        self.locator, self.library = Locator(self.store, day), Catalogue(self.store, day)
        self.law = cache(partial(law_by_key, self.store))
        self.edition = cache(self._edition)
        self.provision = cache(self._provision)
        self._citations: dict[int, EditionCitations] = {}

    def _edition(self, law: int) -> Edition:
        """Of a law that has a provision in force."""
        return edition_on(self.store, self.law(law), self.day)

    def citations(self, edition: Edition) -> EditionCitations:
        if edition.revision.id not in self._citations:
            self._citations[edition.revision.id] = EditionCitations(edition, self.library)
        return self._citations[edition.revision.id]

    def whole(self, found: FoundStatute) -> Element | None:
        """The 条 or 別表 that it is, or is part of."""
        if found.element is None:
            return None
        return found.element.getroottree().getroot()

    def passages(self, found: FoundStatute) -> list[Passage]:
        """Of just the part that was named, though 同項 may look back beyond it."""
        whole = self.whole(found)
        if not found.provision or whole is None or found.element is None:
            return []
        read = partial(self.citations(found.edition).of, found.provision)
        if found.element is whole:
            return read(whole)
        if found.provision.kind is ProvisionKind.ARTICLE and found.position.paragraph:
            shorter = _paragraph_with_names(found.edition.xml(found.provision), found.position.paragraph)
            part, _, missing = descend(shorter, *found.position)
            passages = [] if missing else _inside(part, read(shorter))
            if passages and not any(
                _looks_further_back(cited) for each in passages for cited in each.citations
            ):
                return passages
        return _inside(found.element, read(whole))

    def _provision(self, law: int, key: int) -> tuple[Edition, HeldProvision]:
        edition = self.edition(law)
        return edition, _placed.get(
            self.store, (edition.revision.id, key), partial(provision_in, edition, key)
        )

    def source(self, citing: Citing) -> tuple[Edition, HeldProvision]:
        return self.provision(citing.law, citing.provision)

    def address(self, edition: Edition, provision: HeldProvision, paragraph: int = 0) -> StatuteAddress:
        return self.locator.address_of(edition, provision, Position(str(paragraph or "")))
