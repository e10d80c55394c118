"""The provisions and the guidance for a query, best first: by its keywords where they tell, else as a question."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from legal.guidance.citations import tsutatsu_title
from legal.search.glossary import Gloss
from legal.search.query import MAX_TERMS, Term, split_terms, term_of
from legal.search.questions import Clues, clues_of
from legal.search.snippets import Marker
from legal.sources import CITING_KINDS, DocType
from research.locating import Locator
from research.searching.cited import Cited
from research.searching.evidence import Question, rank_provisions
from research.searching.query import Query
from research.searching.query_terms import ChosenClues, choose_clues
from research.searching.scope import SearchScope
from research.searching.tables import with_table
from research.searching.votes import votes_from
from store.documents import Scope
from store.search.clues import passages_with_any
from store.search.guidance import PassageMatch, leading_guidance, search_guidance
from store.search.links import passages_citing, times_explained
from store.search.provisions import Filters, labels_of
from store.search.statutes import search_statutes

DEPTH = 200  # of each list
_PASSAGES = 100  # that are weighed
_TELLING = 0.3  # a keyword score that takes a fitting caption
_KEPT_FIRST, _VOTED = 3, 5
_LEAST_VOTES, _ALWAYS_CITED = 0.15, 500
_MOST_TERMS_APART = 6  # each costs a search
_MOST_TRADE_NAMES, _BY_KEYWORDS = 2, 20
_FEW_NOUNS = 7
_LEAST_TELLING_WORDING = 9  # characters
_EXPLAINING = tuple(kind for kind in CITING_KINDS if not kind.source.decides_cases)


@dataclass(frozen=True)
class Ranked:
    marker: Marker
    provisions: list[int] = field(default_factory=list)
    passages: list[PassageMatch] = field(default_factory=list)
    glosses: list[Gloss] = field(default_factory=list)
    is_approximate: bool = False  # keywords that nothing holds all of


def by_citation(locator: Locator, scope: SearchScope, cited: Cited) -> Ranked:
    """What a cited clause or document rests on, and the guidance on a cited article or clause."""
    citing = _guidance_on(locator, scope, cited)
    provisions = _voted(locator, cited.passages, scope.filters)
    if cited.clauses and not provisions:
        provisions = _voted(locator, citing, scope.filters)[:_VOTED]
    return Ranked(Marker({}), provisions, citing)


def by_keywords(locator: Locator, scope: SearchScope, query: Query, cited: Cited) -> Ranked:
    terms, marker = query.terms, Marker.of_terms(query.terms)
    glosses = [gloss for term in terms for gloss in term.glosses]
    passages = _guidance_holding(locator, scope, terms)
    matches = []
    if scope.has_statutes and not scope.tsutatsu:
        matches = search_statutes(locator.reader, terms, scope.filters, query.articles).between(0, DEPTH)
    provisions = [match.provision for match in matches]
    is_trade_name = len(terms) == 1 and bool(glosses)
    if scope.has_statutes and (is_trade_name or not matches or matches[0].score < _TELLING):
        voted = _voted(locator, passages, scope.filters)[:_VOTED]
        kept = [each.provision for each in matches[:_KEPT_FIRST] if not (is_trade_name and each.in_pieces)]
        provisions = list(dict.fromkeys(kept + voted + provisions))
    is_answered = matches or cited.cites or (is_trade_name and provisions)
    if is_answered or (passages and (scope.tsutatsu or not scope.has_statutes)):
        return Ranked(marker, provisions, passages, glosses)
    nearly = by_question(locator, scope, " ".join(term.typed for term in terms), [], cited, passages)
    is_approximate = not passages and bool(nearly.provisions or nearly.passages)
    listed = [*passages, *(replace(each, relevance=each.relevance / 1000) for each in nearly.passages)]
    return Ranked(nearly.marker, nearly.provisions, listed, glosses, is_approximate)


def by_question(
    locator: Locator,
    scope: SearchScope,
    text: str,
    terms: list[str],
    cited: Cited,
    holding: Sequence[PassageMatch] = (),
) -> Ranked:
    """`holding` is guidance that is known to fit, each with a relevance from 0 to 1."""
    reader, filters = locator.reader, scope.filters
    clues = clues_of(" ".join([text, *terms]))
    if holding:
        clues = replace(clues, is_about_tax=True)
    chosen = choose_clues(reader, clues, within_laws=bool(filters.laws))
    groups = [[term_of(word) for word in words[:MAX_TERMS]] for term in terms if (words := split_terms(term))]
    trade_names = _trade_names(clues)
    if groups or (trade_names and not holding):
        holding = _guidance_holding(locator, scope, [*groups, *trade_names][0])
    nearest = passages_with_any(reader, chosen.for_passages, CITING_KINDS, _PASSAGES)
    is_narrowed = any(match.doc_type not in scope.doc_types for match in nearest) or scope.tsutatsu
    nearest = _favouring(nearest, [*holding, *cited.passages])
    provisions = []
    if scope.has_statutes:
        question = Question(
            clues,
            chosen,
            nearest,
            _nearest_to_closing(locator, clues, chosen, nearest),
            cited.provisions,
            by_terms=_keyword_scores(locator, _apart_and_together(groups), filters),
            by_trade_names=_keyword_scores(locator, trade_names, filters),
        )
        provisions = with_table(locator, clues, rank_provisions(locator, question, filters)[:DEPTH])
    if is_narrowed or not nearest:
        nearest = _favouring(passages_with_any(reader, chosen.for_passages, scope.doc_types, DEPTH), holding)
    return Ranked(Marker(chosen.marks), provisions, nearest, clues.glosses)


def about_citation(locator: Locator, scope: SearchScope, words: str, cited: Cited) -> Ranked:
    """A short question that names its provision, whose caption then says what it is about."""
    captions = [found.provision.caption for found in cited.statutes if found.provision]
    text = " ".join([words, *captions, *(match.title for match in cited.passages)])
    return by_question(locator, scope, text, [], cited, _guidance_on(locator, scope, cited))


def _guidance_on(locator: Locator, scope: SearchScope, cited: Cited) -> list[PassageMatch]:
    targets = [
        *((each.edition.title, each.address.article) for each in cited.statutes if not each.suppl_index),
        *((tsutatsu_title(each.tsutatsu), each.number) for each in cited.clauses),
    ]
    return [
        match
        for title, number in targets
        for match in passages_citing(locator.reader, title, number, scope.doc_types, _PASSAGES)
    ]


def _guidance_holding(locator: Locator, scope: SearchScope, terms: list[Term]) -> list[PassageMatch]:
    if scope.tsutatsu:
        within = Scope(DocType.TSUTATSU, tuple(part.key for part in scope.tsutatsu.parts))
        return search_guidance(locator.reader, within, terms)[:DEPTH]
    most = 5 * _PASSAGES if scope.laws else _PASSAGES
    return leading_guidance(locator.reader, scope.doc_types, terms, most) if scope.doc_types else []


def _nearest_to_closing(
    locator: Locator, clues: Clues, chosen: ChosenClues, nearest: list[PassageMatch]
) -> list[PassageMatch]:
    """Rulings are left out: they match a question's facts more than its point."""
    if words := [word for word in chosen.for_passages if word in clues.closing]:
        return passages_with_any(locator.reader, words, _EXPLAINING, _PASSAGES // 2)
    return [match for match in nearest if match.doc_type in _EXPLAINING]


def _favouring(nearest: list[PassageMatch], holding: Sequence[PassageMatch]) -> list[PassageMatch]:
    """Adds the relevance by keyword, from 0 to 1, to the BM25."""
    best = nearest[0].relevance if nearest else 1
    merged = {match.passage: match for match in nearest}
    for match in holding:
        own = merged[match.passage].relevance if match.passage in merged else best / 3
        merged[match.passage] = replace(match, relevance=own + best * match.relevance)
    return sorted(merged.values(), key=lambda match: -match.relevance)


def _apart_and_together(groups: list[list[Term]]) -> list[list[Term]]:
    together = [term for group in groups for term in group][:MAX_TERMS]
    return [*groups[:_MOST_TERMS_APART], together] if len(groups) > 1 else groups


def _trade_names(clues: Clues) -> list[list[Term]]:
    """Those that stand for a whole caption. In a long question, one is as likely to be background."""
    if len(clues.nouns) > _FEW_NOUNS:
        return []
    telling = (each for each in clues.glosses if max(map(len, each.wordings)) >= _LEAST_TELLING_WORDING)
    return [[term_of(gloss.trade_word)] for gloss in telling][:_MOST_TRADE_NAMES]


def _keyword_scores(locator: Locator, searches: list[list[Term]], filters: Filters) -> dict[int, float]:
    """The fewer provisions hold the words, the more it says that one does."""
    scores: defaultdict[int, float] = defaultdict(float)
    for terms in searches:
        ranking = search_statutes(locator.reader, terms, filters)
        for match in ranking.best[:_BY_KEYWORDS]:
            rarity = (match.score / ranking.best[0].score) ** 2 / math.sqrt(len(ranking))
            scores[match.provision] += (match.score + rarity) / math.sqrt(len(searches))
    return scores


def _voted(locator: Locator, passages: list[PassageMatch], filters: Filters) -> list[int]:
    """Nearly every ruling cites the penalties, so votes count less for an article that is always cited."""
    votes = {key: count for key, count in votes_from(locator, passages).items() if count >= _LEAST_VOTES}
    keys = [each.provision for each in labels_of(locator.reader, votes) if filters.admits(each.law)]
    explained = times_explained(locator.reader, keys, _ALWAYS_CITED)
    return sorted(keys, key=lambda key: -votes[key] / math.sqrt(_ALWAYS_CITED / 10 + explained[key]))
