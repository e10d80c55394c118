from typing import Literal

from legal.sources import DocType
from legal.text import fold_name
from server.mcp.arguments import Arguments
from server.mcp.errors import Json, action, invalid_argument, present
from server.mcp.guidance.attachments import READING, PdfKind, describe_pdfs, in_kind_order, reading_actions
from server.mcp.guidance.fields import DocId
from server.mcp.guidance.kinds import KINDS
from server.mcp.guidance.lookup import open_document, standing
from server.mcp.statutes.fields import Save
from server.mcp.tool import Call, tool
from store.documents import body_of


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
            "このサーバーは読み取り専用で、ファイルの書き込みもダウンロードもしません",
            hint="PDF の中身は取り込み済みです。nta_read_pdf（プロファイル all）で読めます",
            next_actions=[reading],
            retryable=False,
        )
    kind = KINDS[DocType(args.docType)]
    call.need = kind.need
    filed = open_document(call, kind, fold_name(args.docId))
    body = body_of(call.store, filed)
    held = in_kind_order(describe_pdfs(call, filed, body.attachments))
    pdfs = [
        present(pdf) | {"read_strategy": READING[pdf["kind"]][0], "layout_note": READING[pdf["kind"]][1]}
        for pdf in held
        if args.kind in (None, pdf["kind"])
    ]
    answer: Json = {
        "docType": args.docType,
        "docId": filed.doc_id,
        "title": filed.title,
        "sourceUrl": filed.url,
    }
    answer |= {"attachedPdfs": pdfs} | standing(call, kind, filed, body)
    if pdfs:
        answer["next_actions"] = reading_actions(call, filed, pdfs)
    elif kinds := list(dict.fromkeys(pdf["kind"] for pdf in held)):
        answer["note"] = f"kind が {args.kind} の PDF はありません。あるのは {'、'.join(kinds)} です。"
        if (args.docType, args.kind) == ("kaisei", "comparison") and "attachment" in kinds:
            answer["note"] += "新旧対照表は attachment に入っていることがあります。"
    return answer
