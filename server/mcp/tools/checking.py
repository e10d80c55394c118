"""check_text: every citation in a text."""

from typing import Annotated

from pydantic import Field

from render.answers import Json
from render.check_json import citation_json, totals_json
from research.checking.check import check
from server.mcp.arguments import AnyAt, AnyDay, Text, date_of, day_of
from server.mcp.cutting import Cuttable, largest_fitting, offset_of
from server.mcp.tool import Call, Profile, tool

MAX_TEXT_LENGTH = 200_000


class CheckText(Cuttable):
    text: Annotated[Text, Field(max_length=MAX_TEXT_LENGTH, description="メモや回答の全文")]
    at: AnyAt = None
    since: Annotated[AnyDay | None, Field(description="この日より後に改正された引用に notice を付ける")] = (
        None
    )
    only_problems: Annotated[bool, Field(description="問題の無い引用を省く")] = False


@tool(
    "文章中の法令・通達・裁決などの引用（法法22②、法基通9-2-9 など）をすべて見つけ、実在するかを判定する。"
    "引用文・金額・主題の誤りは findings に示す。合否は summary.ok で判断する。"
)
def check_text(call: Call, args: CheckText) -> Json:
    report = check(call.mirror, args.text, day_of(args.at), date_of(args.since))
    if args.only_problems:
        report = report.only_problems()
    totals = totals_json(call.location, report, args.at)
    start = offset_of(call, args.cursor, len(report.citations))
    research_only = call.profile is Profile.RESEARCH
    entries = [
        citation_json(call.location, each, args.at, research_only=research_only)
        for each in report.citations[start:]
    ]

    def answer_with(count: int) -> Json:
        # With no next action, since its example would hold the whole text again.
        more = {"truncated": True, "next_cursor": str(start + count)} if count < len(entries) else {}
        return {"citations": entries[:count]} | totals | more

    return largest_fitting(answer_with, len(entries), args.room())
