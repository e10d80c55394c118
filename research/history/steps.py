"""A law's history as steps from one held text to the next, and the periods that no held text covers."""

from dataclasses import dataclass
from datetime import date

from legal.history.named_days import ONE_DAY
from legal.history.timeline import HISTORY_STARTS, Revision
from legal.supplements import plain_law_number
from legal.text.dates import law_number_key
from research.history.texts import acts_of, in_revision
from research.laws import fetch_arguments
from research.mirror import Location, today
from store.caches import Cache
from store.editions import Edition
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
        return f"{self.since or ''}〜{self.until or ''}"

    def explained(self, location: Location) -> str:
        return (
            f"{self.reason}。`{location.command(*self.remedy)}` で取得できます"
            if self.remedy
            else self.reason
        )

    def overlaps(self, first: date, last: date) -> bool:
        return (self.since or date.min) <= last and first <= (self.until or date.max)


_gaps = Cache[Gap | None](5000)


@dataclass(frozen=True)
class Step:
    before: Edition
    after: Edition

    @property
    def revision(self) -> Revision:
        return self.after.revision

    @property
    def day(self) -> date:
        return day_of(self.revision)

    @property
    def gap(self) -> Gap | None:
        """Set if other amendments came between the two texts, so that a difference may be older than `day`."""
        return _gaps.get(self.after.reader, self.revision.id, self._find_gap)

    def _find_gap(self) -> Gap | None:
        before, timeline = self.before.revision, self.after.timeline
        between = timeline.after(before)[: timeline.after(before).index(self.revision)]
        lacking = [each for each in between if not each.has_text and each.starts_on]
        if lacking or before.vouched_until:
            since = min(map(day_of, lacking), default=date.max)
            since = min(since, before.vouched_until + ONE_DAY) if before.vouched_until else since
            remedy = fetch_arguments(self.after.reader, self.after.law, since)
            return Gap(
                since, max(since, self.day - ONE_DAY), "この間の版の本文がローカル DB にありません", remedy
            )
        known = {law_number_key(each.amendment_law_num or "") for each in timeline.revisions}
        known |= {act.key for act in acts_of(self.before)}
        unseen = [act.law_num for act in acts_of(self.after) if act.key not in known]
        # A revision that names no amending law may be that of one of them.
        if len(unseen) <= (0 if self.revision.amendment_law_num else 1) or day_of(before) >= self.day:
            return None
        first = plain_law_number(unseen[0]) or unseen[0]
        acts = f"{first} をはじめ {len(unseen)} 件" if len(unseen) > 1 else first
        reason = f"この間の改正（{acts}）は附則があるだけで、その時々の版がありません"
        return Gap(day_of(before) + ONE_DAY, self.day - ONE_DAY, reason)


def day_of(revision: Revision) -> date:
    """For one whose day is not yet set, the date that stands in for it."""
    return revision.starts_on or revision.enforced_on


def is_announced(revision: Revision) -> bool:
    return revision.starts_on is None or revision.starts_on > today()


def act_name(revision: Revision) -> str:
    number = revision.amendment_law_num
    number = number and (plain_law_number(number) or number)
    if revision.amendment_law_title:
        return f"{revision.amendment_law_title}（{number}）" if number else revision.amendment_law_title
    return number or "改正法（法令番号は不明）"


def when(revision: Revision) -> str:
    """The day, or what is known of it."""
    if revision.is_placeholder:
        return f"施行日未定（{revision.enforcement_comment or '政令で定める日など'}）"
    return day_of(revision).isoformat()


def steps_of(edition: Edition) -> list[Step]:
    """Oldest first. `edition` is any text of the law."""
    steps = []
    in_force: Edition | None = None
    previous: Edition | None = None
    for revision in edition.timeline.revisions:
        if not revision.has_text:
            continue
        after = in_revision(edition, revision)
        # Announced texts build on one another; one in force never builds on one that is still waiting.
        if before := previous if is_announced(revision) else in_force:
            steps.append(Step(before, after))
        previous = after
        in_force = in_force if is_announced(revision) else after
    return steps


def oldest_text(edition: Edition) -> Edition:
    held = [each for each in edition.timeline.revisions if each.has_text]
    return in_revision(edition, next((each for each in held if each.starts_on), held[0]))


def is_enactment(edition: Edition) -> bool:
    eve = day_of(edition.revision) - ONE_DAY
    is_first = edition.revision == edition.timeline.revisions[0]
    return is_first and edition.timeline.is_before_enactment(eve, edition.law.promulgated_on)


def gaps_of(edition: Edition) -> list[Gap]:
    """Newest first."""
    law, oldest = edition.law, oldest_text(edition)
    gaps = [gap for step in steps_of(edition) if (gap := step.gap)]
    if not is_enactment(oldest):
        eve = day_of(oldest.revision) - ONE_DAY
        can_fetch = not oldest_available_on(law, edition.timeline) and eve >= HISTORY_STARTS
        remedy = fetch_arguments(edition.reader, law, min(eve, today() - ONE_DAY)) if can_fetch else ()
        reason = (
            "この日までの本文はローカル DB にありません"
            if can_fetch
            else "この日までの本文は e-Gov にもありません"
        )
        gaps.insert(0, Gap(None, eve, reason, remedy))
    newest = [each for each in edition.timeline.revisions if each.has_text][-1]
    for revision in edition.timeline.after(newest):
        reason = f"{act_name(revision)}による改正（{when(revision)}）の本文がローカル DB にありません"
        gaps.append(Gap(day_of(revision), None, reason, fetch_arguments(edition.reader, law, today())))
    if newest.vouched_until:
        reason = "この日以後に改正がないことを確認できていません"
        gaps.append(Gap(newest.vouched_until + ONE_DAY, None, reason, ("crawl",)))
    return gaps[::-1]
