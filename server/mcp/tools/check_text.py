from datetime import date
from typing import Annotated

from pydantic import Field

from render.answers import Json
from render.check_json import citation_json, totals_json
from research.checking.check import check
from server.mcp.arguments import AnyDay, Text
from server.mcp.cutting import MOST_CHARS, Cuttable, size_of
from server.mcp.paging import offset_of
from server.mcp.statutes.fields import AnyAt, day_of
from server.mcp.tool import Call, Profile, tool

MAX_TEXT_LENGTH = 200_000
_ROOM_FOR_CURSOR = 60


class CheckText(Cuttable):
    text: Annotated[Text, Field(max_length=MAX_TEXT_LENGTH, description="メモや回答の全文")]
    at: AnyAt = None
    since: Annotated[AnyDay | None, Field(description="この日より後に改正された引用に notice を付ける")] = (
        None
    )
    only_problems: Annotated[bool, Field(description="問題の無い引用を省く")] = False


@tool(
    "文章中の法令・通達・裁決などの引用（法法22②、法基通9-2-9 など）をすべて見つけ、実在するかを判定する。"
    "引用文・金額・主題の誤りは findings に示す。"
)
def check_text(call: Call, args: CheckText) -> Json:
    since = date.fromisoformat(args.since) if args.since else None
    report = check(call.mirror, args.text, day_of(args.at), since)
    if args.only_problems:
        report = report.only_problems()
    totals = totals_json(call.location, report, args.at)
    room = (
        min(args.max_chars or MOST_CHARS, MOST_CHARS) - size_of({"citations": []} | totals) - _ROOM_FOR_CURSOR
    )
    start = offset_of(call, args.cursor, len(report.citations))
    entries: list[Json] = []
    for checked in report.citations[start:]:
        entry = citation_json(call.location, checked, args.at, research_only=call.profile is Profile.RESEARCH)
        room -= size_of(entry) + 1
        if room < 0 and entries:
            # With no next action, since its example would hold the whole text again.
            return (
                {"citations": entries}
                | totals
                | {"truncated": True, "next_cursor": str(start + len(entries))}
            )
        entries.append(entry)
    return {"citations": entries} | totals
