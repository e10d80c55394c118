"""Where in the held orders each 政令で定める of a provision is answered."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

from legal.address import StatuteAddress
from legal.citations import delegation
from legal.law_names import act_title, relatives
from legal.law_tree import ProvisionKind, parse_xml
from legal.layout.blocks import Position, blocks_of
from legal.numbering import kanji_label
from legal.paragraphs import article_of, paragraphs_in, thinned
from legal.text.patterns import KANJI_NUMBER, compiled
from legal.tracing.delegations import (
    DelegatingWords,
    Subject,
    bearing_on,
    carried_out,
    carried_out_too,
    delegating_words,
    nearness,
    subjects_in,
)
from research.addresses import FoundStatute
from research.history.paragraphs import paragraph_sentences
from research.history.texts import held_edition
from research.laws import familiar_laws
from research.mirror import mirror_on, today
from research.tracing.coverage import delegated_kinds
from research.tracing.edition_cache import EditionCache
from research.tracing.incoming import answering, citing_rows, in_reading_order, is_in_part
from research.tracing.outgoing import order_meant
from store.caches import Cache
from store.citations.incoming import Citing
from store.editions import Edition, HeldProvision
from store.prepared import PreparedAnswer, encoded_delegation, prepared_answers
from store.reader import Reader
from store.search.plain_text import plain_markup

_FEW_MENTIONS = 6
_OF_DEFINITIONS = compiled("定義|意義")
# A citation that stops at a 条 or a 項, or a range of 号, takes in 号 whose numbers it does not write.
_MAY_CITE_ANY_ITEM = compiled(f"同条(?!第|の{KANJI_NUMBER})|(?<![この前次事])項(?!第)|から第|ないし第")


@dataclass(frozen=True)
class OrderAnswer:
    """It is cached, so it must hold no Edition, whose reader closes."""

    delegation: DelegatingWords
    address: StatuteAddress  # of the 項; of the 条, if it has only one or the 項 is in doubt
    provision: HeldProvision
    is_exact: bool  # false if only the 条 is known


_answers = Cache[list[OrderAnswer]](500)
_exact_answers = Cache[list[OrderAnswer]](5000)
_prepared = Cache[list[PreparedAnswer] | None](5000)
_delegations = Cache[list[DelegatingWords]](500)
_order_rows = Cache[list[Citing]](500)
_subjects = Cache[list[Subject]](10_000)


def answers_to(editions: EditionCache, found: FoundStatute) -> list[OrderAnswer]:
    """In text order. The whole 条 is matched, so that a part of it gets the same answers on any page."""
    if not found.provision:
        return []
    if (prepared := _as_prepared(editions, found.provision, found.position)) is not None:
        return prepared
    article = _DelegatingArticle(editions, found, found.provision)
    answers = _answers.get(editions.store, article.key, article.answers)
    return [each for each in answers if found.position.holds(each.delegation.position)]


def exact_answers_to(
    editions: EditionCache, found: FoundStatute, is_wanted: Callable[[DelegatingWords], bool] = bool
) -> list[OrderAnswer]:
    """The exact ones of `answers_to`. For one 号 of a 定義 article, this reads a few 条 of the orders and not dozens.

    A delegation that lists several things can have a 項 for each.
    """
    if not found.provision:
        return []
    article = _DelegatingArticle(editions, found, found.provision)
    if (prepared := _as_prepared(editions, found.provision, found.position)) is not None:
        answers = [each for each in prepared if each.is_exact and is_wanted(each.delegation)]
    else:
        wanted = [
            each for each in article.delegations if found.position.holds(each.position) and is_wanted(each)
        ]
        match = partial(article.exact_answers, wanted)
        answers = _exact_answers.get(editions.store, (article.key, *wanted), match)
    return [each for answer in answers for each in (answer, *article.answers_beside(answer))]


def _as_prepared(
    editions: EditionCache, provision: HeldProvision, position: Position
) -> list[OrderAnswer] | None:
    """`answers_to`, if the crawl has worked them out."""
    store, day = editions.store, editions.day
    prepared = _prepared.get(store, (provision.id, day), partial(prepared_answers, store, provision.id, day))
    if prepared is None:
        return None
    answers = []
    for each in prepared:
        if position.holds(each.delegation.position):
            order, held = editions.provision(each.law, each.provision)
            address = editions.locator.address_of(order, held, Position(each.paragraph))
            answers.append(OrderAnswer(each.delegation, address, held, each.is_exact))
    return answers


def answer_rows(reader: Reader) -> Iterator[tuple[object, ...]]:
    """The derivation of `order_answers`, for the 定義 of the familiar Acts. Every term is looked up there first."""
    editions = EditionCache(mirror_on(reader), today())
    for law in familiar_laws(reader):
        if "Act" not in law.law_type or not (edition := held_edition(reader, law, editions.day)):
            continue
        for held in edition.main_articles:
            if _OF_DEFINITIONS.search(held.caption):
                found = FoundStatute(editions.locator.address_of(edition, held), edition, held)
                answers = _DelegatingArticle(editions, found, held).answers()
                for each in answers:
                    words = encoded_delegation(each.delegation)
                    yield held.id, words, each.provision.id, each.address.paragraph, each.is_exact
                if not answers:
                    yield held.id, "", None, "", False


class _DelegatingArticle:
    def __init__(self, editions: EditionCache, found: FoundStatute, provision: HeldProvision) -> None:
        self._editions, self._provision = editions, provision
        self._whole = FoundStatute(
            found.address.whole, found.edition, provision, suppl_index=provision.suppl_index
        )
        self._number = kanji_label(found.address.article, "条")
        self._held: dict[StatuteAddress, HeldProvision] = {}  # the 条 of each subject that was read
        self.key = (self._whole.address, found.edition.revision.id, editions.day)

    def answers(self) -> list[OrderAnswer]:
        subjects, answers = self._subjects_in(self._rows), []
        exact = self._carried_out(self.delegations, subjects)
        for each in self.delegations:
            address = exact.get(each) or _sole_article(
                self._whole, each, self._meant(each.words, subjects), self._held
            )
            if address:
                answers.append(self._answer(each, address, is_exact=each in exact))
        return answers

    def exact_answers(self, wanted: list[DelegatingWords]) -> list[OrderAnswer]:
        """Widens the match from those to the delegations that bear on them, until no more do."""
        matched, wider, subjects = list[DelegatingWords](), wanted, list[Subject]()
        while wider != matched:
            matched = wider
            if matched == self.delegations:
                subjects = self._subjects_in(self._rows)
                break
            positions = {each.position for each in matched}
            subjects = self._subjects_in(row for row in self._rows if self._may_cite(row, positions))
            wider = bearing_on(self._whole.address, set(matched), self.delegations, subjects)
            # An order that seems not to be meant may repeat the words for another 項.
            if any(
                self._meant(each.words, subjects) != self._of_kind(each.words, subjects) for each in matched
            ):
                wider = self.delegations
        exact = self._carried_out(matched, subjects)
        return [self._answer(each, exact[each], is_exact=True) for each in wanted if each in exact]

    def answers_beside(self, answer: OrderAnswer) -> list[OrderAnswer]:
        """In the same 条 of the order."""
        if not (answer.address.paragraph and answer.delegation.nouns):
            return []
        order, held = self._editions.provision(answer.address.law.key, answer.provision.id)
        subjects = self._subjects_of(order, held)
        others = carried_out_too(self._whole.address, answer.delegation, answer.address, subjects)
        return [replace(answer, address=each) for each in others]

    def _answer(self, words: DelegatingWords, address: StatuteAddress, *, is_exact: bool) -> OrderAnswer:
        return OrderAnswer(words, address, self._held[address._replace(paragraph="")], is_exact)

    @cached_property
    def delegations(self) -> list[DelegatingWords]:
        edition, provision = self._whole.edition, self._provision

        def read() -> list[DelegatingWords]:
            if not _may_delegate(xml := edition.xml(provision)):
                return []
            return list(delegating_words(blocks_of(parse_xml(thinned(xml, _may_delegate)))))

        return _delegations.get(edition.reader, provision.id, read)

    @cached_property
    def _kinds(self) -> set[str]:
        return delegated_kinds(self._whole.edition, {each.words for each in self.delegations})

    @cached_property
    def _rows(self) -> list[Citing]:
        """The orders' 条 that may answer, in reading order, once for each 項 that they cite."""
        read = partial(_rows_of_orders, self._editions, self._whole, self._kinds)
        return _order_rows.get(self._editions.store, self.key, read) if self._kinds else []

    def _may_cite(self, row: Citing, positions: set[Position]) -> bool:
        items = {
            each.item for each in positions if not row.paragraph or each.paragraph in ("", str(row.paragraph))
        }
        if not items or not all(each.replace("_", "").isdecimal() for each in items):
            return bool(items)
        labels = [kanji_label(each, "号") for each in items]
        sentences = (each.text for each in paragraph_sentences(self._editions.store, row.provision))
        return any(
            any(label in text for label in labels)
            or _MAY_CITE_ANY_ITEM.search(text.replace(self._number, "同条"))
            for text in sentences
            if self._number in text
        )

    def _subjects_in(self, rows: Iterable[Citing]) -> list[Subject]:
        subjects = []
        for row in {each.provision: each for each in rows}.values():
            edition, held = self._editions.source(row)
            for subject in self._subjects_of(edition, held):
                self._held[subject.source._replace(paragraph="")] = held
                subjects.append(subject)
        return subjects

    def _subjects_of(self, edition: Edition, held: HeldProvision) -> list[Subject]:
        return _subjects.get(edition.reader, (self.key, held.id), partial(self._read_subjects, edition, held))

    def _read_subjects(self, edition: Edition, provision: HeldProvision) -> list[Subject]:
        """Only a 項's own sentence answers, and an order's 条 can be as long as a book."""
        editions, whole, subjects = self._editions, self._whole, list[Subject]()

        def is_ours(place: StatuteAddress) -> bool:
            return place.article == whole.address.article and is_in_part(
                whole.edition, whole.suppl_index, place
            )

        paragraphs = paragraphs_in(edition.xml(provision))
        openings = [
            each.opening for each in paragraphs if self._number.encode() in plain_markup(each.opening)
        ]
        for passage in editions.citations(edition).of(provision, article_of(openings)) if openings else ():
            position = Position(passage.paragraph if len(paragraphs) > 1 else "")
            source = editions.locator.address_of(edition, provision, position)
            subjects += subjects_in(source, passage.text, passage.citations, is_ours)
        return subjects

    def _of_kind(self, words: str, subjects: list[Subject]) -> list[Subject]:
        """Those in the kind of order that the words name."""
        kind, law = delegation.target_of(words), self._editions.law
        theirs = (
            each for each in subjects if delegation.kind_of_order(law(each.source.law.key).law_type) == kind
        )
        return list(theirs) if kind in self._kinds else []

    def _meant(self, words: str, subjects: list[Subject]) -> list[Subject]:
        """The 施行規則 of one ministry does not answer a delegation to another, unless it repeats the words."""
        orders = {each.source.law.key for each in subjects if each.words == words}
        if meant := order_meant(self._editions.library, self._whole.edition, words):
            orders.add(meant.key)
        return [each for each in self._of_kind(words, subjects) if each.source.law.key in orders]

    def _carried_out(
        self, delegations: list[DelegatingWords], subjects: list[Subject]
    ) -> dict[DelegatingWords, StatuteAddress]:
        exact: dict[DelegatingWords, StatuteAddress] = {}
        for words in {each.words for each in delegations} if subjects else ():
            alike = [each for each in delegations if each.words == words]
            exact |= carried_out(self._whole.address, alike, self._meant(words, subjects))
        return exact


def _may_delegate(markup: bytes) -> bool:
    return "令で定める".encode() in markup


def _rows_of_orders(editions: EditionCache, whole: FoundStatute, kinds: set[str]) -> list[Citing]:
    """Those that answer in so many words, and those of its own orders that may prescribe a procedure."""
    law = whole.edition.law
    family = (each for title in relatives(law.title).values() for each in editions.library.titled(title))
    rows = citing_rows(editions, whole, orders=[each.key for each in family])
    articles = in_reading_order(editions, whole, rows)
    plain = {each.provision for each in answering(editions, whole, articles, kinds)}
    mentions = [
        each
        for each in articles
        if each.provision not in plain
        and each.kind is ProvisionKind.ARTICLE
        and each.supplementary == bool(whole.suppl_index)
        and act_title((order := editions.law(each.law)).title) == act_title(law.title)
        and order != law
        and "Act" not in order.law_type
        and delegation.kind_of_order(order.law_type) in kinds
    ]
    if len(mentions) > _FEW_MENTIONS:
        mentions = [each for each in mentions if whole.provision and each.caption == whole.provision.caption]
    kept = plain | {each.provision for each in mentions}
    places = {each.provision: place for place, each in enumerate(articles)}
    return sorted((each for each in rows if each.provision in kept), key=lambda each: places[each.provision])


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
