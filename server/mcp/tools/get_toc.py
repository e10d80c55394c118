from typing import Annotated, Literal

from pydantic import Field

from legal.dates import law_number_key
from server.mcp.arguments import Arguments, Ordinal
from server.mcp.errors import Json
from server.mcp.statutes.fields import At, LawName
from server.mcp.statutes.provenance import edition_meta
from server.mcp.statutes.resolution import open_text
from server.mcp.statutes.toc import Contents, count_nodes, toc_markdown
from server.mcp.tool import Call, tool
from store.editions import Edition

_NOTES = {
    "list": "附則は一覧だけを返しました。条まで見るには suppl: full、本文は get_law_range の suppl_index を使ってください。",
    "full": "附則の条も返しました。",
    "none": "附則は件数だけを返しました。",
}


class GetToc(Arguments):
    law_name: LawName
    at: At = None
    depth: Annotated[Ordinal | None, Field(description="返す階層の数")] = None
    suppl: Annotated[Literal["list", "full", "none"], Field(description="附則の返し方")] = "list"
    with_amend_titles: Annotated[bool, Field(description="附則に改正法の題名を付ける")] = False


@tool("法令の目次（編章節・条の見出し・附則・別表）を返す。path と附則の index は get_law_range に渡せる。")
def get_toc(call: Call, args: GetToc) -> Json:
    edition = open_text(call, args.law_name, args.at)
    contents = Contents(edition, args.depth)
    main = contents.nodes(edition.outline.main, "")
    supplements = contents.supplements(filled=args.suppl == "full")
    summary: Json = {
        "mode": args.suppl,
        "count": len(supplements),
        "article_count": sum(entry["article_count"] for entry in supplements),
        "note": _NOTES[args.suppl],
    }
    unfilled = [entry["index"] for entry in supplements if entry["article_count"] and not entry["children"]]
    if args.suppl == "full" and unfilled:
        summary["truncated"] = True
        summary["note"] += (
            f"多いため附則({unfilled[0]})以降の条は省きました。get_law_range の suppl_index で読めます。"
        )
    if args.suppl == "none":
        supplements = []
    elif args.with_amend_titles:
        _add_amending_titles(edition, supplements, summary)
    meta, appendices = edition_meta(call, edition, args.at), contents.appendices()
    return {
        "markdown": toc_markdown(edition, main, supplements, appendices, meta),
        "toc": main,
        "suppl_provisions": supplements,
        "suppl": summary,
        "appendices": appendices,
        "meta": meta,
        "node_count": count_nodes(main),
        "truncated": contents.was_cut,
        "truncated_by": "depth" if contents.was_cut else None,
    }


def _add_amending_titles(edition: Edition, supplements: list[Json], summary: Json) -> None:
    revisions = edition.timeline.revisions
    titles = {
        law_number_key(revision.amendment_law_num): revision.amendment_law_title
        for revision in revisions
        if revision.amendment_law_num and revision.amendment_law_title
    }
    if not titles:
        summary["note"] += "改正履歴がローカル DB に無いため、改正法の題名は付けていません。"
        return
    amending = [entry for entry in supplements if "amend_law_num" in entry]
    for entry in amending:
        if title := titles.get(law_number_key(entry["amend_law_num"])):
            entry["amend_law_title"] = title
    matched = sum("amend_law_title" in entry for entry in amending)
    summary["amend_law_titles"] = {
        "matched": matched,
        "unmatched": len(amending) - matched,
        "revisions": len(revisions),
        "source": "law_revisions",
    }
