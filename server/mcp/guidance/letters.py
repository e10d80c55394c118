"""Getting a 改正通達, a 事務運営指針 or a 文書回答事例: flat text and attached PDFs."""

from legal.sources import DocType
from server.mcp.errors import Json
from server.mcp.guidance.attachments import READING, describe_pdfs, in_kind_order
from server.mcp.guidance.fields import GetDocument
from server.mcp.guidance.kinds import Kind
from server.mcp.guidance.lookup import brief, markdown_of, open_document, standing
from server.mcp.paging import text_page
from server.mcp.tool import Call, Profile
from store.clause_history import amended_by_document
from store.documents import body_of, documents_in_folder

_MOST_CHARS = 200_000


def get_letter(call: Call, kind: Kind, doc_id: str, args: GetDocument) -> Json | str:
    filed = open_document(call, kind, doc_id)
    body = body_of(call.store, filed)
    page = text_page(call, body.text.split("\n"), args.cursor, _MOST_CHARS)
    document: Json = {
        "docType": filed.doc_type,
        "docId": filed.doc_id,
        "taxonomy": filed.taxonomies[0],
        "taxonomies": filed.taxonomies,
        "title": filed.title,
        "issuedAt": filed.issued_on,
        "documentNumbers": body.numbers,
        "issuer": filed.issuer,
        "sourceUrl": filed.url,
        "fetchedAt": filed.fetched_at,
        "orphanedAt": filed.orphaned_at,
        "fullText": page.text,
        "attachedPdfs": describe_pdfs(call, filed, body.attachments),
    }
    answer = {"document": document} | standing(call, kind, filed, body) | {"source": "db"} | page.more
    if filed.doc_type is DocType.KAISEI:
        answer["amends"] = [
            {"tsutatsu": each.tsutatsu.title, "clause": each.number, "evidence": each.evidence}
            for each in amended_by_document(call.store, filed, body)
        ]
    if others := [each for each in documents_in_folder(call.store, kind.doc_type, doc_id) if each != filed]:
        answer["same_folder"] = [brief(each) for each in others]
    return answer if args.format == "json" else _markdown(call, kind, answer)


def _markdown(call: Call, kind: Kind, answer: Json) -> str:
    document = answer["document"]
    facts = {
        "種別": None if kind.doc_type is DocType.KAISEI else kind.label,
        "発出日": document["issuedAt"],
        "文書番号": "、".join(document["documentNumbers"]),
        "税目": "、".join(document["taxonomies"]),
        "docId": document["docId"],
        "同じフォルダー名の別の文書": "、".join(each["docId"] for each in answer.get("same_folder", ())),
        "出典": document["sourceUrl"],
        "取得": document["fetchedAt"],
        "取得元": "db",
    }
    head = [
        f"# {document['title']}",
        "\n".join(f"- **{name}**: {value}" for name, value in facts.items() if value),
    ]
    body = ["## 宛先・発出者", "> " + document["issuer"].replace("\n", "\n> ")] if document["issuer"] else []
    body += ["## 本文", document["fullText"]]
    amended: dict[str, list[str]] = {}
    for each in answer.get("amends", ()):
        amended.setdefault(each["tsutatsu"], []).append(each["clause"])
    if amended:
        body += [
            "## 改正した条項",
            "\n".join(f"- {title}: {'、'.join(numbers)}" for title, numbers in amended.items()),
        ]
    return markdown_of(head, body + _pdf_table(call, in_kind_order(document["attachedPdfs"])), answer)


def _pdf_table(call: Call, pdfs: list[Json]) -> list[str]:
    if not pdfs:
        return []
    rows = ["| 種別 | タイトル | サイズ | 読み方 | URL |", "| --- | --- | --- | --- | --- |"]
    for pdf in pdfs:
        title, size = pdf["title"].replace("|", "\\|"), f"{pdf['sizeKb']}KB" if pdf["sizeKb"] else ""
        rows.append(
            f"| {pdf['kind']} | {' '.join(title.split())} | {size} | {READING[pdf['kind']][0]} | {pdf['url']} |"
        )
    advice = [f"- {kind}: {READING[kind][1]}" for kind in dict.fromkeys(pdf["kind"] for pdf in pdfs)]
    advice += ["- 中身は nta_read_pdf に docType・docId・url を渡すと読めます。"] * (
        call.profile is Profile.ALL
    )
    return [f"## 添付 PDF ({len(pdfs)} 件)", "\n".join(rows), "### 読み方", "\n".join(advice)]
