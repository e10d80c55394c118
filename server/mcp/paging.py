"""Cutting a long answer, and the cursor that continues it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from render.answers import Json, action
from server.mcp.errors import invalid_argument
from server.mcp.tool import Call

USUAL_CHARS = 100_000
Cursor = str | None  # undescribed, to keep tools/list small: an answer that is cut says how to go on
Entry = TypeVar("Entry")


def offset_of(call: Call, cursor: str | None, total: int | None = None) -> int:
    if cursor is None:
        return 0
    if not (cursor.isascii() and cursor.isdigit() and len(cursor) < 9) or (
        total is not None and int(cursor) >= max(total, 1)
    ):
        hint = "同じ引数で呼んだ応答の next_cursor をそのまま渡してください"
        raise invalid_argument(call.tool, "cursor", "next_cursor の値ではありません", hint=hint)
    return int(cursor)


def continuation(call: Call, end: int, total: int) -> Json:
    """The keys that an answer gains when it stops at `end` of `total`."""
    if end >= total:
        return {}
    return {
        "truncated": True,
        "next_cursor": str(end),
        "next_actions": [action(call.tool, "続きを取得できます", call.again(cursor=str(end)))],
    }


def page_of(call: Call, entries: Sequence[Entry], cursor: str | None, limit: int) -> tuple[list[Entry], Json]:
    start = offset_of(call, cursor, len(entries))
    return list(entries[start : start + limit]), continuation(call, start + limit, len(entries))


def fitting(sizes: Sequence[int], start: int, room: int) -> int:
    """Where to stop so as to stay within `room`. One entry is always taken."""
    used = 0
    for place in range(start, len(sizes)):
        used += sizes[place]
        if used > room and place > start:
            return place
    return len(sizes)


@dataclass(frozen=True)
class TextPage:
    text: str
    more: Json


def fitting_lines(lines: list[str], start: int, room: int) -> int:
    """Cuts between lines: a 項, a 号 or a table row is never split."""
    return fitting([len(line) + 1 for line in lines], start, room)


def text_page(call: Call, lines: list[str], start: int, end: int) -> TextPage:
    text = "\n".join(lines[start:end]) + _cut_note(end, len(lines))
    return TextPage(text, continuation(call, end, len(lines)))


def _cut_note(end: int, total: int) -> str:
    if end >= total:
        return ""
    return f'\n\n（長いため {total} 行中 {end} 行目で区切りました。続きは cursor: "{end}" で取得できます）'
