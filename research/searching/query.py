"""Reading a query: what it cites, which laws it names, and its keywords."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from legal import numbering
from legal.address import Address, ClauseAddress, LawRef, StatuteAddress
from legal.citations.cites import SplitQuery, answer_by_number, split_query
from legal.citations.models import Library
from legal.guidance.tsutatsu import find_tsutatsu
from legal.law_names import find_entry
from legal.search.query import Term, split_terms, term_of
from legal.sources import GUIDANCE_SOURCES, CiteStyle, DocType
from legal.text.folding import as_meant, fold_name
from legal.text.patterns import compiled
from research.addresses import Found, FoundClause, FoundStatute, find, find_statute, meant_by_hyphens, resolve
from research.cited_judgments import OnlyCited
from research.errors import Problem, Refusal
from research.laws import edition_cited
from research.locating import Locator
from research.mirror import Mirror
from research.provenance import Notice, NoticeKind
from research.searching.scope import SearchScope, notice_of, repeal_notices
from store.citations.library import Catalogue
from store.reader import Reader
from store.search.guidance import PassageMatch, cited_passage, passage_by_key

_RULINGS = [source.noun for source in GUIDANCE_SOURCES if source.cite_style is CiteStyle.RULING]
_MAY_CITE = compiled("|".join(["[0-9０-９①-⑳条号章編]|年.*[判決]|[判決].*年|別表|[附付]則", *_RULINGS]))
_MAY_BE_LOOSE_CITE = compiled(r"^(?:[NnＮｎ][OoＯｏ][.．]?\s)?\S{4,40}(?!\S)")  # the first word
_MOST_CITED = 20
_AFTER_A_CITATION = compiled("(?:^| )(?:項(?!目)の?|の(?![ぁ-ゖ]))")  # 総則6項, 法法22の益金


class NamedLaw(NamedTuple):
    written: str
    law: LawRef


class Expansion(NamedTuple):
    written: str
    read_as: str


@dataclass
class Query:
    cited: list[Address] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)
    articles: frozenset[str] = frozenset()  # numbers with no law's name before them
    laws: list[NamedLaw] = field(default_factory=list)
    expansion: Expansion | None = None

    @property
    def provisions(self) -> list[StatuteAddress]:
        return [each for each in self.cited if isinstance(each, StatuteAddress) and _is_provision(each)]

    @property
    def law_keys(self) -> tuple[int, ...]:
        return tuple(each.law.key for each in self.laws)


def _is_provision(address: StatuteAddress) -> bool:
    return bool(address.article or address.appendix or address.paragraph)


def split_citations(text: str, library: Library) -> SplitQuery:
    """Most keywords have no number, and are spared the grammar."""
    if not _MAY_CITE.search(text):
        return SplitQuery((), as_meant(text))
    split = split_query(text, library)
    return SplitQuery(split.addresses, _AFTER_A_CITATION.sub(" ", split.words)) if split.addresses else split


def with_cites_spelled_out(mirror: Mirror, text: str, day: date) -> str:
    """No.5211 and 措法69-4, which the grammar of prose does not trust."""
    if not _MAY_CITE.search(text):
        return text

    def spelled_out(word: re.Match[str]) -> str:
        meant = "、".join(each.cite for each in meant_by_hyphens(mirror, word[0], day))
        return meant or answer_by_number(word[0]) or word[0]

    return _MAY_BE_LOOSE_CITE.sub(spelled_out, text)


def may_be_a_cite(word: str, library: Library) -> bool:
    """Far quicker than reading it as one."""
    name = fold_name(as_meant(word))
    is_named = find_tsutatsu(name) or library.titled(name) or library.abbreviated(name)
    return bool(is_named or _MAY_CITE.search(word) or "/" in word or "「" in word)


def read_query(reader: Reader, keyword: str, day: date) -> Query:
    library = Catalogue(reader, day)
    split = split_citations(keyword, library)
    typed = split_terms(split.words)
    named = [
        NamedLaw(keyword.split()[0], each.law)
        for each in split.addresses
        if isinstance(each, StatuteAddress) and each.law.title
    ]
    may_narrow = typed if len(typed) > 1 or named else []
    names = {word: library.titled(word) or library.abbreviated(fold_name(word)) for word in may_narrow}
    words = [word for word in typed if not names.get(word)]
    if words or named:
        named += [NamedLaw(word, law) for word, laws in names.items() for law in laws]
    numbers = {word: numbering.parse_article(word) for word in words if "条" in word}
    searched = [word for word in words if not numbers.get(word)] or words or (() if named else typed)
    query = Query(
        cited=list(split.addresses),
        terms=[term_of(word) for word in searched],
        articles=frozenset(filter(None, numbers.values())),
        laws=list({each.law: each for each in named}.values()),
    )
    query.expansion = _expand(keyword, query.terms)
    return query


def _expand(keyword: str, terms: list[Term]) -> Expansion | None:
    """Reads an abbreviation as its law's title too, and says what was read for what."""
    entry = find_entry(keyword)
    if (
        entry
        and len(terms) == 1
        and fold_name(keyword) in (entry.abbr, *entry.also)
        and entry.abbr != entry.formal
    ):
        # 法法 and 消法 are mostly chance neighbours inside other words.
        own = terms[0].readings if len(keyword) > 2 else []
        terms[0] = Term(terms[0].typed, term_of(entry.formal, expand=False).readings + own, terms[0].glosses)
        return Expansion(keyword, entry.formal)
    gloss = next((gloss for term in terms for gloss in term.glosses), None)
    return Expansion(gloss.trade_word, gloss.wordings[0]) if gloss else None


@dataclass
class CitedInQuery:
    statutes: list[FoundStatute] = field(default_factory=list)
    clauses: list[ClauseAddress] = field(default_factory=list)
    passages: list[PassageMatch] = field(default_factory=list)
    mentions: list[PassageMatch] = field(default_factory=list)  # of a judgment that is not held
    cites: list[str] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)  # of what could not be found

    @property
    def provisions(self) -> list[int]:
        return list(dict.fromkeys(each.provision.id for each in self.statutes if each.provision))


def find_cited(mirror: Mirror, locator: Locator, addresses: list[Address]) -> CitedInQuery:
    cited = CitedInQuery()
    for address in addresses[:_MOST_CITED]:
        try:
            _add(mirror, cited, _find(mirror, locator, address))
        except OnlyCited as refusal:
            _add_second_hand(mirror, cited, refusal)
        except Refusal as refusal:
            cited.notices.append(notice_of(mirror, refusal))
            if refusal.problem is Problem.AMBIGUOUS:
                _add_candidates(mirror, locator, cited, refusal)
    return cited


def _find(mirror: Mirror, locator: Locator, address: Address) -> Found:
    if isinstance(address, StatuteAddress):
        return find_statute(mirror, locator, address)
    return find(mirror, address, locator.day)


def _add(mirror: Mirror, cited: CitedInQuery, found: Found) -> None:
    cited.cites.append(found.cite)
    if isinstance(found, FoundStatute):
        cited.statutes.append(found)
    elif isinstance(found, FoundClause):
        cited.clauses.append(found.address)
        cited.passages += [cited_passage(mirror.store, each.document, each.id) for each in found.clauses]
    else:
        cited.passages.append(cited_passage(mirror.store, found.document.id))


def _add_candidates(mirror: Mirror, locator: Locator, cited: CitedInQuery, refusal: Refusal) -> None:
    for candidate in refusal.candidates[:_MOST_CITED]:
        with suppress(Refusal):
            try:
                _add(mirror, cited, resolve(mirror, candidate.cite, locator.day))
            except OnlyCited as only_cited:
                _add_second_hand(mirror, cited, only_cited)


def _add_second_hand(mirror: Mirror, cited: CitedInQuery, refusal: OnlyCited) -> None:
    judgment = refusal.judgment
    cited.cites.append(judgment.cite)
    cited.notices.append(Notice(NoticeKind.NOT_HELD, refusal.message, judgment.cite))
    cited.mentions += [
        replace(passage_by_key(mirror.store, each.passage), mention=(each.start, each.end))
        for each in judgment.best_mentions
    ]


def narrowed(mirror: Mirror, scope: SearchScope, query: Query) -> SearchScope:
    """To the laws, or the 通達, that the keywords name. A 通達's name is taken out of the query's terms."""
    for term in query.terms[:]:
        tsutatsu = find_tsutatsu(term.typed)
        if tsutatsu and tsutatsu.parts and len(query.terms) > 1 and DocType.TSUTATSU in scope.doc_types:
            query.terms.remove(term)
            scope = replace(scope, doc_types=(DocType.TSUTATSU,), tsutatsu=tsutatsu)
    if scope.laws or not scope.has_statutes or not query.terms:
        return scope
    laws, notices = [], list(scope.notices)
    for named in query.laws:
        try:
            laws.append(edition_cited(mirror, named.law, scope.day).law)
            notices += repeal_notices(laws[-1], scope.day)
        except Refusal as refusal:
            notices.insert(0, notice_of(mirror, refusal))
    return replace(scope, has_statutes=bool(laws or not query.laws), laws=tuple(laws), notices=notices)
