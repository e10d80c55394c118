from typing import Annotated, Literal

from pydantic import Field

from research.reading import read as reading
from research.reading.contents import Entry
from research.tracing.rewriting import Substitution
from server.mcp.arguments import Arguments, Text
from server.mcp.errors import Json
from server.mcp.paging import Cursor, offset_of
from server.mcp.statutes.fields import AnyAt, Cite, day_of
from server.mcp.structured import Cited, NoticeEntry, Structured, largest_fitting, notice_entry, parts_of
from server.mcp.tool import Call, tool
from server.plain_text import lines_of_blocks, unplaced_line

_NEWEST_SUPPLEMENTS = 5
_MOST_PDFS = 20
_MOST_COMMENTARIES = 20
_LONGEST_LEAD_IN = 3000


Unit = str | Substitution | Entry


class Read(Arguments):
    cite: Cite
    at: AnyAt = None
    view: Annotated[Literal["text", "skeleton"], Field(description="skeleton は括弧書きを外に出す")] = "text"
    rows: Annotated[Text | None, Field(description="この語を含む表の行だけを返す")] = None
    as_applied_by: Annotated[Text | None, Field(description="この規定による読替え後の文にする")] = None
    cursor: Cursor = None


class Listed(Structured):
    cite: str
    title: str


class Unplaced(Structured):
    old: str
    new: str | None
    reason: str


class ReadAnswer(Cited):
    title: str
    text: str
    lead_in: str | None = None
    contents: list[Listed] | None = None
    unplaced: list[Unplaced] | None = None
    url: str
    notices: list[NoticeEntry]
    next_cursor: str | None = None


@tool(
    "引用で指定した条・項・号、別表、改正法附則、通達、文書、裁決を読む。法令名や章なら目次を返す。"
    "notices（特例・期限・未施行の改正）は利用者に伝える。"
)
def read(call: Call, args: Read) -> ReadAnswer:
    result = reading.read(
        call.mirror,
        args.cite,
        day_of(args.at),
        view=reading.View(args.view),
        rows=args.rows or "",
        as_applied_by=args.as_applied_by or "",
    )
    units = _units(result)
    start = offset_of(call, args.cursor, len(units))
    return largest_fitting(lambda count: _answer(result, units, start, start + count), len(units) - start)


def whole_answer(result: reading.Reading) -> ReadAnswer:
    units = _units(result)
    return _answer(result, units, 0, len(units))


def _units(result: reading.Reading) -> list[Unit]:
    units: list[Unit] = [
        *lines_of_blocks(result.blocks),
        *result.unplaced,
        *result.contents,
        *result.supplements[:_NEWEST_SUPPLEMENTS],
    ]
    if earlier := result.supplements[_NEWEST_SUPPLEMENTS:]:
        units.append(f"ほかに附則が {len(earlier)} 本あり、「{earlier[0].cite}」の形で読めます。")
    return units


def _answer(result: reading.Reading, units: list[Unit], start: int, end: int) -> ReadAnswer:
    shown, is_first = units[start:end], start == 0
    lead_in = "\n".join(lines_of_blocks(result.lead_in)) if is_first else ""
    if len(lead_in) > _LONGEST_LEAD_IN:
        lead_in = f"{lead_in[:_LONGEST_LEAD_IN]}…（以下略）"
    return ReadAnswer(
        cite=result.found.cite,
        title=result.title,
        text="\n".join(map(_line, shown)),
        lead_in=lead_in or None,
        contents=[Listed(cite=unit.cite, title=unit.title) for unit in shown if isinstance(unit, Entry)]
        or None,
        unplaced=[
            Unplaced(old=unit.old, new=unit.new, reason=unit.reason)
            for unit in shown
            if isinstance(unit, Substitution)
        ]
        or None,
        url=result.origin.url,
        notices=[notice_entry(notice) for notice in result.notices] if is_first else [],
        next_cursor=str(end) if end < len(units) else None,
        **parts_of(result.found.address),
        **(_about(result) if is_first else {}),
    )


def _line(unit: Unit) -> str:
    if isinstance(unit, Substitution):
        return unplaced_line(unit)
    return unit.title if isinstance(unit, Entry) else unit


def _about(result: reading.Reading) -> Json:
    origin = result.origin
    about: Json = {}
    if origin.dated:
        about["issuedAt" if origin.legal_status else "enforced_on"] = origin.dated.isoformat()
    if origin.fetched_at:
        about["fetched_at"] = origin.fetched_at[:10]
    if origin.legal_status:
        about["legal_status"] = origin.legal_status.note
    if shown := result.commentaries[:_MOST_COMMENTARIES]:
        about["commentaries"] = [{"cite": each.cite, "title": each.title[:100]} for each in shown]
    if result.pdfs:
        about["pdfs"] = [{"title": pdf.title[:100], "url": pdf.url} for pdf in result.pdfs[:_MOST_PDFS]]
        about["pdf_count"] = len(result.pdfs)
    return about
