from typing import Literal

from legal.sources import DocType
from legal.text.folding import fold_name
from render.answers import Json, action, present
from research.guidance.documents import PdfKind, in_kind_order
from server.mcp.arguments import Arguments
from server.mcp.errors import invalid_argument
from server.mcp.guidance.attachments import READING, pdf_fields, reading_actions
from server.mcp.guidance.fields import DocId
from server.mcp.guidance.lookup import open_document, standing
from server.mcp.statutes.attachments import READ_ONLY
from server.mcp.statutes.fields import Save
from server.mcp.tool import Call, tool


class InspectPdfMeta(Arguments):
    docType: Literal["kaisei", "jimu-unei", "bunshokaitou", "tax-answer"]
    docId: DocId
    kind: PdfKind | None = None
    save: Save = False


@tool("文書の添付 PDF の種類・URL・読み方を一覧する。")
def nta_inspect_pdf_meta(call: Call, args: InspectPdfMeta) -> Json:
    if args.save:
        reading = action(
            "nta_read_pdf", "PDF の本文を読めます", {"docType": args.docType, "docId": args.docId}
        )
        raise invalid_argument(
            call.tool,
            "save",
            READ_ONLY,
            hint="PDF の中身は取り込み済みです。nta_read_pdf（プロファイル all）で読めます",
            next_actions=[reading],
            retryable=False,
        )
    document = open_document(call, DocType(args.docType), fold_name(args.docId))
    held, attached = document.held, in_kind_order(document.pdfs)
    pdfs = [pdf for pdf in attached if args.kind in (None, pdf.kind)]
    answer: Json = {
        "docType": args.docType,
        "docId": held.doc_id,
        "title": held.title,
        "sourceUrl": held.url,
        "attachedPdfs": [
            present(pdf_fields(pdf))
            | {"read_strategy": READING[pdf.kind].strategy, "layout_note": READING[pdf.kind].layout}
            for pdf in pdfs
        ],
    } | standing(document)
    if pdfs:
        answer["next_actions"] = reading_actions(call, held, pdfs)
    elif kinds := list(dict.fromkeys(pdf.kind for pdf in attached)):
        answer["note"] = f"kind が {args.kind} の PDF はありません。あるのは {'、'.join(kinds)} です。"
        if (args.docType, args.kind) == ("kaisei", "comparison") and "attachment" in kinds:
            answer["note"] += "新旧対照表は attachment に入っていることがあります。"
    return answer
