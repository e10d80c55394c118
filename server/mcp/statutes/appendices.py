"""Picking a 別表, a 様式 or the 前文 out of an edition."""

import re

from legal import numbering
from legal.appendix_names import appendix_key
from legal.law_tree import ProvisionKind
from legal.text import fold_name
from server.mcp.errors import ToolError, action
from server.mcp.statutes.resolution import MAX_CANDIDATES, toc_action
from server.mcp.tool import Call
from store.editions import Edition, HeldProvision

_BY_ORDER = re.compile(r"(別表|前文)[(（]([0-9]+)[)）]")


def appendix_name(placed: HeldProvision) -> str:
    """Titles repeat or are blank, so the sure address is the order: 別表(2) is the second, whatever its title."""
    return f"{'前文' if placed.kind is ProvisionKind.PREAMBLE else '別表'}({placed.num})"


def select_appendix(
    call: Call, edition: Edition, written: str | float, suppl_index: int
) -> list[HeldProvision]:
    name = fold_name(written) if isinstance(written, str) else f"{written:g}"
    if name in ("前文", "制定文") and (front := edition.of_kind(ProvisionKind.PREAMBLE)):
        return front
    held = [placed for placed in edition.of_kind(ProvisionKind.APPENDIX) if placed.suppl_index == suppl_index]
    if by_order := _BY_ORDER.fullmatch(name):
        kind = ProvisionKind.PREAMBLE if by_order[1] == "前文" else ProvisionKind.APPENDIX
        found = list(filter(None, [edition.find(by_order[2], suppl_index, kind)]))
    else:
        found = _titled(held, name, "附則別表" if suppl_index else "別表")
    if len(found) == 1:
        return found
    listed = "、".join(f"{appendix_name(placed)} {placed.caption}" for placed in (found or held)[:30])
    if found:
        raise ToolError(
            "INVALID_ARGUMENT",
            f"「{name}」に当たる別表などが {len(found)} 件あります",
            tool=call.tool,
            hint=f"appendix に次のどれかの番号を指定してください: {listed}",
            next_actions=[
                action(call.tool, placed.caption, call.again(appendix=appendix_name(placed)))
                for placed in found[:MAX_CANDIDATES]
            ],
        )
    raise ToolError(
        "ARTICLE_NOT_FOUND",
        f"別表などが見つかりません: {name} in {edition.title}",
        hint=f"あるのは次のものです: {listed}" if held else "別表や様式はありません",
        next_actions=[toc_action(call.arguments["law_name"], call.arguments.get("at"))],
    )


def _titled(held: list[HeldProvision], name: str, table: str) -> list[HeldProvision]:
    if exact := [placed for placed in held if fold_name(placed.caption) == name]:
        return exact
    num = numbering.parse_branched(name, "号")
    key = table + numbering.as_argument(num) if num else appendix_key(name)
    found = [placed for placed in held if appendix_key(placed.caption) in (key, f"附則{key}")]
    # A law's only table bears no number.
    return found or [placed for placed in held if num == "1" and appendix_key(placed.caption) == table]
