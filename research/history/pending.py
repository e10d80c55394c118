"""Notices of amendments that come after a text: those that later texts show, and those that only a 附則 does."""

from collections.abc import Iterator

from legal.text.messages import worded
from legal.text.periods import Period
from research.addresses import FoundStatute
from research.history.differences import CitedPart, cited_by, is_changed_by, sides, what_changes
from research.history.lost_figures import figures_moved_by
from research.history.steps import Step, act_name, day_in_words, is_announced, revision_pairs, step_between
from research.history.unheld import UnheldAmendment, unheld_at
from research.mirror import Mirror, today
from research.periods.changes import ProvisionChange, changes_of
from research.provenance import Notice, NoticeKind
from store.caches import Cache
from store.editions import Edition

_MOST_ENFORCED = 2
_MOST_FIGURES = 8
_notices = Cache[list[Notice]](5000)


def later_amendments(mirror: Mirror, found: FoundStatute, period: Period | None = None) -> list[Notice]:
    """Only those that change these very words. One whose day is not set has no `date`."""
    edition = found.edition

    def find() -> list[Notice]:
        held = _by_texts(found, _later_changes(found), period)
        return [*held, *_unread(edition), *unheld_amendments(found, period)]

    return _notices.get(mirror.store, (edition.revision.id, found.address, edition.day, period), find)


def unheld_amendments(found: FoundStatute, period: Period | None = None) -> list[Notice]:
    """Those of the later ones that only a 附則 tells of."""
    edition = found.edition
    announced = {each.act_key for each in _later_changes(found) if is_announced(each.after)}
    return [
        _unheld_notice(edition, each, period)
        for each in unheld_at(found)
        if (edition.revision.day < each.day if each.day else each.act_key not in announced)
    ]


def _later_changes(found: FoundStatute) -> list[ProvisionChange]:
    return [each for each in changes_of(found) if _is_later(found.edition, each)]


def _is_later(edition: Edition, change: ProvisionChange) -> bool:
    after = change.after
    return after != edition.revision and (
        after.is_placeholder or after in edition.timeline.after(edition.revision)
    )


def _by_texts(found: FoundStatute, changes: list[ProvisionChange], period: Period | None) -> Iterator[Notice]:
    """Of those in force by now that change no figure, only the first few."""
    cited, edition = cited_by(found), found.edition
    by_revision = {each.after: each for each in changes}
    later = {
        *edition.timeline.after(edition.revision),
        *(each for each in edition.timeline.revisions if each.is_placeholder),
    }
    enforced = 0
    for before, revision in revision_pairs(edition):
        if revision not in later or revision == edition.revision:
            continue
        step, change = step_between(edition, before, revision), by_revision.get(revision)
        # A whole law or a 附則 is only told of what is still to come.
        if not change and not (is_announced(revision) and is_changed_by(cited, step)):
            continue
        if not is_announced(revision) and step.gap and step.gap.overlaps(edition.day, edition.day):
            continue  # it may have come before that day, as the caution about the gap says
        figures = _moved(found, change) if change else ""
        enforced += not (is_announced(revision) or figures)
        if is_announced(revision) or figures or enforced <= _MOST_ENFORCED:
            yield _held_notice(cited, step, change, figures, period)


def _moved(found: FoundStatute, change: ProvisionChange) -> str:
    """四十八万円は五十八万円に"""
    pairs = list(dict.fromkeys(f"{each.old}は{each.new}に" for each in figures_moved_by(found, change)))
    more = f"（ほか {len(pairs) - _MOST_FIGURES} か所）" if pairs[_MOST_FIGURES:] else ""
    return f"{'、'.join(pairs[:_MOST_FIGURES])}変わります{more}" if pairs else ""


def _held_notice(
    cited: CitedPart, step: Step, change: ProvisionChange | None, figures: str, period: Period | None
) -> Notice:
    revision, edition = step.revision, cited.edition
    what = what_changes(edition.reader, *sides(cited, step), cited.position)
    if revision.is_placeholder:
        message = worded("{}による{}が予定されています。{}", act_name(revision), what, day_in_words(revision))
    elif is_announced(revision):
        message = worded(
            "{}による{}が予定されています（{} 施行）", act_name(revision), what, day_in_words(revision)
        )
    elif gap := step.gap:
        message = worded("この本文の後、{} から {} までの間に{}がありました", gap.since, step.day, what)
    else:
        message = worded(
            "この本文の後に、{}による{}がありました（{} 施行）", act_name(revision), what, step.day
        )
    if figures:
        message += f"。{figures}"
    if change and change.label:
        message += f"。{'' if change.label.endswith('従前どおり') else '適用は'}{change.label}です"
        year = Period.calendar_year(edition.day.year)
        if not period and change.verdict(year).applies and change.after.starts_on:
            message += f"。{year.label}には、この本文でなく改正後の文言が適用されます"
    if change and period and change.verdict(period).applies is False:
        message += f"。{period.label}には及びません"
    return Notice(NoticeKind.PENDING, message, date=revision.starts_on, changes_figure=bool(figures))


def _unread(edition: Edition) -> list[Notice]:
    unread = [
        each for each in edition.timeline.after(edition.revision) if is_announced(each) and not each.has_text
    ]
    template = "{}による改正（{}）は本文が未取得で、この規定に及ぶかは不明です"
    return [
        Notice(NoticeKind.CAUTION, worded(template, act_name(each), day_in_words(each)))
        for each in unread[:1]
    ]


def _unheld_notice(edition: Edition, amendment: UnheldAmendment, period: Period | None) -> Notice:
    law_num, cite, day, rule = amendment.law_num, amendment.cite, amendment.day, amendment.rule
    applies = f"。適用は{rule.label}です" if rule and rule.label else ""
    if not day:
        message = worded(
            "附則によれば、{}による改正が予定されています。施行日は「{}」です。改正後の本文は{store} にありません",
            law_num,
            amendment.when,
        )
        return Notice(NoticeKind.PENDING, message, cite)
    if not period:
        is_reached = day <= edition.day
    else:
        is_reached = rule.covers(period) is not False if rule and rule.label else day <= period.last
        applies += "" if is_reached or not applies else f"。{period.label}には及びません"
    if is_reached and day <= today():
        template = (
            "附則によれば、この規定は{}により {} に改正されています{}。"
            "改正後の本文は{store} に無く、これは改正前の文言です"
        )
        return Notice(NoticeKind.TEXT_OUTDATED, worded(template, law_num, day, applies), cite, day)
    what = "が予定されています" if today() < day else "が、この本文の後にありました"
    template = "附則によれば、{}による改正{}（{} 施行）{}。改正後の本文は{store} にありません"
    return Notice(NoticeKind.PENDING, worded(template, law_num, what, day, applies), cite, day)
