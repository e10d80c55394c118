"""Notices that another provision sets this one aside, or that the order which completes it is not held."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import islice

from legal import numbering
from legal.law_tree import text_of
from legal.search.standing import law_standing
from legal.supplements import year_of
from legal.text.dates import law_number_key
from legal.text.messages import worded
from legal.tracing.relations import Relation
from research.addresses import FoundStatute
from research.history.calendars import Calendars
from research.mirror import Mirror
from research.provenance import Notice, NoticeKind
from research.tracing.coverage import delegated_kinds, lacking_orders
from research.tracing.edition_cache import EditionCache
from research.tracing.incoming import UNRELATED, citing_rows, kinship
from store.citations.incoming import Citing
from store.editions import Edition, HeldProvision

_NEAREST = 3
_RECENT_YEARS = 5
_LAST_RETURN = timedelta(days=550)  # a year that takes in the last day is filed this long after it
_TRANSITIONAL = re.compile("経過(?:措置|規定)")
_RELATION_WORDS = {
    Relation.OVERRIDES: "この規定によらない場合を定めています",
    Relation.REWRITES: "この規定を読み替える場合を定めています",
    Relation.QUALIFIES: "この規定の適用について特例を定めています",
}


def overridden(mirror: Mirror, found: FoundStatute, editions: EditionCache | None = None) -> list[Notice]:
    """The nearest few; the last one counts them all. A 読替え for a 準用 leaves the provision's own cases alone."""
    editions = editions or EditionCache(mirror, found.edition.day)
    rows = citing_rows(editions, found, least_relation=Relation.QUALIFIES)
    nearest: dict[object, Citing] = {}
    for row in sorted(rows, key=lambda row: _distance(editions, found, row)):
        act = _amending_act(editions, row)
        # Each law that an act amended prints its 附則.
        nearest.setdefault((law_number_key(act), row.num) if act else row.provision, row)
    shown = list(islice(_worth_naming(editions, found, nearest.values()), _NEAREST))
    notices = [_notice(editions, found, each) for each in shown]
    if shown and len(nearest) > len(shown):
        supplementary = sum(each.supplementary for each in nearest.values())
        among = f"、うち附則 {supplementary} 件" if supplementary else ""
        message = worded("{}。このような規定は全部で {} 件{}です", notices[-1].message, len(nearest), among)
        notices[-1] = replace(notices[-1], message=message)
    return notices


def _amending_act(editions: EditionCache, citing: Citing) -> str | None:
    """The number of the act in whose 附則 it stands."""
    if not citing.supplementary:
        return None
    edition, provision = editions.source(citing)
    return edition.outline.supplements[provision.suppl_index - 1].amend_law_num


def _worth_naming(editions: EditionCache, found: FoundStatute, rows: Iterable[Citing]) -> Iterator[Citing]:
    """Leaves out spent 経過措置, and names at most one 条 of each amending act."""
    named: set[str] = set()
    for citing in rows:
        act = law_number_key(_amending_act(editions, citing) or "")
        if found.address.supplement:  # whoever reads a 経過措置 needs the old ones that displace it
            yield citing
        elif act not in named and not _is_spent(editions, citing):
            yield citing
            if act:
                named.add(act)


def _is_spent(editions: EditionCache, citing: Citing) -> bool:
    """A 経過措置 stays in the text for ever. An old one counts only while its own words keep it running."""
    law, act = editions.law(citing.law), _amending_act(editions, citing)
    if not (act or _TRANSITIONAL.search(citing.caption + law.title)):
        return False
    if (year_of(act or law.law_num) or 0) >= editions.day.year - _RECENT_YEARS:
        return False
    edition, provision = editions.source(citing)
    return all(each.day < editions.day - _LAST_RETURN for each in Calendars(edition).sunsets(provision))


def _notice(editions: EditionCache, found: FoundStatute, citing: Citing) -> Notice:
    edition, provision = editions.source(citing)
    cite, part = editions.address(edition, provision).cite, ""
    if citing.paragraph and not found.address.paragraph:
        part = f"第{citing.paragraph}項について、"
    elif found.address.paragraph and not citing.paragraph:
        part = "項を特定せずに、"
    message = f"{cite}{citing.caption or _heading(edition, provision)}が、{part}{_RELATION_WORDS[citing.edge.relation]}"
    return Notice(NoticeKind.OVERRIDDEN, message, cite, rewrites=citing.edge.relation is Relation.REWRITES)


def _heading(edition: Edition, provision: HeldProvision) -> str:
    """The only 条 of a 節 has no caption, since the 節 bears it."""
    division = edition.outline.main
    while inner := [each for each in division.children if each.start <= provision.position < each.end]:
        division = inner[0]
    subject = division.title.partition("　")[2]
    return f"（{subject}）" if subject and division.end - division.start == 1 else ""


def _distance(editions: EditionCache, found: FoundStatute, citing: Citing) -> tuple[object, ...]:
    """A 条 that displaces it in its first 項 is there to do so; a later 項 mostly settles a detail of its own."""
    law, kin = editions.law(citing.law), kinship(editions, found, citing.law)
    number, is_own_law = numbering.sort_key(citing.num), citing.law == found.edition.law.id
    own = numbering.sort_key(found.address.article)
    apart = abs(number[0] - own[0]) if is_own_law and number and own else 0
    act = _amending_act(editions, citing)
    is_own_supplement = is_own_law and bool(found.suppl_index)
    return (
        kin == UNRELATED and law.category != found.edition.law.category,
        bool(act) and not is_own_supplement,
        kin == UNRELATED,
        citing.is_in_range or citing.edge.relation is Relation.QUALIFIES,
        "Act" not in law.law_type and not is_own_law,
        -(year_of(act) or 0) if act else 0,
        citing.edge.from_paragraph > 1 and apart != 1,
        kin,
        citing.supplementary,
        bool(found.address.paragraph) and not citing.paragraph,
        apart,
        -law_standing(law.title, law.law_type),
        law.law_id,
        number,
    )


def not_held(mirror: Mirror, found: FoundStatute, editions: EditionCache | None = None) -> list[Notice]:
    if found.suppl_index and "施行期日" in (found.provision.caption if found.provision else ""):
        return []  # an order that only fixes the day
    kinds = delegated_kinds(found.edition, [text_of(found.element)])
    lacking = lacking_orders(editions or EditionCache(mirror, found.edition.day), found.edition, kinds)
    return [Notice(NoticeKind.NOT_HELD, each.message) for each in lacking]
