"""Cutting a long answer, and the cursor that continues it.

An answer is made of units: lines, hits, versions. `largest_fitting` sends as many as fit, and always one.
"""

import json
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import Field

from render.answers import Json, Structured, action, as_text
from server.mcp.arguments import Arguments
from server.mcp.errors import invalid_argument
from server.mcp.tool import Call

RESEARCH_CHARS = 20_000  # a research tool's whole answer, which any client can take
USUAL_CHARS = 100_000  # a statute's text, when `max_chars` is not given
MOST_CHARS = 500_000  # any answer, whatever is asked
_WORTH_DIVIDING = 1000
Cursor = str | None  # undescribed, to keep tools/list small: an answer that is cut says how to go on
Entry = TypeVar("Entry")
Answer = TypeVar("Answer", bound=Structured | Json | str)


class Cuttable(Arguments):
    max_chars: Annotated[int | None, Field(ge=2000)] = None
    cursor: Cursor = None

    def room(self, usual: int = MOST_CHARS) -> int:
        return min(self.max_chars or usual, MOST_CHARS)


def size_of(answer: Structured | Json | str) -> int:
    if isinstance(answer, Structured):
        return len(answer.as_json())
    return len(answer if isinstance(answer, str) else as_text(answer))


def largest_fitting(answer_with: Callable[[int], Answer], count: int, room: int = RESEARCH_CHARS) -> Answer:
    """`answer_with(n)` is the answer with the first n of `count` units, cursor included."""
    whole = answer_with(count)
    if count <= 1 or size_of(whole) <= room:
        return whole
    return answer_with(max(1, bisect_right(range(1, count), room, key=lambda n: size_of(answer_with(n)))))


def first_within(units: Iterable[Entry], room: int, size: Callable[[Entry], int]) -> list[Entry]:
    """The leading units whose sizes add up to `room` at most, and always one. It stops reading `units` there."""
    taken: list[Entry] = []
    for unit in units:
        if (room := room - size(unit)) < 0 and taken:
            break
        taken.append(unit)
    return taken


def cut_units(
    call: Call, args: Cuttable, total: int, build: Callable[[int, int], Answer], last: int = 0
) -> Answer:
    """From the cursor to `last` at most, within `max_chars`. `build(start, end)` is the answer with those units."""
    start = offset_of(call, args.cursor, total)
    return largest_fitting(lambda count: build(start, start + count), (last or total) - start, args.room())


def fitting_lines(lines: list[str], start: int, room: int) -> int:
    """Where to stop. A 項, a 号 or a table's row is never split."""
    return start + len(first_within(lines[start:], room, lambda line: len(line) + 1))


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


@dataclass(frozen=True)
class TextPage:
    text: str
    more: Json


def text_page(call: Call, lines: list[str], start: int, end: int) -> TextPage:
    text = "\n".join(lines[start:end]) + _cut_note(end, len(lines))
    return TextPage(text, continuation(call, end, len(lines)))


def _cut_note(end: int, total: int) -> str:
    if end >= total:
        return ""
    return f'\n\n（長いため {total} 行中 {end} 行目で区切りました。続きは cursor: "{end}" で取得できます）'


def cut_lines(
    call: Call, args: Cuttable, lines: list[str], usual: int, build: Callable[[TextPage], Answer]
) -> Answer:
    """With no `max_chars`, the text stops at `usual` characters."""

    def with_lines(start: int, end: int) -> Answer:
        return build(text_page(call, lines, start, end))

    start = offset_of(call, args.cursor, len(lines))
    most = fitting_lines(lines, start, args.room(usual))
    return cut_units(call, args, len(lines), with_lines, most)


def cut_text(call: Call, args: Cuttable, text: str) -> str:
    return cut_lines(call, args, text.split("\n"), MOST_CHARS, lambda page: page.text)


def cut_fields(call: Call, args: Cuttable, answer: Json, *keys: str) -> Json:
    """Pages the lists and texts under `keys`, at any depth. Every page repeats the other keys."""
    if not args.cursor and size_of(answer) <= args.room():
        return answer
    tree = divide(answer, keys)

    def window(start: int, end: int) -> Json:
        shown: Json = tree.between(start, end)
        more = continuation(call, end, tree.end)
        if "next_actions" in more:
            more["next_actions"] += shown.get("next_actions", [])
        return shown | more

    return cut_units(call, args, tree.end, window)


@dataclass(frozen=True)
class Divided:
    """A JSON value that holds the units from `start` to `end`."""

    value: Any
    start: int
    end: int
    parts: dict[Any, "Divided"]  # by key or index; none in a unit

    def between(self, start: int, end: int) -> Any:
        if not self.parts or (start <= self.start and self.end <= end):
            return self.value
        if isinstance(self.value, dict):
            return self.value | {key: part.between(start, end) for key, part in self.parts.items()}
        shown = [
            part.between(start, end) for part in self.parts.values() if part.start < end and start < part.end
        ]
        return "\n".join(shown) if isinstance(self.value, str) else shown


def divide(value: Any, keys: Collection[str], start: int = 0) -> Divided:
    parts: dict[Any, Divided] = {}
    end = start
    if isinstance(value, dict):
        for key in (key for key in value if key in keys and value[key]):
            parts[key] = divide(value[key], keys, end)
            end = parts[key].end
    else:
        for at, entry in enumerate(value.split("\n") if isinstance(value, str) else value):
            is_large = (
                isinstance(entry, dict) and len(json.dumps(entry, ensure_ascii=False)) > _WORTH_DIVIDING
            )
            parts[at] = divide(entry, keys, end) if is_large else Divided(entry, end, end + 1, {})
            end = parts[at].end
    return Divided(value, start, end if parts else start + 1, parts)
