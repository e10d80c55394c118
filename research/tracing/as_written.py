"""A 条's citations and delegations as its own words give them, with no help from the rest of the law."""

from collections import Counter
from dataclasses import dataclass

from legal import numbering
from legal.address import LawRef, StatuteAddress
from legal.citations import delegation
from legal.citations.statute import Passage
from research.mirror import Mirror
from research.statutes.selection import select_article, select_unit
from research.tracing.coverage import order_title
from store.citations.library import Catalogue
from store.citations.outgoing import EditionCitations
from store.editions import Edition
from store.sources import CATALOGUE, is_complete


@dataclass(frozen=True)
class Delegation:
    words: str
    count: int
    kind: str
    order: LawRef | None  # the 施行令 or 施行規則, if that is what the words mean


@dataclass(frozen=True)
class AsWritten:
    address: StatuteAddress
    passages: list[Passage]
    delegations: list[Delegation]
    has_catalogue: bool


def as_written(mirror: Mirror, edition: Edition, article: str, paragraph: int | None) -> AsWritten:
    provision = select_article(edition, article)
    element = edition.element(provision)
    select_unit(edition, provision, numbering.label(provision.num), paragraph)
    library = Catalogue(mirror.store, edition.day)
    passages = EditionCitations(edition, library, use_definitions=False).of(provision, element)
    passages = [each for each in passages if not paragraph or each.paragraph == str(paragraph)]
    counts = Counter(words for passage in passages for words in delegation.delegations_in(passage.text))
    delegations = [
        Delegation(words, count, delegation.target_of(words), order_meant(library, edition, words))
        for words, count in counts.items()
    ]
    address = StatuteAddress(LawRef(edition.title, edition.law.id), provision.num)
    return AsWritten(address, passages, delegations, is_complete(mirror.store, CATALOGUE))


def order_meant(library: Catalogue, edition: Edition, words: str) -> LawRef | None:
    kind = delegation.target_of(words)
    orders = library.titled(order_title(edition, kind))
    if len(orders) != 1:
        return None
    return (
        orders[0]
        if kind == delegation.TO_CABINET or delegation.is_issued_as(orders[0].law_num, words)
        else None
    )
