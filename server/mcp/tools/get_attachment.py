from typing import Annotated

from pydantic import Field

from server.mcp.arguments import Arguments
from server.mcp.errors import Json, ToolError, action, invalid_argument
from server.mcp.statutes import attachments
from server.mcp.statutes.fields import At, LawName, Save
from server.mcp.statutes.provenance import edition_meta
from server.mcp.statutes.resolution import open_edition, revisions_action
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
    edition = open_edition(call, args.law_name, args.at)
    if not (held := attachments.attachments_of(edition)):
        error = f"{edition.title}のこの版に添付ファイルはありません"
        raise ToolError("ATTACHMENT_NOT_FOUND", error, next_actions=[revisions_action(args.law_name)])
    answer: Json = {"meta": edition_meta(call, edition, args.at), "note": attachments.ADDRESS_ONLY}
    if not (src := (args.src or "").strip()):
        return answer | {
            "kind": "zip",
            "src": None,
            "file_name": f"{edition.revision_id}.zip",
            "file_type": "zip",
            "content_type": attachments.CONTENT_TYPES["zip"],
            "url": attachments.zip_url(edition),
            "location": None,
        }
    found = _select(call, args, held, src)
    reading = (
        {"next_actions": [attachments.read_pdf_action(found["url"])]} if found["file_type"] == "pdf" else {}
    )
    return answer | {"kind": "file"} | found | reading


def _select(call: Call, args: GetAttachment, held: list[Json], src: str) -> Json:
    found = [each for each in held if each["src"] == src] or [
        each for each in held if each["file_name"] == src
    ]
    if len(found) == 1:
        return found[0]
    if found:
        choices = [
            action(call.tool, each["src"], call.again(src=each["src"])) for each in found[:_MAX_CANDIDATES]
        ]
        raise invalid_argument(
            call.tool, "src", "同じファイル名の添付ファイルが複数あります", next_actions=choices
        )
    raise ToolError(
        "ATTACHMENT_NOT_FOUND",
        f"添付ファイルが見つかりません: {src}",
        hint=f"候補: {', '.join(each['src'] for each in held[:_MAX_CANDIDATES])}",
        next_actions=[
            action("list_attachments", "一覧を確認できます", {"law_name": args.law_name, "at": args.at})
        ],
    )
