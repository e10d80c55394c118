from render.answers import Json, action
from research.statutes.attachments import law_figures
from server.mcp.cutting import Cuttable, cut_units
from server.mcp.meta import edition_meta
from server.mcp.paging import continuation, offset_of
from server.mcp.statutes.attachments import ADDRESS_ONLY, figure_fields, read_pdf_action
from server.mcp.statutes.fields import At, LawName, day_of
from server.mcp.tool import Call, tool

_PER_PAGE = 300


class ListAttachments(Cuttable):
    law_name: LawName
    at: At = None


@tool("法令の添付ファイル（様式・図・数式の画像や PDF）の URL と、本文中の位置を一覧する。")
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
