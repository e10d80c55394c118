"""The periods that the store cannot vouch for, as the history tools give them."""

from datetime import date

from research.history.steps import Gap
from research.mirror import Location
from server.mcp.structured import Structured


class GapEntry(Structured):
    since: str | None = None
    until: str | None = None
    message: str


def iso(day: date | None) -> str | None:
    return day.isoformat() if day else None


def gap_entry(location: Location, gap: Gap) -> GapEntry:
    return GapEntry(since=iso(gap.since), until=iso(gap.until), message=gap.explained(location))
