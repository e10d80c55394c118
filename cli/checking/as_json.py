"""The outcomes for programs: `check_text`'s result for each file, with places."""

from dataclasses import asdict
from datetime import date

from cli.checking.outcomes import CheckedFile, Outcomes
from formats.errors import about_unread_pages
from formats.file_text import FileText
from research.mirror import Mirror
from server.mcp.check_report import report_json
from server.mcp.errors import Json


def file_json(mirror: Mirror, checked: CheckedFile, at: date | None) -> Json:
    file = checked.file
    answer = report_json(mirror, checked.report, at.isoformat() if at else None)
    for citation in answer["citations"]:
        citation["raw"] = file.shown[citation["start"] : citation["end"]]
        for entry in (citation, *citation.get("findings", ())):
            entry |= _place(file, entry["start"])
    if file.unread_pages:
        answer["summary"] |= {"all_found": False, "unread_pages": file.unread_pages}
        answer["meta"]["warnings"].append(about_unread_pages(file.unread_pages).english)
    return answer


def _place(file: FileText, offset: int) -> Json:
    """A citation's own `paragraph` is its 項, so Word's is only under `location`."""
    place = file.place_of(offset)
    known = {key: value for key, value in asdict(place).items() if value}
    plain = {key: known[key] for key in ("line", "column", "page", "sheet", "cell") if key in known}
    inside = {key: value for key, value in known.items() if key not in ("line", "column")}
    return plain | ({"location": inside, "where": place.english} if inside else {})


def files_json(mirror: Mirror, outcomes: Outcomes, at: date | None) -> Json:
    read = [{"path": each.name} | file_json(mirror, each, at) for each in outcomes.checked]
    unread = [{"path": each.name, "error": each.message, "cause": each.cause} for each in outcomes.unread]
    counts = {status.value: count for status, count in outcomes.counts.items()}
    files = {"files": len(read), "unread_files": len(unread), "skipped_files": outcomes.skipped}
    verdict = {"all_found": outcomes.all_found, "findings": outcomes.findings}
    return {"files": [*read, *unread], "summary": files | {"total": sum(counts.values())} | counts | verdict}
