"""That another provision sets this one aside, or that the order which completes it is not held."""

from legal import numbering
from legal.law_tree import text_of
from legal.relations import Relation
from research.addresses import FoundStatute
from research.mirror import Mirror
from research.notices import Notice, NoticeKind
from research.tracing.coverage import delegated_kinds, lacking_orders
from research.tracing.incoming import UNRELATED, citing_rows, kinship
from research.tracing.shelf import Shelf
from store.citations.incoming import Citing

_NEAREST = 3
_DEEDS = {
    Relation.OVERRIDES: "この規定によらない場合を定めています",
    Relation.REWRITES: "この規定を読み替える場合を定めています",
    Relation.QUALIFIES: "この規定の適用について特例を定めています",
}


def overridden(mirror: Mirror, found: FoundStatute, shelf: Shelf | None = None) -> list[Notice]:
    """The nearest few; the last one counts them all. A 読替え for a 準用 leaves the provision's own cases alone."""
    shelf = shelf or Shelf(mirror, found.edition.day)
    nearest: dict[int, Citing] = {}
    rows = citing_rows(shelf, found, least_relation=Relation.QUALIFIES)
    for row in sorted(rows, key=lambda row: _distance(shelf, found, row)):
        nearest.setdefault(row.provision, row)
    shown, notices = list(nearest.values())[:_NEAREST], []
    for citing in shown:
        edition, provision = shelf.source(citing)
        cite = shelf.address(edition, provision).cite
        part = ""
        if citing.paragraph and not found.address.paragraph:
            part = f"第{citing.paragraph}項について、"
        elif found.address.paragraph and not citing.paragraph:
            part = "項を特定せずに、"
        message = f"{cite}{citing.caption}が、{part}{_DEEDS[citing.tie.relation]}"
        if citing is shown[-1] and len(nearest) > len(shown):
            transitional = sum(each.supplementary for each in nearest.values())
            among = f"、うち附則 {transitional} 件" if transitional else ""
            message += f"。このような規定は全部で {len(nearest)} 件{among}です"
        notices.append(Notice(NoticeKind.OVERRIDDEN, message, cite))
    return notices


def _distance(shelf: Shelf, found: FoundStatute, citing: Citing) -> tuple[object, ...]:
    """Most 附則 are spent, so they come after every 本則, the latest first."""
    law, kin = shelf.law(citing.law), kinship(shelf, found, citing.law)
    number, is_own_law = numbering.sort_key(citing.num), citing.law == found.edition.law.id
    own = numbering.sort_key(found.address.article)
    apart = abs(number[0] - own[0]) if is_own_law and number and own else 0
    is_own_supplement = is_own_law and bool(found.suppl_index)
    return (
        citing.supplementary and not is_own_supplement,
        kin == UNRELATED,
        citing.is_in_range or citing.tie.relation is Relation.QUALIFIES,
        "Act" not in law.law_type and not is_own_law,
        -citing.provision if citing.supplementary else 0,
        kin,
        bool(found.address.paragraph) and not citing.paragraph,
        apart,
        law.law_id,
        number,
    )


def not_held(mirror: Mirror, found: FoundStatute, shelf: Shelf | None = None) -> list[Notice]:
    if found.suppl_index and "施行期日" in (found.provision.caption if found.provision else ""):
        return []  # an order that only fixes the day
    kinds = delegated_kinds(found.edition, [text_of(found.element)])
    lacking = lacking_orders(shelf or Shelf(mirror, found.edition.day), found.edition, kinds)
    return [Notice(NoticeKind.NOT_HELD, each.message) for each in lacking]
