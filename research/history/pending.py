"""Notices of amendments that come after a text: those that later texts show, and those that only a 附則 does."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from legal.history.commencement import YEARS_TO_COMMENCE, provisions_amended
from legal.history.provision_lists import ProvisionRange
from legal.history.transitional import Effect, Provisions, TransitionalRule
from legal.supplements import plain_law_number
from legal.text.dates import find_era_date
from legal.text.messages import worded
from legal.text.periods import Period
from legal.text.sentences import without_asides
from research.addresses import FoundStatute
from research.history.calendars import Calendars
from research.history.differences import CitedPart, cited_by, is_changed_by, sides, what_changes
from research.history.lost_figures import figures_moved_by
from research.history.steps import Step, act_name, current_text, day_in_words, is_announced, steps_of
from research.history.texts import Act, acts_of
from research.locating import Locator
from research.mirror import Mirror, today
from research.periods.changes import ProvisionChange, changes_of
from research.periods.notices import rules_here
from research.periods.rules import held_rule, place_of
from research.periods.stored import key_of
from research.provenance import Notice, NoticeKind
from store.caches import Cache
from store.editions import Edition

_MOST_ENFORCED = 2
_MOST_FIGURES = 8
# A stage whose day is left to a 政令 has come into force after this long.
_UNFIXED_FOR = timedelta(days=3 * 366)
_TO_COMMENCE = timedelta(days=92)  # the revision for an act's main day comes within this
_stages = Cache[list["_LaterStage"]](200)
_notices = Cache[list[Notice]](5000)


@dataclass(frozen=True)
class _LaterStage:
    """A part of an amending act that comes into force after the law's current text."""

    act: Act
    day: date | None
    when: str  # the words for it
    provisions: list[ProvisionRange]
    cite: str  # of the act's 施行期日


def later_amendments(mirror: Mirror, found: FoundStatute, period: Period | None = None) -> list[Notice]:
    """Only those that change these very words. One whose day is not set has no `date`."""
    edition = found.edition

    def find() -> list[Notice]:
        changes = [each for each in changes_of(found) if _is_later(edition, each)]
        held = list(_by_texts(found, changes, period))
        return [*held, *_unread(edition), *_by_supplements(found, changes, period)]

    return _notices.get(mirror.store, (edition.revision.id, found.address, edition.day, period), find)


def unheld_amendments(mirror: Mirror, found: FoundStatute) -> list[Notice]:
    """Those of the later ones that only a 附則 tells of."""
    return [each for each in later_amendments(mirror, found) if each.cite]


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
    for step in steps_of(edition) if later else ():
        revision, change = step.revision, by_revision.get(step.revision)
        if revision not in later or revision == edition.revision:
            continue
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


def _later_stages(current: Edition) -> list[_LaterStage]:
    def read() -> Iterator[_LaterStage]:
        calendars, locator = Calendars(current), Locator(current.reader, current.day)
        for index, act in enumerate(acts_of(current), start=1):
            opening = (
                current.find("1", index)
                if (act.year or 0) + YEARS_TO_COMMENCE >= current.revision.day.year
                else None
            )
            if not opening:
                continue
            calendar = calendars.of_supplement(index)
            for stage, day in calendar.dated_stages():
                if (
                    current.revision.day < day
                    if day
                    else _may_be_waiting(current, act, calendar.stage_days())
                ):
                    provisions = provisions_amended(stage.parts, current.title)
                    cite = locator.address_of(current, opening).cite
                    yield _LaterStage(act, day, without_asides(stage.when), provisions, cite)

    return _stages.get(current.reader, current.revision.id, lambda: list(read()))


def _may_be_waiting(current: Edition, act: Act, fixed_days: list[date | None]) -> bool:
    """Whether a stage with no fixed day is still to come.

    A revision of the act on some other day may be that stage, and so may one from before those that we list.
    """
    revisions = (each for each in current.timeline.revisions if each.act_key == act.key)
    has_come = any(not is_announced(each) and each.day not in fixed_days for each in revisions)
    promulgated, first_listed = find_era_date(act.law_num) or date.min, current.timeline.revisions[0].day
    return (
        not has_come and first_listed <= promulgated + _TO_COMMENCE and today() <= promulgated + _UNFIXED_FOR
    )


def _by_supplements(
    found: FoundStatute, changes: list[ProvisionChange], period: Period | None
) -> Iterator[Notice]:
    """An act's 施行期日 lists the provisions that each stage amends, and a 経過措置 names those that it is for."""
    if not found.provision or not key_of(found.provision):
        return
    edition, current = found.edition, current_text(found.edition)
    place = place_of(found.provision, found.address, found.position)
    amendments: dict[tuple[str, date | None], tuple[str, str, str]] = {}
    for stage in _later_stages(current):
        if any(Provisions(each).reach(*place) for each in stage.provisions):
            law_num = plain_law_number(stage.act.law_num)
            amendments.setdefault((stage.act.key, stage.day), (law_num, stage.cite, stage.when))
    rules: dict[tuple[str, date | None], TransitionalRule] = {}
    for stored in rules_here(found, Effect.APPLIES):
        day = stored.rule.enforced_on
        if day and current.revision.day < day and (held := held_rule(edition, stored)):
            rules.setdefault((stored.act_key, day), stored.rule)
            amendments.setdefault((stored.act_key, day), (held.law_num, held.cite, ""))
    held_texts = {(each.act_key, each.starts_on) for each in edition.timeline.held}
    for (act, day), (law_num, cite, words) in sorted(
        amendments.items(), key=lambda each: each[0][1] or date.max
    ):
        is_shown = (act, day) in held_texts or (day and day <= edition.revision.day)
        if not is_shown and not any(
            each.act_key == act and is_announced(each.after) and not day for each in changes
        ):
            yield _unheld_notice(edition, law_num, cite, day or words, rules.get((act, day)), period)


def _unheld_notice(
    edition: Edition,
    law_num: str,
    cite: str,
    day: date | str,
    rule: TransitionalRule | None,
    period: Period | None,
) -> Notice:
    applies = f"。適用は{rule.label}です" if rule and rule.label else ""
    if isinstance(day, str):
        message = worded(
            "附則によれば、{}による改正が予定されています。施行日は「{}」です。改正後の本文は{store} にありません",
            law_num,
            day,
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
