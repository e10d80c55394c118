from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from legal import numbering
from legal.law_markdown import figures_of, lines_of
from legal.law_tree import Element, ProvisionKind, text_of, without_indentation
from legal.units import find_unit, units
from server.mcp.arguments import Arguments, NumberOrText
from server.mcp.errors import Json, ToolError, action, invalid_argument
from server.mcp.meta import footer
from server.mcp.paging import MAX_CHARS, Cursor, text_page
from server.mcp.statutes.appendices import appendix_name, select_appendix
from server.mcp.statutes.fields import At, LawName, Paragraph, SupplIndex
from server.mcp.statutes.provenance import edition_meta
from server.mcp.statutes.resolution import open_text, toc_action
from server.mcp.statutes.selection import (
    article_number,
    item_number,
    select_article,
    select_paragraph,
    select_supplement,
    supplement_label,
)
from server.mcp.statutes.toc import Contents, toc_markdown
from server.mcp.tool import Call, tool
from store.editions import Edition


class GetLaw(Arguments):
    law_name: LawName
    article: Annotated[str | None, Field(description="条番号（例: 57の2）。省くと目次")] = None
    paragraph: Paragraph = None
    item: Annotated[NumberOrText | None, Field(description="号（例: 8の2）")] = None
    format: Literal["markdown", "json", "toc"] = "markdown"
    suppl_index: SupplIndex = None
    appendix: Annotated[NumberOrText | None, Field(description="別表・様式（例: 別表第一）、前文")] = None
    at: At = None
    cursor: Cursor = None


@dataclass
class _Chosen:
    label: str
    elements: list[Element]
    above: list[str] = field(default_factory=list)  # the 附則 label and the caption
    numbers: Json = field(default_factory=dict)


@tool(
    "法令の条・項・号、別表の本文を返す。附則の条は suppl_index、"
    "過去や将来の本文は at か、law_name に law_revision_id で指定する。"
)
def get_law(call: Call, args: GetLaw) -> Json:
    edition = open_text(call, args.law_name, args.at)
    meta = edition_meta(call, edition, args.at)
    chosen = None if args.format == "toc" else _choose(call, args, edition)
    if chosen is None:
        contents = Contents(edition)
        main, supplements = contents.nodes(edition.outline.main, ""), contents.supplements(filled=False)
        markdown = toc_markdown(edition, main, supplements, contents.appendices(), meta)
        return {"format": "toc", "markdown": markdown, "meta": meta}
    if args.format == "json":
        return {"format": "json", "data": _data(call, args, chosen), "meta": meta}
    lines = [line for element in chosen.elements for line in ("", *lines_of(element))][1:]
    page = text_page(call, lines, args.cursor)
    heading = "\n".join(filter(None, [f"# {edition.title} {chosen.label}".rstrip(), *chosen.above]))
    answer = {"format": "markdown", "markdown": f"{heading}\n\n{page.text}\n\n{footer(meta)}", "meta": meta}
    if figures := [src for element in chosen.elements for src in figures_of(element)]:
        note = "図や数式の画像は本文に含まれません。get_attachment に src を渡すと URL が分かります"
        answer["figures"] = {"count": len(figures), "src": figures[:50], "note": note}
    return answer | page.more


def _choose(call: Call, args: GetLaw, edition: Edition) -> _Chosen | None:
    """None asks for the table of contents."""
    index, article = args.suppl_index or 0, (args.article or "").strip()
    supplement = select_supplement(edition, index, args.law_name, args.at) if index else None
    prefix, above = (f"附則({index}) ", [supplement_label(index, supplement)]) if supplement else ("", [])
    if args.appendix is not None:
        if article or args.paragraph or args.item is not None:
            raise invalid_argument(call.tool, "appendix", "article・paragraph・item と一緒には指定できません")
        found = select_appendix(call, edition, args.appendix, index)
        title = (
            "前文" if found[0].kind is ProvisionKind.PREAMBLE else found[0].caption or appendix_name(found[0])
        )
        return _Chosen(prefix + title, [edition.element(placed) for placed in found], above)
    if article:
        placed = select_article(call, edition, article_number(article), index)
        chosen = _Chosen(
            prefix + numbering.label(placed.num), [edition.element(placed)], [*above, placed.caption]
        )
        chosen.numbers["article_num"] = placed.num
        return _narrow(call, args, chosen)
    if supplement:
        example = {"law_name": args.law_name, "suppl_index": index, "at": args.at}
        next_actions = [action("get_law_range", "附則の全体を読めます", example)]
        raise invalid_argument(
            call.tool, "article", "suppl_index には article が必要です", next_actions=next_actions
        )
    main = edition.contents[edition.outline.main.start : edition.outline.main.end]
    if not any(placed.kind is ProvisionKind.ARTICLE for placed in main):
        is_whole = not args.paragraph and args.item is None and args.format != "json"
        held = [*edition.of_kind(ProvisionKind.PREAMBLE), *main] if is_whole else main
        return _narrow(call, args, _Chosen("", [edition.element(placed) for placed in held]))
    if args.format == "json":
        next_actions = [toc_action(args.law_name, args.at)]
        raise invalid_argument(
            call.tool, "article", "format が json のときは必須です", next_actions=next_actions
        )
    return None


def _narrow(call: Call, args: GetLaw, chosen: _Chosen) -> _Chosen:
    """Down to the 項 and 号 asked for."""
    if not args.paragraph and args.item is None:
        return chosen
    whole = chosen.elements[0]
    if not args.paragraph and (count := len(units(whole, "Paragraph"))) != 1:
        message = f"{chosen.label}は項が {count} 個あるため、item には paragraph も必要です"
        raise invalid_argument(
            call.tool, "paragraph", message, hint="どの項の号かを paragraph で指定してください"
        )
    paragraph = args.paragraph or 1
    element = select_paragraph(whole, chosen.numbers.get("article_num", ""), paragraph)
    label = f"{chosen.label}第{paragraph}項"
    if args.item is not None:
        num = item_number(args.item)
        label += numbering.label(num, "号")
        if (item := find_unit(element, "Item", num)) is None:
            hint = f"この項の号は {len(units(element, 'Item'))} 個です。item を省くと項の全体を読めます"
            raise ToolError("ARTICLE_NOT_FOUND", f"号が見つかりません: {label}", hint=hint)
        element = item
    return _Chosen(label, [element], chosen.above, chosen.numbers | {"paragraph_num": paragraph})


def _data(call: Call, args: GetLaw, chosen: _Chosen) -> Json:
    if sum(len(text_of(element)) for element in chosen.elements) > 2 * MAX_CHARS:
        next_actions = [action(call.tool, "区切って読めます", call.again(format="markdown"))]
        raise invalid_argument(call.tool, "format", "json で返すには長すぎます", next_actions=next_actions)
    nodes = [_node(element) for element in chosen.elements]
    return {
        "article_num": chosen.numbers.get("article_num"),
        "paragraph_num": chosen.numbers.get("paragraph_num"),
        "item_num": args.item,
        "suppl_index": args.suppl_index,
        "node": nodes[0] if len(nodes) == 1 else {"tag": "LawBody", "attr": {}, "children": nodes},
    }


def _node(element: Element) -> Json:
    children: list[Json | str] = [without_indentation(element.text)]
    for child in element:
        children += [_node(child), without_indentation(child.tail)]
    return {"tag": element.tag, "attr": dict(element.attrib), "children": list(filter(None, children))}
