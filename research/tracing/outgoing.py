"""What a text cites: each citation followed to what is held, or just as its own words give it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, partial
from typing import NamedTuple

from legal import numbering
from legal.address import ClauseAddress, LawRef, StatuteAddress
from legal.citations import delegation
from legal.citations.models import Citation, ClauseCitation, StatuteCitation, Why
from legal.citations.statute import Passage
from legal.citations.targets import range_start
from legal.text.messages import worded
from research.locating import Lack, lack_reason
from research.mirror import Mirror
from research.statutes.selection import select_article, select_unit
from research.tracing.coverage import order_title
from research.tracing.earlier_citations import EarlierCitations, absent_then, may_have_moved
from research.tracing.edition_cache import EditionCache
from store.caches import Cache
from store.citations.library import Catalogue
from store.citations.outgoing import EditionCitations
from store.clauses import find_clauses
from store.editions import Edition
from store.sources import CATALOGUE, is_complete

_MOST_TARGETS = 60
_targets = Cache["ReferenceTarget | str"](20_000)
_NO_CATALOGUE = worded("この名前の法令は{store} に無く、e-Gov の法令一覧も未取得のため確認できません")


class CitationInText(NamedTuple):
    """A citation where it stands."""

    text: str
    paragraph: str
    citation: StatuteCitation | ClauseCitation


@dataclass(frozen=True)
class ReferenceTarget:
    address: StatuteAddress | ClauseAddress  # with the numbers that the text gives
    cite: str
    caption: str = ""
    suppl_index: int = 0
    is_held: bool = True


@dataclass(frozen=True)
class Reference:
    raw: str
    from_paragraph: int
    targets: tuple[ReferenceTarget, ...] = ()
    target_count: int | None = None  # of a range too long to list
    unresolved: Why | str | None = None  # or, in words, why what it says cannot be what it means
    at: date | None = None  # in a judgment or a 裁決, the day of the text that it was followed to


def listed(
    text: str, paragraph: str, citations: list[StatuteCitation] | list[Citation]
) -> Iterator[CitationInText]:
    """In text order. A range is listed once, by its end; a law or a chapter alone is no provision."""
    statutes = [each for each in citations if isinstance(each, StatuteCitation)]
    starts = {each.previous for each in statutes if range_start(each)}
    kept: list[StatuteCitation | ClauseCitation] = [
        each
        for each in statutes
        if each not in starts
        and not each.written.is_law_alone
        and (not each.place or each.place.article or each.place.appendix or each.place.paragraph)
    ]
    kept += [each for each in citations if isinstance(each, ClauseCitation)]
    return (CitationInText(text, paragraph, each) for each in sorted(kept, key=lambda each: each.end))


def followed(editions: EditionCache, written: CitationInText) -> Reference:
    text, citation = written.text, written.citation
    paragraph = int(written.paragraph.partition(":")[0] or 1)
    if isinstance(citation, ClauseCitation):
        raw, address = text[citation.start : citation.end], citation.address
        if citation.why or not address:
            return Reference(raw, paragraph, unresolved=citation.why or Why.NO_LAW)
        held = find_clauses(editions.store, address.tsutatsu, address.number)
        caption = held[0].clause.title if held else ""
        return Reference(
            raw, paragraph, (ReferenceTarget(address, address.cite, caption, is_held=bool(held)),)
        )
    start, end, places = citation.start, citation.end, citation.places
    if (first := range_start(citation)) and citation.previous:
        start, places = citation.previous.start, editions.locator.between(first, places[-1])
        end += len("まで") if text.startswith("まで", end) else 0
    if citation.why is Why.UNKNOWN_LAW and not is_complete(editions.store, CATALOGUE):
        return Reference(text[start:end], paragraph, unresolved=_NO_CATALOGUE)
    if citation.why:
        return Reference(text[start:end], paragraph, unresolved=citation.why)
    count = len(places) if len(places) > _MOST_TARGETS else None
    outcomes = [
        _target(editions, each) for each in ([*places[: _MOST_TARGETS - 1], places[-1]] if count else places)
    ]
    targets = tuple(each for each in outcomes if isinstance(each, ReferenceTarget))
    reason = next((each for each in reversed(outcomes) if isinstance(each, str)), None)
    return Reference(text[start:end], paragraph, targets, count, reason)


class DecisionReferences:
    """Follows the citations of a judgment or a 裁決 to the texts of its own time."""

    def __init__(self, mirror: Mirror, decided: date) -> None:
        self._editions = cache(partial(EditionCache, mirror))
        self._decided, self._earlier = decided, EarlierCitations(self._editions(decided))

    def followed(self, written: CitationInText) -> Reference:
        citation = written.citation
        if isinstance(citation, ClauseCitation) or citation.why or not citation.place:
            return followed(self._editions(self._decided), written)
        when = self._earlier.when(citation)
        reference = replace(followed(self._editions(when.held), written), at=when.held)
        if when.held != when.meant:  # a later text's caption may be that of another provision
            targets = tuple(ReferenceTarget(each, each.cite, is_held=False) for each in citation.places)
            return Reference(reference.raw, reference.from_paragraph, targets, None, may_have_moved(when))
        return replace(reference, unresolved=absent_then(when)) if reference.unresolved else reference


def _target(editions: EditionCache, place: StatuteAddress) -> ReferenceTarget | str:
    """Or why there is none. A law's 条 cite the same few again and again."""
    return _targets.get(editions.store, (place, editions.day), partial(_locate, editions, place))


def _locate(editions: EditionCache, place: StatuteAddress) -> ReferenceTarget | str:
    located = editions.locator.locate(place)
    if located.lack is Lack.TABLE_ROW:
        place = place._replace(item="", subitem="", paragraph="" if place.appendix else place.paragraph)
    elif located.lack and (located.lack is not Lack.NOT_MIRRORED or place.supplement):
        return lack_reason(place, located, editions.day)
    if not (located.edition and located.provision):
        return ReferenceTarget(place, place.cite, is_held=located.lack is not Lack.NOT_MIRRORED)
    held = editions.locator.address_of(located.edition, located.provision, located.position)
    if place.supplement:  # it may be printed in another law than was named
        place = place._replace(law=held.law)
    return ReferenceTarget(place, held.cite, located.provision.caption, located.provision.suppl_index)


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
    """With no help from the rest of the law, such as the short names that it defines."""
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
