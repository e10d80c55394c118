"""The guidance that cites a provision or a clause."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from legal.address import ANY_LAW, ClauseAddress, Supplement
from legal.guidance.cases import CaseFacts
from legal.guidance.citations import supplement_title, tsutatsu_title
from legal.guidance.clause_numbers import in_range, is_clause_number, sort_key
from legal.guidance.tsutatsu import tsutatsu_by_key
from legal.law_names import act_title
from legal.law_tree import ProvisionKind
from legal.sources import DocType
from legal.supplements import year_of
from research.addresses import FoundClause, FoundStatute
from research.documents import document_cite
from research.tracing.edition_cache import EditionCache
from research.tracing.incoming import paragraph_of
from store.cases import case_of
from store.citations.incoming import Citing, CitingPassage, citing_passages
from store.clauses import clause_by_key
from store.commentaries import commentaries_on
from store.documents import HeldDocument, document_by_key
from store.editions import Edition, HeldProvision
from store.laws import TAX_CATEGORY, NameKind, names_of
from store.search.links import days_with_caption

_LEADING = 3  # of each kind come before the rest, so that a first page has some of all


class GuidanceCitation(NamedTuple):
    passage: CitingPassage
    via: Citing | None = None  # the order's 条 that it cites, if it does not cite the provision itself
    may_mean_another: bool = False  # a decision from a time when this number may have been another 条's

    @property
    def is_in_force(self) -> bool:
        tsutatsu = self.passage.tsutatsu
        return not (self.passage.is_withdrawn or (tsutatsu and tsutatsu_by_key(tsutatsu).abolished))


@dataclass(frozen=True)
class CitingGuidance:
    cite: str
    title: str
    document: HeldDocument  # for a clause, its page
    clause: ClauseAddress | None
    abolished: str | None  # the day, or else the words that say so
    via: str | None  # the cite of the order's 条 that it cites in the provision's place
    may_mean_another: bool = False
    case: CaseFacts | None = None


def guidance_on_provision(
    editions: EditionCache, found: FoundStatute, orders: Sequence[Citing]
) -> list[GuidanceCitation]:
    if not found.provision or found.provision.kind is not ProvisionKind.ARTICLE:
        return []
    titles = titles_in_guidance(found.edition, found.provision.suppl_index)
    direct = citing_passages(editions.store, titles, found.provision.num, paragraph_of(found.address))
    has_decisions = any(each.doc_type.source.decides_cases for each in direct)
    days = _days_under_its_number(found.edition, found.provision) if has_decisions else []
    hits = {
        passage: GuidanceCitation(passage, None, _is_decided_outside(passage, days)) for passage in direct
    }
    for order in orders:
        if order.supplementary:
            edition, provision = editions.source(order)
            titles = titles_in_guidance(edition, provision.suppl_index)
        else:
            titles = names_of(editions.store, editions.law(order.law), NameKind.TITLE)
        for passage in citing_passages(editions.store, titles, order.num, None):
            hits.setdefault(passage, GuidanceCitation(passage, order))
    return _in_reading_order(list(hits.values()), act_title(found.edition.law.title))


def _days_under_its_number(edition: Edition, provision: HeldProvision) -> list[tuple[str, str]]:
    """The spans of days on which a held text has a 条 of this number and caption."""
    if provision.suppl_index:  # a 附則 is not renumbered
        return [(date.min.isoformat(), date.max.isoformat())]
    return days_with_caption(edition.reader, provision.id)


def _is_decided_outside(passage: CitingPassage, days: list[tuple[str, str]]) -> bool:
    decided = passage.issued_on if passage.doc_type.source.decides_cases else None
    return decided is not None and not any(since <= decided < until for since, until in days)


def titles_in_guidance(edition: Edition, suppl_index: int) -> list[str]:
    """Every name under which guidance may cite its 本則 or that 附則."""
    titles = names_of(edition.reader, edition.law, NameKind.TITLE)
    if not suppl_index:
        return titles
    law_num = edition.amending_law(suppl_index)
    if not law_num:
        return [supplement_title(title, Supplement()) for title in titles]
    kind = next((each for each in ("法律", "政令") if each in law_num), "省令")
    by_year = Supplement(year=year_of(law_num) or 0, issued_as=kind)
    if edition.law.category == TAX_CATEGORY:  # tax guidance means a tax act by 平成28年改正法
        titles.append(ANY_LAW.title)
    return [
        supplement_title("", Supplement(law_num=law_num)),
        *(supplement_title(each, by_year) for each in titles),
    ]


def guidance_on_clause(editions: EditionCache, found: FoundClause) -> list[GuidanceCitation]:
    tsutatsu, number = found.address.tsutatsu, found.address.number
    passages = citing_passages(
        editions.store,
        [tsutatsu_title(tsutatsu)],
        number,
        None,
        lambda first, own, last: in_range(own, first, last),
    )
    explaining = (each.document for each in commentaries_on(editions.store, tsutatsu, number))
    passages += [
        CitingPassage(
            each.id, each.doc_type, each.doc_id, each.issued_on, each.is_withdrawn, None, None, None
        )
        for each in explaining
    ]
    own = {each.id for each in found.clauses}
    hits = [GuidanceCitation(each) for each in dict.fromkeys(passages) if each.clause not in own]
    return _in_reading_order(hits, next(iter(tsutatsu.base_laws), ""))


def _in_reading_order(hits: list[GuidanceCitation], act: str) -> list[GuidanceCitation]:
    ordered = sorted(hits, key=lambda hit: _rank(hit, act))
    seen: Counter[tuple[DocType, bool]] = Counter()
    leading, rest = [], []
    for hit in ordered:
        group = (hit.passage.doc_type, hit.via is None)
        seen[group] += 1
        if hit.is_in_force and seen[group] <= (_LEADING if hit.via is None else 1):
            leading.append(hit)
        else:
            rest.append(hit)
    return leading + rest


def _rank(hit: GuidanceCitation, act: str) -> tuple[object, ...]:
    passage = hit.passage
    kind = (not hit.is_in_force, hit.via is not None, passage.doc_type.source.rank)
    if passage.tsutatsu and passage.number is not None:
        owner, is_numbered = (
            tsutatsu_by_key(passage.tsutatsu),
            is_clause_number(passage.number),
        )
        number = sort_key(passage.number) if is_numbered else ()
        return (*kind, 0, act not in owner.base_laws[:1], owner.key, not is_numbered, number)
    newest_first = -int((passage.issued_on or "0").replace("-", ""))
    return (*kind, 1, newest_first, passage.doc_id)


def described_guidance(editions: EditionCache, hit: GuidanceCitation) -> CitingGuidance:
    via = editions.address(*editions.source(hit.via)).cite if hit.via else None
    entry = named_guidance(editions, hit.passage.document, hit.passage.clause)
    return replace(entry, via=via, may_mean_another=hit.may_mean_another)


def named_guidance(editions: EditionCache, document_key: int, clause_key: int | None) -> CitingGuidance:
    document = document_by_key(editions.store, document_key)
    abolished = document.abolished_on or document.abolition
    if not clause_key:
        cite, case = document_cite(editions.store, document), case_of(editions.store, document)
        return CitingGuidance(cite, document.title, document, None, abolished, None, case=case)
    held = clause_by_key(editions.store, clause_key)
    address = ClauseAddress(held.tsutatsu, held.clause.number)
    return CitingGuidance(
        address.cite, held.clause.title, document, address, held.tsutatsu.abolished or abolished, None
    )
