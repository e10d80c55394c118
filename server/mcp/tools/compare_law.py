from typing import Annotated

from pydantic import Field

from legal import numbering
from legal.law_tree import ProvisionKind
from legal.layout.law_markdown import lines_of
from render.answers import Json, action, gap_entry, present
from research.appendices import appendix_name
from research.history import compare
from research.history.compare import ProvisionChange, Side
from server.mcp.arguments import Day, Ordinal
from server.mcp.cutting import Cuttable, cut_units
from server.mcp.meta import amendment, edition_meta
from server.mcp.paging import USUAL_CHARS, continuation, offset_of
from server.mcp.statutes.differences import markdown_diff
from server.mcp.statutes.fields import Article, LawName, day_of
from server.mcp.tool import Call, Profile, tool


class CompareLaw(Cuttable):
    law_name: LawName
    from_: Annotated[Day, Field(alias="from", description="比較元の時点")]
    to: Annotated[Day | None, Field(description="比較先の時点（省略時は今日）")] = None
    article: Article | None = None
    suppl_index: Annotated[Ordinal | None, Field(description="比べる附則の番号（to の時点）")] = None
    limit: Annotated[int, Field(ge=1, le=200)] = 20


@tool(
    "2 つの時点の間で法令の本則と別表がどう変わったかを条ごとに返す（~~削除~~、**追加**）。改正法と経過措置の附則も示す。"
)
def compare_law(call: Call, args: CompareLaw) -> Json:
    comparison = compare.compare_law(
        call.mirror, args.law_name, day_of(args.from_), day_of(args.to), args.article, args.suppl_index or 0
    )
    changes, law = comparison.changes, comparison.provenance.law
    start, room = offset_of(call, args.cursor, len(changes)), USUAL_CHARS
    entries: list[Json] = []
    for change in changes[start : start + args.limit]:
        entry = _entry(call, args, change)
        room -= len(entry["diff"])
        if room < 0 and entries:
            break
        entries.append(entry)
    gaps = [gap_entry(call.location, gap).model_dump(exclude_none=True) for gap in comparison.gaps]
    about = {
        "total": len(changes),
        "from": _side(comparison.before),
        "to": _side(comparison.after),
        "amendments": [
            amendment(law, each.revision) | {"suppl_index": each.suppl_index} | present({"cite": each.cite})
            for each in comparison.amendments
        ],
        "meta": edition_meta(call, comparison.provenance, args.to),
    } | present({"gaps": gaps or None})

    def answer_with(first: int, end: int) -> Json:
        return {"changes": entries[: end - first]} | about | continuation(call, end, len(changes))

    return cut_units(call, args, len(changes), answer_with, start + len(entries))


def _entry(call: Call, args: CompareLaw, change: ProvisionChange) -> Json:
    provision = change.provision
    names = {
        ProvisionKind.ARTICLE: numbering.as_argument(provision.num),
        ProvisionKind.BODY: "附則" if provision.suppl_index else "本則",
    }
    before, after = (
        [held.caption, *lines_of(element)] if held and element is not None else []
        for held, element in zip((change.before, change.after), change.elements, strict=True)
    )
    entry: Json = {
        "article": names.get(provision.kind) or appendix_name(provision),
        "caption": provision.caption or None,
        "change": change.difference,
        "diff": markdown_diff(before, after),
        "cite": change.address.cite,
    }
    longest = min(USUAL_CHARS, args.max_chars // 3) if args.max_chars else USUAL_CHARS
    if len(entry["diff"]) > longest:
        kept = entry["diff"][:longest]
        entry["diff"] = (kept.rpartition("\n")[0] or kept) + "\n（差分が長いため以下を省きました）"
        entry |= {"truncated": True, "next_actions": [_reading(call, args, change, entry["article"])]}
    return entry


def _reading(call: Call, args: CompareLaw, change: ProvisionChange, name: str) -> Json:
    at = args.to if change.after else args.from_
    if call.profile is Profile.RESEARCH or change.provision.suppl_index:
        return action("read", "全文を読めます", {"cite": change.address.cite, "at": at})
    selector = {ProvisionKind.ARTICLE: "article", ProvisionKind.BODY: None}.get(
        change.provision.kind, "appendix"
    )
    example = {"law_name": args.law_name, "at": at} | ({selector: name} if selector else {})
    return action("get_law", "全文を読めます", example)


def _side(side: Side) -> Json:
    keys = {"law_revision_id": side.revision_id, "at": side.day.isoformat(), "title": side.title}
    return keys | present({"warnings": side.warnings or None})
