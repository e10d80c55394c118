from typing import Annotated

from pydantic import Field

from legal import numbering
from legal.law_markdown import lines_of
from legal.law_tree import DIVISION_UNITS, Division, ProvisionKind
from server.mcp.arguments import Arguments, NumberOrText
from server.mcp.errors import Json, ToolError, action, present
from server.mcp.meta import footer
from server.mcp.paging import Cursor, text_page
from server.mcp.statutes.fields import At, LawName, SupplIndex
from server.mcp.statutes.provenance import edition_meta
from server.mcp.statutes.ranges import range_at, range_numbered
from server.mcp.statutes.resolution import open_text, refuse_out_of_scope, toc_action
from server.mcp.statutes.selection import article_number, select_supplement, supplement_label
from server.mcp.tool import Call, tool
from store.editions import Edition, HeldProvision

_MOST_CHARS = 120_000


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
    max_chars: Annotated[int, Field(ge=2000, le=_MOST_CHARS)] = 30_000
    at: At = None
    cursor: Cursor = None


@tool(
    "編・章・節・款・目、または附則 1 本の条文をまとめて返す。番号・path・suppl_index のどれか 1 種類で指定する。"
)
def get_law_range(call: Call, args: GetLawRange) -> Json:
    refuse_out_of_scope(call, args.law_name)
    numbers = {tag: value for tag in DIVISION_UNITS if (value := getattr(args, tag.lower())) is not None}
    if sum(map(bool, (numbers, args.path, args.suppl_index))) != 1:
        raise ToolError(
            "INVALID_ARGUMENT",
            "範囲は、編章節の番号・path・suppl_index のどれか 1 種類で指定してください",
            tool=call.tool,
            next_actions=[toc_action(args.law_name, args.at)],
        )
    edition = open_text(call, args.law_name, args.at)
    address: Json
    if args.suppl_index:
        division = select_supplement(edition, args.suppl_index, args.law_name, args.at)
        address, titles = {"suppl_index": args.suppl_index}, [supplement_label(args.suppl_index, division)]
    else:
        found = range_at(call, edition, args.path) if args.path else range_numbered(call, edition, numbers)
        division, address = found.chain[-1], {"path": found.path}
        titles = [each.title or "本則" for each in found.chain]

    held = edition.contents[division.start : division.end]
    start = _start(held, args.from_article)
    lines, end = _fill(edition, division, held, start, args.max_chars)
    page = text_page(call, lines, args.cursor, _MOST_CHARS if _articles(held) else args.max_chars)
    returned = _articles(held[start:end])
    following = None if page.more or end == len(held) else numbering.as_argument(held[end].num)
    summary: Json = address | {
        "titles": titles,
        "tag": division.tag,
        "article_count": len(_articles(held)),
        "returned_count": len(returned),
        "skipped_count": len(_articles(held[:start])),
        "truncated": bool(following or page.more),
        "body_chars": len(page.text),
        "max_chars": args.max_chars,
        "first_article": numbering.label(returned[0].num) if returned else None,
        "last_article": numbering.label(returned[-1].num) if returned else None,
        "next_from_article": following,
    }
    summary["note"] = _note(summary)
    if following:
        sent = {name: call.arguments.get(name) for name in ("max_chars", "at")}
        example = {"law_name": args.law_name} | address | {"from_article": following} | sent
        summary["next_actions"] = [action(call.tool, "続きを取得できます", example)]
    meta = edition_meta(call, edition, args.at)
    return {
        "markdown": f"# {edition.title} {' '.join(titles)}\n\n{page.text}\n\n{footer(meta, summary['note'])}",
        "range": present(summary | page.more),
        "articles": [
            present({"num": each.num, "label": numbering.label(each.num), "caption": each.caption or None})
            for each in returned
        ],
        "meta": meta,
    }


def _articles(held: list[HeldProvision]) -> list[HeldProvision]:
    return [placed for placed in held if placed.kind is ProvisionKind.ARTICLE]


def _start(held: list[HeldProvision], from_article: str | None) -> int:
    if not from_article:
        return 0
    num, articles = article_number(from_article), _articles(held)
    for placed in articles:
        if numbering.covers(placed.num, num):
            return held.index(placed)
    hint = (
        f"この範囲は{numbering.label(articles[0].num)}から始まります"
        if articles
        else "この範囲に条はありません"
    )
    raise ToolError("ARTICLE_NOT_FOUND", f"{numbering.label(num)}はこの範囲にありません", hint=hint)


def _fill(
    edition: Edition, division: Division, held: list[HeldProvision], start: int, room: int
) -> tuple[list[str], int]:
    """The lines that fit, and where they stop. Only a 条 can be continued from, so only there is it cut."""
    lines: list[str] = []
    for place in range(start, len(held)):
        placed = held[place]
        if placed.kind is ProvisionKind.ARTICLE:
            heading = [f"## {numbering.label(placed.num)}", *filter(None, [placed.caption]), ""]
        else:
            heading = [f"## {placed.caption}", ""] if placed.caption else []
        opened = [line for title in _opening(division, placed.position) for line in (f"**{title}**", "")]
        piece = [*opened, *heading, *lines_of(edition.element(placed)), ""]
        room -= sum(len(line) + 1 for line in piece)
        if room < -2 and lines and placed.kind is ProvisionKind.ARTICLE:
            return lines[:-1], place
        lines += piece
    return lines[:-1], len(held)


def _opening(division: Division, position: int) -> list[str]:
    """The titles of the subdivisions that begin at this provision."""
    titles = []
    for child in division.children:
        if child.start <= position <= child.end:
            titles += [child.title] * (child.start == position) + _opening(child, position)
    return titles


def _note(summary: Json) -> str:
    if not summary["returned_count"]:
        return f"この範囲に条はありません。本文（{summary['body_chars']} 文字）を返しました。"
    note = (
        f"全 {summary['article_count']} 条のうち {summary['returned_count']} 条"
        f"（{summary['first_article']}〜{summary['last_article']}、{summary['body_chars']} 文字）を返しました。"
    )
    following = summary["next_from_article"]
    return note + (f'続きは from_article: "{following}" で取得できます。' if following else "")
