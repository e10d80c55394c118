"""The periods that the store cannot vouch for, as the history tools give them."""

from datetime import date

from research.history.steps import Gap
from server.mcp.structured import Structured
from server.mcp.tool import Call


class GapEntry(Structured):
    since: str | None
    until: str | None
    message: str


def iso(day: date | None) -> str | None:
    return day.isoformat() if day else None


def gap_entry(call: Call, gap: Gap) -> GapEntry:
    return GapEntry(since=iso(gap.since), until=iso(gap.until), message=gap.explained(call.location))
