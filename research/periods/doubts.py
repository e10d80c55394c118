"""Why the wording that is given for a period may not be the one that governs it, in words, with the other wording."""

from datetime import date
from typing import NamedTuple

from legal.history.transitional import Effect, Reach
from legal.history.wording import brief_diff, changed_rows, position_label
from legal.text.dates import ONE_DAY
from legal.text.messages import some_of, worded
from legal.text.periods import Period
from research.addresses import FoundStatute
from research.history.pending import unheld_amendments
from research.history.steps import act_name, current_text, is_enactment, oldest_text
from research.history.texts import wording
from research.mirror import today
from research.periods.changes import Applicability, ProvisionChange
from research.periods.models import Alternative
from research.periods.rules import HeldRule, held_rules, stored_rules_at
from research.periods.stored import StoredRule
from research.provenance import Notice, NoticeKind
from research.tracing.rewriting import Rewritten, brief
from store.editions import Edition

YEARS_OF_DOUBT = 8  # for as long, a gift or a purchase from before an amendment can still matter
_DIFF_ROOM = 1200
_MOST_LISTED = 4


class Doubt(NamedTuple):
    notice: Notice
    rules: list[HeldRule]
    alternative: Alternative | None = None  # None where its text is not held


def _doubt(kind: NoticeKind, message: str, rules: list[HeldRule], other: Alternative | None = None) -> Doubt:
    return Doubt(Notice(kind, message, rules[0].cite if rules else None), rules, other)


def about_change(
    found: FoundStatute,
    changes: list[ProvisionChange],
    order: int,
    verdict: Applicability,
    period: Period,
    *,
    is_taken: bool,
) -> Doubt:
    """For a change that the given text includes, or leaves out, without being sure to."""
    change, reader = changes[order], found.edition.reader
    shown, other = (
        wording(reader, each, found.position)
        for each in (found.provision, change.old if is_taken else change.new)
    )
    condition = change.label or worded("{} 以後", change.day)
    if is_taken:
        since = changes[order - 1].day if order else oldest_text(found.edition).revision.day
        when = worded("改正前の文言。改正の適用（{}）が及ばない場合", condition)
    else:
        since, when = change.day, worded("改正後の文言。改正の適用（{}）が及ぶ場合", condition)
    alternative = Alternative(when, since, brief_diff(changed_rows(shown, other), _DIFF_ROOM))
    rules = sorted(held_rules(found.edition, verdict.rules), key=lambda each: not _leaves_open(each, period))
    kind = NoticeKind.NOT_HELD if change.gap else NoticeKind.CAUTION
    shows = f"。示したのは改正{'後' if is_taken else '前'}の文言です"
    return _doubt(kind, _why_open(change, verdict, rules, period) + shows, rules, alternative)


def _leaves_open(held: HeldRule, period: Period) -> bool:
    covered = held.rule.covers(period)
    return covered is None or (covered and held.rule.keeps_old)


def _why_open(change: ProvisionChange, verdict: Applicability, rules: list[HeldRule], period: Period) -> str:
    label, act = period.label, act_name(change.after)
    lead = worded("{}による改正（{} 施行）", act, change.day)
    if change.after.is_placeholder:
        return f"{act}による改正は施行日が未定で、{label}に及ぶかどうか決まっていません"
    if change.gap:
        return worded(
            "{} の間の版が無く、この間の改正が{}に及ぶかどうか確認できません", change.gap.period, label
        )
    if verdict.is_taking_back:
        template = (
            "{}は、同じ日の別の改正による文言を改めています。"
            "改められる前の文言は 1 日も施行されておらず、{}に適用されるかどうか確認できません"
        )
        return worded(template, lead, label)
    if verdict.applies is False:
        return worded(
            "{}の適用は「{}」で{}には及びませんが、その後の改正は及びます", lead, change.label, label
        )
    if by_part := _parts_apart(change, period):
        return worded("{}が{}に及ぶかどうかは、部分によって異なります（{}）", lead, label, by_part)
    if rules and rules[0].rule.keeps_old:
        return worded("{}の後も、{}に当たる場合は改正前の規定によります", lead, rules[0].cite)
    if change.label:
        return worded(
            "{}の適用は「{}」で、{}というだけでは新旧どちらの文言か決まりません", lead, change.label, label
        )
    known = "附則にこの規定の経過措置はありません" if change.has_no_rule else "経過措置を読み取れません"
    return worded("{}の近くに{}があり、{}。施行日の前か後かで文言が異なります", label, lead, known)


def _parts_apart(change: ProvisionChange, period: Period) -> str:
    """第1項は及ぶ、第3項は及ばない. Empty if all fare the same."""
    words = {True: "は及ぶ", False: "は及ばない", None: "は事実による"}
    places: dict[bool | None, list[str]] = {}
    for part in change.parts:
        places.setdefault(change.verdict_on(part, period).applies, []).extend(
            map(position_label, part.positions)
        )
    listed = (some_of(labels, _MOST_LISTED) + words[applies] for applies, labels in places.items())
    return "、".join(listed) if len(places) > 1 else ""


def about_rewording(found: FoundStatute, held: HeldRule, rewritten: Rewritten, period: Period) -> list[Doubt]:
    """For a 読替え that may hold for the period, or that holds and could not be made."""
    if held.rule.covers(period):
        lost = [
            each
            for each in rewritten.unplaced
            if rewritten.applied or not found.position.paragraph or each.where
        ]
        message = f"{held.cite}の読替えのうち {len(lost)} 件は、本文に当てはめられませんでした"
        return [_doubt(NoticeKind.CAUTION, message, [held])] if lost else []
    if not rewritten.applied:
        return []
    when = f"{held.cite}に当たる場合（{held.rule.label}）"
    other = Alternative(when, held.enforced_on or found.edition.revision.day, brief(rewritten, _DIFF_ROOM))
    return [
        _doubt(NoticeKind.CAUTION, f"{when}には読替えがあります。示したのは読替え前の文言です", [held], other)
    ]


def about_later_print(found: FoundStatute, period: Period) -> Doubt:
    message = "{}の頃の版には、この附則の条は載っていません。後の改正で加わった可能性があります。示したのは {} の版です"
    return _doubt(NoticeKind.CAUTION, worded(message, period.label, found.edition.revision.day), [])


def is_before_held_texts(edition: Edition, period: Period) -> bool:
    oldest = oldest_text(edition)
    return period.first < oldest.revision.day and not is_enactment(oldest)


def missing_texts(found: FoundStatute, changes: list[ProvisionChange], period: Period) -> list[Doubt]:
    """For amendments that the 附則 or e-Gov's list show, and on one side of which we hold no text."""
    weighed = {(each.source, each.rule.paragraph) for change in changes for each in change.rules}
    named, rules = set(stored_rules_at(found, Reach.PROVISION)), stored_rules_at(found, Reach.LAW)
    ruled = {each.act_key for each in named if each.rule.effect is Effect.APPLIES}
    rules = [
        each
        for each in sorted(rules, key=lambda each: each.enforced_on)
        if each.rule.effect is Effect.APPLIES
        and each.rule.cases
        and (each.source, each.rule.paragraph) not in weighed
        and (each in named or each.act_key not in ruled)
    ]
    own = [each for each in rules if each in named]
    return [
        *_lacks_older(found, rules, named, period),
        *_lacks_between(found, own, changes, period),
        *_lacks_newer(found, own, period),
        *_lacks_listed(found.edition, period),
    ]


def _lacks_older(
    found: FoundStatute, rules: list[StoredRule], named: set[StoredRule], period: Period
) -> list[Doubt]:
    edition = found.edition
    oldest = oldest_text(edition).revision.day

    def may_be_too_early(stored: StoredRule) -> bool:
        if (covered := stored.rule.covers(period)) is None:
            return period.first.year - stored.enforced_on.year <= YEARS_OF_DOUBT
        return not covered and not stored.rule.is_over_by(period)

    open_rules = [each for each in rules if each.enforced_on <= oldest and may_be_too_early(each)]
    if not open_rules and not is_before_held_texts(edition, period):
        return []
    shows = worded("示したのは {} の版です", edition.revision.day)
    # An act's 原則 does not show that the act changed this provision.
    if own := held_rules(edition, [each for each in open_rules if each in named][:_MOST_LISTED]):
        own.sort(key=lambda each: each.rule.covers(period) is None)
        governs = "適用されます" if own[0].rule.covers(period) is False else "適用されることがあります"
        rule = f"{own[0].law_num}による改正の適用は「{own[0].rule.label}」で、{period.label}には改正前の文言が{governs}"
        return [
            _doubt(NoticeKind.NOT_HELD, worded("{}。その本文は{store} にありません。{}", rule, shows), own)
        ]
    lack = worded(
        "{} より前の本文は{store} に無く、{}に適用される文言かどうか確認できません。", oldest, period.label
    )
    general = held_rules(edition, open_rules[:1])
    for each in general:
        lack += f"{each.law_num}による改正は、原則として「{each.rule.label}」に適用されます。"
    return [_doubt(NoticeKind.NOT_HELD, lack + shows, general)]


def _lacks_newer(found: FoundStatute, named: list[StoredRule], period: Period) -> list[Doubt]:
    """An amendment that only a 附則 shows. With no rule held, one made late in a year may be for all of it."""
    doubts = []
    for notice in unheld_amendments(found, period):
        rules = [each for each in named if each.rule.enforced_on == notice.date]
        if rules:
            may_reach = any(each.rule.covers(period) is not False for each in rules)
        else:
            may_reach = (notice.date or today()) <= date(period.last.year, 12, 31)
        if may_reach:
            doubts.append(Doubt(notice, held_rules(found.edition, rules)))
    return doubts


def _lacks_between(
    found: FoundStatute, named: list[StoredRule], changes: list[ProvisionChange], period: Period
) -> list[Doubt]:
    """An amendment that a 経過措置 shows on a day for which e-Gov lists no revision."""
    edition = found.edition
    revisions = edition.timeline.held
    held = {(each.act_key, each.day) for each in revisions}
    current = current_text(edition).revision.day
    lacking = (
        each
        for each in named
        if edition.revision.day < each.enforced_on <= current
        and (each.act_key, each.enforced_on) not in held
        and each.rule.covers(period) is not False
        and any(not change.gap and each.enforced_on <= change.day for change in changes)
    )
    message = "{}による改正（{} 施行）の適用は「{}」ですが、その時の本文は{store} にありません"
    return [
        _doubt(NoticeKind.NOT_HELD, worded(message, each.law_num, each.enforced_on, each.rule.label), [each])
        for each in held_rules(edition, lacking)
    ]


def _lacks_listed(edition: Edition, period: Period) -> list[Doubt]:
    """Revisions that e-Gov lists after the last one that we hold, or may have."""
    newest = edition.timeline.held[-1]
    days = [each.day for each in edition.timeline.after(newest) if each.starts_on]
    days += [newest.vouched_until + ONE_DAY] if newest.vouched_until else []
    if not days or period.last < min(days):
        return []
    message = worded("{} 以後の本文が{store} に無く、その後の改正を確認できません", min(days))
    return [_doubt(NoticeKind.NOT_HELD, message, [])]
