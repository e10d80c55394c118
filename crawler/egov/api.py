"""Reading the JSON of e-Gov's API v2."""

import json
import re
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from crawler.spider import FetchError
from legal.history.timeline import REVISION_ID
from legal.law_tree import without_indentation
from store.clock import as_date
from store.ingest.prepare import LawRecord, RevisionRecord

_MALFORMED = (AttributeError, KeyError, TypeError, ValueError)


@dataclass(frozen=True)
class BadRow:
    number: int  # on its page, from 1
    law_id: str | None
    why: str
    law: LawRecord | None  # set if the law's own fields could be read


@dataclass
class CataloguePage:
    total: int  # of the whole list
    next_offset: int | None
    current: list[RevisionRecord] = field(default_factory=list)  # each law's revision in force
    bad_rows: list[BadRow] = field(default_factory=list)


def parse_catalogue_page(body: bytes) -> CataloguePage:
    try:
        listing = json.loads(body)
        page = CataloguePage(int(listing["total_count"]), int(listing.get("next_offset") or 0) or None)
        rows = list(listing["laws"])
    except _MALFORMED as error:
        raise FetchError(f"not e-Gov's list of laws ({error!r})") from error
    for number, row in enumerate(rows, start=1):
        law_id = law = None
        try:
            law_id = _text(row["law_info"], "law_id")
            law = _law(row["law_info"], row["revision_info"])
            page.current.append(_revision(law, row["revision_info"]))
        except _MALFORMED as error:
            page.bad_rows.append(BadRow(number, law_id, f"unreadable row in the catalogue ({error!r})", law))
    if len(page.bad_rows) > max(1, len(page.current)):
        raise FetchError(f"not e-Gov's list of laws: most of it is like this {page.bad_rows[0].why}")
    return page


def parse_revision_list(body: bytes) -> list[RevisionRecord]:
    """Newest first."""
    try:
        listing = json.loads(body)
        records = [_revision(_law(listing["law_info"], each), each) for each in listing["revisions"]]
    except _MALFORMED as error:
        raise FetchError(f"not e-Gov's list of revisions ({error!r})") from error
    if not records:
        raise FetchError("the list of revisions is empty")
    return records


def _law(law: dict[str, Any], revision: dict[str, Any]) -> LawRecord:
    repealed_on = None
    if revision.get("repeal_status") not in (None, False, "None"):
        repealed_on = as_date(revision.get("repeal_date")) or _enforced_on(revision)
    keeps_effect = bool(revision.get("remain_in_force"))
    return LawRecord(
        law_id=_text(law, "law_id"),
        title=without_indentation(_text(revision, "law_title")),
        law_num=_text(law, "law_num"),
        law_type=_optional_text(law, "law_type") or "Misc",
        promulgated_on=as_date(law.get("promulgation_date")),
        category=_optional_text(revision, "category"),
        repealed_on=None if keeps_effect else repealed_on,
        repealed_with_effect_on=repealed_on if keeps_effect else None,
        abbreviations=tuple((_optional_text(revision, "abbrev") or "").split(",")),
    )


def _revision(law: LawRecord, revision: dict[str, Any]) -> RevisionRecord:
    return RevisionRecord(
        law,
        stamp=_revision_id(revision)["stamp"],
        enforced_on=_enforced_on(revision),
        unenforced=revision.get("current_revision_status") == "UnEnforced",
        enforcement_comment=_optional_text(revision, "amendment_enforcement_comment"),
        amendment_law_num=_optional_text(revision, "amendment_law_num"),
        amendment_law_title=_optional_text(revision, "amendment_law_title"),
        amendment_promulgated_on=as_date(revision.get("amendment_promulgate_date")),
        updated=_optional_text(revision, "updated"),
    )


def _revision_id(revision: dict[str, Any]) -> re.Match[str]:
    if not (match := REVISION_ID.fullmatch(revision["law_revision_id"])):
        raise ValueError(f"malformed revision id {revision['law_revision_id']}")
    return match


def _enforced_on(revision: dict[str, Any]) -> date:
    return datetime.strptime(_revision_id(revision)["day"], "%Y%m%d").date()


def _text(fields: dict[str, Any], name: str) -> str:
    value = fields[name]
    if not isinstance(value, str):
        raise TypeError(f"{name} is not text")
    return value


def _optional_text(fields: dict[str, Any], name: str) -> str | None:
    return _text(fields, name) if fields.get(name) else None
