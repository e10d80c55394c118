from typing import Annotated

from pydantic import Field

from render.answers import Json, action
from research.statutes.attachments import Figure, LawFigures, law_figures
from server.mcp.arguments import Arguments
from server.mcp.errors import ToolError, invalid_argument
from server.mcp.meta import edition_meta
from server.mcp.refusals import revisions_action
from server.mcp.statutes import attachments
from server.mcp.statutes.fields import At, LawName, Save, day_of
from server.mcp.tool import Call, tool

_MAX_CANDIDATES = 10


class GetAttachment(Arguments):
    law_name: LawName
    src: Annotated[str | None, Field(description="src かファイル名。省くと全件の zip")] = None
    at: At = None
    save: Save = False


@tool("法令の添付ファイル 1 件（または全件の zip）の URL を返す。")
def get_attachment(call: Call, args: GetAttachment) -> Json:
    if args.save:
        raise attachments.never_saves(call)
    held = law_figures(call.mirror, args.law_name, day_of(args.at))
    if not held.figures:
        error = f"{held.provenance.title}のこの版に添付ファイルはありません"
        raise ToolError("ATTACHMENT_NOT_FOUND", error, next_actions=[revisions_action(args.law_name)])
    answer: Json = {"meta": edition_meta(call, held.provenance, args.at), "note": attachments.ADDRESS_ONLY}
    if not (src := (args.src or "").strip()):
        return answer | {
            "kind": "zip",
            "src": None,
            "file_name": f"{held.provenance.revision_id}.zip",
            "file_type": "zip",
            "content_type": attachments.CONTENT_TYPES["zip"],
            "url": held.zip_url,
            "location": None,
        }
    figure = _select(call, args, held, src)
    answer |= {"kind": "file"} | attachments.figure_fields(figure)
    if figure.file_type == "pdf":
        answer["next_actions"] = [attachments.read_pdf_action(figure.url)]
    return answer


def _select(call: Call, args: GetAttachment, held: LawFigures, src: str) -> Figure:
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
