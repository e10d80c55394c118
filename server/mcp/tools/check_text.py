from collections import Counter
from typing import Annotated

from pydantic import Field

from legal.citations.models import ClauseCitation, StatuteCitation
from legal.citations.prose import citations_in_prose
from server.mcp.arguments import Arguments, Text
from server.mcp.checking.clauses import ClauseChecker
from server.mcp.checking.statutes import StatuteChecker
from server.mcp.errors import Json
from server.mcp.statutes.fields import At, day_of
from server.mcp.statutes.provenance import freshness
from server.mcp.tool import Call, tool
from store.citations.library import Catalogue
from store.clauses import count_clauses
from store.clock import timestamp
from store.laws import has_laws
from store.reader import State, StoreUnavailable

MAX_TEXT_LENGTH = 200_000
STATUSES = ("found", "not_found", "deleted", "repealed", "caption_mismatch", "ambiguous", "unchecked")


class CheckText(Arguments):
    text: Annotated[Text, Field(max_length=MAX_TEXT_LENGTH, description="メモや回答の全文")]
    at: At = None


@tool(
    "文章の中の法令・通達の引用（第22条第2項、法法22②、法基通9-2-9 など）をすべて見つけ、実在するかを 1 件ずつ判定する。"
)
def check_text(call: Call, args: CheckText) -> Json:
    if not has_laws(call.store) and not count_clauses(call.store):
        raise StoreUnavailable(State.NOT_LOADED)
    day = day_of(args.at)
    statutes, clauses = StatuteChecker(call, day), ClauseChecker(call, day)
    entries = []
    for citation in citations_in_prose(args.text, Catalogue(call.store, day)):
        start, end = citation.start, citation.end
        if isinstance(citation, StatuteCitation):
            start, verdict = _with_opening_mark(args.text, citation), statutes.check(citation)
        elif isinstance(citation, ClauseCitation):
            verdict = clauses.check(citation)
        else:
            continue
        entries.append(
            {"raw": args.text[start:end], "start": start, "end": end, "status": verdict["status"]} | verdict
        )
    entries.sort(key=lambda entry: entry["start"])
    counts = Counter(entry["status"] for entry in entries)
    summary = {"total": len(entries)} | {status: counts[status] for status in STATUSES}
    return {
        "citations": entries,
        "summary": summary | {"all_found": counts["found"] == len(entries)},
        "meta": {
            "retrieved_at": timestamp(),
            "at": args.at,
            "law_revision_ids": [edition.revision_id for edition in statutes.editions.values()],
            "warnings": statutes.warnings(),
            "freshness": freshness(call),
        },
    }


def _with_opening_mark(text: str, citation: StatuteCitation) -> int:
    """Where 「民法」第1条 starts, so that `raw` holds both of a pair."""
    for opening, closing in ("「」", "『』", "【】", "[]", ("**", "**"), "**", "``"):
        if (
            text.endswith(opening, 0, citation.start)
            and closing in text[citation.start : citation.written.start]
        ):
            return citation.start - len(opening)
    return citation.start
