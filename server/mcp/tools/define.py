from itertools import islice
from typing import Annotated

from pydantic import Field

from render.answers import Cited, Structured, parts_of
from research.addresses import resolve
from research.defining import define as defining
from research.errors import Refusal
from server.mcp.arguments import Arguments, Text
from server.mcp.errors import invalid_argument
from server.mcp.paging import Cursor, offset_of
from server.mcp.statutes.fields import AnyAt, day_of
from server.mcp.structured import largest_fitting
from server.mcp.tool import Call, tool

_PAGE = 10
_LONGEST_TEXT = 4000
_NONE_FOUND = "定義は見つかりません。法令に定義のない言葉か、法令が別の言葉を使っている可能性があります"


class Define(Arguments):
    term: Text
    within: Annotated[Text | None, Field(description="その語を使う条（例: 措法67の5）")] = None
    at: AnyAt = None
    cursor: Cursor = None


class DefinitionEntry(Cited):
    text: str
    scope: str
    role: str | None = None


class Definitions(Structured):
    definitions: list[DefinitionEntry]
    notes: list[str] | None = None
    next_cursor: str | None = None


@tool("用語の法令上の定義を、委任先の政省令とともに返す。within に及ぶ定義が先頭。なければ全法令から。")
def define(call: Call, args: Define) -> Definitions:
    day, start = day_of(args.at), offset_of(call, args.cursor)
    try:
        within = resolve(call.mirror, args.within, day) if args.within else None
    except Refusal as refusal:
        refusal.argument = "within"
        raise
    meanings = defining.define(call.mirror, args.term, within, day)
    entries = [_entry(each) for each in islice(meanings.found, start, start + _PAGE + 1)]
    if start and not entries:
        raise invalid_argument(call.tool, "cursor", "next_cursor の値ではありません")
    warning = meanings.warning if entries else _NONE_FOUND
    notes = [warning, *meanings.limits] if warning else meanings.limits

    def answer_with(count: int) -> Definitions:
        cursor = str(start + count) if count < len(entries) else None
        return Definitions(definitions=entries[:count], notes=notes or None, next_cursor=cursor)

    return largest_fitting(answer_with, min(_PAGE, len(entries)))


def _entry(meaning: defining.Meaning) -> DefinitionEntry:
    text, extras = meaning.text, parts_of(meaning.address)
    if len(text) > _LONGEST_TEXT:
        text = text[:_LONGEST_TEXT] + "…（続きは read で読めます）"
    if meaning.caption:
        extras["caption"] = meaning.caption
    if meaning.notes:
        extras["note"] = "。".join(meaning.notes)
    return DefinitionEntry(
        cite=meaning.address.cite, text=text, scope=meaning.scope, role=meaning.role, **extras
    )
