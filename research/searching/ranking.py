"""The provisions and the guidance for a query, best first: by its keywords where they tell, else as a question."""

import math
from collections import defaultdict
from dataclasses import dataclass, field, replace

from legal.glossary import Gloss
from legal.questions import clues_of
from legal.search_query import MAX_TERMS, Term, as_typed, split_terms, term_of
from legal.search_text import fold
from legal.snippets import Marker
from legal.sources import DocType
from research.locating import Locator
from research.searching.cited import Cited
from research.searching.clues import choose_clues
from research.searching.evidence import Question, rank_provisions
from research.searching.query import Query
from research.searching.scope import SearchScope
from research.searching.votes import votes_from
from store.documents import Scope
from store.search.clues import passages_citing, passages_with_any
from store.search.guidance import PassageMatch, leading_guidance, search_guidance
from store.search.provisions import Filters, labels_of
from store.search.statutes import search_statutes

DEPTH = 200  # of each list
_PASSAGES = 100  # that are weighed
_TELLING = 0.3  # a keyword score that takes a fitting caption
_KEPT_FIRST, _VOTED = 3, 5
_MOST_TERMS_APART = 6  # each costs a search
_VOTING = tuple(
    kind for kind in DocType if kind is not DocType.KAISEI
)  # an amendment's citations are not kept


@dataclass(frozen=True)
class Ranked:
    marker: Marker
    provisions: list[int] = field(default_factory=list)
    passages: list[PassageMatch] = field(default_factory=list)
    glosses: list[Gloss] = field(default_factory=list)
    is_approximate: bool = False  # keywords that nothing holds all of


def by_citation(locator: Locator, scope: SearchScope, cited: Cited) -> Ranked:
    """What a cited clause or document rests on, and the guidance on a cited article."""
    passages = [
        match
        for found in cited.statutes
        if found.address.article and not found.suppl_index
        for match in passages_citing(
            locator.reader, found.edition.title, found.address.article, scope.doc_types, _PASSAGES
        )
    ]
    return Ranked(Marker({}), _voted(locator, cited.passages, scope.filters), passages)


def by_keywords(locator: Locator, scope: SearchScope, query: Query, cited: Cited) -> Ranked:
    reader, terms, filters = locator.reader, query.terms, scope.filters
    passages = _guidance_holding(locator, scope, terms)
    matches = (
        search_statutes(reader, terms, filters, query.articles).between(0, DEPTH)
        if scope.has_statutes
        else []
    )
    provisions = [match.provision for match in matches]
    if matches and matches[0].score < _TELLING:
        voted = _voted(locator, passages, filters)[:_VOTED]
        provisions = list(dict.fromkeys(provisions[:_KEPT_FIRST] + voted + provisions))
    glosses = [gloss for term in terms for gloss in term.glosses]
    if matches or (passages and not scope.has_statutes):
        return Ranked(Marker.of_terms(terms), provisions, passages, glosses)
    nearly = by_question(locator, scope, " ".join(term.typed for term in terms), [], cited, passages)
    is_approximate = not passages and bool(nearly.provisions or nearly.passages)
    return Ranked(nearly.marker, nearly.provisions, passages or nearly.passages, glosses, is_approximate)


def by_question(
    locator: Locator,
    scope: SearchScope,
    text: str,
    terms: list[str],
    cited: Cited,
    holding: list[PassageMatch] | None = None,
) -> Ranked:
    """`holding` is guidance that is known to hold every word."""
    reader, filters, whole = locator.reader, scope.filters, " ".join([text, *terms])
    clues = clues_of(whole)
    chosen = choose_clues(reader, clues, within_laws=bool(filters.laws))
    groups = [[term_of(word) for word in words] for term in terms if (words := split_terms(term))]
    nearest = passages_with_any(reader, chosen.for_passages, _VOTING, _PASSAGES)
    if groups:
        holding = _guidance_holding(locator, scope, groups[0])
    nearest = _favouring(nearest, [*(holding or ()), *cited.passages])
    provisions = []
    if scope.has_statutes:
        question = Question(
            fold(as_typed(whole)),
            chosen,
            nearest,
            frozenset(cited.provisions),
            _keyword_scores(locator, groups, filters),
        )
        provisions = rank_provisions(locator, question, filters)[:DEPTH]
    if not set(scope.doc_types) >= {match.doc_type for match in nearest} or not nearest:
        nearest = passages_with_any(reader, chosen.for_passages, scope.doc_types, DEPTH)
    return Ranked(Marker(chosen.marks), provisions, nearest, clues.glosses)


def _guidance_holding(locator: Locator, scope: SearchScope, terms: list[Term]) -> list[PassageMatch]:
    if scope.tsutatsu:
        within = Scope(DocType.TSUTATSU, tuple(part.key for part in scope.tsutatsu.parts))
        return search_guidance(locator.reader, within, terms)[:DEPTH]
    most = 5 * _PASSAGES if scope.laws else _PASSAGES
    return leading_guidance(locator.reader, scope.doc_types, terms, most) if scope.doc_types else []


def _favouring(nearest: list[PassageMatch], holding: list[PassageMatch]) -> list[PassageMatch]:
    """Adds the relevance by keyword, from 0 to 1, to the BM25."""
    best = nearest[0].relevance if nearest else 1
    merged = {match.passage: match for match in nearest}
    for match in holding:
        own = merged[match.passage].relevance if match.passage in merged else best / 3
        merged[match.passage] = replace(match, relevance=own + best * match.relevance)
    return sorted(merged.values(), key=lambda match: -match.relevance)


def _keyword_scores(locator: Locator, groups: list[list[Term]], filters: Filters) -> dict[int, float]:
    """Of a search for all the terms together, and of one for each."""
    searches = groups[:_MOST_TERMS_APART]
    if len(groups) > 1:
        searches.append([term for group in groups for term in group][:MAX_TERMS])
    scores: defaultdict[int, float] = defaultdict(float)
    for terms in searches:
        for match in search_statutes(locator.reader, terms[:MAX_TERMS], filters).best[:20]:
            scores[match.provision] += match.score / math.sqrt(len(searches))
    return scores


def _voted(locator: Locator, passages: list[PassageMatch], filters: Filters) -> list[int]:
    votes = votes_from(locator, passages)
    keys = [each.provision for each in labels_of(locator.reader, votes) if filters.admits(each.law)]
    return sorted(keys, key=lambda key: -votes[key])
