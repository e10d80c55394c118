"""Picking a 編, 章, 節, 款 or 目 out of an edition."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from legal import numbering
from legal.law_tree import DIVISION_UNITS, Division
from legal.text import fold_name
from server.mcp.errors import ToolError, action, invalid_argument, present
from server.mcp.statutes.resolution import MAX_CANDIDATES, toc_action
from server.mcp.statutes.toc import path_of
from server.mcp.tool import Call
from store.editions import Edition

WHOLE_MAIN = "MainProvision"
_STEP = f"(?:{'|'.join(DIVISION_UNITS)})[0-9]+(?:[_:][0-9]+)*"
_PATH = re.compile(f"{WHOLE_MAIN}|{_STEP}(?:/{_STEP})*", re.IGNORECASE)


@dataclass(frozen=True)
class Range:
    path: str
    chain: tuple[Division, ...]  # from the top division down to this one


def range_at(call: Call, edition: Edition, written: str) -> Range:
    path = fold_name(written).strip("/")
    if not _PATH.fullmatch(path):
        hint = f"get_toc の path（例: Part3/Chapter2）か、本則の全体を表す {WHOLE_MAIN} を渡してください"
        raise invalid_argument(call.tool, "path", "path の形式が不正です", hint=hint)
    main = edition.outline.main
    ranges = [Range(WHOLE_MAIN, (main,)), *_ranges(main, "", ())]
    return _only(call, edition, [each for each in ranges if each.path.lower() == path.lower()][:1], path)


def range_numbered(call: Call, edition: Edition, written: dict[str, str | float]) -> Range:
    """`written` holds numbers by tag. Levels above the lowest one given may be left out."""
    wanted = {}
    for tag, value in written.items():
        text = value if isinstance(value, str) else f"{value:g}"
        if not (num := numbering.parse_branched(text, DIVISION_UNITS[tag])):
            hint = f"3、三、第三{DIVISION_UNITS[tag]}、2の2 のいずれかの形式で指定してください"
            raise invalid_argument(call.tool, tag.lower(), f"番号として読めません: {text}", hint=hint)
        wanted[tag] = num
    found = [
        each
        for each in _ranges(edition.outline.main, "", ())
        if each.chain[-1].tag == list(wanted)[-1]
        and wanted.items() <= {(division.tag, division.num) for division in each.chain}
    ]
    label = "".join(numbering.label(num, DIVISION_UNITS[tag]) for tag, num in wanted.items())
    return _only(call, edition, found, label)


def _ranges(parent: Division, path: str, chain: tuple[Division, ...]) -> Iterator[Range]:
    for child in parent.children:
        yield Range(path_of(path, child), (*chain, child))
        yield from _ranges(child, path_of(path, child), (*chain, child))


def _only(call: Call, edition: Edition, found: list[Range], label: str) -> Range:
    if len(found) == 1:
        return found[0]
    if not found:
        raise ToolError(
            "RANGE_NOT_FOUND",
            f"範囲が見つかりません: {label} in {edition.title}",
            hint=f"get_toc で編章節の番号を確認してください。本則の全体は path: {WHOLE_MAIN} で読めます",
            next_actions=[toc_action(call.arguments["law_name"], call.arguments.get("at"))],
        )
    kept = present({name: call.arguments.get(name) for name in ("law_name", "max_chars", "at")})
    raise ToolError(
        "INVALID_ARGUMENT",
        f"{label}に当たる範囲が {len(found)} 件あり、1 つに決まりません",
        tool=call.tool,
        hint=f"path で指定してください: {', '.join(each.path for each in found)}",
        next_actions=[
            action(call.tool, " ".join(division.title for division in each.chain), kept | {"path": each.path})
            for each in found[:MAX_CANDIDATES]
        ],
    )
