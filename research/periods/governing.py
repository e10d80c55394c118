"""The wording of a provision that governs a period, why it does, and what else might."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import TypeVar

from legal.address import Address
from legal.history.transitional import Effect, Reach
from legal.text.dates import ONE_DAY
from legal.text.messages import joined, worded
from legal.text.periods import Period, When
from research.addresses import FoundStatute, find, resolve
from research.errors import Candidate, Problem, Refusal
from research.history.steps import current_text, oldest_text
from research.history.texts import counterpart, in_revision, lazy_wording, reads_the_same
from research.history.versions import find_address_ever, find_ever
from research.locating import Locator
from research.mirror import Mirror, today
from research.periods.changes import Applicability, ProvisionChange, changes_of
from research.periods.doubts import (
    YEARS_OF_DOUBT,
    about_change,
    about_later_print,
    about_rewording,
    is_before_held_texts,
    missing_texts,
)
from research.periods.models import Basis, GoverningText, Governs
from research.periods.rules import HeldRule, held_rules, stored_rules_at
from research.periods.stored import StoredRule
from research.provenance import Notice, NoticeKind
from research.reading.texts import text_of_found
from research.tracing import rewriting
from store.editions import Edition

_MOST_ALTERNATIVES = 6
_Answer = TypeVar("_Answer")


def on_days_of(period: Period, ask: Callable[[date], _Answer]) -> list[_Answer]:
    """Asks about the days whose texts are likely to hold a period's wordings, and refuses only if all do.

    Those are its last day, its first, and today, since an amendment can reach back.
    """
    answers, refusals = [], []
    for day in dict.fromkeys([period.last, period.first, max(period.last, today())]):
        try:
            answers.append(ask(day))
        except Refusal as refusal:
            refusals.append(refusal)
    if not answers:
        raise refusals[0]
    return answers


def text_for(mirror: Mirror, cite: str, when: When) -> GoverningText:
    """The text in force on a day, or the one that governs a period."""
    if isinstance(when, Period):
        return governing(mirror, cite, when)
    found = resolve(mirror, cite, when)
    lead_in, blocks = text_of_found(mirror, found)
    return GoverningText(found, when, blocks, lead_in, None, [])


def governing(mirror: Mirror, cite: str | Address, period: Period) -> GoverningText:
    """Refuses if the provision was not there for the period. Guidance and whole laws have no `governs`."""
    day = min(period.last, today())
    found = find_ever(mirror, cite, day) if isinstance(cite, str) else find_address_ever(mirror, cite, day)
    if isinstance(found, FoundStatute) and found.provision:
        return _governing_provision(mirror, found, period)
    notices = []
    if isinstance(found, FoundStatute):
        day = found.edition.day
        message = worded(
            "{} に施行されている本文の目次です。{}に適用される文言は、条ごとに確かめてください",
            day,
            period.label,
        )
        notices.append(Notice(NoticeKind.CAUTION, message))
    else:
        found = resolve(mirror, cite, day) if isinstance(cite, str) else find(mirror, cite, day)
    lead_in, blocks = text_of_found(mirror, found)
    return GoverningText(found, day, blocks, lead_in, None, notices)


def _governing_provision(mirror: Mirror, asked: FoundStatute, period: Period) -> GoverningText:
    changes, meanwhile = changes_of(asked), _interim_rules(asked, period)
    verdicts = [_verdict(each, meanwhile, period) for each in changes]
    verdicts = [_with_its_day(asked, changes, verdicts, order) for order in range(len(changes))]
    taken = _count_taken(changes, verdicts, period)
    edition = _edition_after(asked, changes, taken, period)
    if not (found := _found_in(edition, asked)):
        raise _absent(asked, edition, changes, verdicts, taken, period)
    doubts = missing_texts(found, changes, period)
    if found is asked:  # it is from a later text than the period's
        doubts.append(about_later_print(found, period))
    doubts += [
        about_change(found, changes, order, verdicts[order], period, is_taken=order < taken)
        for order in reversed(range(len(changes)))
        if verdicts[order].applies is not (order < taken) and not _is_superseded(changes, verdicts, order)
    ]
    lead_in, blocks = text_of_found(mirror, found)
    reworded_by = []
    for held in held_rules(edition, (each for each in meanwhile if each.rule.rewords)):
        rewritten = rewriting.by_supplement(mirror, found, blocks, held.address, held.printed_on)
        if held.rule.covers(period) and rewritten.applied:
            blocks = rewritten.blocks
            reworded_by.append(held)
        doubts += about_rewording(found, held, rewritten, period)
    adjoining = [rule for verdict in verdicts[max(0, taken - 1) : taken + 1][::-1] for rule in verdict.rules]
    deciding = held_rules(edition, adjoining or _last_rule_before(asked, period))
    basis = [*reworded_by, *(rule for doubt in doubts for rule in doubt.rules), *deciding]
    governs = Governs(
        since=changes[taken - 1].day if taken else _first_held_on(found),
        certain=not doubts,
        basis=list(dict.fromkeys(Basis(each.cite, each.text) for each in basis)),
        alternatives=[each.alternative for each in doubts if each.alternative][:_MOST_ALTERNATIVES],
        applies=changes[taken - 1].label if taken else "",
    )
    notices = [*dict.fromkeys(each.notice for each in doubts), *map(_reworded_notice, reworded_by)]
    notices += _renumbering_notices(asked, found, period)
    return GoverningText(found, found.edition.day, blocks, lead_in, governs, notices, tuple(reworded_by))


def _first_held_on(found: FoundStatute) -> date:
    """A 附則's 条 may be younger than the law's oldest text, with no change to show for it."""
    edition, provision = found.edition, found.provision
    if not (found.suppl_index and provision):
        return oldest_text(edition).revision.day
    texts = (in_revision(edition, each) for each in edition.timeline.revisions if each.has_text)
    return next(each.revision.day for each in texts if counterpart(edition, provision, each))


def _interim_rules(asked: FoundStatute, period: Period) -> list[StoredRule]:
    """One with no last day is taken to be spent after some years, when the words it quotes may be another rule's."""
    rules = (each for each in stored_rules_at(asked, Reach.PROVISION) if each.rule.effect is Effect.MEANWHILE)
    return [
        each
        for each in rules
        if (covered := each.rule.covers(period))
        or (
            covered is None
            and period.first.year - (each.rule.starts_on or period.first).year <= YEARS_OF_DOUBT
        )
    ]


def _verdict(change: ProvisionChange, meanwhile: list[StoredRule], period: Period) -> Applicability:
    """前項の規定にかかわらず、新法の規定を適用する settles what the 前項 left open."""
    sources = {each.source for each in change.rules}
    if any(each.rule.prevails and each.source in sources and each.rule.covers(period) for each in meanwhile):
        return Applicability(True, True)
    return change.verdict(period)


def _with_its_day(
    asked: FoundStatute, changes: list[ProvisionChange], verdicts: list[Applicability], order: int
) -> Applicability:
    """An act may amend another before that comes into force, and then needs no rule of its own.

    What the other added and it took back stood on no day, so its own day does not show that those words govern.
    """
    change, verdict = changes[order], verdicts[order]
    if verdict.applies is not False or change.rules or change.after.is_placeholder:
        return verdict
    for earlier, its in zip(changes[:order], verdicts, strict=False):
        if earlier.day == change.day and its.applies is not False and _takes_back(asked, change, earlier):
            return Applicability(None, its.is_likely, is_taking_back=True)
    return verdict


def _takes_back(asked: FoundStatute, change: ProvisionChange, earlier: ProvisionChange) -> bool:
    """Whether one of its lines is one that the earlier change added, or reads again as it did before that."""
    reader = asked.edition.reader
    return any(
        not lazy_wording(reader, earlier.old, position)
        or reads_the_same(reader, earlier.old, change.new, position)
        for part in change.parts
        for position in part.positions
        if not reads_the_same(reader, earlier.old, earlier.new, position)
    )


def _count_taken(changes: list[ProvisionChange], verdicts: list[Applicability], period: Period) -> int:
    """How many of the changes the governing text includes. A guess never passes over one that does not apply."""
    taken = max((order for order, each in enumerate(verdicts, start=1) if each.applies), default=0)
    sure = taken
    while taken < len(changes) and verdicts[taken].is_likely:
        taken += 1
    # Where it may or may not have been there, its words are of more use than a refusal.
    if taken < len(changes) and verdicts[taken].applies is None and changes[taken].creates:
        change = changes[taken]
        if ((change.gap and change.gap.since) or change.day) <= period.last:
            return taken + 1
    return taken - 1 if taken > sure and changes[taken - 1].removes else taken


def _is_superseded(changes: list[ProvisionChange], verdicts: list[Applicability], order: int) -> bool:
    """Its number has since been given to another provision, which surely applies."""
    later = zip(changes[order + 1 :], verdicts[order + 1 :], strict=True)
    return any(change.fills_vacancy and verdict.applies for change, verdict in later)


def _last_rule_before(asked: FoundStatute, period: Period) -> list[StoredRule]:
    """For a wording that is older than every held text."""
    oldest = oldest_text(asked.edition).revision.day
    rules = [
        each
        for each in stored_rules_at(asked, Reach.PROVISION)
        if each.rule.effect is Effect.APPLIES and each.rule.covers(period) and each.enforced_on <= oldest
    ]
    return sorted(rules, key=lambda each: each.enforced_on)[-1:] if not changes_of(asked) else []


def _edition_after(
    asked: FoundStatute, changes: list[ProvisionChange], taken: int, period: Period
) -> Edition:
    """Of the texts that have that wording, the nearest to the period's end."""
    edition = asked.edition
    revisions = edition.timeline.held
    first = revisions.index(changes[taken - 1].after) if taken else 0
    end = revisions.index(changes[taken].after) if taken < len(changes) else len(revisions)
    having = revisions[first:end] or [changes[taken].before]
    dated = [each for each in having if each.starts_on] or having
    spans = {each.revision: each for each in edition.timeline.periods}
    # A revision that was replaced on its first day has no span.
    dated = [each for each in dated if each in spans] or dated
    revision = next((each for each in reversed(dated) if each.day <= period.last), dated[0])
    span = spans.get(revision)
    day = max(span.start, min(period.last, span.end - ONE_DAY)) if span else revision.day
    return Edition(edition.reader, edition.law, edition.timeline, revision, day)


def _found_in(edition: Edition, asked: FoundStatute) -> FoundStatute | None:
    locator = Locator(edition.reader, edition.day)
    located = locator.locate_in(edition, asked.address)
    if located.lack and asked.suppl_index:  # e-Gov may print a 附則's 条 only in later texts
        return asked if not located.provision and located.suppl_index else None
    if not located.provision or located.lack:
        return None
    address = locator.address_of(edition, located.provision, located.position)
    return FoundStatute(
        address, edition, located.provision, located.element, (), located.suppl_index, asked.doubt
    )


def _absent(
    asked: FoundStatute,
    edition: Edition,
    changes: list[ProvisionChange],
    verdicts: list[Applicability],
    taken: int,
    period: Period,
) -> Refusal:
    order = taken - 1 if taken and changes[taken - 1].removes else taken
    facts: list[str] = []
    is_sure = not asked.suppl_index and (bool(taken) or not is_before_held_texts(edition, period))
    if order < len(changes):
        change, is_sure = changes[order], is_sure and verdicts[order].applies is not None
        is_passing = any(each.removes and each.day == change.day for each in changes[order + 1 :])
        what = "削除" if change.removes else "新設され、同じ日に削除" if is_passing else "新設"
        facts.append(worded("{} の改正で{}されています", change.day, what))
        facts += [
            f"{each.cite}: {each.rule.label}" for each in held_rules(edition, change.rules) if each.rule.label
        ]
    if is_sure:
        problem, message = (
            Problem.NO_SUCH_PROVISION,
            f"{asked.cite}は、{period.label}に適用される本文にはありません",
        )
    else:
        problem, message = (
            Problem.NOT_HELD,
            f"{asked.cite}が{period.label}に適用されるかどうかは確認できません",
        )
    return Refusal(problem, message, hint=joined("。", facts), candidates=_namesakes(asked, edition))


def _namesakes(asked: FoundStatute, edition: Edition) -> list[Candidate]:
    """The other 条 of that text with the caption of the one that was asked for: its number of the time."""
    provision, locator = asked.provision, Locator(edition.reader, edition.day)
    if not provision or not provision.caption or provision.suppl_index:
        return []
    same = (each for each in edition.contents if each.caption == provision.caption and not each.suppl_index)
    return [
        Candidate(locator.address_of(edition, each).cite, each.caption)
        for each in same
        if each.num != provision.num
    ]


def _renumbering_notices(asked: FoundStatute, found: FoundStatute, period: Period) -> list[Notice]:
    """A cite is read by its number, which a writer may have taken from today's text."""
    current = current_text(found.edition)
    now = found.provision and counterpart(found.edition, found.provision, current)
    if not (now and found.provision) or now.caption == found.provision.caption:
        return []
    return [
        Notice(
            NoticeKind.CAUTION,
            f"現在この条番号にある{now.caption}は、{period.label}には{each.cite}でした",
            each.cite,
        )
        for each in _namesakes(replace(asked, provision=now), found.edition)[:1]
    ]


def _reworded_notice(held: HeldRule) -> Notice:
    message = f"{held.cite}による読替え（{held.rule.label}）を当てはめた文で、法令の原文ではありません"
    return Notice(NoticeKind.CAUTION, message, held.cite)
