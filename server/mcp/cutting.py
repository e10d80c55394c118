"""Keeping a released tool's answer within `max_chars`, and within what any client can take."""

import json
from bisect import bisect_right
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import Field

from render.answers import Json, as_text
from server.mcp.arguments import Arguments
from server.mcp.paging import Cursor, TextPage, continuation, fitting_lines, offset_of, text_page
from server.mcp.tool import Call, Profile

MOST_CHARS = 500_000
_LARGE = 20_000
_WORTH_DIVIDING = 1000
MaxChars = Annotated[int | None, Field(ge=2000)]
Answer = TypeVar("Answer", Json, str, Json | str)


class Cuttable(Arguments):
    max_chars: MaxChars = None
    cursor: Cursor = None


def size_of(answer: Json | str) -> int:
    return len(answer if isinstance(answer, str) else as_text(answer))


def cut_units(
    call: Call, args: Cuttable, total: int, build: Callable[[int, int], Answer], most: int = 0
) -> Answer:
    """`build(start, end)` is the answer with those units, and says how to go on. One is always sent."""
    start, room = offset_of(call, args.cursor, total), min(args.max_chars or MOST_CHARS, MOST_CHARS)
    ends = range(start + 1, (most or total) + 1)
    whole = build(start, ends[-1] if ends else start)
    if len(ends) > 1 and size_of(whole) > room:
        count = bisect_right(ends, room, key=lambda end: size_of(build(start, end)))
        return build(start, start + max(1, count))
    return whole


def cut_lines(
    call: Call, args: Cuttable, lines: list[str], usual: int, build: Callable[[TextPage], Answer]
) -> Answer:
    """With no `max_chars`, the text stops at `usual` characters."""

    def with_lines(start: int, end: int) -> Answer:
        return build(text_page(call, lines, start, end))

    start = offset_of(call, args.cursor, len(lines))
    most = fitting_lines(lines, start, min(args.max_chars or usual, MOST_CHARS))
    return cut_units(call, args, len(lines), with_lines, most)


def cut_text(call: Call, args: Cuttable, text: str) -> str:
    return cut_lines(call, args, text.split("\n"), MOST_CHARS, lambda page: page.text)


def cut_fields(call: Call, args: Cuttable, answer: Json, *keys: str) -> Json:
    """Shares out the lists and texts under these keys, at any depth. Every page has the other keys."""
    if not args.cursor and size_of(answer) <= min(args.max_chars or MOST_CHARS, MOST_CHARS):
        return answer
    tree = divide(answer, keys)

    def window(start: int, end: int) -> Json:
        shown: Json = tree.between(start, end)
        more = continuation(call, end, tree.end)
        if "next_actions" in more:
            more["next_actions"] += shown.get("next_actions", [])
        return shown | more

    return cut_units(call, args, tree.end, window)


def pointing_at_read(call: Call, answer: Json) -> Json:
    if call.profile is not Profile.ALL or "hint" in answer or size_of(answer) <= _LARGE:
        return answer
    return answer | {"hint": f"大きな応答です。read なら、目次も本文も {_LARGE:,} 文字ずつ読めます"}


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
