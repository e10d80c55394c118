"""A check's report as JSON, for `check_text` and for `houki check --json`."""

from legal import numbering
from legal.address import Address, ClauseAddress, StatuteAddress
from research.addresses import FoundStatute
from research.checking.models import Checked, Report
from research.findings.models import Finding
from research.mirror import Mirror, timestamp
from server.mcp.errors import Json, action, present
from server.mcp.meta import freshness_fields
from server.mcp.refusals import search_law_action, toc_action
from server.mcp.structured import notice_entry, parts_of
from server.mcp.tool import STATUTES, Call, Profile
from server.mcp.unavailable import load_action

_NO_CITATIONS = (
    "法令・通達などの引用は 1 件も見つかりませんでした。内容が正しいことを確かめたわけではありません"
)


def report_json(mirror: Mirror, report: Report, at: str | None) -> Json:
    """All of it, however long."""
    call = Call("check_text", present({"at": at}), Profile.ALL, mirror, STATUTES)
    return {"citations": [citation_json(call, each, at) for each in report.citations]} | totals_json(
        call, report, at
    )


def totals_json(call: Call, report: Report, at: str | None) -> Json:
    counts = {status.value: count for status, count in report.counts.items()}
    return {
        "summary": {"total": report.total}
        | counts
        | {
            "all_found": report.all_found,
            "findings": report.findings,
            "own_references": report.own_references,
        },
        "meta": {
            "retrieved_at": timestamp(),
            "at": at,
            "law_revision_ids": list(report.revision_ids),
            "warnings": list(report.warnings),
            "freshness": freshness_fields(call, report.freshness),
        },
    } | ({} if report.total else {"note": _NO_CITATIONS})


def citation_json(call: Call, checked: Checked, at: str | None) -> Json:
    place = {"raw": checked.raw, "start": checked.start, "end": checked.end, "status": checked.status.value}
    more = {
        "clause": checked.clause,
        "kind": str(checked.kind),
        "cite": checked.cite,
        "caption": checked.caption,
        "suppl_index": checked.found.suppl_index if isinstance(checked.found, FoundStatute) else None,
        "inferred": checked.is_inferred,
        "judged_on": checked.judged_on,
        "reason": checked.reason,
        "candidates": [*map(_candidate, checked.candidates), *(each._asdict() for each in checked.documents)],
        "findings": [_finding(each) for each in checked.findings],
        "notices": [notice_entry(notice).model_dump(exclude_none=True) for notice in checked.notices],
        "next_actions": _next_actions(call, checked, at),
    }
    named = _address_json(checked.address) if checked.address else {}
    return place | named | {key: value for key, value in more.items() if value}


def _finding(finding: Finding) -> Json:
    shown = {
        "kind": finding.kind.value,
        "message": finding.message,
        "start": finding.start,
        "end": finding.end,
    }
    return shown | present({"expected": finding.expected or None})


def _address_json(address: Address) -> Json:
    keys = parts_of(address)
    if isinstance(address, StatuteAddress):
        keys = {"law_id": address.law.law_id} | keys | {"division": address.division}
    elif isinstance(address, ClauseAddress):
        keys |= {"subdivision": address.subdivision}
    return {key: value for key, value in keys.items() if value}


def _candidate(address: StatuteAddress) -> Json:
    is_a_law = address == StatuteAddress(address.law)
    return _address_json(address) | present(
        {"law_num": address.law.law_num or None} if is_a_law else {"cite": address.cite}
    )


def _what_is_lacking(address: Address | None) -> str:
    if isinstance(address, StatuteAddress):
        return f"{address.law.title}の本文"
    return "通達" if isinstance(address, ClauseAddress) else "文書"


def _next_actions(call: Call, checked: Checked, at: str | None) -> list[Json]:
    address, see = checked.address, checked.see
    if checked.remedy:
        return [load_action(call, f"{_what_is_lacking(address)}を取得します", *checked.remedy)]
    if call.profile is Profile.RESEARCH:
        if checked.is_unknown_name and isinstance(address, StatuteAddress):
            return [action("search", "法令名から検索できます", {"query": address.law.title})]
        return [action("read", "正しい番号を確認できます", {"cite": see.cite, "at": at})] if see else []
    if checked.is_unknown_name and isinstance(address, StatuteAddress):
        return [search_law_action(address.law.title)]
    if isinstance(see, StatuteAddress) and see.article:
        example = {"law_name": see.law.title, "article": numbering.as_argument(see.article), "at": at}
        return [action("get_law", "その見出しの条を読めます", example)]
    if isinstance(see, StatuteAddress):
        return [toc_action(see.law.title, at)]
    if see and isinstance(address, ClauseAddress):
        keyword = f"{address.tsutatsu.abbr} {address.number}"
        return [action("nta_search_tsutatsu", "キーワードから条項を探せます", {"keyword": keyword})]
    return []
