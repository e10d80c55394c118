"""Where in the held orders each 政令で定める of a provision is answered."""

from collections.abc import Iterator
from dataclasses import dataclass

from legal.address import StatuteAddress
from legal.citations import delegation
from legal.law_names import act_title
from legal.law_tree import ProvisionKind, text_of
from legal.layout.blocks import Position, blocks_of
from legal.numbering import kanji_label
from legal.tracing.delegations import (
    DelegatingWords,
    Subject,
    carried_out,
    delegating_words,
    nearness,
    subjects_in,
)
from legal.units import units
from research.addresses import FoundStatute
from research.tracing.coverage import delegated_kinds
from research.tracing.edition_cache import EditionCache
from research.tracing.incoming import answering, citing_rows, in_reading_order, is_in_part
from research.tracing.outgoing import order_meant
from store.caches import Cache
from store.citations.incoming import Citing
from store.editions import Edition, HeldProvision

_FEW_MENTIONS = 6


@dataclass(frozen=True)
class OrderAnswer:
    """It is cached, so it must hold no Edition, whose reader closes."""

    delegation: DelegatingWords
    address: StatuteAddress  # of the 項; of the 条, if it has only one or the 項 is in doubt
    provision: HeldProvision
    is_exact: bool  # false if only the 条 is known


_answers = Cache[list[OrderAnswer]](500)


def answers_to(editions: EditionCache, found: FoundStatute) -> list[OrderAnswer]:
    """In text order. The whole 条 is matched, so that a part of it gets the same answers on any page."""
    if not (provision := found.provision):
        return []
    whole = FoundStatute(
        found.address.whole,
        found.edition,
        provision,
        suppl_index=provision.suppl_index,
    )
    key = (whole.address, found.edition.revision.id, editions.day)
    answers = _answers.get(editions.store, key, lambda: list(_read_answers(editions, whole, provision)))
    return [each for each in answers if found.position.holds(each.delegation.position)]


def _read_answers(
    editions: EditionCache, whole: FoundStatute, provision: HeldProvision
) -> Iterator[OrderAnswer]:
    if "令で定める".encode() not in whole.edition.xml(provision):
        return
    delegations = list(delegating_words(blocks_of(editions.locator.element(whole.edition, provision))))
    kinds = delegated_kinds(whole.edition, {each.words for each in delegations})
    if not kinds:
        return
    provisions: dict[StatuteAddress, HeldProvision] = {}
    subjects: list[Subject] = []
    for citing in _order_articles(editions, whole, kinds):
        edition, held = editions.source(citing)
        for subject in _subjects(editions, whole, edition, held):
            provisions[subject.source._replace(paragraph="")] = held
            subjects.append(subject)
    exact: dict[DelegatingWords, StatuteAddress] = {}
    theirs: dict[str, list[Subject]] = {}
    for words in {each.words for each in delegations if delegation.target_of(each.words) in kinds}:
        theirs[words] = _of_orders_meant(editions, whole.edition, words, subjects)
        exact |= carried_out(
            whole.address, [each for each in delegations if each.words == words], theirs[words]
        )
    for each in delegations:
        if address := exact.get(each) or _sole_article(whole, each, theirs.get(each.words, []), provisions):
            yield OrderAnswer(each, address, provisions[address._replace(paragraph="")], each in exact)


def _order_articles(editions: EditionCache, whole: FoundStatute, kinds: set[str]) -> list[Citing]:
    """Those that answer in so many words, and those of its own orders that may prescribe a procedure."""
    rows = in_reading_order(editions, whole, citing_rows(editions, whole))
    plain, law = answering(editions, whole, rows, kinds), whole.edition.law
    mentions = [
        each
        for each in rows
        if each not in plain
        and each.kind is ProvisionKind.ARTICLE
        and each.supplementary == bool(whole.suppl_index)
        and not each.is_in_range
        and act_title((order := editions.law(each.law)).title) == act_title(law.title)
        and order != law
        and "Act" not in order.law_type
        and delegation.kind_of_order(order.law_type) in kinds
    ]
    if len(mentions) > _FEW_MENTIONS:
        mentions = [each for each in mentions if whole.provision and each.caption == whole.provision.caption]
    return [each for each in rows if each in plain or each in mentions]


def _subjects(
    editions: EditionCache, whole: FoundStatute, edition: Edition, provision: HeldProvision
) -> Iterator[Subject]:
    def is_ours(place: StatuteAddress) -> bool:
        return place.article == whole.address.article and is_in_part(whole.edition, whole.suppl_index, place)

    article = edition.element(provision)
    paragraphs, number = units(article, "Paragraph"), kanji_label(whole.address.article, "条")
    # Only a 項's own sentence answers, and an order's 条 can be as long as a book.
    for paragraph in paragraphs:
        if number not in text_of(sentence := paragraph.find("ParagraphSentence")):
            article.remove(paragraph)
        else:
            paragraph[:] = [child for child in paragraph if child is sentence or child.tag == "ParagraphNum"]
    if article.find("Paragraph") is None:
        return
    for passage in editions.citations(edition).of(provision, article):
        position = Position(passage.paragraph if len(paragraphs) > 1 else "")
        source = editions.locator.address_of(edition, provision, position)
        yield from subjects_in(source, passage.text, passage.citations, is_ours)


def _of_orders_meant(
    editions: EditionCache, edition: Edition, words: str, subjects: list[Subject]
) -> list[Subject]:
    """The 施行規則 of one ministry does not answer a delegation to another."""
    orders = {each.source.law.key for each in subjects if each.words == words}
    meant = order_meant(editions.library, edition, words)
    kind = delegation.target_of(words)
    return [
        each
        for each in subjects
        if (each.source.law.key in orders or (meant and each.source.law.key == meant.key))
        and delegation.kind_of_order(editions.law(each.source.law.key).law_type) == kind
    ]


def _sole_article(
    whole: FoundStatute,
    words: DelegatingWords,
    subjects: list[Subject],
    provisions: dict[StatuteAddress, HeldProvision],
) -> StatuteAddress | None:
    """The one 条 that takes up the delegation's own place, or else has the caption of its 条, or else takes up that 条."""
    place = whole.address.at(words.position)
    leading = [each for each in subjects if each.leads]
    captioned = [
        each
        for each in subjects
        if whole.provision
        and provisions[each.source._replace(paragraph="")].caption == whole.provision.caption
    ]
    for candidates in ([each for each in leading if nearness(each, place, words) == 0], captioned, leading):
        articles = {each.source._replace(paragraph="") for each in candidates}
        if len(articles) == 1:
            # A 条 of one 項 that answers another delegation would be a wrong 項 by another name.
            is_spoken_for = any(each.words and not each.source.paragraph for each in candidates)
            return None if is_spoken_for else articles.pop()
    return None
