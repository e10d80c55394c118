"""list_attachments, get_attachment and get_law_file: the addresses of a law's files at e-Gov."""

from dataclasses import asdict
from typing import Annotated, Literal

from pydantic import Field

from render.answers import Json, action, present
from research.laws import resolve_law
from research.provenance import freshness
from research.statutes.attachments import API, LawFigure, LawFigures, law_figures
from server.mcp.arguments import Arguments, At, LawName, Save, day_of
from server.mcp.cutting import Cuttable, continuation, cut_units, offset_of
from server.mcp.errors import ToolError, invalid_argument
from server.mcp.meta import edition_meta, law_meta
from server.mcp.refusals import revisions_action
from server.mcp.tool import Call, tool

CONTENT_TYPES = {
    "jpg": "image/jpeg",
    "jpeg": "image/jpeg",
    "png": "image/png",
    "gif": "image/gif",
    "pdf": "application/pdf",
    "zip": "application/zip",
    "xml": "application/xml",
    "json": "application/json",
    "html": "text/html",
    "rtf": "application/rtf",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}
READ_ONLY = "このサーバーは読み取り専用で、ファイルの書き込みもダウンロードもしません"
ADDRESS_ONLY = "このサーバーはファイルの取得も保存もしません。url から取得してください"
_PER_PAGE = 300
_MAX_CANDIDATES = 10


def figure_fields(figure: LawFigure) -> Json:
    return {
        "src": figure.src,
        "file_name": figure.file_name,
        "file_type": figure.file_type,
        "content_type": CONTENT_TYPES.get(figure.file_type, "application/octet-stream"),
        "url": figure.url,
        "location": present(asdict(figure.site)),
    }


def read_pdf_action(url: str) -> Json:
    return action("pdf-reader-mcp:read_url", "PDF の内容を読めます", {"url": url})


def never_saves(call: Call) -> ToolError:
    return invalid_argument(
        call.tool,
        "save",
        READ_ONLY,
        hint="save を省くと URL を返します",
        next_actions=[action(call.tool, "URL を取得できます", call.again(save=None))],
        retryable=False,
    )


class ListAttachments(Cuttable):
    law_name: LawName
    at: At = None


@tool("法令の添付ファイル（様式・図・数式）の URL と位置。")
def list_attachments(call: Call, args: ListAttachments) -> Json:
    found = law_figures(call.mirror, args.law_name, day_of(args.at))
    figures, meta = found.figures, edition_meta(call, found.provenance, args.at)

    def answer_with(start: int, end: int) -> Json:
        shown, more = figures[start:end], continuation(call, end, len(figures))
        answer: Json = {
            "meta": meta,
            "count": len(figures),
            "attachments": list(map(figure_fields, shown)),
            "zip_url": found.zip_url if figures else None,
            "note": ADDRESS_ONLY if figures else "この版の本文が参照する添付ファイルはありません",
        }
        if not shown:
            return answer
        example = {"law_name": args.law_name, "src": shown[0].src, "at": args.at}
        pdfs = [read_pdf_action(each.url) for each in shown if each.file_type == "pdf"]
        first = action("get_attachment", "1 件の URL を取得できます", example)
        return answer | more | {"next_actions": [*more.get("next_actions", ()), first, *pdfs[:1]]}

    most = min(len(figures), offset_of(call, args.cursor, len(figures)) + _PER_PAGE)
    return cut_units(call, args, len(figures), answer_with, most)


class GetAttachment(Arguments):
    law_name: LawName
    src: Annotated[str | None, Field(description="src かファイル名。省くと全件の zip")] = None
    at: At = None
    save: Save = False


@tool("法令の添付ファイルの URL。")
def get_attachment(call: Call, args: GetAttachment) -> Json:
    if args.save:
        raise never_saves(call)
    held = law_figures(call.mirror, args.law_name, day_of(args.at))
    if not held.figures:
        error = f"{held.provenance.title}のこの版に添付ファイルはありません"
        raise ToolError("ATTACHMENT_NOT_FOUND", error, next_actions=[revisions_action(args.law_name)])
    answer: Json = {"meta": edition_meta(call, held.provenance, args.at), "note": ADDRESS_ONLY}
    if not (src := (args.src or "").strip()):
        return answer | {
            "kind": "zip",
            "src": None,
            "file_name": f"{held.provenance.revision_id}.zip",
            "file_type": "zip",
            "content_type": CONTENT_TYPES["zip"],
            "url": held.zip_url,
            "location": None,
        }
    figure = _select(call, args, held, src)
    answer |= {"kind": "file"} | figure_fields(figure)
    if figure.file_type == "pdf":
        answer["next_actions"] = [read_pdf_action(figure.url)]
    return answer


def _select(call: Call, args: GetAttachment, held: LawFigures, src: str) -> LawFigure:
    found = held.named(src)
    if len(found) == 1:
        return found[0]
    if found:
        choices = [action(call.tool, each.src, call.again(src=each.src)) for each in found[:_MAX_CANDIDATES]]
        raise invalid_argument(
            call.tool, "src", "同じファイル名の添付ファイルが複数あります", next_actions=choices
        )
    raise ToolError(
        "ATTACHMENT_NOT_FOUND",
        f"添付ファイルが見つかりません: {src}",
        hint=f"候補: {', '.join(each.src for each in held.figures[:_MAX_CANDIDATES])}",
        next_actions=[
            action("list_attachments", "一覧を確認できます", {"law_name": args.law_name, "at": args.at})
        ],
    )


class GetLawFile(Arguments):
    law_name: LawName
    file_type: Literal["xml", "json", "html", "rtf", "docx"]
    at: At = None
    save: Save = False


@tool("法令全体のファイルの、e-Gov での URL を返す。")
def get_law_file(call: Call, args: GetLawFile) -> Json:
    if args.save:
        raise never_saves(call)
    law = resolve_law(call.mirror, args.law_name, day_of(args.at))
    answer: Json = {
        "meta": law_meta(call, law, freshness(call.mirror), args.at),
        "file_type": args.file_type,
        "content_type": CONTENT_TYPES[args.file_type],
        "url": f"{API}/law_file/{args.file_type}/{law.law_id}" + (f"?asof={args.at}" if args.at else ""),
        "note": ADDRESS_ONLY,
    }
    if args.file_type in ("xml", "json"):
        example = {"law_name": args.law_name, "article": "1", "at": args.at}
        answer["next_actions"] = [action("get_law", "条ごとに読むならこちらです", example)]
    return answer
