from typing import Annotated, Literal

from pydantic import Field

from legal.law_tree import Element, without_indentation
from legal.layout.law_markdown import figures_of, lines_of
from legal.text.folding import fold_name
from render.answers import Json, action
from research.errors import Problem
from research.laws import MOST_CANDIDATES
from research.statutes.outlines import law_outline
from research.statutes.texts import ChosenText, NoArticleGiven, UnclearAppendix, Wanted, law_text
from server.mcp.arguments import NumberOrText, as_written
from server.mcp.cutting import Cuttable, cut_fields, cut_lines, pointing_at_read
from server.mcp.errors import ToolError, invalid_argument
from server.mcp.meta import edition_meta, footer
from server.mcp.paging import USUAL_CHARS, TextPage
from server.mcp.refusals import contents_action
from server.mcp.statutes.fields import At, LawName, Paragraph, SupplIndex, date_of
from server.mcp.statutes.toc import toc_fields, toc_markdown
from server.mcp.tool import Call, tool

_MOST_LISTED = 30
_MOST_FIGURES = 50


class GetLaw(Cuttable):
    law_name: LawName
    article: Annotated[str | None, Field(description="条番号（例: 57の2）。省くと目次")] = None
    paragraph: Paragraph = None
    item: Annotated[NumberOrText | None, Field(description="号（例: 8の2）")] = None
    format: Literal["markdown", "json", "toc"] = "markdown"
    suppl_index: SupplIndex = None
    appendix: Annotated[NumberOrText | None, Field(description="別表・様式（例: 別表第一）、前文")] = None
    at: At = None


@tool(
    "法令の条・項・号、別表の本文を返す。附則の条は suppl_index、"
    "過去や将来の本文は at か、law_name に law_revision_id で指定する。"
)
def get_law(call: Call, args: GetLaw) -> Json:
    text = None if args.format == "toc" else _text(call, args)
    if text is None:
        outline = law_outline(call.mirror, args.law_name, date_of(args.at))
        meta = edition_meta(call, outline.provenance, args.at)
        answer = {"format": "toc", "markdown": toc_markdown(outline, toc_fields(outline), meta), "meta": meta}
        return cut_fields(call, args, pointing_at_read(call, answer), "markdown")
    meta = edition_meta(call, text.provenance, args.at)
    if args.format == "json":
        answer = {"format": "json", "data": _data(args, text), "meta": meta}
        return cut_fields(call, args, pointing_at_read(call, answer), "data", "node", "children")
    heading = "\n".join(filter(None, [f"# {text.provenance.title} {text.label}".rstrip(), *text.above]))
    rest: Json = {"meta": meta}
    if figures := [src for element in text.elements for src in figures_of(element)]:
        note = "図や数式の画像は本文に含まれません。get_attachment に src を渡すと URL が分かります"
        rest["figures"] = {"count": len(figures), "src": figures[:_MOST_FIGURES], "note": note}

    def answer_with(page: TextPage) -> Json:
        markdown = f"{heading}\n\n{page.text}\n\n{footer(meta)}"
        return pointing_at_read(call, {"format": "markdown", "markdown": markdown} | rest | page.more)

    lines = [line for element in text.elements for line in ("", *lines_of(element))][1:]
    return cut_lines(call, args, lines, USUAL_CHARS, answer_with)


def _text(call: Call, args: GetLaw) -> ChosenText | None:
    """None asks for the table of contents."""
    article, index = (args.article or "").strip(), args.suppl_index or 0
    wanted = Wanted(
        article=article,
        paragraph=args.paragraph,
        item=args.item,
        appendix=None if args.appendix is None else fold_name(as_written(args.appendix)),
        suppl_index=index,
        with_preamble=args.format != "json",
    )
    try:
        return law_text(call.mirror, args.law_name, date_of(args.at), wanted)
    except UnclearAppendix as unclear:
        raise _unclear(call, unclear) from None
    except NoArticleGiven:
        if index:
            example = {"law_name": args.law_name, "suppl_index": index, "at": args.at}
            message = "suppl_index には article が必要です"
            first = action("get_law_range", "附則の全体を読めます", example)
        elif args.format == "json":
            message, first = "format が json のときは必須です", contents_action(call)
        else:
            return None
        raise invalid_argument(call.tool, "article", message, next_actions=[first]) from None


def _unclear(call: Call, unclear: UnclearAppendix) -> ToolError:
    listed = "、".join(f"{name} {title}" for name, title in unclear.choices[:_MOST_LISTED])
    if unclear.problem is not Problem.AMBIGUOUS:
        hint = f"あるのは次のものです: {listed}" if listed else "別表や様式はありません"
        return ToolError(
            "ARTICLE_NOT_FOUND", unclear.message, hint=hint, next_actions=[contents_action(call)]
        )
    return ToolError(
        "INVALID_ARGUMENT",
        unclear.message,
        tool=call.tool,
        hint=f"appendix に次のどれかの番号を指定してください: {listed}",
        next_actions=[
            action(call.tool, title, call.again(appendix=name))
            for name, title in unclear.choices[:MOST_CANDIDATES]
        ],
    )


def _data(args: GetLaw, text: ChosenText) -> Json:
    nodes = [_node(element) for element in text.elements]
    return {
        "article_num": text.article,
        "paragraph_num": text.paragraph,
        "item_num": args.item,
        "suppl_index": text.suppl_index or None,
        "node": nodes[0] if len(nodes) == 1 else {"tag": "LawBody", "attr": {}, "children": nodes},
    }


def _node(element: Element) -> Json:
    children: list[Json | str] = [without_indentation(element.text)]
    for child in element:
        children += [_node(child), without_indentation(child.tail)]
    return {"tag": element.tag, "attr": dict(element.attrib), "children": list(filter(None, children))}
