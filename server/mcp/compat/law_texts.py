"""get_law and get_law_range: a statute's text."""

from typing import Annotated, Literal

from pydantic import Field

from legal import numbering
from legal.divisions import path_of
from legal.law_tree import DIVISION_UNITS, Element, without_indentation
from legal.layout.law_markdown import figures_of, lines_of
from legal.text.folding import fold_name
from render.answers import Json, action, present
from research.errors import Problem
from research.laws import MOST_CANDIDATES, refuse_tsutatsu
from research.statutes.outlines import law_outline
from research.statutes.ranges import WHOLE_MAIN, LawRange, RangeMember, UnclearRange, law_range
from research.statutes.texts import ChosenText, NoArticleGiven, TextRequest, UnclearAppendix, law_text
from server.mcp.arguments import (
    Arguments,
    At,
    LawName,
    NumberOrText,
    Paragraph,
    SupplIndex,
    as_written,
    date_of,
)
from server.mcp.compat.law_outlines import footer, pointing_at_read, toc_fields, toc_markdown
from server.mcp.cutting import (
    USUAL_CHARS,
    Cursor,
    Cuttable,
    TextPage,
    cut_fields,
    cut_lines,
    fitting_lines,
    offset_of,
    text_page,
)
from server.mcp.errors import ToolError, invalid_argument
from server.mcp.meta import edition_meta
from server.mcp.refusals import contents_action
from server.mcp.tool import Call, tool

_MOST_LISTED = 30
_MOST_FIGURES = 50
_LONGEST_RANGE = 120_000


class GetLaw(Cuttable):
    law_name: LawName
    article: Annotated[str | None, Field(description="例: 57の2。省くと目次")] = None
    paragraph: Paragraph = None
    item: Annotated[NumberOrText | None, Field(description="号（例: 8の2）")] = None
    format: Literal["markdown", "json", "toc"] = "markdown"
    suppl_index: SupplIndex = None
    appendix: Annotated[NumberOrText | None, Field(description="別表・様式（例: 別表第一）、前文")] = None
    at: At = None


@tool(
    "条・項・号、別表の本文。附則は suppl_index、別の時点は at か、law_name に law_revision_id で指定する。"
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
    """None if no article was named, so that the answer is the table of contents."""
    article, index = (args.article or "").strip(), args.suppl_index or 0
    wanted = TextRequest(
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
        raise _unclear_appendix(call, unclear) from None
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


def _unclear_appendix(call: Call, unclear: UnclearAppendix) -> ToolError:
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


class GetLawRange(Arguments):
    law_name: LawName
    part: Annotated[NumberOrText | None, Field(description="編")] = None
    chapter: Annotated[NumberOrText | None, Field(description="章")] = None
    section: Annotated[NumberOrText | None, Field(description="節")] = None
    subsection: Annotated[NumberOrText | None, Field(description="款")] = None
    division: Annotated[NumberOrText | None, Field(description="目")] = None
    path: Annotated[str | None, Field(description="get_toc の path。本則全体は MainProvision")] = None
    suppl_index: SupplIndex = None
    from_article: Annotated[str | None, Field(description="この条から返す")] = None
    max_chars: Annotated[int, Field(ge=2000, le=_LONGEST_RANGE)] = 30_000
    at: At = None
    cursor: Cursor = None


@tool("章・節など、または附則 1 本の全条文。番号・path・suppl_index のどれかで指定する。")
def get_law_range(call: Call, args: GetLawRange) -> Json:
    found = _range(call, args)
    members = found.members
    address: Json = {"path": found.path} if found.path else {"suppl_index": args.suppl_index}
    start = found.start_at(args.from_article) if args.from_article else 0
    lines, end = _fill(members, start, args.max_chars)
    first_line = offset_of(call, args.cursor, len(lines))
    room = _LONGEST_RANGE if _articles(members) else args.max_chars
    page = text_page(call, lines, first_line, fitting_lines(lines, first_line, room))
    returned = _articles(members[start:end])
    following = None if page.more or end == len(members) else numbering.as_argument(members[end].article)
    summary: Json = address | {
        "titles": found.titles,
        "tag": found.tag,
        "article_count": len(_articles(members)),
        "returned_count": len(returned),
        "skipped_count": len(_articles(members[:start])),
        "truncated": bool(following or page.more),
        "body_chars": len(page.text),
        "max_chars": args.max_chars,
        "first_article": numbering.label(returned[0].article) if returned else None,
        "last_article": numbering.label(returned[-1].article) if returned else None,
        "next_from_article": following,
    }
    summary["note"] = _range_note(summary)
    if following:
        sent = {name: call.arguments.get(name) for name in ("max_chars", "at")}
        example = {"law_name": args.law_name} | address | {"from_article": following} | sent
        summary["next_actions"] = [action(call.tool, "続きを取得できます", example)]
    meta = edition_meta(call, found.provenance, args.at)
    heading = f"# {found.provenance.title} {' '.join(found.titles)}"
    answer = {
        "markdown": f"{heading}\n\n{page.text}\n\n{footer(meta, summary['note'])}",
        "range": present(summary | page.more),
        "articles": [
            present(
                {"num": each.article, "label": numbering.label(each.article), "caption": each.caption or None}
            )
            for each in returned
        ],
        "meta": meta,
    }
    return pointing_at_read(call, answer)


def _range(call: Call, args: GetLawRange) -> LawRange:
    refuse_tsutatsu(args.law_name)
    written = {tag: getattr(args, tag.lower()) for tag in DIVISION_UNITS}
    numbers = {tag: as_written(value) for tag, value in written.items() if value is not None}
    if sum(map(bool, (numbers, args.path, args.suppl_index))) != 1:
        raise ToolError(
            "INVALID_ARGUMENT",
            "範囲は、編章節の番号・path・suppl_index のどれか 1 種類で指定してください",
            tool=call.tool,
            next_actions=[contents_action(call)],
        )
    try:
        return law_range(
            call.mirror, args.law_name, date_of(args.at), args.suppl_index or args.path or numbers
        )
    except UnclearRange as unclear:
        raise _unclear_range(call, unclear) from None


def _unclear_range(call: Call, unclear: UnclearRange) -> ToolError:
    if not unclear.chains:
        hint = f"get_toc で編章節の番号を確認してください。本則の全体は path: {WHOLE_MAIN} で読めます"
        return ToolError("RANGE_NOT_FOUND", unclear.message, hint=hint, next_actions=[contents_action(call)])
    kept = present({name: call.arguments.get(name) for name in ("law_name", "max_chars", "at")})
    return ToolError(
        "INVALID_ARGUMENT",
        unclear.message,
        tool=call.tool,
        hint=f"path で指定してください: {', '.join(map(path_of, unclear.chains))}",
        next_actions=[
            action(call.tool, " ".join(division.title for division in chain), kept | {"path": path_of(chain)})
            for chain in unclear.chains[:MOST_CANDIDATES]
        ],
    )


def _articles(members: list[RangeMember]) -> list[RangeMember]:
    return [member for member in members if member.article]


def _fill(members: list[RangeMember], start: int, room: int) -> tuple[list[str], int]:
    """The lines that fit, and where they stop. It stops only before a 条, since `from_article` continues it."""
    lines: list[str] = []
    for at, member in enumerate(members[start:], start):
        if member.article:
            heading = [f"## {numbering.label(member.article)}", *filter(None, [member.caption]), ""]
        else:
            heading = [f"## {member.caption}", ""] if member.caption else []
        opened = [line for title in member.opens for line in (f"**{title}**", "")]
        piece = [*opened, *heading, *lines_of(member.element()), ""]
        room -= sum(len(line) + 1 for line in piece)
        if room < -2 and lines and member.article:
            return lines[:-1], at
        lines += piece
    return lines[:-1], len(members)


def _range_note(summary: Json) -> str:
    if not summary["returned_count"]:
        return f"この範囲に条はありません。本文（{summary['body_chars']} 文字）を返しました。"
    note = (
        f"全 {summary['article_count']} 条のうち {summary['returned_count']} 条"
        f"（{summary['first_article']}〜{summary['last_article']}、{summary['body_chars']} 文字）を返しました。"
    )
    following = summary["next_from_article"]
    return note + (f'続きは from_article: "{following}" で取得できます。' if following else "")
