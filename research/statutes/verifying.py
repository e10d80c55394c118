"""Whether the 条, 項 and 号 in a list of citations exist."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cache, partial

from legal import numbering
from legal.law_tree import parse_xml
from legal.units import is_deleted, may_be_deleted, units
from research.errors import Problem, Refusal
from research.history.differences import CitedPart
from research.history.gap_cautions import gap_caution
from research.history.steps import BetweenTexts, step_across
from research.laws import NoCatalogue, edition_of, look_up, statute_store
from research.mirror import Mirror
from research.provenance import warnings
from research.statutes.selection import (
    NoSuchArticle,
    article_number,
    refuse_if_added_in_gap,
    select_supplement,
    select_unit,
    with_supplement,
)
from store.editions import Edition
from store.laws import Law, Lookup, law_by_id
from store.sources import CATALOGUE, is_complete


@dataclass(frozen=True)
class NumberedCitation:
    law_id: str  # it wins over the name
    law_name: str
    article: str
    paragraph: int | None = None
    item: str | float | None = None
    suppl_index: int = 0


@dataclass(frozen=True)
class VerifiedLaw:
    law: Law
    title: str
    resolved_by: str
    revision_id: str
    warnings: list[str]


@dataclass(frozen=True)
class Verification:
    """The parts that exist are kept, even when a finer one does not."""

    law: VerifiedLaw | None = None
    suppl_index: int = 0
    article: str | None = None
    caption: str = ""
    paragraph: int | None = None
    item: str | None = None
    is_deleted: bool = False
    deleted_range: str | None = None  # the run of deleted 条 that takes in one that is missing
    refusal: Refusal | None = None


def verify(mirror: Mirror, citations: list[NumberedCitation], day: date) -> list[Verification]:
    @cache
    def opened(law_id: str, law_name: str) -> tuple[Edition, VerifiedLaw] | Refusal:
        try:
            lookup = _by_id(mirror, law_id) if law_id else look_up(mirror, law_name, day)
            edition = edition_of(mirror, lookup.laws[0], day)
        except Refusal as refusal:
            return refusal
        return edition, VerifiedLaw(
            edition.law, edition.title, lookup.method, edition.revision_id, warnings(edition)
        )

    laws = [opened(citation.law_id, citation.law_name) for citation in citations]
    return [
        Verification(refusal=law) if isinstance(law, Refusal) else _verify(citation, *law)
        for citation, law in zip(citations, laws, strict=True)
    ]


def _by_id(mirror: Mirror, law_id: str) -> Lookup:
    if law := law_by_id(statute_store(mirror), law_id):
        return Lookup(law_id, [law], "law_id")
    if not is_complete(mirror.store, CATALOGUE):
        raise NoCatalogue(law_id)
    raise Refusal(Problem.NO_SUCH_LAW, f"e-Gov に law_id {law_id} の法令がありません")


def _verify(citation: NumberedCitation, edition: Edition, law: VerifiedLaw) -> Verification:
    article, index = with_supplement(citation.article, citation.suppl_index)
    confirmed = Verification(law, index)
    try:
        num = article_number(article)
        if not (provision := edition.find(num, index)):
            if index:
                select_supplement(edition, index)
            refuse_if_added_in_gap(edition, num, index)
            merged = edition.merged_range(num, index)
            confirmed = replace(confirmed, deleted_range=merged.num if merged else None)
            raise NoSuchArticle(edition, num, index)
        confirmed, xml = Verification(law, index, num, provision.caption), edition.xml(provision)
        if not citation.paragraph and citation.item is None and not may_be_deleted(xml):
            return _cautioned(confirmed, law, gap_caution(CitedPart(edition, provision)))
        whole, label = parse_xml(xml), numbering.label(num)
        select = partial(select_unit, edition, provision, label, whole=whole)
        if citation.paragraph or (citation.item is not None and len(units(whole, "Paragraph")) == 1):
            confirmed = replace(confirmed, paragraph=select(citation.paragraph or 1).paragraph)
        unit = select(citation.paragraph, citation.item)
        caution, deleted = gap_caution(CitedPart(edition, provision, unit.position)), is_deleted(unit.element)
        if caution and deleted and (step := step_across(edition)):
            raise BetweenTexts(step, unit.label)
    except Refusal as refusal:
        return replace(confirmed, refusal=refusal)
    return _cautioned(replace(confirmed, item=unit.item, is_deleted=deleted), law, caution)


def _cautioned(verification: Verification, law: VerifiedLaw, caution: str) -> Verification:
    if not caution:
        return verification
    return replace(verification, law=replace(law, warnings=[caution, *law.warnings]))
