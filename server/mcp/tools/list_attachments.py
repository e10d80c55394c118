from server.mcp.arguments import Arguments
from server.mcp.errors import Json, action
from server.mcp.paging import Cursor, page_of
from server.mcp.statutes.attachments import ADDRESS_ONLY, attachments_of, read_pdf_action, zip_url
from server.mcp.statutes.fields import At, LawName
from server.mcp.statutes.provenance import edition_meta
from server.mcp.statutes.resolution import open_edition
from server.mcp.tool import Call, tool

_PER_PAGE = 300


class ListAttachments(Arguments):
    law_name: LawName
    at: At = None
    cursor: Cursor = None


@tool("法令の添付ファイル（様式・図・数式の画像や PDF）の URL と、本文中の位置を一覧する。")
def list_attachments(call: Call, args: ListAttachments) -> Json:
    edition = open_edition(call, args.law_name, args.at)
    attachments = attachments_of(edition)
    shown, more = page_of(call, attachments, args.cursor, _PER_PAGE)
    answer: Json = {
        "meta": edition_meta(call, edition, args.at),
        "count": len(attachments),
        "attachments": shown,
        "zip_url": zip_url(edition) if attachments else None,
        "note": ADDRESS_ONLY if attachments else "この版の本文が参照する添付ファイルはありません",
    }
    if not shown:
        return answer
    example = {"law_name": args.law_name, "src": shown[0]["src"], "at": args.at}
    pdfs = [read_pdf_action(each["url"]) for each in shown if each["file_type"] == "pdf"]
    next_actions = [
        *more.get("next_actions", ()),
        action("get_attachment", "1 件の URL を取得できます", example),
    ]
    return answer | more | {"next_actions": next_actions + pdfs[:1]}
