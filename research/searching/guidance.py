"""A keyword search of one kind of guidance, with an exact count."""

from dataclasses import dataclass, field, replace

from legal.address import ClauseAddress
from legal.citations.dictionary import Dictionary
from legal.guidance.clause_numbers import parse_clause_number
from legal.guidance.tsutatsu import Tsutatsu, find_tsutatsu
from legal.law_names import find_entry
from legal.search.query import Term, split_terms, term_of
from legal.search.snippets import Marker
from legal.sources import DocType
from legal.text.folding import fold_name
from legal.text.messages import worded
from research.guidance.documents import age_warnings, guidance_store
from research.mirror import Mirror
from research.searching.presenting import GuidanceHit, Relaxation, glossary_notes, hit_of, relaxations
from research.searching.query import Expansion, split_citations
from store.clauses import clause_keys, find_clauses
from store.clock import days_since
from store.documents import (
    Extent,
    Scope,
    extent_of,
    taxonomies_of,
)
from store.reader import Reader
from store.search.guidance import PassageMatch, cited_passage, passage_text, search_guidance
from store.sources import is_complete, staleness

_SNIPPET_CONTEXT = 16


@dataclass(frozen=True)
class Age:
    days: int
    staleness: str
    warning: str | None


@dataclass(frozen=True)
class GuidanceResults:
    extent: Extent  # of the documents in the taxonomy; of all of the kind, if that has none
    age: Age | None  # of the oldest of those
    searched: int  # how many documents passed the filters
    taxonomies: list[str] | None = None  # those that are held, if the one asked for is not
    total: int = 0
    hits: list[GuidanceHit] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    expansion: Expansion | None = None
    relaxations: list[Relaxation] = field(default_factory=list)


@dataclass
class _Search:
    terms: list[Term]
    notes: list[str]
    matches: list[PassageMatch] = field(default_factory=list)
    expansion: Expansion | None = None


def search_documents(
    mirror: Mirror, doc_type: DocType, keyword: str, taxonomy: str, has_pdf: bool | None, page: slice
) -> GuidanceResults:
    store = guidance_store(mirror, doc_type)
    spellings = doc_type.source.spellings_of(taxonomy)
    scope = Scope(doc_type, spellings if taxonomy else ())
    extent = extent_of(store, scope)
    if not extent.count:
        empty = _empty(mirror, doc_type, extent_of(store, Scope(doc_type)), 0)
        return replace(empty, taxonomies=taxonomies_of(store, doc_type))
    scope = replace(scope, has_pdf=has_pdf)
    searched = extent.count if has_pdf is None else extent_of(store, scope).count
    empty = _empty(mirror, doc_type, extent, searched)
    return _results(store, scope, _search(store, scope, keyword), empty, page) if searched else empty


def search_clauses(mirror: Mirror, keyword: str, page: slice) -> GuidanceResults:
    """Those that the keyword cites come first. A 通達 that it names narrows the search."""
    store = guidance_store(mirror, DocType.TSUTATSU)
    split = split_citations(keyword, Dictionary())
    cited = [each for each in split.addresses if isinstance(each, ClauseAddress) and each.number]
    words = split.words.split() if cited else keyword.split()
    named = {word: tsutatsu for word in words if (tsutatsu := find_tsutatsu(word)) and tsutatsu.parts}
    rest = " ".join(word for word in words if word not in named)
    if not cited and not split_terms(rest):
        named, rest = {}, keyword
    within: list[Tsutatsu] = [*named.values(), *(each.tsutatsu for each in cited)]
    scope = Scope(DocType.TSUTATSU, tuple(part.key for each in within for part in each.parts))
    search = _search(store, scope, rest)
    numbered = {
        key for word in words if (num := parse_clause_number(word)) for key in clause_keys(store, num)
    }
    for match in search.matches:
        match.has_number = match.clause in numbered
    first = {
        held.id: cited_passage(store, held.document, held.id)
        for address in cited
        for held in find_clauses(store, address.tsutatsu, address.number)
    }
    others = sorted(
        (each for each in search.matches if each.clause not in first), key=lambda each: -each.score
    )
    search.matches = [*first.values(), *others]
    if cited and not first:
        search.notes.append(worded("{}は{store} に見当たりません", "、".join(each.cite for each in cited)))
    extent = extent_of(store, Scope(DocType.TSUTATSU))
    return _results(store, scope, search, _empty(mirror, DocType.TSUTATSU, extent, extent.count), page)


def _empty(mirror: Mirror, doc_type: DocType, extent: Extent, searched: int) -> GuidanceResults:
    if not (oldest := extent.oldest_fetched_at):
        return GuidanceResults(extent, None, searched)
    days, warnings = days_since(oldest), age_warnings(mirror, doc_type, oldest)
    return GuidanceResults(extent, Age(days, staleness(days), warnings[0] if warnings else None), searched)


def _search(store: Reader, scope: Scope, keyword: str) -> _Search:
    typed = split_terms(keyword)
    short = [each for each in typed if len(fold_name(each)) == 1]
    terms = [term_of(each) for each in typed if each not in short]
    search = _Search(terms, glossary_notes(gloss for term in terms for gloss in term.glosses))
    if short:
        search.notes.append(f"1 文字の語（{'、'.join(map(fold_name, short))}）は条件から外しました")
    name, entry = fold_name(keyword), find_entry(keyword)
    formal = term_of(entry.formal, expand=False) if entry and entry.formal != name else None
    if entry and formal and name == entry.abbr and len(terms) == 1:
        terms[0].readings += formal.readings
        search.expansion = Expansion(name, entry.formal)
    search.matches = search_guidance(store, scope, terms) if terms else []
    if entry and formal and not search.matches and (matches := search_guidance(store, scope, [formal])):
        search.terms, search.matches, search.expansion = [formal], matches, Expansion(name, entry.formal)
        search.notes.append(
            f"「{name}」では見つからず、「{entry.formal}」で検索しました。その名前に触れているだけの文書も含みます"
        )
    source = scope.doc_type.source
    if not is_complete(store, source.name):
        search.notes.append(
            f"{source.label}の取り込みは完了していません。ここに無い文書が存在しないとは限りません"
        )
    return search


def _results(
    store: Reader, scope: Scope, search: _Search, empty: GuidanceResults, page: slice
) -> GuidanceResults:
    results = replace(empty, notes=search.notes, expansion=search.expansion)
    if not search.matches:
        fewer = relaxations(search.terms, lambda rest: len(search_guidance(store, scope, rest)))
        return replace(results, relaxations=fewer)
    marker = Marker.of_terms(search.terms)
    hits = [
        hit_of(store, match, marker.first(passage_text(store, match.passage), _SNIPPET_CONTEXT))
        for match in search.matches[page]
    ]
    return replace(results, total=len(search.matches), hits=hits)
