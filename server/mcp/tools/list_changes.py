from datetime import date
from typing import Annotated

from pydantic import Field

from render.changes_json import ChangesAnswer, changes_answer
from research.history.changes import listing
from research.history.changes.models import Kind
from research.history.changes.watching import Watch
from server.mcp.arguments import AnyDay, Arguments, Text, one_of
from server.mcp.paging import Cursor, offset_of
from server.mcp.structured import largest_fitting
from server.mcp.tool import Call, tool

_MOST_WATCHED = 100
_MOST_GAPS = 20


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
    whole = changes_answer(call.location, result)
    whole.gaps = whole.gaps and whole.gaps[:_MOST_GAPS]

    def answer_with(count: int) -> ChangesAnswer:
        cursor = str(start + count) if start + count < result.total else None
        return whole.model_copy(update={"changes": whole.changes[:count], "next_cursor": cursor})

    return largest_fitting(answer_with, len(whole.changes))
