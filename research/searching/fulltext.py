"""The replaced e-Gov server's searches: keywords in the statutes in force today, with an exact count, and laws by title."""

from dataclasses import dataclass, field
from datetime import date

from legal.address import StatuteAddress, Supplement
from legal.law_names import find_entry
from legal.law_tree import ProvisionKind
from legal.layout.spans import MarkedText
from legal.search.query import split_terms, term_of
from legal.search.snippets import Marker
from legal.search.standing import law_standing
from legal.sources import ALL_LAWS
from legal.text.folding import fold_name
from legal.text.messages import worded
from research.laws import NoCatalogue, edition_cited, refuse_tsutatsu, statute_store
from research.locating import Locator, lack_reason
from research.mirror import Mirror
from research.searching.presenting import Relaxation, glossary_notes, relaxations
from research.searching.query import Expansion, Query, read_query
from research.searching.scope import repeal_notices
from store.citations.library import ref_of
from store.clock import today
from store.editions import HeldProvision
from store.laws import Law, has_text, look_up_law, timeline_of
from store.reader import Reader
from store.search.plain_text import searchable_text, text_through
from store.search.provisions import (
    Filters,
    InPlace,
    in_place,
    labels_of,
    laws_with_name_holding,
    shared_titles,
)
from store.search.statutes import ProvisionMatch, Ranking, search_statutes
from store.sources import CATALOGUE, is_complete


@dataclass(frozen=True)
class TitleResults:
    laws: list[Law]
    resolved: str | None  # the title that the dictionary has for the keyword
    has_catalogue: bool


def search_titles(mirror: Mirror, keyword: str, law_type: str | None = None) -> TitleResults:
    refuse_tsutatsu(keyword)
    store, entry = statute_store(mirror), find_entry(keyword)
    exact, others = laws_matching(store, keyword, split_terms(entry.formal if entry else keyword), law_type)
    has_catalogue = is_complete(store, CATALOGUE)
    if not exact and not others and not has_catalogue:
        raise NoCatalogue(keyword)
    return TitleResults(exact + others, entry.formal if entry else None, has_catalogue)


def is_mirrored(mirror: Mirror, law: Law) -> bool:
    return has_text(mirror.store, law)


def laws_matching(
    reader: Reader, keyword: str, words: list[str], law_type: str | None
) -> tuple[list[Law], list[Law]]:
    """Those that the keyword names outright, and the others whose names hold every word."""

    def order(law: Law) -> tuple[object, ...]:
        title = fold_name(law.title)
        in_title = all(fold_name(word) in title for word in words)
        leads = title.startswith(fold_name(words[0]))
        return (
            law.is_repealed(today()),
            not in_title,
            not leads,
            -law_standing(law.title, law.law_type),
            len(title),
            law.law_id,
        )

    def is_of_type(law: Law) -> bool:
        return not law_type or law_type in law.law_type.split(",")

    named = look_up_law(reader, keyword, today()).laws
    others = [law for law in laws_with_name_holding(reader, words) if law not in named] if words else []
    return list(filter(is_of_type, named)), sorted(filter(is_of_type, others), key=order)


_SNIPPET_CONTEXT = 40
_CITED_SNIPPET = 120
_MOST_TITLE_HITS = 20


@dataclass(frozen=True)
class LawHit:
    law: Law
    revision_id: str | None
    address: StatuteAddress
    is_named: bool  # outright, rather than by words of its title


@dataclass(frozen=True)
class TextHit:
    law: Law
    title: str
    revision_id: str
    provision: HeldProvision
    address: StatuteAddress
    snippet: MarkedText
    match: ProvisionMatch | None  # None for one that was cited


@dataclass(frozen=True)
class FulltextResults:
    query: Query
    total: int
    hits: list[LawHit | TextHit]
    notes: list[str]
    relaxations: list[Relaxation] = field(default_factory=list)


def search_fulltext(
    mirror: Mirror, keyword: str, law_type: str | None = None, start: int = 0, limit: int = 10
) -> FulltextResults:
    """What the keyword names outright, then provisions, then laws that match only by title."""
    refuse_tsutatsu(keyword)
    store, day = statute_store(mirror), today()
    query, locator = read_query(store, keyword, day), Locator(store, day)
    if not query.provisions and query.cited:  # of guidance, whose number is then just a word
        query.terms = [term_of(word) for word in split_terms(keyword)]
    notes = glossary_notes(gloss for term in query.terms for gloss in term.glosses)
    notes += _repeal_notes(mirror, query, day)
    filters = Filters(day, query.law_keys, law_type)
    cited = _cited(locator, query, notes)
    ranking, named, by_title = _search(store, keyword, query, filters)
    ranking.leave_out({hit.provision.id for hit in cited})
    first: list[LawHit | TextHit] = [*cited, *named]
    end, before_titles = start + limit, len(first) + len(ranking)
    matches = ranking.between(max(0, start - len(first)), max(0, end - len(first)))
    titled = by_title[max(0, start - before_titles) : max(0, end - before_titles)]
    hits = [
        *first[start:end],
        *_text_hits(locator, query, matches),
        *(_law_hit(store, law, day, is_named=False) for law in titled),
    ]
    notes += filter(None, dict.fromkeys(hit.law.lasting_effect_note(day) for hit in hits))
    if not is_complete(store, ALL_LAWS.name):
        notes.append(worded("{store} に本文がある法令だけを検索しました（全法令は未収録です）"))
    if total := before_titles + len(by_title):
        return FulltextResults(query, total, hits, notes)
    fewer = relaxations(query.terms, lambda rest: len(search_statutes(store, rest, filters)))
    return FulltextResults(query, 0, [], notes, fewer)


def _repeal_notes(mirror: Mirror, query: Query, day: date) -> list[str]:
    """Refuses a law whose text is not held, since no hit there would say nothing."""
    laws = [edition_cited(mirror, named.law, day).law for named in query.laws]
    return [notice.message for law in laws for notice in repeal_notices(law, day)]


def _cited(locator: Locator, query: Query, notes: list[str]) -> list[TextHit]:
    hits = {}
    for address in query.provisions:
        located = locator.locate(address)
        if located.lack:
            notes.append(lack_reason(address, located, locator.day))
        for each in located.candidates or (located,):
            if each.edition and each.provision and not each.edition.law.is_repealed(locator.day):
                place = InPlace(each.edition, each.provision, each.edition.xml(each.provision))
                snippet = MarkedText(" ".join(searchable_text(place.xml).split())[:_CITED_SNIPPET])
                hits[each.provision.id] = _text_hit(
                    place, locator.address_of(each.edition, each.provision, each.position), snippet
                )
    return list(hits.values())


def _search(
    store: Reader, keyword: str, query: Query, filters: Filters
) -> tuple[Ranking, list[LawHit], list[Law]]:
    if not query.terms:
        return Ranking(), [], []
    ranking = search_statutes(store, query.terms, filters, query.articles)
    if query.laws or query.cited:
        return ranking, [], []
    entry = find_entry(keyword)
    is_topic = entry is not None and keyword in entry.topics
    if entry and not ranking:
        query.terms, query.expansion = [term_of(entry.formal, expand=False)], Expansion(keyword, entry.formal)
        ranking, is_topic = search_statutes(store, query.terms, filters), False
    # Titles are scanned, not indexed; with many provisions to show, only an outright name is worth it.
    words = split_terms(keyword) if len(ranking) < _MOST_TITLE_HITS else []
    exact, others = laws_matching(store, keyword, words, filters.law_type)
    shown = {each.law for each in labels_of(store, (hit.provision for hit in ranking.best))} if others else ()
    named = [
        _law_hit(store, law, filters.day, is_named=True)
        for law in exact
        if not is_topic and not law.is_repealed(filters.day)
    ]
    others = [law for law in others if law.id not in shown and not law.is_repealed(filters.day)]
    return ranking, named, others[:_MOST_TITLE_HITS]


def _law_hit(store: Reader, law: Law, day: date, *, is_named: bool) -> LawHit:
    revision = timeline_of(store, law.id).in_force(day)
    is_alone = look_up_law(store, law.title, day).laws == [law]
    address = StatuteAddress(ref_of(law)._replace(shares_title=not is_alone))
    return LawHit(law, law.revision_id(revision) if revision else None, address, is_named)


def _text_hits(locator: Locator, query: Query, matches: list[ProvisionMatch]) -> list[TextHit]:
    marker = Marker.of_terms(query.terms)
    places = in_place(locator.reader, [match.provision for match in matches], locator.day)
    shared = shared_titles(locator.reader, (place.edition.title for place in places))
    hits = []
    for place, match in zip(places, matches, strict=True):
        snippet = marker.first(text_through(place.xml, marker.weights), _SNIPPET_CONTEXT)
        hits.append(_text_hit(place, _address(locator, place, shared), snippet, match))
    return hits


def _address(locator: Locator, place: InPlace, shared: set[str]) -> StatuteAddress:
    """A 附則 goes by its order, which needs no reading of the law's outline."""
    edition, provision = place.edition, place.provision
    entry = find_entry(edition.title)
    is_plain = edition.title not in shared and (not entry or entry.formal == edition.title)
    if not is_plain or provision.kind is not ProvisionKind.ARTICLE:
        return locator.address_of(edition, provision)
    supplement = Supplement(order=provision.suppl_index) if provision.suppl_index else None
    return StatuteAddress(
        ref_of(edition.law)._replace(title=edition.title), provision.num, supplement=supplement
    )


def _text_hit(
    place: InPlace, address: StatuteAddress, snippet: MarkedText, match: ProvisionMatch | None = None
) -> TextHit:
    edition = place.edition
    return TextHit(edition.law, edition.title, edition.revision_id, place.provision, address, snippet, match)
