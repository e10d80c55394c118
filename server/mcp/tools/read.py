from typing import Annotated, Literal

from pydantic import Field

from render.read_json import (
    ReadAnswer,
    read_answer,
    units_of,
)
from research.reading import read as reading
from server.mcp.arguments import Arguments, Text
from server.mcp.paging import Cursor, offset_of
from server.mcp.statutes.fields import AnyAt, Cite, day_of
from server.mcp.structured import largest_fitting
from server.mcp.tool import Call, tool


class Read(Arguments):
    cite: Cite
    at: AnyAt = None
    view: Annotated[Literal["text", "skeleton"], Field(description="skeleton は括弧書きを外に出す")] = "text"
    rows: Annotated[Text | None, Field(description="この語を含む表の行だけを返す")] = None
    as_applied_by: Annotated[Text | None, Field(description="この規定による読替え後の文にする")] = None
    cursor: Cursor = None


@tool(
    "引用で指定した条・項・号、別表、改正法附則、通達、文書、裁決を読む。法令名や章なら目次を返す。"
    "notices（特例・期限・未施行の改正）は利用者に伝える。"
)
def read(call: Call, args: Read) -> ReadAnswer:
    result = reading.read(
        call.mirror,
        args.cite,
        day_of(args.at),
        view=reading.View(args.view),
        rows=args.rows or "",
        as_applied_by=args.as_applied_by or "",
    )
    units = units_of(result)
    start = offset_of(call, args.cursor, len(units))
    return largest_fitting(lambda count: read_answer(result, units, start, start + count), len(units) - start)
