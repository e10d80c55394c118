"""From a tool's id to a document, and what every answer about a document says of its standing."""

import re
from dataclasses import asdict

from legal.sources import DocType
from legal.text.folding import fold_name
from render.answers import Json, action, present
from research.guidance import documents
from research.guidance.documents import HeldDocument, OpenDocument, orphan_note
from server.mcp.errors import ToolError, invalid_argument
from server.mcp.tool import Call, Profile, need_of

_MOST_CHOICES = 10
_SEARCH_TOOLS = {
    DocType.KAISEI: "nta_search_kaisei_tsutatsu",
    DocType.BUNSHOKAITOU: "nta_search_bunshokaitou",
    DocType.JIMU_UNEI: "nta_search_jimu_unei",
    DocType.QA: "nta_search_qa",
    DocType.TAX_ANSWER: "nta_search_tax_answer",
}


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
    """A search example marks the tools that take a number, whose misses are not retryable."""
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


def standing(document: OpenDocument) -> Json:
    held = document.held
    return {
        "index_status": "removed_from_index" if held.orphaned_at else None,
        "orphaned_at": held.orphaned_at,
        "notice": orphan_note(held) if held.orphaned_at else None,
        "legal_status": legal_status(held.doc_type),
    } | present({"abolition": held.abolition, "warnings": document.warnings or None})


def markdown_of(head: list[str], body: list[str], state: Json) -> str:
    """`state` is the document's `standing`. Each entry is a paragraph."""
    cautions = [f"> 注意: {warning}" for warning in state.get("warnings", ())]
    if state.get("orphaned_at"):
        cautions[:0] = [
            f"**索引の状態**: removed_from_index（{state['orphaned_at']} に確認）",
            f"> {state['notice']}",
        ]
    return "\n\n".join(filter(None, [*head, *cautions, *body, f"> {state['legal_status']['note']}"]))


def source_lines(held: HeldDocument) -> str:
    return f"出典: {held.url}\n取得: {held.fetched_at}\n取得元: db"
