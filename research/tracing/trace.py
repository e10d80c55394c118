"""Everything around one provision, clause or document."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from typing import Generic, TypeVar

from legal.guidance.citations import citations_in_guidance
from legal.guidance.clause_numbers import is_clause_number
from legal.law_tree import text_of
from legal.layout.blocks import Position
from legal.sources import CITING_KINDS, DocType
from research.addresses import Found, FoundClause, FoundDocument, FoundStatute
from research.errors import Problem, Refusal
from research.laws import open_edition
from research.locating import Locator
from research.mirror import Mirror
from research.statutes.selection import select_article, select_unit
from research.tracing.answers import exact_answers_to
from research.tracing.coverage import delegated_kinds, guidance_limits, statute_limits
from research.tracing.earlier_citations import decided_on
from research.tracing.edition_cache import EditionCache
from research.tracing.guidance import (
    CitingGuidance,
    GuidanceCitation,
    described_guidance,
    guidance_on_clause,
    guidance_on_provision,
)
from research.tracing.incoming import (
    AnsweredAt,
    CitingProvision,
    answering,
    citing_rows,
    described,
    in_reading_order,
)
from research.tracing.outgoing import CitationInText, DecisionReferences, Reference, followed, listed
from store.citations.incoming import Citing
from store.documents import body_of

RELATIONS = ("overrides", "rewrites", "applies", "mentions")
_MAY_MEAN_ANOTHER = (
    "判決・裁決は当時の条番号で集めています。収録している本文より古いものや、当時の見出しが今と違うものは、"
    "番号が移っていて別の規定についてのことがあります"
)
Entry = TypeVar("Entry")
_Row = TypeVar("_Row")


@dataclass(frozen=True)
class LazyList(Generic[Entry]):
    """A list that can run to thousands, so an entry is read only when it is asked for, while the mirror is open."""

    total: int
    entry: Callable[[int], Entry]

    def between(self, start: int, end: int) -> list[Entry]:
        return [self.entry(order) for order in range(start, min(end, self.total))]


def _lazily(rows: Sequence[_Row], read: Callable[[_Row], Entry]) -> LazyList[Entry]:
    return LazyList(len(rows), lambda order: read(rows[order]))


@dataclass(frozen=True)
class Trace:
    references: LazyList[Reference]
    delegated_to: LazyList[CitingProvision]
    cited_by: LazyList[CitingProvision]
    guidance: LazyList[CitingGuidance]
    coverage: list[str]


@dataclass(frozen=True)
class Surroundings:
    """What stands beside a text. Only groups with something in them are there, in reading order."""

    delegated_to: LazyList[CitingProvision]
    cited_by: dict[str, LazyList[CitingProvision]]  # by RELATIONS
    guidance: dict[DocType, LazyList[CitingGuidance]]
    coverage: list[str]


@dataclass(frozen=True)
class Incoming:
    orders: list[Citing]
    citing: list[Citing]
    guidance: list[GuidanceCitation]
    coverage: list[str]
    answers: dict[int, list[AnsweredAt]] = field(default_factory=dict)  # by the order's provision

    def order(self, editions: EditionCache, citing: Citing) -> CitingProvision:
        return replace(described(editions, citing), answers=tuple(self.answers.get(citing.provision, ())))


def numbered_article(mirror: Mirror, law_name: str, article: str, day: date) -> FoundStatute:
    edition = open_edition(mirror, law_name, day)
    provision = select_article(edition, article)
    address = Locator(mirror.store, day).address_of(edition, provision)
    return FoundStatute(address, edition, provision, edition.element(provision))


def in_paragraph(found: Found, paragraph: int) -> FoundStatute:
    if not isinstance(found, FoundStatute) or not found.provision or found.position != Position():
        raise Refusal(Problem.INVALID, "条を指す引用にだけ、項を足せます", argument="paragraph")
    unit = select_unit(found.edition, found.provision, found.address.label, paragraph)
    address = found.address._replace(paragraph=str(paragraph))
    return FoundStatute(address, found.edition, found.provision, unit.element, suppl_index=found.suppl_index)


def trace(mirror: Mirror, found: Found, day: date) -> Trace:
    is_too_wide = (isinstance(found, FoundStatute) and not found.provision) or (
        isinstance(found, FoundClause) and not found.clauses
    )
    if is_too_wide:
        raise Refusal(
            Problem.INVALID, f"{found.cite}は範囲が広すぎます。条か、通達の番号まで指定してください"
        )
    editions = EditionCache(mirror, day)
    incoming = incoming_of(editions, found)
    decided = decided_on(found.document) if isinstance(found, FoundDocument) else None
    follow = DecisionReferences(mirror, decided).followed if decided else partial(followed, editions)
    return Trace(
        _lazily(_outgoing(editions, found), follow),
        _lazily(incoming.orders, partial(incoming.order, editions)),
        _lazily(incoming.citing, partial(described, editions)),
        _lazily(incoming.guidance, partial(described_guidance, editions)),
        incoming.coverage,
    )


def surroundings(mirror: Mirror, found: Found, day: date) -> Surroundings:
    editions = EditionCache(mirror, day)
    incoming = incoming_of(editions, found)
    by_relation, by_kind = defaultdict(list), defaultdict(list)
    for citing in incoming.citing:
        by_relation[citing.edge.relation.word].append(citing)
    for hit in sorted(incoming.guidance, key=lambda hit: (not hit.is_in_force, hit.via is not None)):
        by_kind[hit.passage.doc_type].append(hit)
    provision, guidance = partial(described, editions), partial(described_guidance, editions)
    return Surroundings(
        _lazily(incoming.orders, partial(incoming.order, editions)),
        {word: _lazily(by_relation[word], provision) for word in RELATIONS if word in by_relation},
        {kind: _lazily(by_kind[kind], guidance) for kind in CITING_KINDS if kind in by_kind},
        incoming.coverage,
    )


def incoming_of(editions: EditionCache, found: Found) -> Incoming:
    if isinstance(found, FoundDocument):
        return Incoming([], [], [], ["この文書を引用している文書は調べていません"])
    if isinstance(found, FoundClause):
        if not is_clause_number(found.address.number):
            return Incoming([], [], [], ["付表・別表や番号の無い項目を引用している文書は調べていません"])
        return Incoming([], [], guidance_on_clause(editions, found), guidance_limits(editions))
    delegated = delegated_kinds(found.edition, [text_of(found.element)])
    citing = in_reading_order(editions, found, citing_rows(editions, found))
    answers = _answers(editions, found) if delegated else {}
    named = {each.provision for each in answering(editions, found, citing, delegated)}
    orders = [each for each in citing if each.provision in answers]
    orders += [each for each in citing if each.provision in named and each.provision not in answers]
    guidance = guidance_on_provision(editions, found, orders)
    limits = statute_limits(editions, found, delegated)
    if any(each.may_mean_another for each in guidance):
        limits.append(_MAY_MEAN_ANOTHER)
    return Incoming(orders, citing, guidance, limits, answers)


def _answers(editions: EditionCache, found: FoundStatute) -> dict[int, list[AnsweredAt]]:
    answers = defaultdict(list)
    for each in exact_answers_to(editions, found):
        if found.provision:
            place = editions.locator.address_of(found.edition, found.provision, each.delegation.position)
            answers[each.provision.id].append(AnsweredAt(each.address, each.delegation.phrase, place))
    return answers


def _outgoing(editions: EditionCache, found: Found) -> list[CitationInText]:
    if isinstance(found, FoundStatute):
        passages = editions.passages(found)
        return [
            each
            for passage in passages
            for each in listed(passage.text, passage.paragraph, passage.citations)
        ]
    if isinstance(found, FoundClause):
        text = "\n".join(each.clause.text for each in found.clauses)
        doc_type, taxonomy = DocType.TSUTATSU, found.clauses[0].tsutatsu.key
    else:
        text = body_of(editions.store, found.document).text
        doc_type, taxonomy = found.document.doc_type, next(iter(found.document.taxonomies), "")
    return list(listed(text, "", citations_in_guidance(text, editions.library, doc_type, taxonomy)))
