"""Each change to a provision with the rules that say when it applies, and whether it does for a period."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache, cached_property
from typing import NamedTuple

from legal import numbering
from legal.address import StatuteAddress
from legal.history.rule_sentences import speaks_of
from legal.history.timeline import Revision
from legal.history.transitional import Effect, Reach, TransitionalRule, agreed
from legal.history.triggers import TriggerKind
from legal.history.wording import changed_rows, position_label
from legal.law_tree import ProvisionKind
from legal.layout.blocks import Position
from legal.text.messages import some_of
from legal.text.periods import Period, PeriodKind
from legal.tracing.address_ranges import Path
from research.addresses import Found, FoundStatute
from research.history.calendars import plain_supplement
from research.history.steps import Gap, Step, current_text, revision_pairs, step_between
from research.history.texts import acts_of, counterpart, in_revision, lazy_wording, reads_the_same, wording
from research.periods.rules import place_of, stored_rules_for
from research.periods.stored import StoredRule, key_of, rules_naming
from store.caches import Cache
from store.editions import Edition, HeldProvision, article_by_revision

_changes = Cache[list["ProvisionChange"]](5000)
_amendments = Cache[list["_Amendment"]](2000)
_AFTER_THE_YEAR = (TriggerKind.DEADLINE, TriggerKind.FILING)
_NEAR = timedelta(days=366)
_UNTIL_THE_RETURN = timedelta(days=92)  # a year's return is due within about three months of its end


class ChangedPart(NamedTuple):
    """The lines of a change that fall under the same rules."""

    positions: tuple[Position, ...]
    rules: tuple[StoredRule, ...]  # none if we read none


class Applicability(NamedTuple):
    """Whether a change's new wording governs a period."""

    applies: bool | None  # None if the period does not settle it
    is_likely: bool  # the better guess, where it does not
    rules: tuple[StoredRule, ...] = ()  # that decided
    is_taking_back: bool = False  # it alters what another act brought in on the same day


@dataclass(frozen=True)
class ProvisionChange:
    before: Revision
    after: Revision
    old: HeldProvision | None
    new: HeldProvision | None
    parts: tuple[ChangedPart, ...]
    gap: Gap | None  # it came at some time in this
    has_no_rule: bool  # its act's 附則 is held, and nothing in it speaks of the provision
    creates: bool  # the part was not there before it
    removes: bool
    fills_vacancy: bool  # the part was not there, or was only 削除

    @property
    def day(self) -> date:
        return self.after.day

    @property
    def act_key(self) -> str:
        return self.after.act_key

    @cached_property
    def rules(self) -> list[StoredRule]:
        return list(dict.fromkeys(rule for part in self.parts for rule in part.rules))

    @property
    def label(self) -> str:
        """When it applies, in a line: 令和7年分以後. Empty if we read no trigger."""
        return _label(self.rules)

    def label_at(self, position: Position) -> str:
        """That of one line. Empty if the change left it alone."""
        own = [each for each in self.parts if position in each.positions or each.positions == (Position(),)]
        return _label(own[0].rules) if own else ""

    @property
    def placed_label(self) -> str:
        """If its lines do not all go by one rule, each rule with the places that it is for."""
        places: dict[str, list[Position]] = {}
        for part in self.parts:
            places.setdefault(_label(part.rules), []).extend(part.positions)
        if len(places) == 1 or self.removes:
            return self.label
        return "／".join(f"{label}（{_places(each)}）" for label, each in places.items() if label)

    def verdict(self, period: Period) -> Applicability:
        verdicts = [self.verdict_on(part, period) for part in self.parts]
        ruled = [each for each in verdicts if each.rules] or verdicts
        applies = agreed(each.applies for each in verdicts)
        if self.after.is_placeholder:  # its day is yet to be fixed
            return Applicability(
                False if period.last < (self.after.unenforced_on or date.min) else None,
                False,
                tuple(self.rules),
            )
        if self.gap and not (
            self.day <= period.first if applies else period.last < (self.gap.since or date.min)
        ):
            applies = None
        likely = 2 * sum(each.is_likely for each in ruled) >= len(ruled)
        return Applicability(applies, likely if applies is None else applies, tuple(self.rules))

    def verdict_on(self, part: ChangedPart, period: Period) -> Applicability:
        rules = _decisive(part.rules)
        read = [each for each in rules if each.rule.cases]
        verdicts = [_by_rule(each.rule, self.day, period) for each in read]
        if len(read) < len(rules) or not any(each.rule.effect is Effect.APPLIES for each in read):
            # A rule that only keeps the old wording for some cases leaves the others to the day of enforcement.
            by_day = self._by_day(
                period, is_sure=len(read) == len(rules) and (self.has_no_rule or bool(read))
            )
            if not any(each.applies is False or not each.is_likely for each in verdicts) or not read:
                verdicts.append(by_day)
        applies = agreed(each.applies for each in verdicts)
        return Applicability(applies, verdicts[0].is_likely if applies is None else applies, part.rules)

    def _by_day(self, period: Period, *, is_sure: bool) -> Applicability:
        """With no rule, a text applies from the day on which it comes into force."""
        after = timedelta() if period.kind is PeriodKind.DAY else _UNTIL_THE_RETURN
        before, after = (timedelta(), after) if is_sure else (_NEAR, _NEAR)
        is_near = period.first - before < self.day <= period.last + after
        return Applicability(None if is_near else self.day <= period.first, self.day <= period.last)


def _label(stored: Sequence[StoredRule]) -> str:
    rules = [each.rule for each in stored if each.rule.label]
    labels = [each.label for each in rules if each.effect is Effect.APPLIES]
    return "／".join(dict.fromkeys(labels or map(_old_cases, rules[:1])))


def _old_cases(rule: TransitionalRule) -> str:
    is_for_some = rule.is_conditional or rule.effect is Effect.STAYS_IN_EFFECT
    return f"{rule.cases[0][-1].label}は{'一定の場合に' if is_for_some else ''}従前どおり"


def _places(positions: list[Position]) -> str:
    """A 項 stands for those of its 号 that are also named."""
    outer = (each for each in positions if not any(one != each and one.holds(each) for one in positions))
    return some_of([position_label(each) for each in outer])


def _decisive(rules: Sequence[StoredRule]) -> list[StoredRule]:
    """Beside a rule for the new wording, なお従前の例 for dealings already under way only tidies up after it."""
    if not any(each.rule.effect is Effect.APPLIES and each.rule.cases for each in rules):
        return list(rules)
    return [
        each
        for each in rules
        if each.rule.effect is not Effect.KEEPS_OLD
        or any(not trigger.is_event for case in each.rule.cases for trigger in case)
    ]


def _by_rule(rule: TransitionalRule, enforced_on: date, period: Period) -> Applicability:
    covered = rule.covers(period)
    if covered is False and not rule.keeps_old and rule.is_over_by(period):
        return Applicability(True, True)  # the wording stays, though it has nothing more to apply to
    if covered is not None:
        is_new = covered != rule.keeps_old
        # That an old case is outside a rule which keeps the old wording does not make it a new one.
        is_new = is_new and not (rule.keeps_old and period.last < enforced_on)
        return Applicability(is_new, is_new)
    years = [each.covers(period) for each in rule.cases[0] if not each.is_event]
    if rule.keeps_old:
        is_kept = bool(years) and all(years) and period.first < enforced_on
        return Applicability(
            False if period.last < enforced_on else None, enforced_on <= period.last and not is_kept
        )
    filed_by = period.last if period.kind is PeriodKind.DAY else period.last + _UNTIL_THE_RETURN
    has_begun = all(
        (each.first or date.min) <= (filed_by if each.kind in _AFTER_THE_YEAR else period.last)
        for each in rule.cases[0]
    )
    return Applicability(None, has_begun and False not in years)


def changes_of(found: FoundStatute) -> list[ProvisionChange]:
    """Of the part that it names, oldest first. Two acts that change it on one day are two changes."""
    if not (provision := found.provision):
        return []
    edition = found.edition
    key = (edition.law.id, provision.id, provision.num, found.position)
    return _changes.get(edition.reader, key, lambda: _read_changes(found, provision))


def change_by(found: FoundStatute, revision: Revision) -> ProvisionChange | None:
    """What one revision did to it, without reading the law's other texts."""
    if not found.provision:
        return None
    changes = _read_changes(found, found.provision, revision.act_key)
    return next((each for each in changes if each.after == revision), None)


def changes_making(found: Found, revision: Revision | None) -> list[ProvisionChange]:
    """Those that a version is made of: it bears the last revision of its day, and other acts may share the day."""
    if not isinstance(found, FoundStatute) or not revision:
        return []
    return [
        each
        for each in changes_of(found)
        if each.after == revision
        or (each.day == revision.day and not (revision.is_placeholder or each.after.is_placeholder))
    ]


def in_a_line(labels: Iterable[str]) -> str:
    return "／".join(dict.fromkeys(filter(None, labels)))


class _Amendment(NamedTuple):
    """A step that changed a provision somewhere."""

    before: Revision
    after: Revision
    gap: Gap | None
    old: HeldProvision | None
    new: HeldProvision | None


def _read_changes(found: FoundStatute, provision: HeldProvision, act: str = "") -> list[ProvisionChange]:
    """With the key of an act, only its changes, which spares reading every other text."""
    edition, reader = found.edition, found.edition.reader
    key = (edition.revision.id, provision, act)
    amendments = _amendments.get(reader, key, lambda: list(_amendments_to(edition, provision, act)))
    stages = {(each.after.act_key, each.after.day) for each in amendments}
    return [
        _change(found, provision, step_between(edition, before, after), gap, old, new, stages)
        for before, after, gap, old, new in amendments
        if not reads_the_same(reader, old, new, found.position)
    ]


def _amendments_to(edition: Edition, provision: HeldProvision, act: str) -> Iterator[_Amendment]:
    every = revision_pairs(edition)
    days = {after.day for _, after in every if not act or after.act_key == act}
    of_days = [(before, after) for before, after in every if after.day in days]
    is_main_article = provision.kind is ProvisionKind.ARTICLE and not provision.suppl_index
    keys = article_by_revision(edition, provision.num) if is_main_article and not act else {}
    held = cache(lambda revision: counterpart(edition, provision, in_revision(edition, revision)))
    for order, (before, after) in enumerate(of_days):
        if (act and after.act_key != act) or (before.id in keys and keys[before.id] == keys.get(after.id)):
            continue
        old, new = held(before), held(after)
        # A 附則's 条 comes and goes with e-Gov's choice of extract.
        if not reads_the_same(edition.reader, old, new) and (not provision.suppl_index or (old and new)):
            yield _Amendment(before, after, _gap_before(edition, of_days[: order + 1]), old, new)


def _gap_before(edition: Edition, pairs: list[tuple[Revision, Revision]]) -> Gap | None:
    """That of the last step. An amendment made in a gap may first show in any text of the day that ends it."""
    for before, after in reversed(pairs):
        if (gap := step_between(edition, before, after).gap) or before.day != after.day:
            return gap
    return None


def _change(
    found: FoundStatute,
    provision: HeldProvision,
    step: Step,
    gap: Gap | None,
    old: HeldProvision | None,
    new: HeldProvision | None,
    stages: set[tuple[str, date]],
) -> ProvisionChange:
    """`stages` are the act and day of every change to the whole 条."""
    reader = found.edition.reader
    before, after = (lazy_wording(reader, each, found.position) for each in (old, new))
    rules = [
        each if step.revision.is_placeholder else each.commencing(step.day)
        for each in stored_rules_for(found)
        if each.rule.effect is not Effect.MEANWHILE
        and _is_of_step(each, step, gap, stages, key_of(provision) or "")
    ]
    is_reworded = len({each.id for each in (old, new) if each and ":" not in each.num}) == 2
    if is_reworded and provision.kind is not ProvisionKind.APPENDIX:  # a rule names a 別表 only as a whole
        rows = changed_rows(wording(reader, old, found.position), wording(reader, new, found.position))
        positions = list(dict.fromkeys(row.position for row in rows if any(row.position)))
        if not (before and after):  # the lines that lead into a 号 did not come or go with it
            positions = [each for each in positions if found.position.holds(each)]
    else:
        positions = []
    parts: dict[tuple[StoredRule, ...], list[Position]] = {}
    standing = new if new and ":" not in new.num else old or provision
    for position in positions or [found.position]:
        place = place_of(replace(standing, num=provision.num), found.address, position)
        parts.setdefault(_closest(rules, place), []).append(position)
    return ProvisionChange(
        step.before.revision,
        step.revision,
        old,
        new,
        tuple(ChangedPart(tuple(each), ruled) for ruled, each in parts.items()),
        gap,
        has_no_rule=() in parts and not gap and _is_silent(step, provision),
        creates=not before,
        removes=not after,
        fills_vacancy=before.is_vacant or bool(old and ":" in old.num),
    )


def _is_of_step(
    stored: StoredRule, step: Step, gap: Gap | None, stages: set[tuple[str, date]], key: str
) -> bool:
    """An act comes into force in stages, and each rule goes with one of them."""
    rule, act = stored.rule, stored.act_key
    if gap and (gap.since or date.min) <= stored.enforced_on <= step.day:
        return act == step.revision.act_key or rule.includes(key)
    if act != step.revision.act_key:
        return False
    if step.revision.is_placeholder or not rule.enforced_on:
        return not rule.enforced_on
    first = rule.starts_on or date.min
    if step.day in (rule.enforced_on, first):
        return True
    if not rule.includes(key):  # a 原則 reaches a later stage only if that comes before its own first day
        return rule.enforced_on < step.day < first
    return rule.enforced_on < step.day and (act, rule.enforced_on) not in stages


def _closest(rules: Sequence[StoredRule], place: tuple[StatuteAddress, Path]) -> tuple[StoredRule, ...]:
    """A rule for one article beats the act's 原則, unless it is only for some of the article's words or cases."""
    reached = sorted(((each.rule.reach(*place), each) for each in rules), key=lambda each: -each[0])
    closest: list[StoredRule] = []
    settled = Reach.NONE
    for reach, stored in reached:
        if reach and reach >= settled:
            closest.append(stored)
            if stored.rule.effect is Effect.APPLIES and not stored.rule.is_partial_at(*place):
                settled = reach
    return tuple(sorted(closest, key=lambda each: each.rule.effect is not Effect.APPLIES))


def _is_silent(step: Step, provision: HeldProvision) -> bool:
    """Whether the act's 附則 is held, and names the provision nowhere but in the rules that we read."""
    key, act = key_of(provision), step.revision.act_key
    if not key or not act:
        return False
    label = numbering.kanji_label(key) if key[:1].isdecimal() else key
    read = {
        (each.num, each.rule.paragraph)
        for each in rules_naming(step.after, key)
        if each.act_key == act and each.rule.cases
    }
    for edition in (current_text(step.after), step.after):
        if indexes := [order for order, each in enumerate(acts_of(edition), start=1) if each.key == act]:
            naming = (
                each for index in indexes for each in plain_supplement(edition, index) if label in each.text
            )
            return not any(
                speaks_of(line.text, label) and (each.provision.num, line.position.paragraph) not in read
                for each in naming
                if "施行期日" not in each.provision.caption
                for line in wording(edition.reader, each.provision)
            )
    return False
