"""Notices of what is to change or is running out. Quick enough to ask for every citation."""

from datetime import date

from research.addresses import Found, FoundStatute
from research.history.changed import basis_changed
from research.history.cited import Cited, cited_by, is_changed_by, sides, what_changes
from research.history.steps import Step, act_name, is_announced, steps_of, when
from research.history.sunsets import expiry
from research.mirror import Mirror, today
from research.notices import Notice, NoticeKind
from store.editions import Edition


def history_notices(mirror: Mirror, found: Found, day: date) -> list[Notice]:
    """`pending`, `expiring` and `expired` for a statute; `basis_changed` for guidance."""
    if not isinstance(found, FoundStatute):
        return basis_changed(mirror.store, found, day)
    cited = cited_by(found)
    return [*_in_a_gap(cited, day), *pending(cited), *expiry(cited)]


def _in_a_gap(cited: Cited, day: date) -> list[Notice]:
    """The text is the last held before that day, and the next one held reads otherwise."""
    if day >= today():
        return []
    for step in steps_of(cited.edition):
        if step.before.revision != cited.edition.revision or not (gap := step.gap):
            continue
        if gap.overlaps(day, day) and is_changed_by(cited, step):
            message = (
                f"{day} にこの文言だったかは確認できません。{step.day} の版では文言が違い、"
                f"いつ変わったかは分かりません（{gap.period}: {gap.reason}）"
            )
            return [Notice(NoticeKind.CAUTION, message)]
    return []


def _announced_steps(edition: Edition) -> list[Step]:
    later = [each for each in edition.timeline.after(edition.revision) if is_announced(each)]
    waiting = [
        each for each in edition.timeline.revisions if each.is_placeholder and each != edition.revision
    ]
    return (
        [step for step in steps_of(edition) if step.revision in later + waiting] if later or waiting else []
    )


def _pending_notice(step: Step, what: str) -> Notice:
    revision = step.revision
    timing = f"。{when(revision)}" if revision.is_placeholder else f"（{when(revision)} 施行）"
    return Notice(
        NoticeKind.PENDING,
        f"{act_name(revision)}による{what}が予定されています{timing}",
        date=revision.starts_on,
    )


def pending(cited: Cited) -> list[Notice]:
    """Only amendments that change these very words. One whose day is not set has no `date`."""
    edition = cited.edition
    notices = [
        _pending_notice(step, what_changes(edition.reader, *sides(cited, step), cited.position))
        for step in _announced_steps(edition)
        if is_changed_by(cited, step)
    ]
    unread = [
        each for each in edition.timeline.after(edition.revision) if is_announced(each) and not each.has_text
    ]
    if unread:
        message = f"{act_name(unread[0])}による改正（{when(unread[0])}）は本文が未取得で、この規定に及ぶかは不明です"
        notices.append(Notice(NoticeKind.CAUTION, message))
    return notices
