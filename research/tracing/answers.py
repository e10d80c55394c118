"""Which 項 of an order answers a 政令で定める."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from legal import numbering
from legal.address import StatuteAddress
from legal.citations import delegation
from legal.citations.delegation import DelegationAnswer
from legal.law_tree import text_of
from legal.layout.blocks import Position
from legal.tracing.address_ranges import AddressRange, order_of
from legal.tracing.reference_edges import citation_edges
from legal.units import units
from research.addresses import FoundStatute
from research.tracing.edition_cache import EditionCache
from research.tracing.incoming import answering, citing_rows, in_reading_order, is_in_part
from store.caches import Cache
from store.editions import Edition, HeldProvision, xml_of

_LEAST_SHARED = 3  # characters


@dataclass(frozen=True)
class OrderAnswer:
    """It is cached, so it must hold no Edition, whose reader closes."""

    address: StatuteAddress  # of the 項; of the 条, if it has only one
    provision: HeldProvision
    kind: str
    answered: StatuteAddress  # the part of the Act that it names
    words: str  # that follow the citation
    is_explicit: bool

    def is_for(self, place: StatuteAddress) -> bool:
        return AddressRange(self.answered, self.answered).meets(place)

    @property
    def depth(self) -> int:
        return len(order_of(self.answered))


_answers = Cache[list[OrderAnswer]](2000)


def answers_to(editions: EditionCache, found: FoundStatute, kinds: set[str]) -> list[OrderAnswer]:
    key = (found.address, editions.day, frozenset(kinds))
    return _answers.get(editions.store, key, lambda: _read_answers(editions, found, kinds))


def _read_answers(editions: EditionCache, found: FoundStatute, kinds: set[str]) -> list[OrderAnswer]:
    rows = in_reading_order(
        editions, found, citing_rows(editions, found, least_answer=DelegationAnswer.LEADS)
    )
    item = numbering.kanji_label(found.address.item, "号") if found.address.item else ""
    answers: list[OrderAnswer] = []
    for citing in answering(editions, found, rows, kinds):
        if item in xml_of(editions.store, citing.provision).decode():
            answers += _in_article(editions, found, *editions.source(citing), item)
    return [each for each in answers if each.is_for(found.address)]


def _in_article(
    editions: EditionCache, found: FoundStatute, edition: Edition, provision: HeldProvision, item: str
) -> Iterator[OrderAnswer]:
    article = edition.element(provision)
    paragraphs = units(article, "Paragraph")
    for paragraph in paragraphs:
        # Only a 項's own sentence answers, and an order's 条 can be as long as a book.
        sentence = text_of(paragraph.find("ParagraphSentence"))
        if item not in sentence or not (delegation.delegations_in(sentence) or len(paragraphs) == 1):
            article.remove(paragraph)
    passages = editions.citations(edition).of(provision, article)
    stands_in = {citation: passage for passage in passages for citation in passage.citations}
    for citation, edge in citation_edges(passages, provision.caption, edition.law.law_type):
        place, passage = citation.place, stands_in[citation]
        if edge.answer and place and is_in_part(found.edition, found.suppl_index, place):
            position = Position(passage.paragraph if len(paragraphs) > 1 else "")
            yield OrderAnswer(
                address=editions.locator.address_of(edition, provision, position),
                provision=provision,
                kind=delegation.kind_of_order(edition.law.law_type),
                answered=place,
                words=passage.text[citation.end :],
                is_explicit=edge.answer is DelegationAnswer.EXPLICIT,
            )


def best_answer(
    answers: list[OrderAnswer], place: StatuteAddress, text: str, start: int, end: int
) -> OrderAnswer | None:
    """For the delegation at `text[start:end]`. An order repeats the words around the one that it answers."""
    kind, before, after = delegation.target_of(text[start:end]), text[:start], text[end:]

    def likeness(answer: OrderAnswer) -> int:
        """How many characters around the two 政令で定める agree. A particle before them agrees by chance."""
        shares = [0]
        for quoted in delegation.find_delegations(answer.words):
            leading = _shared_start(before[::-1], answer.words[: quoted.start()][::-1])
            following = _shared_start(after, answer.words[quoted.end() :])
            shares.append(leading + following if following or leading >= _LEAST_SHARED else 0)
        return max(shares)

    depth = len(order_of(place))
    fitting = [each for each in answers if each.kind == kind and each.is_for(place) and each.depth <= depth]
    if alike := [each for each in fitting if likeness(each)]:
        return max(alike, key=lambda each: (each.is_explicit, each.depth, likeness(each)))
    # A procedure is prescribed without repeating the words: 法第五条の規定による届出は、…
    is_procedure = after.startswith("ところ") and len(fitting) == 1 and not fitting[0].is_explicit
    return fitting[0] if is_procedure else None


def _shared_start(one: str, other: str) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))
