"""A law's history as steps from one held text to the next, and the periods that no held text covers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import NamedTuple

from legal.history.commencement import YEARS_TO_COMMENCE, ActStages
from legal.history.timeline import HISTORY_STARTS, Revision
from legal.supplements import plain_law_number
from legal.text.dates import ONE_DAY
from legal.text.messages import Command, worded
from research.errors import Problem, Refusal
from research.history.stages import StageReader
from research.history.texts import Act, acts_of, counterpart, in_revision, printed_acts, reads_the_same
from research.laws import fetch_arguments
from research.mirror import Location, today
from store.caches import Cache
from store.editions import Edition, HeldProvision
from store.laws import oldest_available_on


@dataclass(frozen=True)
class Gap:
    """Days that the store cannot vouch for, both included. None is an open end."""

    since: date | None
    until: date | None
    reason: str
    remedy: tuple[str, ...] = ()  # the `houki` arguments that fill it, if any can

    @property
    def period(self) -> str:
        return worded("{}〜{}", self.since or "", self.until or "")

    def explained(self, location: Location) -> str:
        return (
            worded("{}。{} で取得できます", self.reason, Command(location.command(*self.remedy)))
            if self.remedy
            else self.reason
        )

    def overlaps(self, first: date, last: date) -> bool:
        return (self.since or date.min) <= last and first <= (self.until or date.max)


_pairs = Cache[list[tuple[Revision, Revision]]](256)
_gaps = Cache[Gap | None](5000)


class Step(NamedTuple):
    """Two held texts of a law, one after the other."""

    before: Edition
    after: Edition

    @property
    def revision(self) -> Revision:
        return self.after.revision

    @property
    def day(self) -> date:
        return self.revision.day

    @property
    def key(self) -> tuple[int, int]:
        return self.before.revision.id, self.revision.id

    @property
    def gap(self) -> Gap | None:
        """Set if other amendments came between the two texts, so that a difference may be older than `day`."""
        return _gaps.get(self.after.reader, self.key, lambda: _unfetched_gap(self) or _unlisted_gap(self))

    def rewords(self, provision: HeldProvision) -> bool:
        """Whether a provision of the earlier text reads otherwise in the later."""
        later = counterpart(self.before, provision, self.after)
        if later and ":" in provision.num:  # one of a run of deleted 条 may have come back
            return later.num != provision.num
        return not reads_the_same(self.after.reader, provision, later)

    def cannot_tell(self, what: str) -> str:
        """Why the store cannot say whether something existed on the earlier text's day."""
        gap = self.gap
        assert gap
        return worded(
            "{}が {} の時点にあったかどうかは確認できません（「存在しない」という結果ではありません）。{}: {}",
            what,
            self.before.day,
            gap.period,
            gap.reason,
        )


class BetweenTexts(Refusal):
    """What the earlier of two held texts lacks may have been added by an amendment in the gap between them."""

    def __init__(self, step: Step, label: str) -> None:
        super().__init__(
            Problem.NOT_HELD,
            step.cannot_tell(step.before.title + label),
            hint=worded("前後の {} と {} の本文は読めます", step.before.revision.day, step.day),
            url=step.before.law.url,
        )


def _unfetched_gap(step: Step) -> Gap | None:
    """e-Gov has revisions between the two, or may have, and we lack their texts."""
    before = step.before.revision
    later = step.after.timeline.after(before)
    days = [each.day for each in later[: later.index(step.revision)] if each.starts_on and not each.has_text]
    if before.vouched_until:
        days.append(before.vouched_until + ONE_DAY)
    if not days:
        return None
    since = min(days)
    remedy = fetch_arguments(step.after.reader, step.after.law, since)
    return Gap(
        since, max(since, step.day - ONE_DAY), worded("この間の版の本文が{store} にありません"), remedy
    )


def _unlisted_gap(step: Step) -> Gap | None:
    """The 附則 show amendments between the two for which e-Gov lists no revision."""
    # While e-Gov called the later text 未施行, nothing else had replaced the earlier one.
    last_sure = max(step.before.revision.day, step.revision.unenforced_on or date.min)
    if last_sure >= step.day:
        return None
    acts = [
        each for each in unlisted_acts(step) if each.commenced_on is None or each.commenced_on > last_sure
    ]
    own = [each for each in acts if each.commenced_on in (None, step.day)]
    if own and not step.revision.amendment_law_num:  # a revision that names no act is that of one of these
        acts.remove(own[-1])
    if not acts:
        return None
    first = plain_law_number(acts[0].act.law_num) or acts[0].act.law_num
    named = f"{first} をはじめ {len(acts)} 件" if len(acts) > 1 else first
    since = max(last_sure + ONE_DAY, min(_possible_amendment_days(step), default=step.day))
    reason = f"この間の改正（{named}）は附則があるだけで、その時々の版がありません"
    return Gap(since, max(since, step.day - ONE_DAY), reason)


def _possible_amendment_days(step: Step) -> Iterator[date]:
    """The days between the two texts on which a stage of any act came into force, or could first have done."""
    first_day, known = step.before.revision.day, printed_acts(step.before)
    for act, promulgated, stages in _recent_acts(step):
        for day in stages().days:
            if day and first_day < day <= step.day:
                yield day
            elif not day and act.key not in known:
                yield promulgated


def _recent_acts(step: Step) -> Iterator[tuple[Act, date, Callable[[], ActStages]]]:
    """Those that could have come into force between the two texts, each with its promulgation and its stages."""
    # A text that e-Gov prepared in advance can lack the 附則 of acts that came before it.
    source = step.after if is_announced(step.revision) else current_text(step.after)
    stages, first_year = StageReader(source), step.before.revision.day.year - YEARS_TO_COMMENCE
    for index, act in enumerate(acts_of(source), start=1):
        is_recent = (act.year or 0) >= first_year and not act.repeat
        if is_recent and (promulgated := act.promulgated_on) and promulgated <= step.day:
            yield act, promulgated, partial(stages.of_supplement, index)


class UnlistedAct(NamedTuple):
    act: Act
    commenced_on: date | None  # its main day, if its 附則 fixes one


def unlisted_acts(step: Step) -> list[UnlistedAct]:
    """The acts that came into force after the earlier text and by the later, and have no revision in that time.

    A new 附則 alone proves nothing, since e-Gov adds those of old acts when it re-keys a law.
    """
    first_day, revisions = step.before.revision.day, step.after.timeline.revisions
    listed = {each.act_key: each.day for each in reversed(revisions)}
    known = printed_acts(step.before) | {key for key in listed if listed[key] <= step.day}
    unlisted = []
    for act, _, stages in _recent_acts(step):
        if act.key in known:
            continue
        day = stages().days[0]
        is_printed, is_listed_later = act.key in printed_acts(step.after), act.key in listed
        if day in (None, step.day):
            is_between = is_printed and not is_listed_later
        else:
            is_between = bool(day and first_day < day < step.day) and (is_printed or not is_listed_later)
        if is_between:
            unlisted.append(UnlistedAct(act, day))
    return unlisted


def step_across(edition: Edition) -> Step | None:
    """The step to the next held text, if the edition's day falls in a gap, so that its text may be out of date."""
    if edition.day >= today() or edition.revision == edition.timeline.revisions[-1]:
        return None
    later = [each for each in edition.timeline.after(edition.revision) if each.has_text and each.starts_on]
    if not later or is_announced(later[0]):
        return None
    # Of several texts of one day, only the last is sure to include the amendments in the gap.
    revision = [each for each in later if each.day == later[0].day][-1]
    step = Step(edition, in_revision(edition, revision))
    return step if (gap := step.gap) and gap.overlaps(edition.day, edition.day) else None


def current_text(edition: Edition) -> Edition:
    """The last held text that has come into force, or else the first. Its 附則 tell the whole law's past."""
    held = edition.timeline.held
    revision = next((each for each in reversed(held) if not is_announced(each)), held[0])
    return Edition(edition.reader, edition.law, edition.timeline, revision, max(today(), revision.day))


def is_announced(revision: Revision) -> bool:
    return revision.starts_on is None or revision.starts_on > today()


def act_name(revision: Revision) -> str:
    number = revision.amendment_law_num
    number = number and plain_law_number(number)
    if revision.amendment_law_title:
        return f"{revision.amendment_law_title}（{number}）" if number else revision.amendment_law_title
    return number or "改正法（法令番号は不明）"


def day_in_words(revision: Revision) -> str:
    """The day, or what is known of it."""
    if revision.is_placeholder:
        return f"施行日未定（{revision.enforcement_comment or '政令で定める日など'}）"
    return worded("{}", revision.day)


def steps_of(edition: Edition) -> list[Step]:
    """Oldest first. `edition` is any text of the law."""
    texts = {each.id: in_revision(edition, each) for each in edition.timeline.held}
    return [Step(texts[before.id], texts[after.id]) for before, after in revision_pairs(edition)]


def step_between(edition: Edition, before: Revision, after: Revision) -> Step:
    return Step(in_revision(edition, before), in_revision(edition, after))


def revision_pairs(edition: Edition) -> list[tuple[Revision, Revision]]:
    """Those of `steps_of`, for a question that opens few of a law's hundred texts."""

    def pair() -> Iterator[tuple[Revision, Revision]]:
        in_force: Revision | None = None
        previous: Revision | None = None
        for revision in edition.timeline.held:
            is_waiting = is_announced(revision)
            # Announced texts build on one another; one in force never builds on one that is still waiting.
            if before := previous if is_waiting else in_force:
                yield before, revision
            previous = revision
            in_force = in_force if is_waiting else revision

    return _pairs.get(edition.reader, edition.timeline, lambda: list(pair()))


def oldest_text(edition: Edition) -> Edition:
    held = edition.timeline.held
    return in_revision(edition, next((each for each in held if each.starts_on), held[0]))


def is_enactment(edition: Edition) -> bool:
    eve = edition.revision.day - ONE_DAY
    is_first = edition.revision == edition.timeline.revisions[0]
    return is_first and edition.timeline.is_before_enactment(eve, edition.law.promulgated_on)


def gaps_of(edition: Edition, since: date = date.min) -> list[Gap]:
    """Newest first. Those that ended before `since` may be left out, which spares reading the older texts."""
    law, oldest = edition.law, oldest_text(edition)
    gaps = [gap for step in steps_of(edition) if since <= step.day and (gap := step.gap)]
    if not is_enactment(oldest):
        eve = oldest.revision.day - ONE_DAY
        can_fetch = not oldest_available_on(law, edition.timeline) and eve >= HISTORY_STARTS
        remedy = fetch_arguments(edition.reader, law, min(eve, today() - ONE_DAY)) if can_fetch else ()
        reason = (
            worded("この日までの本文は{store} にありません")
            if can_fetch
            else "この日までの本文は e-Gov にもありません"
        )
        gaps.insert(0, Gap(None, eve, reason, remedy))
    newest = edition.timeline.held[-1]
    for revision in edition.timeline.after(newest):
        reason = worded(
            "{}による改正（{}）の本文が{store} にありません", act_name(revision), day_in_words(revision)
        )
        gaps.append(Gap(revision.day, None, reason, fetch_arguments(edition.reader, law, today())))
    if newest.vouched_until:
        reason = "この日以後に改正がないことを確認できていません"
        gaps.append(Gap(newest.vouched_until + ONE_DAY, None, reason, ("crawl",)))
    return gaps[::-1]
