from datetime import date
from typing import Annotated

from pydantic import Field

from research.history.changes import listing
from research.history.changes.models import Change, Changes, Kind
from research.history.changes.watching import Watch
from research.mirror import Location
from server.mcp.arguments import AnyDay, Arguments, Text, one_of
from server.mcp.errors import present
from server.mcp.gaps import GapEntry, gap_entry
from server.mcp.paging import Cursor, offset_of
from server.mcp.structured import Cited, Structured, largest_fitting, parts_of
from server.mcp.tool import Call, tool
from server.plain_text import plain

_MOST_WATCHED = 100
_MOST_GAPS = 20
_LONGEST_ECHO = 40


class ListChanges(Arguments):
    since: Annotated[AnyDay | None, Field(description="省略時は 30 日前")] = None
    until: Annotated[AnyDay | None, Field(description="省略時は今日。先の日付も可")] = None
    watch: Annotated[
        list[Text] | None,
        Field(max_length=_MOST_WATCHED, description="法令・条項・通達の引用。指定すると条ごとに返す"),
    ] = None
    kinds: list[Annotated[str, one_of(*(kind.value for kind in Kind))]] | None = None
    limit: Annotated[int, Field(ge=1, le=200)] = 50
    cursor: Cursor = None


class ChangeEntry(Cited):
    date: str
    kind: str
    title: str
    summary: str


class Unresolved(Structured):
    watch: str
    message: str


class ChangesAnswer(Structured):
    changes: list[ChangeEntry]
    total: int
    since: str
    until: str
    unresolved: list[Unresolved] | None = None
    gaps: list[GapEntry] | None = None
    notes: list[str] | None = None
    next_cursor: str | None = None


@tool(
    "期間内の法令の改正・施行予定・期限（最後の日）と、通達・裁決などの公表・更新・廃止を返す。"
    "4 月に変わることは、3 月 31 日の期限が入るよう since を 3 月 31 日にする。"
)
def list_changes(call: Call, args: ListChanges) -> ChangesAnswer:
    since, until = (date.fromisoformat(day) if day else None for day in (args.since, args.until))
    window = listing.window_of(since, until)
    watch = Watch().add_cites(call.mirror, args.watch) if args.watch else None
    kinds = [Kind(kind) for kind in args.kinds or ()]
    start = offset_of(call, args.cursor)
    result = listing.list_changes(call.mirror, window, watch, kinds, start, args.limit)
    offset_of(call, args.cursor, result.total)
    whole = answer_of(call.location, result)
    whole.gaps = whole.gaps and whole.gaps[:_MOST_GAPS]

    def answer_with(count: int) -> ChangesAnswer:
        cursor = str(start + count) if start + count < result.total else None
        return whole.model_copy(update={"changes": whole.changes[:count], "next_cursor": cursor})

    return largest_fitting(answer_with, len(whole.changes))


def answer_of(location: Location, result: Changes) -> ChangesAnswer:
    unresolved = [
        Unresolved(watch=each.written[:_LONGEST_ECHO], message=each.reason[: 2 * _LONGEST_ECHO])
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
