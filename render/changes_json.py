"""A list of changes as JSON, for the tool `list_changes` and for `houki changes --json`."""

from render.answers import CitedEntry, GapEntry, Structured, gap_entry, parts_of, present
from render.text import plain
from research.history.changes.models import Change, Changes
from research.mirror import Location

_LONGEST_ECHO = 40


class ChangeEntry(CitedEntry):
    date: str
    kind: str
    title: str
    summary: str


class UnwatchedEntry(Structured):
    watch: str
    message: str


class ChangesAnswer(Structured):
    changes: list[ChangeEntry]
    total: int
    since: str
    until: str
    unresolved: list[UnwatchedEntry] | None = None
    gaps: list[GapEntry] | None = None
    notes: list[str] | None = None
    next_cursor: str | None = None


def changes_answer(location: Location, result: Changes) -> ChangesAnswer:
    unresolved = [
        UnwatchedEntry(watch=each.written[:_LONGEST_ECHO], message=each.reason[: 2 * _LONGEST_ECHO])
        for each in result.unwatched
    ]
    return ChangesAnswer(
        changes=[_entry(change) for change in result.changes],
        total=result.total,
        since=result.window.since.isoformat(),
        until=result.window.until.isoformat(),
        unresolved=unresolved or None,
        gaps=[gap_entry(location, gap) for gap in result.gaps] or None,
        notes=result.notes or None,
    )


def _entry(change: Change) -> ChangeEntry:
    further = parts_of(change.address) | present(
        {"diff": plain(change.diff) or None, "date_is_placeholder": change.is_undated or None}
    )
    return ChangeEntry(
        cite=change.cite,
        date=change.day.isoformat(),
        kind=change.kind,
        title=change.title,
        summary=change.summary,
        **further,
    )
