from typing import Annotated

from pydantic import Field

from legal import numbering
from legal.divisions import path_of
from legal.law_tree import DIVISION_UNITS
from legal.layout.law_markdown import lines_of
from render.answers import Json, action, present
from research.laws import MOST_CANDIDATES, refuse_tsutatsu
from research.statutes.ranges import WHOLE_MAIN, LawRange, RangeMember, UnclearRange, law_range
from server.mcp.arguments import Arguments, NumberOrText, as_written
from server.mcp.cutting import pointing_at_read
from server.mcp.errors import ToolError
from server.mcp.meta import edition_meta, footer
from server.mcp.paging import Cursor, fitting_lines, offset_of, text_page
from server.mcp.refusals import contents_action
from server.mcp.statutes.fields import At, LawName, SupplIndex, date_of
from server.mcp.tool import Call, tool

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
    found = _range(call, args)
    members = found.members
    address: Json = {"path": found.path} if found.path else {"suppl_index": args.suppl_index}
    start = found.start_at(args.from_article) if args.from_article else 0
    lines, end = _fill(members, start, args.max_chars)
    first_line = offset_of(call, args.cursor, len(lines))
    room = _MOST_CHARS if _articles(members) else args.max_chars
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
    summary["note"] = _note(summary)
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
        raise _unclear(call, unclear) from None


def _unclear(call: Call, unclear: UnclearRange) -> ToolError:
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
    """The lines that fit, and where they stop. Only a 条 can be continued from, so only there is it cut."""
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


def _note(summary: Json) -> str:
    if not summary["returned_count"]:
        return f"この範囲に条はありません。本文（{summary['body_chars']} 文字）を返しました。"
    note = (
        f"全 {summary['article_count']} 条のうち {summary['returned_count']} 条"
        f"（{summary['first_article']}〜{summary['last_article']}、{summary['body_chars']} 文字）を返しました。"
    )
    following = summary["next_from_article"]
    return note + (f'続きは from_article: "{following}" で取得できます。' if following else "")
