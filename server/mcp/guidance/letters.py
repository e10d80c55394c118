"""Getting a 改正通達, a 事務運営指針 or a 文書回答事例: flat text and attached PDFs."""

from legal.sources import DocType
from render.answers import Json
from research.guidance.clauses import clauses_amended_by
from research.guidance.documents import AttachedPdf, OpenDocument, in_kind_order, others_in_folder
from server.mcp.cutting import cut_lines
from server.mcp.guidance.attachments import READING, pdf_fields
from server.mcp.guidance.fields import GetDocument
from server.mcp.guidance.lookup import brief, markdown_of, open_document, standing
from server.mcp.paging import TextPage
from server.mcp.tool import Call, Profile

_USUAL_CHARS = 200_000


def get_letter(call: Call, doc_type: DocType, doc_id: str, args: GetDocument) -> Json | str:
    letter = open_document(call, doc_type, doc_id)
    held, body = letter.held, letter.body
    rest = standing(letter) | {"source": "db"}
    if doc_type is DocType.KAISEI:
        rest["amends"] = [
            {"tsutatsu": each.tsutatsu.title, "clause": each.number, "evidence": each.evidence}
            for each in clauses_amended_by(call.mirror, held, body)
        ]
    if others := others_in_folder(call.mirror, held, doc_id):
        rest["same_folder"] = [brief(each) for each in others]

    def answer_with(page: TextPage) -> Json | str:
        document: Json = {
            "docType": held.doc_type,
            "docId": held.doc_id,
            "taxonomy": held.taxonomies[0],
            "taxonomies": held.taxonomies,
            "title": held.title,
            "issuedAt": held.issued_on,
            "documentNumbers": body.numbers,
            "issuer": held.issuer,
            "sourceUrl": held.url,
            "fetchedAt": held.fetched_at,
            "orphanedAt": held.orphaned_at,
            "fullText": page.text,
            "attachedPdfs": list(map(pdf_fields, letter.pdfs)),
        }
        answer = {"document": document} | rest | page.more
        return answer if args.format == "json" else _markdown(call, letter, answer)

    return cut_lines(call, args, body.text.split("\n"), _USUAL_CHARS, answer_with)


def _markdown(call: Call, letter: OpenDocument, answer: Json) -> str:
    document, doc_type = answer["document"], letter.held.doc_type
    facts = {
        "種別": None if doc_type is DocType.KAISEI else doc_type.source.label,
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
    return markdown_of(head, body + _pdf_table(call, in_kind_order(letter.pdfs)), answer)


def _pdf_table(call: Call, pdfs: list[AttachedPdf]) -> list[str]:
    if not pdfs:
        return []
    rows = ["| 種別 | タイトル | サイズ | 読み方 | URL |", "| --- | --- | --- | --- | --- |"]
    for pdf in pdfs:
        title, size = pdf.title.replace("|", "\\|"), f"{pdf.size_kb}KB" if pdf.size_kb else ""
        rows.append(
            f"| {pdf.kind} | {' '.join(title.split())} | {size} | {READING[pdf.kind].strategy} | {pdf.url} |"
        )
    advice = [f"- {kind}: {READING[kind].layout}" for kind in dict.fromkeys(pdf.kind for pdf in pdfs)]
    if call.profile is Profile.ALL:
        advice.append("- 中身は nta_read_pdf に docType・docId・url を渡すと読めます。")
    return [f"## 添付 PDF ({len(pdfs)} 件)", "\n".join(rows), "### 読み方", "\n".join(advice)]
