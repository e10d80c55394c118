"""What differs between two days' texts of a law, a part of it, a provision or a clause."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from legal import numbering
from legal.address import ANY_LAW, ClauseAddress, StatuteAddress
from legal.history.wording import ChangedLine, changed_rows
from legal.law_tree import ProvisionKind
from legal.text.dates import ONE_DAY, law_number_key
from legal.text.messages import worded
from research.addresses import FoundClause, FoundStatute
from research.errors import Problem, Refusal
from research.history.differences import (
    CitedPart,
    Difference,
    ProvisionDifference,
    changed_provisions,
    cited_by,
    differing_provisions,
    is_changed_by,
    only_reworded,
)
from research.history.gap_cautions import gap_caution
from research.history.pending import unheld_amendments
from research.history.provision import VersionHistory
from research.history.steps import Gap, Step, day_in_words, gaps_of, step_across, steps_of, unlisted_acts
from research.history.texts import acts_of, counterpart, same_supplement
from research.history.transitional import Amendment, TransitionalArticle, amendments_in_gap, shown_amendment
from research.history.unheld import unheld_between
from research.history.versions import clause_wording, find_ever, kept_versions, versions_of
from research.laws import edition_of, resolve_law
from research.locating import Locator
from research.mirror import Mirror, today
from research.provenance import Notice, NoticeKind, Provenance, provenance_of, warnings
from research.statutes.selection import (
    NoSuchArticle,
    article_number,
    refuse_if_added_in_gap,
    select_supplement,
)
from store.editions import Edition

_A_YEAR = timedelta(days=365)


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
class LawComparison:
    cite: str
    before: Side
    after: Side
    changes: list[ProvisionDifference]
    amendments: list[Amendment]  # of the whole law between the two days, the earliest first
    shown: list[Amendment]  # those with no revision that the 附則 show to have changed the provision compared
    gaps: list[Gap]  # in which amendments came whose texts are not held
    is_certain: bool  # neither day falls in a gap
    provenance: Provenance  # of the later text
    unheld: list[Notice] = field(
        default_factory=list
    )  # amendments outside the two days that only a 附則 tells of
    may_miss_amendment: bool = False  # a 附則 tells of one between the two days, as `after.warnings` say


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
        return _comparison(mirror, found.cite, old, new, changed_provisions(old, new, found), cited_by(found))
    if isinstance(found, FoundClause):
        return _compare_clause(mirror, found, earlier, later)
    raise Refusal(Problem.INVALID, "比べられるのは法令、その条項、通達の項目です")


def compare_undated(mirror: Mirror, cite: str) -> LawComparison:
    """The amendments whose day a 政令 has yet to fix, each against the text that it builds on."""
    found = find_ever(mirror, cite, today())
    if isinstance(found, FoundStatute):
        steps = [each for each in steps_of(found.edition) if each.revision.is_placeholder]
        changed = {each.key: changed_provisions(each.before, each.after, found) for each in steps}
        if steps := [each for each in steps if changed[each.key]] or steps:
            old, new = steps[0].before, steps[-1].after
            amendments = [
                Amendment(each.amendment_law_num, each.amendment_law_title, None, revision=each)
                for each in (step.revision for step in steps)
            ]
            changes = [change for step in steps for change in changed[step.key]]
            before = Side(old.day, old.title, old.revision_id, [])
            after = Side(new.day, new.title, new.revision_id, [day_in_words(step.revision) for step in steps])
            return LawComparison(
                found.cite, before, after, changes, amendments, [], [], True, provenance_of(mirror, new)
            )
    raise Refusal(Problem.INVALID, worded("{}には、施行日が未定の版が{store} にありません", found.cite))


def transitional_for(history: VersionHistory, comparison: LawComparison) -> list[TransitionalArticle]:
    """The 経過措置 of the acts that a comparison spans."""
    acts = {each.name for each in comparison.amendments}
    return [each for each in history.transitional if each.law_num in acts]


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
    cited = cited_by(FoundStatute(StatuteAddress(ANY_LAW), new, suppl_index=suppl_index))
    if article:
        num = article_number(article)
        parts = [(new, suppl_index)] if old_index is None else [(new, suppl_index), (old, old_index)]
        cited = _article_in(parts, num)
        articles = (each for each in changes if each.provision.kind is ProvisionKind.ARTICLE)
        changes = [each for each in articles if numbering.covers(each.provision.num, num)]
    return _comparison(mirror, new.title, old, new, only_reworded(changes), cited)


def _article_in(parts: list[tuple[Edition, int]], num: str) -> CitedPart:
    """In the first of these texts, each with the order of a 附則 or 0, that has it."""
    for edition, index in parts:
        if provision := edition.find(num, index) or edition.merged_range(num, index):
            return CitedPart(edition, replace(provision, num=num))
    for edition, index in parts:
        refuse_if_added_in_gap(edition, num, index)
    raise NoSuchArticle(parts[0][0], num, parts[0][1])


def last_change_eve(mirror: Mirror, cite: str, day: date) -> date:
    """The day to compare with when none is given: the last sure one before the last change. For a law, a year before."""
    found = find_ever(mirror, cite, day)
    versions = [each for each in versions_of(mirror.store, found) if not each.is_undated]
    if latest := next((each for each in versions if each.since <= day), None):
        if latest.is_oldest_held:
            raise Refusal(
                Problem.NOT_HELD,
                worded(
                    "{}は、{} より前の文言が{store} に無いため、直近の改正を比べられません"
                    "（「改正がない」という結果ではありません）",
                    found.cite,
                    latest.since,
                ),
                hint="保持している版では、その日から改正後の日まで同じ文言です",
                remedy=gaps_of(found.edition)[-1].remedy if isinstance(found, FoundStatute) else (),
            )
        return latest.since if latest.before is None else (latest.earliest or latest.since) - ONE_DAY
    return max(day, date.min + _A_YEAR) - _A_YEAR


def _check_order(earlier: date, later: date) -> None:
    if earlier > later:
        raise Refusal(Problem.INVALID, "to（省略時は今日）以前の日付で指定してください", argument="from")


def _comparison(
    mirror: Mirror,
    cite: str,
    old: Edition,
    new: Edition,
    changes: list[ProvisionDifference],
    cited: CitedPart,
) -> LawComparison:
    steps = [
        step
        for step in steps_of(new)
        if old.day <= step.day and step.gap and step.gap.overlaps(old.day + ONE_DAY, new.day)
    ]
    shown = [
        each
        for step in reversed(steps)
        if cited.provision and is_changed_by(cited, step)
        for each in amendments_in_gap(step, cited.provision, cited.position.paragraph)
        if each.enforced_on and old.day < each.enforced_on <= new.day
    ]
    unsure = [step for side in (new, old) if old.day < new.day and (step := step_across(side))]
    for step in unsure if not changes else ():
        if is_changed_by(cited, step):
            raise _cannot_compare(cite, step, shown)
    unheld = _unheld(old, new, cited)
    missed = [each for each in unheld if each.date and old.day < each.date <= new.day]
    if (sure := [each for each in missed if each.kind is not NoticeKind.CAUTION]) and not changes:
        template = "{}は、比べられません（「違いがない」という結果ではありません）。{}"
        message = worded(template, cite, sure[0].message)
        raise Refusal(Problem.NOT_HELD, message, hint=f"{sure[0].cite}を見てください", url=new.law.url)
    after = _side(new, cited)
    return LawComparison(
        cite=cite,
        before=_side(old, cited),
        after=replace(after, warnings=[*after.warnings, *(each.message for each in missed)]),
        unheld=[each for each in unheld if each not in missed],
        changes=changes,
        amendments=_amendments(old, new, steps, shown),
        shown=shown,
        gaps=[gap for gap in gaps_of(new, old.day) if gap.overlaps(old.day, new.day)],
        is_certain=not unsure,
        may_miss_amendment=bool(missed),
        provenance=provenance_of(mirror, new),
    )


def _unheld(old: Edition, edition: Edition, cited: CitedPart) -> list[Notice]:
    """For a law or a division, only those between the two days. A `caution` is of one that may not reach it."""
    if not cited.provision or cited.provision.kind is ProvisionKind.BODY:
        whole = cited.part or FoundStatute(StatuteAddress(ANY_LAW), edition)
        return [
            Notice(
                NoticeKind.PENDING if each.is_sure else NoticeKind.CAUTION, each.evidence, each.cite, each.day
            )
            for each in (
                unheld_between(whole, old.day + ONE_DAY, edition.day) if old.day < edition.day else ()
            )
        ]
    if not (provision := counterpart(cited.edition, cited.provision, edition)):
        return []
    address = Locator(edition.reader, edition.day).address_of(edition, provision, cited.position)
    return unheld_amendments(FoundStatute(address, edition, provision))


def _cannot_compare(cite: str, step: Step, shown: list[Amendment]) -> Refusal:
    gap = step.gap
    assert gap
    evidence = worded("。{}", shown[0].evidence) if shown else ""
    return Refusal(
        Problem.NOT_HELD,
        worded(
            "{}は、{} の時点の本文を確認できないため、比べられません（「違いがない」という結果ではありません）。{}: {}{}",
            cite,
            step.before.day,
            gap.period,
            gap.reason,
            evidence,
        ),
        hint=worded("前後の {} と {} なら比べられます", step.before.revision.day, step.day),
        url=step.before.law.url,
    )


def _side(edition: Edition, cited: CitedPart) -> Side:
    notes = warnings(edition)
    if step := step_across(edition):
        provision = cited.provision and counterpart(cited.edition, cited.provision, edition)
        caution = gap_caution(CitedPart(edition, provision, cited.position)) if provision else ""
        notes.append(
            caution
            or worded("{} の時点の版が無いため、{} の版で比べています", edition.day, step.before.revision.day)
        )
    return Side(edition.day, edition.title, edition.revision_id, notes)


def _amendments(old: Edition, new: Edition, gapped: list[Step], shown: list[Amendment]) -> list[Amendment]:
    """The revisions between the two days, and the acts in the gaps that have none."""
    locator = Locator(new.reader, new.day)
    indexes = {act.key: index for index, act in enumerate(acts_of(new), start=1) if act.key}

    def supplement_of(law_num: str | None) -> StatuteAddress | None:
        index = indexes.get(law_number_key(law_num or ""))
        return locator.division_address(new, suppl_index=index) if index else None

    amendments = [
        Amendment(
            each.amendment_law_num,
            each.amendment_law_title,
            each.enforced_on,
            supplement_of(each.amendment_law_num),
            each,
        )
        for each in old.timeline.after(old.revision)
        if each.starts_on and each not in new.timeline.after(new.revision)
    ]
    unlisted = [
        shown_amendment(new, act, day, supplement_of(act.law_num))
        for step in gapped
        for act, day in unlisted_acts(step)
        if (old.day < day <= new.day if day else act.key in indexes)
    ]
    listed = {(each.name, each.enforced_on) for each in amendments}
    amendments += (each for each in shown if (each.name, each.enforced_on) not in listed)
    amendments += (each for each in unlisted if each.name not in {other.name for other in shown})
    amendments.sort(key=lambda each: each.enforced_on or date.max)
    return [replace(each, suppl_index=indexes.get(law_number_key(each.law_num or ""))) for each in amendments]


def _compare_clause(mirror: Mirror, found: FoundClause, earlier: date, later: date) -> ClauseComparison:
    address = found.address
    versions = kept_versions(mirror.store, found)
    if earlier < versions[0].since:
        message = worded(
            "{}の {} の本文はありません。初めての取得は {} です", address.cite, earlier, versions[0].since
        )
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
    note = [worded("通達の版の日付は、{this_store} が取得した日です。改正の日ではありません")]
    title = address.tsutatsu.title
    return ClauseComparison(
        address.cite, Side(earlier, title, "", note), Side(later, title, "", note), changes
    )
