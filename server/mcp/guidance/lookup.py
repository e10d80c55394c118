"""From an id to a document, and what every answer about a document says of its standing."""

import re

from legal.guidance import Document
from legal.text import fold_name
from server.mcp.errors import Json, ToolError, action, invalid_argument
from server.mcp.guidance.kinds import Kind
from server.mcp.tool import Call
from store.clock import days_since
from store.documents import (
    HeldDocument,
    Scope,
    documents_in_folder,
    extent_of,
    find_document,
    newest_documents,
)
from store.sources import is_complete, staleness

_LISTED = 30
_ORPHANED = (
    "この文書は国税庁の索引から消えています。過去の期間には今も関係することがありますが、"
    "現在の取扱いは現行の通達で確認してください。出典の URL は開けないことがあります。"
)


def identifier(call: Call, name: str, pattern: str, message: str) -> str:
    written = call.arguments[name]
    if not re.fullmatch(pattern, folded := fold_name(written)):
        error = f"{name} の形式が正しくありません: {written}"
        raise invalid_argument(
            call.tool, name, message, error, hint=f"{name} は、検索結果にある値を渡してください"
        )
    return folded


def open_document(call: Call, kind: Kind, doc_id: str, search_example: Json | None = None) -> HeldDocument:
    """A search example marks the tools that take a number, whose misses are not retryable."""
    store = kind.store(call)
    if filed := find_document(store, kind.doc_type, doc_id):
        return filed
    sharing = documents_in_folder(store, kind.doc_type, doc_id)
    if len(sharing) == 1:
        return sharing[0]
    if sharing:
        raise ToolError(
            "INVALID_ARGUMENT",
            f"「{doc_id}」は {len(sharing)} 件の{kind.label}に共通のフォルダー名で、1 つに決まりません",
            tool=call.tool,
            hint="candidates の docId を指定してください",
            next_actions=[
                action(call.tool, each.title, call.again(docId=each.doc_id)) for each in sharing[:10]
            ],
            candidates=[brief(each) | {"taxonomy": each.taxonomies[0]} for each in sharing],
            available_doc_ids=[brief(each) for each in sharing],
        )
    count, command = extent_of(store, Scope(kind.doc_type)).count, call.location.command(*kind.need.load)
    complete = is_complete(store, kind.doc_type.source.name)
    raise ToolError(
        "DOC_NOT_FOUND",
        f"{kind.label}「{doc_id}」はローカル DB にありません"
        + ("" if complete else "（取り込みが未完了で、存在しないとは限りません）"),
        tool=call.tool,
        hint=f"DB の{kind.label}は {count} 件です。新しい文書は `{command}` で取り込めます",
        next_actions=[action(kind.search_tool, "キーワードから探せます", search_example)],
        retryable=False if search_example else None,
        available_doc_ids=None
        if search_example
        else list(map(brief, newest_documents(store, kind.doc_type, _LISTED))),
        detail=None if complete else {"state": "not_loaded"},
    )


def brief(filed: HeldDocument) -> Json:
    return {"docId": filed.doc_id, "title": filed.title, "issuedAt": filed.issued_on}


def standing(call: Call, kind: Kind, filed: HeldDocument, body: Document) -> Json:
    notes = age_warnings(call, kind, filed.fetched_at)
    if missing := body.content["missing"]:
        urls = "、".join(filed.doc_type.source.url_of(path) for path in missing[:5])
        notes.append(
            f"この文書がリンクするページや PDF のうち {len(missing)} 件は取得できず、含まれていません: {urls}"
        )
    return {
        "index_status": "removed_from_index" if filed.orphaned_at else None,
        "orphaned_at": filed.orphaned_at,
        "notice": _ORPHANED if filed.orphaned_at else None,
        "legal_status": kind.legal_status,
    } | ({"warnings": notes} if notes else {})


def age_warnings(call: Call, kind: Kind, fetched_at: str) -> list[str]:
    days = days_since(fetched_at)
    return [kind.age_warning(call, days)] if staleness(days) == "outdated" else []


def markdown_of(head: list[str], body: list[str], state: Json) -> str:
    """`state` is the document's `standing`. Each entry is a paragraph."""
    cautions = [f"> 注意: {warning}" for warning in state.get("warnings", ())]
    if state.get("orphaned_at"):
        cautions[:0] = [
            f"**索引の状態**: removed_from_index（{state['orphaned_at']} に確認）",
            f"> {_ORPHANED}",
        ]
    return "\n\n".join(filter(None, [*head, *cautions, *body, f"> {state['legal_status']['note']}"]))


def source_lines(filed: HeldDocument) -> str:
    return f"出典: {filed.url}\n取得: {filed.fetched_at}\n取得元: db"
