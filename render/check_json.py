"""A check's report as JSON, for `check_text` and for `houki check --json`."""

from collections import Counter
from datetime import date

from legal import numbering
from legal.address import Address, ClauseAddress, StatuteAddress
from legal.layout.unread import UnreadKind, UnreadPart, unread_notes
from legal.layout.user_document import UserDocument
from render.answers import (
    Json,
    action,
    filled,
    freshness_fields,
    iso,
    load_action,
    notice_entry,
    parts_of,
    present,
    search_clauses_action,
    search_law_action,
    toc_action,
)
from render.checks import NO_CITATIONS, CheckedFile, CheckResults
from research.addresses import FoundStatute
from research.checking.models import Checked, Report
from research.findings.models import Claim, ClaimVerdict, Finding
from research.mirror import Location, timestamp


def totals_json(location: Location, report: Report, at: str | None) -> Json:
    counts = {status.value: count for status, count in report.counts.items()}
    notes, period = unread_notes(report.unread), report.period
    pages = [each.place.page for each in report.unread if each.kind is UnreadKind.SCAN]
    answer: Json = {
        "summary": {"total": report.total}
        | counts
        | {
            "ok": report.ok,
            "all_found": report.all_found,
            "findings": report.findings,
            "own_references": report.own_references,
            "claims": _claim_counts(report.claim_counts),
        }
        | ({"period": period.period.label, "period_from": period.origin.value} if period else {})
        | present({"unread": len(report.unread) or None, "unread_pages": pages or None}),
        "meta": {
            "retrieved_at": timestamp(),
            "at": at,
            "law_revision_ids": list(report.revision_ids),
            "warnings": [*report.warnings, *(note.japanese for note in notes)],
            "freshness": freshness_fields(location, report.freshness),
        },
    }
    unread = [_unread_part(each) for each in report.unread]
    return answer | present({"unread": unread or None, "note": None if report.total else NO_CITATIONS})


def _claim_counts(counts: Counter[ClaimVerdict]) -> Json:
    return {verdict.value: counts[verdict] for verdict in ClaimVerdict}


def claim_json(claim: Claim) -> Json:
    own = {"raw": claim.raw, "start": claim.start, "end": claim.end}
    more = {
        "cite": claim.cite,
        "source": claim.source,
        "reason": claim.reason,
        "period": claim.period and claim.period.label,
    }
    verdict = {"kind": claim.kind.value, "verdict": claim.verdict.value}
    return own | verdict | filled(more)


def _unread_part(part: UnreadPart) -> Json:
    known = {"name": part.name, "where": part.place.english, "location": part.place.coordinates}
    return {"kind": part.kind.value} | filled(known)


def citation_json(
    location: Location, checked: Checked, at: str | None, *, research_only: bool = False
) -> Json:
    """`research_only` keeps its next actions to the tools of the research profile."""
    place = {"raw": checked.raw, "start": checked.start, "end": checked.end, "status": checked.status.value}
    more = {
        "clause": checked.clause,
        "kind": str(checked.kind),
        "cite": checked.cite,
        "caption": checked.caption,
        "suppl_index": checked.found.suppl_index if isinstance(checked.found, FoundStatute) else None,
        "outcome": checked.outcome,
        "inferred": checked.is_inferred,
        "judged_on": checked.judged_on,
        "reason": checked.reason,
        "candidates": [*map(_candidate, checked.candidates), *(each._asdict() for each in checked.documents)],
        "findings": [_finding(each) for each in checked.findings],
        "notices": [notice_entry(notice).as_dict() for notice in checked.notices],
        "next_actions": _next_actions(location, checked, at, research_only),
    }
    named = _address_json(checked.address) if checked.address else {}
    counted = present({"cited_by_count": checked.cited_by_count})
    return place | named | counted | filled(more)


def _finding(finding: Finding) -> Json:
    shown = {
        "kind": finding.kind.value,
        "message": finding.message,
        "start": finding.start,
        "end": finding.end,
    }
    more = {"expected": finding.expected, "right": finding.right, "was_right_until": finding.was_right_until}
    return shown | filled(more)


def _address_json(address: Address) -> Json:
    keys = parts_of(address)
    if isinstance(address, StatuteAddress):
        keys = {"law_id": address.law.law_id} | keys | {"division": address.division}
    elif isinstance(address, ClauseAddress):
        keys |= {"subdivision": address.subdivision}
    return filled(keys)


def _candidate(address: StatuteAddress) -> Json:
    is_a_law = address == StatuteAddress(address.law)
    return _address_json(address) | present(
        {"law_num": address.law.law_num or None} if is_a_law else {"cite": address.cite}
    )


def _what_is_lacking(address: Address | None) -> str:
    if isinstance(address, StatuteAddress):
        return f"{address.law.title}の本文"
    return "通達" if isinstance(address, ClauseAddress) else "文書"


def _next_actions(location: Location, checked: Checked, at: str | None, research_only: bool) -> list[Json]:
    address, see = checked.address, checked.see
    if checked.remedy:
        return [load_action(location, f"{_what_is_lacking(address)}を取得します", *checked.remedy)]
    if research_only:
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
        return [search_clauses_action(keyword)]
    return []


def file_json(location: Location, checked: CheckedFile, at: date | None) -> Json:
    file = checked.file
    report, day = checked.report, iso(at)
    answer: Json = {"citations": [citation_json(location, each, day) for each in report.citations]}
    answer["claims"] = [claim_json(each) | _place(file, each.start) for each in report.claims]
    answer |= totals_json(location, report, day)
    for citation in answer["citations"]:
        for entry in (citation, *citation.get("findings", ())):
            entry |= _place(file, entry["start"])
    return answer


def _place(file: UserDocument, offset: int) -> Json:
    """A citation's own `paragraph` is its 項, so Word's is only under `location`."""
    place = file.place_of(offset)
    known = place.coordinates
    plain = {key: known[key] for key in ("line", "column", "page", "slide", "sheet", "cell") if key in known}
    inside = {key: value for key, value in known.items() if key not in ("line", "column")}
    return plain | ({"location": inside, "where": place.english} if inside else {})


def files_json(location: Location, results: CheckResults, at: date | None) -> Json:
    read = [{"path": each.name} | file_json(location, each, at) for each in results.checked]
    unread = [{"path": each.name, "error": each.message, "cause": each.cause} for each in results.unread]
    counts = {status.value: count for status, count in results.counts.items()}
    files = {"files": len(read), "unread_files": len(unread), "skipped_files": results.skipped}
    verdict = {"ok": results.ok, "all_found": results.all_found, "findings": results.findings}
    claims = {"claims": _claim_counts(results.claim_counts)}
    return {
        "files": [*read, *unread],
        "summary": files | {"total": sum(counts.values())} | counts | verdict | claims,
    }
