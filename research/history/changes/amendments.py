"""Amendments and repeals: for each law, or for each watched 条."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from legal.address import ANY_LAW, StatuteAddress
from legal.history.timeline import Revision
from legal.history.wording import brief_diff
from legal.search.standing import law_standing
from legal.text.dates import ONE_DAY, day_in_japan
from legal.text.messages import worded
from research.addresses import FoundStatute
from research.history.changes.models import ChangeDescription, EventKind, LazyChange, Window
from research.history.differences import ProvisionDifference, changed_provisions, what_changes
from research.history.steps import (
    Step,
    act_name,
    day_in_words,
    is_announced,
    is_enactment,
    oldest_text,
    steps_of,
)
from research.history.texts import WHOLE, in_revision, short_label
from research.history.transitional import Mention, amendments_after, amendments_in_gap
from research.history.unheld import UnheldAmendment, unheld_between
from research.laws import is_about_tax
from research.locating import Locator
from research.mirror import today
from research.periods.stored import key_of
from research.provenance import egov_url
from store.amendments import eventful_days
from store.caches import Cache
from store.editions import Edition, HeldProvision
from store.laws import REMAINS_IN_FORCE, TAX_CATEGORY, Law, law_by_key, timeline_of
from store.reader import Reader

_LONGEST_DIFF = 300
_ROOM_FOR_A_TAX_LAW, _ROOM_FOR_OTHERS = 2400, 160  # characters, for listing its 条
_days = Cache[list[tuple[date, int]]](4)
_descriptions = Cache[ChangeDescription](5000)


def rank_of(law: Law, position: int = 0, weight: int = 0) -> tuple[float, ...]:
    """National taxes first, then local ones; Acts before their orders; then the weightier."""
    field = 0 if law.category == TAX_CATEGORY else 1 if is_about_tax(law) else 3
    return (field, -law_standing(law.title, law.law_type), -weight, law.id, position)


def listing(law: Law, labels: Sequence[str]) -> str:
    """As many as there is room for. Watching the law lists them all."""
    room, shown = _ROOM_FOR_A_TAX_LAW if is_about_tax(law) else _ROOM_FOR_OTHERS, 0
    while shown < len(labels) and (room > 0 or shown == len(labels) - 1):
        room, shown = room - len(labels[shown]), shown + 1
    return "、".join(labels[:shown]) + (f" ほか {len(labels) - shown} 件" if shown < len(labels) else "")


def captioned(provision: HeldProvision) -> str:
    label = short_label(provision)
    return label if provision.caption.startswith(label) else label + caption_of(provision)


def caption_of(provision: HeldProvision) -> str:
    """A 条 that is alone in its 節 has the 節's title in place of a caption."""
    if provision.caption or provision.suppl_index or not provision.headings:
        return provision.caption
    return f"〔{provision.headings.split()[-1]}〕"


def describe_law(edition: Edition, summary: str) -> ChangeDescription:
    address = Locator(edition.reader, today()).address_of(edition)
    return ChangeDescription(
        address, address.cite, _marked(edition.law, edition.title), summary, edition.law.url
    )


def describe_provision(
    edition: Edition, address: StatuteAddress, provision: HeldProvision, summary: str
) -> ChangeDescription:
    caption = caption_of(provision) if address.article else ""
    return ChangeDescription(
        address,
        address.cite,
        _marked(edition.law, address.cite + caption),
        summary,
        egov_url(edition, provision),
    )


def _marked(law: Law, title: str) -> str:
    return f"{title}〔{REMAINS_IN_FORCE}〕" if law.remains_in_force(today()) else title


def seen_on(revision: Revision) -> date:
    """When its text was fetched. Of one that is only listed, the store keeps no such day."""
    if revision.fetched_at:
        return day_in_japan(revision.fetched_at)
    return revision.amendment_promulgated_on or revision.enforced_on


def _kind(revision: Revision) -> EventKind:
    return EventKind.UPCOMING if is_announced(revision) else EventKind.AMENDED


def law_changes(reader: Reader, window: Window) -> Iterator[LazyChange]:
    days = _days.get(reader, (), partial(eventful_days, reader))
    inside = days[bisect_left(days, (window.since, 0)) : bisect_left(days, (window.until + ONE_DAY, 0))]
    for key in dict.fromkeys(key for _, key in inside):
        law, timeline = law_by_key(reader, key), timeline_of(reader, key)
        if not timeline.revisions:
            continue  # in the catalogue, but not mirrored
        edition = Edition(reader, law, timeline, timeline.revisions[-1], today())
        yield from _repeal(edition, window)
        yield from (_whole_law(in_revision(edition, each)) for each in _revisions_in(edition, window))


def _revisions_in(edition: Edition, window: Window) -> Iterator[Revision]:
    """Those in the window, less a first text that only marks where e-Gov's record starts."""
    for revision in edition.timeline.revisions:
        is_a_start = not revision.amendment_law_id and revision == edition.timeline.revisions[0]
        if revision.day in window and (not is_a_start or is_enactment(in_revision(edition, revision))):
            yield revision


def _whole_law(edition: Edition) -> LazyChange:
    revision = edition.revision
    describe = partial(_descriptions.get, edition.reader, revision.id, partial(_describe_revision, edition))
    return LazyChange(
        revision.day,
        _kind(revision),
        edition.revision_id,
        rank_of(edition.law),
        describe,
        edition.title,
        revision.is_placeholder,
        seen_on=seen_on(revision),
    )


def _describe_revision(edition: Edition) -> ChangeDescription:
    revision = edition.revision
    if is_enactment(edition):
        return describe_law(edition, _timed(revision, f"制定（{edition.law.law_num}）"))
    step = next((each for each in steps_of(edition) if each.revision == revision), None)
    if not step:
        lacking = "前の版" if revision.has_text else "本文"
        what = worded("{}が{store} に無いため、どの条が変わったかは分かりません", lacking)
    elif changes := changed_provisions(
        step.before, step.after, FoundStatute(StatuteAddress(ANY_LAW), edition)
    ):
        what = listing(edition.law, [captioned(each.provision) for each in changes]) + _caveat(step)
    else:
        what = "本則と別表の文言は変わりません"
    described = describe_law(edition, _timed(revision, worded("{}による改正。{}", act_name(revision), what)))
    return replace(described, is_comparable=bool(step and not step.gap))


def _timed(revision: Revision, summary: str) -> str:
    return worded("{}。{}", day_in_words(revision), summary) if revision.is_placeholder else summary


def _caveat(step: Step) -> str:
    return (
        worded("（{} 以後の途中の版がないため、その間の改正を含むことがあります）", step.gap.since)
        if step.gap
        else ""
    )


def _repeal(edition: Edition, window: Window) -> Iterator[LazyChange]:
    law = edition.law
    if (day := law.repealed_on or law.repealed_with_effect_on) and day in window:
        describe = partial(describe_law, edition, "廃止" if law.repealed_on else REMAINS_IN_FORCE)
        yield LazyChange(
            day,
            EventKind.UPCOMING if day > today() else EventKind.AMENDED,
            f"{law.law_id}/repeal",
            rank_of(law),
            describe,
            seen_on=seen_on(edition.timeline.revisions[-1]),
        )


def watched_changes(found: FoundStatute, window: Window) -> Iterator[LazyChange]:
    edition = found.edition
    steps = {step.revision: step for step in steps_of(edition)}
    yield from _repeal(edition, window)
    for revision in _revisions_in(edition, window):
        if not (step := steps.get(revision)):
            # With nothing to compare, that a watched 条 changed is unknown, and is left to the gaps.
            if not (found.provision or found.chain or found.suppl_index) or is_enactment(
                in_revision(edition, revision)
            ):
                yield _whole_law(in_revision(edition, revision))
            continue
        changes = changed_provisions(step.before, step.after, found)
        yield from (provision_change(step, change) for change in changes)
    if found.provision:
        yield from _shown_by_supplements(found, found.provision, window)
    yield from _after_the_last_text(found, window)


def provision_change(step: Step, change: ProvisionDifference) -> LazyChange:
    revision, provision, reader = step.revision, change.provision, step.after.reader
    key = f"{step.after.revision_id}/{provision.suppl_index}/{provision.kind}/{provision.num}/{change.difference}"

    def describing(part: ProvisionDifference) -> Callable[[], ChangeDescription]:
        return partial(_descriptions.get, reader, (key, part.position), partial(_describe_change, step, part))

    rank, whole = rank_of(step.after.law, provision.position), replace(change, position=WHOLE)
    return LazyChange(
        step.day,
        _kind(revision),
        key,
        rank,
        describing(change),
        step.after.title,
        revision.is_placeholder,
        describing(whole),
        seen_on=seen_on(revision),
    )


def _amending_act(step: Step, change: ProvisionDifference) -> str:
    """Across a gap the later text's own act is one of several, and only a 附則 can tell which made the change."""
    if not step.gap:
        return act_name(step.revision)
    shown = amendments_in_gap(step, change.provision, change.position.paragraph)
    return (
        worded("{}（附則によれば {} 施行）", shown[0].name, shown[0].enforced_on)
        if shown
        else "いずれかの改正法"
    )


def _describe_change(step: Step, change: ProvisionDifference) -> ChangeDescription:
    what = what_changes(step.after.reader, change.before, change.after, change.position)
    summary = _timed(step.revision, worded("{}による{}{}", _amending_act(step, change), what, _caveat(step)))
    described = describe_provision(step.after, change.address, change.provision, summary)
    return replace(described, diff=brief_diff(change.rows, _LONGEST_DIFF), read_on=day_to_read(step, change))


def day_to_read(step: Step, change: ProvisionDifference) -> date | None:
    """A removed 条 reads only in the earlier text, and a text whose day is not fixed on no day."""
    holder = step.after if change.after else step.before
    is_elsewhere = not change.after or holder.revision != holder.timeline.in_force(today())
    return holder.revision.starts_on if is_elsewhere else None


def _shown_by_supplements(
    found: FoundStatute, provision: HeldProvision, window: Window
) -> Iterator[LazyChange]:
    """For the time before the oldest text held."""
    edition = found.edition
    first_held = oldest_text(edition).revision.day
    if window.since > first_held:
        return

    def describe(mention: Mention) -> ChangeDescription:
        supplement = Locator(edition.reader, edition.day).address_of(edition, mention.provision).cite
        summary = f"{mention.law_num}による改正（{supplement}の経過措置から。当時の本文は保持していません）"
        address = found.address.whole
        return describe_provision(edition, address, provision, summary)

    eve = window.since - ONE_DAY
    for mention, day in amendments_after(edition, provision, found.position.paragraph, eve):
        if day in window and day <= first_held:
            key = f"{edition.law.law_id}/{mention.act.key}/{provision.num}"
            yield LazyChange(
                day,
                EventKind.AMENDED,
                key,
                rank_of(edition.law, provision.position),
                partial(describe, mention),
                seen_on=seen_on(edition.revision),
            )


def _after_the_last_text(found: FoundStatute, window: Window) -> Iterator[LazyChange]:
    """Those that only a 附則 shows. One that may not reach what is watched is left to the gaps."""
    edition, provision = found.edition, found.provision

    def describe(amendment: UnheldAmendment) -> ChangeDescription:
        template = "{}による改正（{}から。改正後の本文は{store} にありません）"
        summary = worded(template, amendment.law_num, amendment.cite)
        if provision:
            return replace(
                describe_provision(edition, found.address.whole, provision, summary), is_comparable=False
            )
        return replace(describe_law(edition, summary), is_comparable=False)

    for each in unheld_between(found, window.since, window.until):
        if each.is_sure and each.day:
            yield LazyChange(
                each.day,
                EventKind.UPCOMING if each.day > today() else EventKind.AMENDED,
                f"{edition.law.law_id}/{each.act_key}/{each.day}/{key_of(provision) if provision else ''}",
                rank_of(edition.law, provision.position if provision else 0),
                partial(describe, each),
                edition.title,
                seen_on=seen_on(edition.revision),
            )
