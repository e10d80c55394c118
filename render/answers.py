"""The parts that JSON answers share, whether a tool sends them or `--json` prints them."""

import json
from datetime import date
from typing import Any

from pydantic import BaseModel, ConfigDict

from legal import numbering
from legal.address import Address, ClauseAddress, StatuteAddress
from research.history.steps import Gap
from research.mirror import Location
from research.provenance import Freshness, Notice

Json = dict[str, Any]


def action(name: str, reason: str, example: Json | None = None) -> Json:
    """An entry of `next_actions`. Arguments that are None are left out, so that the example can be sent."""
    entry: Json = {"action": name, "reason": reason}
    if example is not None:
        entry["example"] = present(example)
    return entry


def as_text(body: Json) -> str:
    return json.dumps(body, ensure_ascii=False, separators=(",", ":"))


def present(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value is not None}


def filled(fields: Json) -> Json:
    """As `present`, and without what is empty, zero or false."""
    return {key: value for key, value in fields.items() if value}


class Structured(BaseModel):
    """A field that is None is left out. A tool that returns one declares it, and sends `structuredContent`."""

    model_config = ConfigDict(defer_build=True, serialize_by_alias=True, validate_by_name=True)

    def as_json(self) -> str:
        return self.model_dump_json(exclude_none=True)

    def as_dict(self) -> Json:
        return self.model_dump(exclude_none=True)


class CitedEntry(Structured):
    """An item with its cite. `parts_of` gives the other keys, which the schema leaves open to stay small."""

    model_config = ConfigDict(extra="allow")
    cite: str


class NoticeEntry(Structured):
    kind: str
    message: str
    cite: str | None = None
    date: str | None = None


def notice_entry(notice: Notice) -> NoticeEntry:
    return NoticeEntry(kind=notice.kind, message=notice.message, cite=notice.cite, date=iso(notice.date))


def parts_of(address: Address) -> Json:
    """An address as separate JSON keys, such as `law_name` and `article`."""
    if isinstance(address, StatuteAddress):
        return present(
            {
                "law_name": address.law.title,
                "article": numbering.as_argument(address.article) or None,
                "paragraph": int(address.paragraph) if address.paragraph.isdecimal() else None,
                "item": numbering.as_argument(address.item) or None,
                "subitem": address.subitem or None,
                "appendix": address.appendix or None,
                "in_supplement": True if address.supplement else None,
            }
        )
    if isinstance(address, ClauseAddress):
        return present({"tsutatsu": address.tsutatsu.title, "clause": address.number or None})
    return present({"docType": address.doc_type, "docId": address.doc_id or None})


class GapEntry(Structured):
    since: str | None = None
    until: str | None = None
    message: str


def iso(day: date | None) -> str | None:
    return day.isoformat() if day else None


def gap_entry(location: Location, gap: Gap) -> GapEntry:
    return GapEntry(since=iso(gap.since), until=iso(gap.until), message=gap.explained(location))


def freshness_fields(location: Location, freshness: Freshness) -> Json:
    return {
        "last_sync_date": freshness.synced_on and freshness.synced_on.isoformat(),
        "last_full_dl_at": freshness.fully_loaded_at,
        "staleness": freshness.staleness,
        "days_since_sync": freshness.days,
        "db_path": location.shown,
    } | present({"warning": freshness.warning})


def load_action(location: Location, reason: str, *arguments: str) -> Json:
    return action("cli_bulk_download", reason, {"command": location.command(*arguments)})


def search_law_action(keyword: str) -> Json:
    return action("search_law", "法令名の一部から検索できます", {"keyword": keyword})


def toc_action(law_name: str, at: str | None = None) -> Json:
    return action("get_toc", "目次で正しい番号を確認できます", {"law_name": law_name, "at": at})


def search_clauses_action(keyword: str) -> Json:
    return action("nta_search_tsutatsu", "キーワードから条項を探せます", {"keyword": keyword})
