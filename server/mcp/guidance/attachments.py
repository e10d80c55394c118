"""A document's PDFs, and how each is best read."""

from typing import NamedTuple

from render.answers import Json, action
from research.guidance.documents import AttachedPdf, HeldDocument, in_kind_order
from server.mcp.tool import Call, Profile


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
