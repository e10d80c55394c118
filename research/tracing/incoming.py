"""The provisions that cite a given one, in the order that a reader wants them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from legal import numbering
from legal.address import ANY_LAW, StatuteAddress
from legal.citations import delegation
from legal.citations.delegation import DelegationAnswer
from legal.citations.targets import APPENDICES, MAIN, appendix_number, supplement_part
from legal.law_names import act_title
from legal.law_tree import ProvisionKind
from legal.search.standing import law_standing
from legal.supplements import fitting
from legal.text.dates import law_number_key
from legal.tracing.relations import Relation
from research.addresses import FoundStatute
from research.statutes.selection import appendix_name
from research.tracing.edition_cache import EditionCache
from store.citations.incoming import Citing, citing_provisions
from store.editions import Edition
from store.laws import Law

SPECIAL_MEASURES = "租税特別措置法"
UNRELATED = 2


class AnsweredAt(NamedTuple):
    """A 項 of an order, and the delegation that it answers."""

    address: StatuteAddress
    words: str  # with a few on either side
    delegated_in: StatuteAddress


@dataclass(frozen=True)
class CitingProvision:
    address: StatuteAddress  # of the whole 条
    law_id: str
    caption: str
    relation: Relation
    paragraph: int  # the 項 that states the relation; 0 for a mention
    suppl_index: int
    appendix: str  # by its order
    note: str | None  # that its law was repealed and keeps its effect
    answers: tuple[AnsweredAt, ...] = ()  # only where it is listed as an order

    @property
    def cite(self) -> str:
        return self.address.cite


def paragraph_of(address: StatuteAddress) -> int | None:
    return int(address.paragraph) if address.paragraph.isdecimal() else None


def is_in_part(edition: Edition, suppl_index: int, place: StatuteAddress) -> bool:
    """Whether a cited place lies in this 本則 or 附則."""
    is_ours, wanted = place.law.key == edition.law.id, place.supplement
    if not (wanted and suppl_index):
        return is_ours and not wanted and not suppl_index
    own = edition.amending_law(suppl_index)
    if wanted.law_num:  # any of the laws that it amended may print it
        return law_number_key(own or "") == law_number_key(wanted.law_num)
    fits = wanted.order == suppl_index if wanted.order else bool(fitting([own], wanted))
    return fits and (is_ours or place.law == ANY_LAW)


def is_named_table(found: FoundStatute) -> bool:
    """A 別表 of the 本則 that other provisions can cite by its name."""
    name = found.address.appendix
    return name.startswith("別表") and "(" not in name and not found.suppl_index


def citing_rows(
    editions: EditionCache,
    found: FoundStatute,
    *,
    least_relation: Relation = Relation.MENTIONS,
    orders: Collection[int] | None = None,
) -> list[Citing]:
    """The provisions that cite `found`, once for each 項 that they cite.

    A relation to another 号 than the one asked about counts as a mention.
    """
    provision, item, paragraph = found.provision, found.address.item, paragraph_of(found.address)
    if provision and is_named_table(found):
        part, num, paragraph = APPENDICES, appendix_number(found.address.appendix), None
    elif not provision or provision.kind is not ProvisionKind.ARTICLE:
        return []
    elif index := provision.suppl_index:
        act = found.edition.amending_law(index)
        part, num = supplement_part(act), provision.num.partition(":")[0]
    else:
        part, num = MAIN, provision.num
    rows = citing_provisions(
        editions.store,
        found.edition.law.id,
        num,
        paragraph,
        editions.day,
        part=part,
        least_relation=least_relation,
        orders=orders,
    )
    rows = [
        row._replace(edge=row.edge._replace(relation=Relation.MENTIONS))
        if item and row.edge.item not in ("", item)
        else row
        for row in rows
        if row.provision != provision.id
    ]
    return [row for row in rows if row.edge.relation >= least_relation]


def kinship(editions: EditionCache, found: FoundStatute, law: int) -> int:
    """0 for 租税特別措置法 and its orders, 1 for the provision's own family, else UNRELATED."""
    kin = {SPECIAL_MEASURES: 0, act_title(found.edition.law.title): 1}
    return kin.get(act_title(editions.law(law).title), UNRELATED)


def in_reading_order(editions: EditionCache, found: FoundStatute, rows: list[Citing]) -> list[Citing]:
    """Each provision once, with all that its rows say."""
    merged: dict[int, Citing] = {}
    for row in rows:
        earlier = merged.get(row.provision)
        merged[row.provision] = earlier._replace(edge=earlier.edge.joined(row.edge)) if earlier else row
    laws = {key: editions.law(key) for key in {row.law for row in rows}}
    kin = {key: kinship(editions, found, key) for key in laws}
    standing = {key: law_standing(law.title, law.law_type) for key, law in laws.items()}
    return sorted(
        merged.values(),
        key=lambda each: (
            kin[each.law] == UNRELATED,
            each.supplementary,
            kin[each.law],
            -standing[each.law],
            laws[each.law].law_id,
            each.kind is not ProvisionKind.ARTICLE,
            numbering.sort_key(each.num),
        ),
    )


def may_carry_out(order: Law, law: Law) -> bool:
    """Another Act's 施行令 may quote our 政令で定める without being the answer to it."""
    return act_title(order.title) in (order.title, act_title(law.title))


def answering(
    editions: EditionCache, found: FoundStatute, rows: list[Citing], delegated: set[str]
) -> list[Citing]:
    """`delegated` holds the kinds of order to which the provision leaves something."""

    def answers(citing: Citing) -> bool:
        law = editions.law(citing.law)
        is_kin = act_title(law.title) == act_title(found.edition.law.title)
        is_ours = is_kin or (
            citing.edge.answer is DelegationAnswer.EXPLICIT and may_carry_out(law, found.edition.law)
        )
        return is_ours and delegation.kind_of_order(law.law_type) in delegated and law != found.edition.law

    return [each for each in rows if each.edge.answer and answers(each)]


def described(editions: EditionCache, citing: Citing) -> CitingProvision:
    edition, provision = editions.source(citing)
    is_appendix = citing.kind in (ProvisionKind.APPENDIX, ProvisionKind.PREAMBLE)
    return CitingProvision(
        address=editions.address(edition, provision),
        law_id=edition.law.law_id,
        caption=citing.caption,
        relation=citing.edge.relation,
        paragraph=citing.edge.from_paragraph if citing.edge.relation else 0,
        suppl_index=provision.suppl_index,
        appendix=appendix_name(provision) if is_appendix else "",
        note=edition.law.lasting_effect_note(editions.day),
    )
