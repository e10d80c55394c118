"""What the 国税庁 tools share: finding a document by its id, and telling its legal status and its PDFs."""

import re
from dataclasses import asdict
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from legal.sources import DocType
from legal.text.folding import fold_name
from render.answers import Json, action, present
from research.guidance import documents
from research.guidance.documents import AttachedPdf, HeldDocument, OpenDocument, in_kind_order, orphan_note
from server.mcp.arguments import Text
from server.mcp.cutting import Cuttable
from server.mcp.errors import ToolError, invalid_argument
from server.mcp.tool import Call, Profile, need_of

Topic = Literal["shotoku", "gensen", "joto", "sozoku", "hyoka", "hojin", "shohi", "inshi", "hotei"]
Format = Literal["markdown", "json"]
DocId = Annotated[Text, Field(description="検索結果の docId")]
_MOST_CHOICES = 10
_SEARCH_TOOLS = {
    DocType.KAISEI: "nta_search_kaisei_tsutatsu",
    DocType.BUNSHOKAITOU: "nta_search_bunshokaitou",
    DocType.JIMU_UNEI: "nta_search_jimu_unei",
    DocType.QA: "nta_search_qa",
    DocType.TAX_ANSWER: "nta_search_tax_answer",
}


class GetDocument(Cuttable):
    docId: DocId
    format: Format = "markdown"


def identifier(call: Call, name: str, pattern: str, message: str) -> str:
    written = call.arguments[name]
    if not re.fullmatch(pattern, folded := fold_name(written)):
        error = f"{name} の形式が正しくありません: {written}"
        raise invalid_argument(
            call.tool, name, message, error, hint=f"{name} は、検索結果にある値を渡してください"
        )
    return folded


def open_document(
    call: Call, doc_type: DocType, doc_id: str, search_example: Json | None = None
) -> OpenDocument:
    """The tools that take a number pass `search_example`. Their miss offers that search in place of a list of ids."""
    call.need = need_of(doc_type.source)
    try:
        return documents.open_document(call.mirror, doc_type, doc_id)
    except documents.SharedFolder as shared:
        raise ToolError(
            "INVALID_ARGUMENT",
            shared.message,
            tool=call.tool,
            hint="candidates の docId を指定してください",
            next_actions=[
                action(call.tool, each.title, call.again(docId=each.doc_id))
                for each in shared.documents[:_MOST_CHOICES]
            ],
            candidates=[brief(each) | {"taxonomy": each.taxonomies[0]} for each in shared.documents],
            available_doc_ids=[brief(each) for each in shared.documents],
        ) from None
    except documents.UnknownDocument as unknown:
        source = unknown.source
        search = "search" if call.profile is Profile.RESEARCH else _SEARCH_TOOLS.get(doc_type, "search")
        raise ToolError(
            "DOC_NOT_FOUND",
            unknown.message,
            tool=call.tool,
            hint=f"DB の{source.label}は {unknown.count} 件です。"
            f"新しい文書は `{call.location.command(*source.load)}` で取り込めます",
            next_actions=[action(search, "キーワードから探せます", search_example)],
            retryable=False if search_example else None,
            available_doc_ids=None if search_example else list(map(brief, unknown.newest)),
            detail=None if unknown.is_complete else {"state": "not_loaded"},
        ) from None


def brief(held: HeldDocument) -> Json:
    return {"docId": held.doc_id, "title": held.title, "issuedAt": held.issued_on}


def legal_status(doc_type: DocType) -> Json:
    return asdict(doc_type.source.legal_status)


def status_fields(document: OpenDocument) -> Json:
    held = document.held
    return {
        "index_status": "removed_from_index" if held.orphaned_at else None,
        "orphaned_at": held.orphaned_at,
        "notice": orphan_note(held) if held.orphaned_at else None,
        "legal_status": legal_status(held.doc_type),
    } | present({"abolition": held.abolition, "warnings": document.warnings or None})


def markdown_of(head: list[str], body: list[str], state: Json) -> str:
    """`state` is the document's `status_fields`. Each entry is a paragraph."""
    cautions = [f"> 注意: {warning}" for warning in state.get("warnings", ())]
    if state.get("orphaned_at"):
        cautions[:0] = [
            f"**索引の状態**: removed_from_index（{state['orphaned_at']} に確認）",
            f"> {state['notice']}",
        ]
    return "\n\n".join(filter(None, [*head, *cautions, *body, f"> {state['legal_status']['note']}"]))


def source_lines(held: HeldDocument) -> str:
    return f"出典: {held.url}\n取得: {held.fetched_at}\n取得元: db"


class HowToRead(NamedTuple):
    strategy: str
    layout: str


READING = {
    "comparison": HowToRead(
        "tables",
        "左右 2 列の表です。通常は左が改正後、右が改正前で、下線が改正箇所です。列を分けて読んでください。",
    ),
    "attachment": HowToRead("tables", "表や様式が中心です。行と列を保って読んでください。"),
    "qa-pdf": HowToRead("text", "問と答が並ぶ文章です。順に読めます。"),
    "related": HowToRead("text", "参考資料です。順に読めます。"),
    "notice": HowToRead("text", "お知らせの文章です。順に読めます。"),
    "unknown": HowToRead("sample", "題名からは種類が分かりません。まず 1 ページ目を見てください。"),
}


def pdf_fields(pdf: AttachedPdf) -> Json:
    return {
        "title": pdf.title,
        "url": pdf.url,
        "sizeKb": pdf.size_kb,
        "kind": pdf.kind,
        "state": pdf.state,
        "page_count": pdf.page_count,
    }


def reading_actions(call: Call, held: HeldDocument, pdfs: list[AttachedPdf]) -> list[Json]:
    firsts = {pdf.kind: pdf for pdf in reversed(pdfs)}
    extras: dict[str, Json] = {"comparison": {"split_columns": 2}, "unknown": {"pages": "1"}}
    actions = []
    for pdf in in_kind_order(list(firsts.values())):
        if call.profile is Profile.ALL:
            example = {"docType": held.doc_type, "docId": held.doc_id, "url": pdf.url}
            actions.append(action("nta_read_pdf", READING[pdf.kind].layout, example))
        else:
            example = {"url": pdf.url} | extras.get(pdf.kind, {})
            actions.append(action("pdf-reader-mcp:read_url", READING[pdf.kind].layout, example))
    return [*actions, action("read_pdf", "PDF を読める任意のツールに渡せます", {"url": pdfs[0].url})]


def statute_action(call: Call, example: Json) -> Json:
    """`example` holds get_law's arguments."""
    reason = "根拠の法令の条文を確認できます"
    if call.profile is Profile.ALL:
        return action("get_law", reason, example)
    return action("delegate_to_mcp", reason, {"mcp": "houki-egov", "tool": "get_law"} | example)
