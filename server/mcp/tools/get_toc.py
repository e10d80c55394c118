from typing import Annotated, Literal

from pydantic import Field

from render.answers import Json
from research.statutes.outlines import LawOutline, law_outline
from server.mcp.arguments import Ordinal
from server.mcp.cutting import Cuttable, cut_units, divide, pointing_at_read
from server.mcp.meta import edition_meta
from server.mcp.paging import continuation
from server.mcp.statutes.fields import At, LawName, date_of
from server.mcp.statutes.toc import toc_fields, toc_markdown
from server.mcp.tool import Call, tool

_NOTES = {
    "list": "附則は一覧だけを返しました。条まで見るには suppl: full、本文は get_law_range の suppl_index を使ってください。",
    "full": "附則の条も返しました。",
    "none": "附則は件数だけを返しました。",
}


class GetToc(Cuttable):
    law_name: LawName
    at: At = None
    depth: Annotated[Ordinal | None, Field(description="返す階層の数")] = None
    suppl: Annotated[Literal["list", "full", "none"], Field(description="附則の返し方")] = "list"
    with_amend_titles: Annotated[bool, Field(description="附則に改正法の題名を付ける")] = False


@tool("法令の目次（編章節・条の見出し・附則・別表）を返す。path と附則の index は get_law_range に渡せる。")
def get_toc(call: Call, args: GetToc) -> Json:
    is_full = args.suppl == "full"
    outline = law_outline(call.mirror, args.law_name, date_of(args.at), args.depth, fill_supplements=is_full)
    fields = toc_fields(outline, with_titles=args.with_amend_titles)
    if args.suppl == "none":
        fields["suppl_provisions"] = []
    nodes = [each for node in outline.main for each in node.walk()]
    was_cut = any(node.is_cut for node in nodes)
    rest: Json = {
        "suppl": _summary(args, outline),
        "meta": edition_meta(call, outline.provenance, args.at),
        "node_count": len(nodes),
        "truncated": was_cut,
        "truncated_by": "depth" if was_cut else None,
    }
    entries = divide(fields, (*fields, "children"))

    def answer_with(start: int, end: int) -> Json:
        shown = entries.between(start, end)
        more = continuation(call, end, entries.end)
        answer: Json = {"markdown": toc_markdown(outline, shown, rest["meta"]), **shown, **rest, **more}
        return pointing_at_read(call, answer | ({"truncated_by": "max_chars"} if more else {}))

    return cut_units(call, args, entries.end, answer_with)


def _summary(args: GetToc, outline: LawOutline) -> Json:
    supplements = outline.supplements
    summary: Json = {
        "mode": args.suppl,
        "count": len(supplements),
        "article_count": sum(each.article_count for each in supplements),
        "note": _NOTES[args.suppl],
    }
    unfilled = [each.index for each in supplements if each.article_count and not each.children]
    if args.suppl == "full" and unfilled:
        summary["truncated"] = True
        summary["note"] += (
            f"多いため附則({unfilled[0]})以降の条は省きました。get_law_range の suppl_index で読めます。"
        )
    if args.suppl == "none" or not args.with_amend_titles:
        return summary
    if not outline.knows_amending_titles:
        summary["note"] += "改正履歴がローカル DB に無いため、改正法の題名は付けていません。"
        return summary
    matched = sum(bool(each.amending_title) for each in supplements)
    summary["amend_law_titles"] = {
        "matched": matched,
        "unmatched": sum(bool(each.division.amend_law_num) for each in supplements) - matched,
        "revisions": outline.revision_count,
        "source": "law_revisions",
    }
    return summary
