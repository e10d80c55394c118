"""What differs between two days' texts of a law, a part of it, a provision or a clause."""

from dataclasses import dataclass
from datetime import date

from legal import numbering
from legal.address import ClauseAddress
from legal.history.timeline import Revision
from legal.history.wording import ChangedLine, changed_rows
from legal.law_tree import ProvisionKind
from legal.text.dates import law_number_key
from research.addresses import FoundClause, FoundStatute
from research.errors import Problem, Refusal
from research.history.differences import (
    Difference,
    ProvisionChange,
    changed_provisions,
    differing_provisions,
    only_reworded,
)
from research.history.finding import find_ever
from research.history.steps import Gap, gaps_of
from research.history.texts import acts_of, same_supplement
from research.history.versions import clause_wording, kept_versions
from research.laws import edition_of, resolve_law
from research.locating import Locator
from research.mirror import Mirror
from research.provenance import Provenance, provenance_of, warnings
from research.statutes.selection import NoSuchArticle, article_number, select_supplement
from store.editions import Edition


@dataclass(frozen=True)
class ClauseDifference:
    address: ClauseAddress
    caption: str
    difference: Difference
    rows: tuple[ChangedLine, ...]


@dataclass(frozen=True)
class Side:
    day: date
    title: str
    revision_id: str  # empty for a clause
    warnings: list[str]


@dataclass(frozen=True)
class Amendment:
    revision: Revision
    suppl_index: int | None  # of its 附則 in the later text
    cite: str | None  # of that 附則


@dataclass(frozen=True)
class LawComparison:
    cite: str
    before: Side
    after: Side
    changes: list[ProvisionChange]
    amendments: list[Amendment]  # of the whole law, between the two days
    gaps: list[Gap]  # in which other amendments came than those listed
    provenance: Provenance  # of the later text


@dataclass(frozen=True)
class ClauseComparison:
    cite: str
    before: Side
    after: Side
    changes: list[ClauseDifference]  # one at most


def compare(mirror: Mirror, cite: str, earlier: date, later: date) -> LawComparison | ClauseComparison:
    """A cite that exists on only one of the days is compared too."""
    _check_order(earlier, later)
    found = find_ever(mirror, cite, later)
    if isinstance(found, FoundStatute):
        law = found.edition.law
        old, new = edition_of(mirror, law, earlier), edition_of(mirror, law, later)
        return _comparison(mirror, found.cite, old, new, changed_provisions(old, new, found))
    if isinstance(found, FoundClause):
        return _compare_clause(mirror, found, earlier, later)
    raise Refusal(Problem.INVALID, "比べられるのは法令、その条項、通達の項目です")


def compare_law(
    mirror: Mirror, name: str, earlier: date, later: date, article: str | None = None, suppl_index: int = 0
) -> LawComparison:
    """The 本則 and 別表, or one 附則 as the later text numbers it."""
    _check_order(earlier, later)
    law = resolve_law(mirror, name, later)
    old, new = edition_of(mirror, law, earlier), edition_of(mirror, law, later)
    if suppl_index:
        select_supplement(new, suppl_index)
    old_index = same_supplement(new, suppl_index, old)
    changes = differing_provisions(old, new, old_index, suppl_index)
    if article:
        num = article_number(article)
        parts = [(new, suppl_index)] if old_index is None else [(new, suppl_index), (old, old_index)]
        if not any(side.find(num, index) or side.merged_range(num, index) for side, index in parts):
            raise NoSuchArticle(new, num, suppl_index)
        articles = (each for each in changes if each.provision.kind is ProvisionKind.ARTICLE)
        changes = [each for each in articles if numbering.covers(each.provision.num, num)]
    return _comparison(mirror, new.title, old, new, only_reworded(changes))


def _check_order(earlier: date, later: date) -> None:
    if earlier > later:
        raise Refusal(Problem.INVALID, "to（省略時は今日）以前の日付で指定してください", argument="from")


def _comparison(
    mirror: Mirror, cite: str, old: Edition, new: Edition, changes: list[ProvisionChange]
) -> LawComparison:
    locator = Locator(new.reader, new.day)
    indexes = {act.key: index for index, act in enumerate(acts_of(new), start=1) if act.key}
    amendments = []
    for revision in old.timeline.after(old.revision):
        if revision.starts_on and revision not in new.timeline.after(new.revision):
            index = indexes.get(law_number_key(revision.amendment_law_num or ""))
            supplement = locator.division_address(new, suppl_index=index).cite if index else None
            amendments.append(Amendment(revision, index, supplement))
    gaps = [gap for gap in gaps_of(new) if gap.overlaps(old.day, new.day)]
    before, after = (Side(each.day, each.title, each.revision_id, warnings(each)) for each in (old, new))
    return LawComparison(cite, before, after, changes, amendments, gaps, provenance_of(mirror, new))


def _compare_clause(mirror: Mirror, found: FoundClause, earlier: date, later: date) -> ClauseComparison:
    address = found.address
    versions = kept_versions(mirror.store, found)
    if earlier < versions[0].since:
        message = f"{address.cite}の {earlier} の本文はありません。初めての取得は {versions[0].since} です"
        raise Refusal(Problem.NOT_HELD, message, hint="国税庁のサイトは過去の本文を残していません")
    old, new = (
        next((each.clause for each in versions if each.since <= day < (each.until or date.max)), None)
        for day in (earlier, later)
    )
    rows = changed_rows(clause_wording(old, address.subdivision), clause_wording(new, address.subdivision))
    difference = Difference.ADDED if not old else Difference.MODIFIED if new else Difference.REMOVED
    changes = (
        [ClauseDifference(address, (new or old or versions[-1].clause).title, difference, rows)]
        if rows
        else []
    )
    note = ["通達の版の日付は、この DB が取得した日です。改正の日ではありません"]
    title = address.tsutatsu.title
    return ClauseComparison(
        address.cite, Side(earlier, title, "", note), Side(later, title, "", note), changes
    )
