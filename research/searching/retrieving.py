"""Step one of a search: finding candidates, each provision with its features. Nothing is ordered or cut to a page."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from legal.address import Address, StatuteAddress
from legal.citations.cites import Unreadable, parse_cite
from legal.guidance.citations import tsutatsu_title
from legal.search.query import MAX_TERMS, Term, split_terms, term_of
from legal.search.questions import QuestionTerms, is_question, question_terms, term_to_define
from legal.search.snippets import Marker
from legal.sources import CITING_KINDS, DocType
from research.defining.define import define
from research.locating import Locator
from research.mirror import Mirror
from research.searching.fusing import DEPTH, Candidates, Feature, Features
from research.searching.guidance_citations import cited_by_guidance
from research.searching.query import (
    CitedInQuery,
    Query,
    find_cited,
    may_be_a_cite,
    narrowed,
    read_query,
    split_citations,
    with_cites_spelled_out,
)
from research.searching.question_features import Question, choose_terms, features_for
from research.searching.scope import SearchScope
from research.searching.topics import topics_for_keywords, topics_for_question
from store.citations.library import Catalogue
from store.documents import Scope
from store.search.guidance import (
    PassageMatch,
    leading_guidance,
    passages_with_any,
    search_guidance,
    searched_together,
)
from store.search.links import passages_citing, times_explained
from store.search.provisions import labels_of
from store.search.statutes import search_statutes

_PASSAGES = 100  # taken from each search of the guidance
_LONGEST_ABOUT_A_CITATION = 40  # characters of a question, besides the citation
_DEFINITIONS, _DEFINITIONS_READ = 3, 20
_CLEAR_MATCH = 0.3  # a keyword score this high needs a fitting caption
_FROM_GUIDANCE = 5  # provisions added to weak keyword matches
_LEAST_GUIDANCE_WEIGHT, _ALWAYS_CITED = 0.15, 500
_MOST_TERMS_APART = 6  # each costs a search
_MOST_TRADE_NAMES, _BY_KEYWORDS = 2, 20
_WORDS_FOR_JUDGMENTS = 12  # unless cases are what is asked for: judgments are long, and each word costs much
_FEW_NOUNS = 7
_CAPTION_LENGTH = 9  # characters: a wording this long is likely to be a whole caption
# What the nearest of these cite ranks the provisions. Judgments are left out: most cite the law of years ago.
_EVIDENCE = tuple(kind for kind in CITING_KINDS if not kind.source.is_searched_apart)
_EXPLAINING = tuple(kind for kind in CITING_KINDS if not kind.source.decides_cases)


def retrieve(
    mirror: Mirror, locator: Locator, scope: SearchScope, text: str, terms: Sequence[str]
) -> Candidates:
    """Picks the retriever by what was typed: keywords, a citation or a question."""
    text = with_cites_spelled_out(mirror, text, scope.day)
    split = split_citations(text, Catalogue(mirror.store, scope.day))
    if not terms and (term_to_define(split.words) or not is_question(split.words)):
        return _for_keywords_or_citation(mirror, locator, scope, text)
    cited = find_cited(mirror, locator, list(split.addresses))
    if cited.cites and not terms and len(split.words) <= _LONGEST_ABOUT_A_CITATION:
        # A short question that names its provision: the caption says what it is about.
        captions = [found.provision.caption for found in cited.statutes if found.provision]
        text = " ".join([split.words, *captions, *(match.title for match in cited.passages)])
        return _by_question(
            mirror, locator, scope, cited, text, known=_guidance_citing(locator, scope, cited)
        )
    # What a long question cites is often only its background, and so is not listed first.
    return replace(
        _by_question(mirror, locator, scope, cited, text, terms), cited=replace(cited, statutes=[])
    )


def _for_keywords_or_citation(mirror: Mirror, locator: Locator, scope: SearchScope, text: str) -> Candidates:
    query = read_query(mirror.store, text, scope.day)
    whole = None if query.cited else _whole_cite(mirror, scope, text)
    addresses = [whole] if whole else query.cited
    is_citation = bool(whole or (query.cited and not query.terms))
    scope = narrowed(mirror, scope, query)
    if scope.has_statutes and (term := term_to_define(" ".join(each.typed for each in query.terms))):
        query.terms = [term_of(each) for each in split_terms(term)]
        addresses = [*_definitions(mirror, scope, term), *addresses]
    cited = find_cited(mirror, locator, addresses)
    found = (
        _by_keywords(mirror, locator, scope, cited, query)
        if query.terms
        else _by_citation(locator, scope, cited)
    )
    return replace(found, cite=cited.cites[0]) if is_citation and len(cited.cites) == 1 else found


def _whole_cite(mirror: Mirror, scope: SearchScope, text: str) -> Address | None:
    """A law's or a 通達's name, a URL, or another cite that prose would not hold."""
    library = Catalogue(mirror.store, scope.day)
    if len(text.split()) > 1 or not may_be_a_cite(text.strip(), library):
        return None
    address = parse_cite(text, library)
    return None if isinstance(address, Unreadable) else address


def _definitions(mirror: Mirror, scope: SearchScope, term: str) -> list[StatuteAddress]:
    meanings = islice(
        define(mirror, term, None, scope.day).found, _DEFINITIONS_READ if scope.laws else _DEFINITIONS
    )
    return [each.address for each in meanings if scope.filters.admits(each.address.law.key)][:_DEFINITIONS]


def _by_citation(locator: Locator, scope: SearchScope, cited: CitedInQuery) -> Candidates:
    """What a cited clause or document rests on, and the guidance on a cited article or clause."""
    citing = _guidance_citing(locator, scope, cited)
    provisions = _grounds_of(locator, scope, cited.passages)
    if cited.clauses and not provisions:
        provisions = _grounds_of(locator, scope, citing, _FROM_GUIDANCE)
    return Candidates(scope, cited, Marker({}), provisions, citing)


def _by_keywords(
    mirror: Mirror, locator: Locator, scope: SearchScope, cited: CitedInQuery, query: Query
) -> Candidates:
    """If nothing holds them all, they are tried as a question."""
    terms = query.terms
    glosses = [gloss for term in terms for gloss in term.glosses]
    is_trade_name = len(terms) == 1 and bool(glosses)
    passages = _guidance_holding(locator, scope, terms)
    matches = []
    if scope.has_statutes and not scope.tsutatsu:
        matches = search_statutes(locator.reader, terms, scope.filters, query.articles).between(0, DEPTH)
    provisions: dict[int, Features] = {
        each.provision: {Feature.KEYWORDS: each.score, Feature.LOOSE_MATCH: is_trade_name and each.in_pieces}
        for each in matches
    }
    if scope.has_statutes and (is_trade_name or not matches or matches[0].score < _CLEAR_MATCH):
        for key, features in _grounds_of(locator, scope, passages, _FROM_GUIDANCE).items():
            provisions.setdefault(key, {}).update(features)
    typed = " ".join(term.typed for term in terms)
    is_answered = matches or cited.cites or (is_trade_name and provisions)
    if is_answered or (passages and (scope.tsutatsu or not scope.has_statutes)):
        topics = topics_for_keywords(mirror, scope, typed, provisions)
        return Candidates(scope, cited, Marker.of_terms(terms), provisions, passages, glosses, topics=topics)
    near = _by_question(mirror, locator, scope, cited, typed, known=passages)
    return replace(
        near,
        passages=[*passages, *(replace(each, relevance=each.relevance / 1000) for each in near.passages)],
        glosses=glosses,
        is_approximate=not passages and bool(near.provisions or near.passages),
    )


def _by_question(
    mirror: Mirror,
    locator: Locator,
    scope: SearchScope,
    cited: CitedInQuery,
    text: str,
    terms: Sequence[str] = (),
    known: Sequence[PassageMatch] = (),
) -> Candidates:
    """`known` is guidance that is already known to fit, each with a relevance from 0 to 1."""
    reader = locator.reader
    words = question_terms(" ".join([text, *terms]))
    if known:
        words = replace(words, is_about_tax=True)
    chosen = choose_terms(reader, words, within_laws=bool(scope.laws))
    topics = topics_for_question(mirror, scope, " ".join([text, *terms]), chosen.for_passages, bool(known))
    if topics.is_sure:
        words = replace(words, is_about_tax=True)
    groups = [[term_of(word) for word in typed[:MAX_TERMS]] for term in terms if (typed := split_terms(term))]
    trade_names = _trade_names(words)
    if groups or (trade_names and not known):
        known = _guidance_holding(locator, scope, [*groups, *trade_names][0])
    nearest = passages_with_any(reader, chosen.for_passages, _EVIDENCE, _PASSAGES)
    is_narrowed = (
        any(match.doc_type not in scope.doc_types for match in nearest) or scope.tsutatsu or scope.only
    )
    nearest = _favouring(nearest, _together([*known, *cited.passages]))
    provisions = {}
    if scope.has_statutes:
        given = {
            Feature.CITED: dict.fromkeys(cited.provisions, 1.0),
            Feature.TERMS: _keyword_scores(locator, scope, _apart_and_together(groups)),
            Feature.TRADE_NAME: _keyword_scores(locator, scope, trade_names),
            Feature.TOPIC: topics.provisions,
        }
        closing = [word for word in chosen.for_passages if word in words.closing]
        question = Question(words, chosen, nearest, _nearest_to_closing(locator, closing, nearest), given)
        provisions = features_for(locator, question, scope.filters)
    kinds, apart = searched_together(scope.doc_types)
    if is_narrowed or not nearest:
        nearest = passages_with_any(reader, chosen.for_passages, kinds, DEPTH, scope.only)
        nearest = _favouring(nearest, _together(known))
    rarest = chosen.for_passages[: None if scope.is_about_cases else _WORDS_FOR_JUDGMENTS]
    judgments = passages_with_any(reader, rarest, apart, _PASSAGES, scope.only)
    nearest += _favouring(judgments, [match for match in known if match.doc_type in apart])
    return Candidates(
        scope,
        cited,
        Marker(chosen.marks),
        provisions,
        nearest,
        words.glosses,
        words.is_about_tax,
        topics=topics,
    )


def _together(matches: Sequence[PassageMatch]) -> list[PassageMatch]:
    return [match for match in matches if not match.doc_type.source.is_searched_apart]


def _guidance_citing(locator: Locator, scope: SearchScope, cited: CitedInQuery) -> list[PassageMatch]:
    targets = [
        *((each.edition.title, each.address.article) for each in cited.statutes if not each.suppl_index),
        *((tsutatsu_title(each.tsutatsu), each.number) for each in cited.clauses),
    ]
    return [
        match
        for title, number in targets
        for kinds in searched_together(scope.doc_types)
        for match in passages_citing(locator.reader, title, number, kinds, _PASSAGES, scope.only)
    ]


def _guidance_holding(locator: Locator, scope: SearchScope, terms: list[Term]) -> list[PassageMatch]:
    if scope.tsutatsu:
        within = Scope(DocType.TSUTATSU, tuple(part.key for part in scope.tsutatsu.parts))
        return search_guidance(locator.reader, within, terms)[:DEPTH]
    most = 5 * _PASSAGES if scope.laws else _PASSAGES
    return (
        leading_guidance(locator.reader, scope.doc_types, terms, most, scope.only) if scope.doc_types else []
    )


def _nearest_to_closing(
    locator: Locator, words: list[str], nearest: list[PassageMatch]
) -> list[PassageMatch]:
    """`words` are those of the last sentence. Rulings are left out: they match a question's facts more than its point."""
    if words:
        return passages_with_any(locator.reader, words, _EXPLAINING, _PASSAGES // 2)
    return [match for match in nearest if match.doc_type in _EXPLAINING]


def _favouring(nearest: list[PassageMatch], known: Sequence[PassageMatch]) -> list[PassageMatch]:
    """Adds the relevance of those known to fit, from 0 to 1, to the BM25 of the nearest."""
    best = nearest[0].relevance if nearest else 1
    merged = {match.passage: match for match in nearest}
    for match in known:
        own = merged[match.passage].relevance if match.passage in merged else best / 3
        merged[match.passage] = replace(match, relevance=own + best * match.relevance)
    return sorted(merged.values(), key=lambda match: -match.relevance)


def _apart_and_together(groups: list[list[Term]]) -> list[list[Term]]:
    together = [term for group in groups for term in group][:MAX_TERMS]
    return [*groups[:_MOST_TERMS_APART], together] if len(groups) > 1 else groups


def _trade_names(words: QuestionTerms) -> list[list[Term]]:
    """Those that stand for a whole caption. In a long question, one is as likely to be background."""
    if len(words.nouns) > _FEW_NOUNS:
        return []
    glosses = (each for each in words.glosses if max(map(len, each.wordings)) >= _CAPTION_LENGTH)
    return [[term_of(gloss.trade_word)] for gloss in glosses][:_MOST_TRADE_NAMES]


def _keyword_scores(locator: Locator, scope: SearchScope, searches: list[list[Term]]) -> dict[int, float]:
    """A match counts for more when few provisions hold the words."""
    scores: defaultdict[int, float] = defaultdict(float)
    for terms in searches:
        ranking = search_statutes(locator.reader, terms, scope.filters)
        for match in ranking.best[:_BY_KEYWORDS]:
            rarity = (match.score / ranking.best[0].score) ** 2 / math.sqrt(len(ranking))
            scores[match.provision] += (match.score + rarity) / math.sqrt(len(searches))
    return scores


def _grounds_of(
    locator: Locator, scope: SearchScope, passages: list[PassageMatch], most: int | None = None
) -> dict[int, Features]:
    """The provisions that they cite. One that is always cited, as the penalties are in rulings, counts for less."""
    weights = cited_by_guidance(locator, _together(passages) or passages)
    labels = labels_of(locator.reader, (key for key in weights if weights[key] >= _LEAST_GUIDANCE_WEIGHT))
    keys = [each.provision for each in labels if scope.filters.admits(each.law)]
    explained = times_explained(locator.reader, keys, _ALWAYS_CITED)
    scores = {key: weights[key] / math.sqrt(_ALWAYS_CITED / 10 + explained[key]) for key in keys}
    return {key: {Feature.GROUNDS: scores[key]} for key in sorted(keys, key=lambda key: -scores[key])[:most]}
