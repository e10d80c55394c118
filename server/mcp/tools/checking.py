"""check_text: every citation and claim in a text."""

from typing import Annotated

from pydantic import Field

from render.answers import Json
from render.check_json import citation_json, claim_json, totals_json
from research.checking.check import check
from research.checking.models import Checked
from research.findings.models import Claim
from server.mcp.arguments import AnyAt, AnyDay, AnyPeriod, Text, date_of, when_of
from server.mcp.cutting import Cuttable, largest_fitting, offset_of
from server.mcp.tool import Call, Profile, tool

MAX_TEXT_LENGTH = 200_000


class CheckText(Cuttable):
    text: Annotated[Text, Field(max_length=MAX_TEXT_LENGTH, description="メモや回答の全文")]
    at: AnyAt = None
    period: AnyPeriod = None
    since: Annotated[AnyDay | None, Field(description="この日より後に改正された引用に notice を付ける")] = (
        None
    )
    only_problems: Annotated[bool, Field(description="問題の無い引用と記述を省く")] = False


@tool(
    "文章中の法令・通達・裁決などの引用が実在するか確かめる。"
    "数字・日付・引用文・主題の照合は claims（not_compared は未確認）、誤りは findings、合否は summary.ok。"
)
def check_text(call: Call, args: CheckText) -> Json:
    report = check(call.mirror, args.text, when_of(call.tool, args.at, args.period), date_of(args.since))
    if args.only_problems:
        report = report.only_problems()
    totals = totals_json(call.location, report, args.at)
    # Pages follow the text, so that a claim comes with its citation or next to it.
    units: list[Checked | Claim] = sorted([*report.citations, *report.claims], key=lambda each: each.start)
    start = offset_of(call, args.cursor, len(units))
    research_only = call.profile is Profile.RESEARCH
    entries = [
        ("claims", claim_json(each))
        if isinstance(each, Claim)
        else ("citations", citation_json(call.location, each, args.at, research_only=research_only))
        for each in units[start:]
    ]

    def answer_with(count: int) -> Json:
        lists = {
            name: [entry for key, entry in entries[:count] if key == name] for name in ("citations", "claims")
        }
        # With no next action, since its example would hold the whole text again.
        more = {"truncated": True, "next_cursor": str(start + count)} if count < len(entries) else {}
        return lists | totals | more

    return largest_fitting(answer_with, len(entries), args.room())
