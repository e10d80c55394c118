"""A document's PDFs: what each seems to be, going by its link, and whether it could be read."""

import re
import unicodedata
from typing import Literal, get_args

from legal.guidance import Attachment
from legal.sources import DocType
from server.mcp.errors import Json, action
from server.mcp.tool import Call, Profile
from store.documents import HeldDocument
from store.nta_files import pdf_state

PdfKind = Literal["comparison", "attachment", "qa-pdf", "related", "notice", "unknown"]
_TITLE_WORDS = {
    "comparison": "新旧対照表|新旧対応表|対比表",
    "qa-pdf": "Q&A|質疑応答|FAQ",
    "attachment": "別紙|別表|様式|付録|添付資料",
    "notice": "通知|お知らせ|連絡",
    "related": "参考|関連資料",
}
_BARE_ENCLOSURE = re.compile(r"\(?別紙[\d-]*\)?(?:\(PDF[^()]*\))?")
READING = {
    "comparison": (
        "tables",
        "左右 2 列の表です。通常は左が改正後、右が改正前で、下線が改正箇所です。列を分けて読んでください。",
    ),
    "attachment": ("tables", "表や様式が中心です。行と列を保って読んでください。"),
    "qa-pdf": ("text", "問と答が並ぶ文章です。順に読めます。"),
    "related": ("text", "参考資料です。順に読めます。"),
    "notice": ("text", "お知らせの文章です。順に読めます。"),
    "unknown": ("sample", "題名からは種類が分かりません。まず 1 ページ目を見てください。"),
}


def describe_pdfs(call: Call, filed: HeldDocument, attachments: list[Attachment]) -> list[Json]:
    described = []
    for each in attachments:
        state, page_count = pdf_state(call.store, each.path) or ("not_fetched", None)
        pdf = {
            "title": each.title,
            "url": filed.doc_type.source.url_of(each.path),
            "sizeKb": each.size_kb,
            "kind": _kind(filed, each),
        }
        described.append(pdf | {"state": state, "page_count": page_count})
    return described


def in_kind_order(pdfs: list[Json]) -> list[Json]:
    return sorted(pdfs, key=lambda pdf: get_args(PdfKind).index(pdf["kind"]))


def _kind(filed: HeldDocument, attachment: Attachment) -> str:
    title = "".join(unicodedata.normalize("NFKC", attachment.title).split())
    if filed.doc_type is DocType.KAISEI and _BARE_ENCLOSURE.fullmatch(title):
        return "comparison"
    return next((kind for kind, words in _TITLE_WORDS.items() if re.search(words, title)), "unknown")


def reading_actions(call: Call, filed: HeldDocument, pdfs: list[Json]) -> list[Json]:
    firsts = {pdf["kind"]: pdf for pdf in reversed(pdfs)}
    extras: dict[str, Json] = {"comparison": {"split_columns": 2}, "unknown": {"pages": "1"}}
    actions = []
    for pdf in in_kind_order(list(firsts.values())):
        if call.profile is Profile.ALL:
            example = {"docType": filed.doc_type, "docId": filed.doc_id, "url": pdf["url"]}
            actions.append(action("nta_read_pdf", READING[pdf["kind"]][1], example))
        else:
            example = {"url": pdf["url"]} | extras.get(pdf["kind"], {})
            actions.append(action("pdf-reader-mcp:read_url", READING[pdf["kind"]][1], example))
    return [*actions, action("read_pdf", "PDF を読める任意のツールに渡せます", {"url": pdfs[0]["url"]})]
