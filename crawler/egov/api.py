"""Reading the JSON of e-Gov's API v2."""

import json
from datetime import datetime
from typing import Any

from crawler.spider import FetchError
from legal.law_tree import without_indentation
from legal.timeline import REVISION_ID
from store.clock import as_date
from store.ingest.records import LawRecord, RevisionRecord

_MALFORMED = (AttributeError, KeyError, TypeError, ValueError)


def parse_catalogue_page(body: bytes) -> tuple[list[RevisionRecord], int, int | None]:
    """Each law's current revision, the size of the whole list, and the next offset."""
    try:
        page = json.loads(body)
        records = [_record(law["law_info"], law["revision_info"]) for law in page["laws"]]
        return records, int(page["total_count"]), page.get("next_offset")
    except _MALFORMED as error:
        raise FetchError(f"not e-Gov's list of laws ({error!r})") from error


def parse_revision_list(body: bytes) -> list[RevisionRecord]:
    """Newest first."""
    try:
        listing = json.loads(body)
        records = [_record(listing["law_info"], revision) for revision in listing["revisions"]]
    except _MALFORMED as error:
        raise FetchError(f"not e-Gov's list of revisions ({error!r})") from error
    if not records:
        raise FetchError("the list of revisions is empty")
    return records


def _record(law: dict[str, Any], revision: dict[str, Any]) -> RevisionRecord:
    if not (match := REVISION_ID.fullmatch(revision["law_revision_id"])):
        raise ValueError(f"malformed revision id {revision['law_revision_id']}")
    enforced_on = datetime.strptime(match[3], "%Y%m%d").date()
    is_repealed = revision.get("repeal_status") not in (None, False, "None")
    repealed_on = (as_date(revision.get("repeal_date")) or enforced_on) if is_repealed else None
    keeps_effect = bool(revision.get("remain_in_force"))
    return RevisionRecord(
        LawRecord(
            law_id=law["law_id"],
            title=without_indentation(revision["law_title"]),
            law_num=law["law_num"],
            law_type=law["law_type"] or "Misc",
            promulgated_on=as_date(law.get("promulgation_date")),
            category=revision.get("category"),
            repealed_on=None if keeps_effect else repealed_on,
            repealed_with_effect_on=repealed_on if keeps_effect else None,
            abbreviations=tuple((revision.get("abbrev") or "").split(",")),
        ),
        stamp=match[2],
        enforced_on=enforced_on,
        unenforced=revision.get("current_revision_status") == "UnEnforced",
        enforcement_comment=revision.get("amendment_enforcement_comment") or None,
        amendment_law_num=revision.get("amendment_law_num"),
        amendment_law_title=revision.get("amendment_law_title"),
        amendment_promulgated_on=as_date(revision.get("amendment_promulgate_date")),
        updated=revision.get("updated"),
    )
