"""A document by its kind and id, with its PDFs and the warnings about our copy."""

import re
import unicodedata
from typing import Literal, NamedTuple, get_args

from legal.guidance.documents import Attachment, Document
from legal.guidance.pdf_text import PdfState, PdfText
from legal.layout.blocks import Block
from legal.sources import DocType
from legal.text.folding import fold_name
from legal.text.messages import Command, worded
from legal.text.patterns import compiled
from research.errors import Problem, Refusal, SourceNotLoaded
from research.mirror import Mirror
from store.clock import days_since
from store.documents import (
    HeldDocument,
    Scope,
    body_of,
    documents_in_folder,
    extent_of,
    find_document,
    has_documents,
    newest_documents,
)
from store.reader import Reader
from store.site_files import find_pdf, pdf_state
from store.sources import is_complete, staleness

__all__ = ["HeldDocument"]  # front ends name it, and may not import the store
PdfKind = Literal["comparison", "attachment", "qa-pdf", "related", "notice", "unknown"]
_TITLE_WORDS: dict[PdfKind, str] = {
    "comparison": "新旧対照表|新旧対応表|対比表",
    "qa-pdf": "Q&A|質疑応答|FAQ",
    "attachment": "別紙|別表|様式|付録|添付資料",
    "notice": "通知|お知らせ|連絡",
    "related": "参考|関連資料",
}
_BARE_ENCLOSURE = compiled(r"\(?別紙[\d-]*\)?(?:\(PDF[^()]*\))?")
_NEWEST = 30


class SharedFolder(Refusal):
    def __init__(self, folder: str, documents: list[HeldDocument]) -> None:
        label = documents[0].doc_type.source.label
        message = f"「{folder}」は {len(documents)} 件の{label}に共通のフォルダー名で、1 つに決まりません"
        super().__init__(Problem.AMBIGUOUS, message)
        self.documents = documents


class UnknownDocument(Refusal):
    def __init__(self, reader: Reader, doc_type: DocType, doc_id: str) -> None:
        self.source = doc_type.source
        self.is_complete = is_complete(reader, self.source.name)
        self.count = extent_of(reader, Scope(doc_type)).count
        self.newest = newest_documents(reader, doc_type, _NEWEST)
        doubt = "" if self.is_complete else "（取り込みが未完了で、存在しないとは限りません）"
        super().__init__(
            Problem.NO_SUCH_DOCUMENT if self.is_complete else Problem.NOT_HELD,
            worded("{}「{}」は{store} にありません{}", self.source.label, doc_id, doubt),
        )


class AttachedPdf(NamedTuple):
    title: str
    url: str
    size_kb: int | None
    kind: PdfKind  # judged by the text of its link
    state: str
    page_count: int | None


class OpenDocument(NamedTuple):
    held: HeldDocument
    body: Document
    pdfs: list[AttachedPdf]
    warnings: list[str]


def guidance_store(mirror: Mirror, doc_type: DocType) -> Reader:
    if not has_documents(mirror.store, doc_type):
        raise SourceNotLoaded(doc_type.source)
    return mirror.store


def open_document(mirror: Mirror, doc_type: DocType, doc_id: str) -> OpenDocument:
    """`doc_id` may also be the bare name of its folder."""
    store = guidance_store(mirror, doc_type)
    held = find_document(store, doc_type, doc_id)
    found = [held] if held else documents_in_folder(store, doc_type, doc_id)
    if not found:
        raise UnknownDocument(store, doc_type, doc_id)
    if len(found) > 1:
        raise SharedFolder(doc_id, found)
    return opened(mirror, found[0])


def opened(mirror: Mirror, held: HeldDocument) -> OpenDocument:
    body = body_of(mirror.store, held)
    pdfs = [_attached(mirror.store, held, each) for each in body.attachments]
    notes = [
        *age_warnings(mirror, held.doc_type, held.fetched_at),
        *lacking_parts(held, body),
        *unread_parts(mirror.store, held),
        *flattening_warnings(body.blocks),
    ]
    return OpenDocument(held, body, pdfs, notes)


def others_in_folder(mirror: Mirror, held: HeldDocument, folder: str) -> list[HeldDocument]:
    return [each for each in documents_in_folder(mirror.store, held.doc_type, folder) if each != held]


def in_kind_order(pdfs: list[AttachedPdf]) -> list[AttachedPdf]:
    return sorted(pdfs, key=lambda pdf: get_args(PdfKind).index(pdf.kind))


def _attached(reader: Reader, held: HeldDocument, attachment: Attachment) -> AttachedPdf:
    url = held.doc_type.source.url_of(attachment.path)
    state, page_count = pdf_state(reader, url) or ("not_fetched", None)
    return AttachedPdf(attachment.title, url, attachment.size_kb, _kind(held, attachment), state, page_count)


def _kind(held: HeldDocument, attachment: Attachment) -> PdfKind:
    title = "".join(unicodedata.normalize("NFKC", attachment.title).split())
    if held.doc_type.source.amends and _BARE_ENCLOSURE.fullmatch(title):
        return "comparison"
    return next((kind for kind, words in _TITLE_WORDS.items() if re.search(words, title)), "unknown")


def orphan_note(held: HeldDocument) -> str:
    source = held.doc_type.source
    advice = "過去の期間には今も関係することがありますが、現在の取扱いは現行の通達で確認してください。"
    return (
        f"この{source.noun}は{source.host.name}の索引から消えています。"
        f"{'' if source.decides_cases else advice}出典の URL は開けないことがあります。"
    )


def lacking_parts(held: HeldDocument, body: Document) -> list[str]:
    if not (missing := body.missing):
        return []
    urls = "、".join(map(held.doc_type.source.url_of, missing[:5]))
    return [
        f"この文書がリンクするページや PDF のうち {len(missing)} 件は取得できず、含まれていません: {urls}"
    ]


def unread_parts(reader: Reader, held: HeldDocument) -> list[str]:
    """Of a document whose whole text is one PDF's."""
    if held.doc_type.source.keeps_pdf_bytes:
        return []
    pdf = find_pdf(reader, held.url)
    if not pdf or pdf.state is not PdfState.READ:
        why = _UNREAD.get(pdf.state if pdf else None, "文字を取り出せませんでした")
        return [
            f"本文は未読です。PDF は{why}。収録しているのは一覧表の事項だけで、本文は検索の対象にもなっていません"
        ]
    blank = [str(page.page) for page in pdf.pages if page.no_text]
    listed = "、".join(blank[:10]) + (" ほか" if blank[10:] else "")
    return (
        [f"PDF の {listed} ページは文字を取り出せず、含まれていません。原文で確認してください"]
        if blank
        else []
    )


def flattening_warnings(blocks: list[Block]) -> list[str]:
    if not any(block.is_flattened for block in blocks):
        return []
    return [
        "取得したページでは表の区切りが失われています。どの数値がどの列のものか、"
        "続いて見える数字がどこで切れるかは、原文の表で確認してください"
    ]


def age_warnings(mirror: Mirror, doc_type: DocType, fetched_at: str) -> list[str]:
    days = days_since(fetched_at)
    if staleness(days) != "outdated":
        return []
    return [
        worded(
            "取得から {} 日たっています。{} で最新にできます",
            days,
            Command(mirror.location.command(*doc_type.source.load)),
        )
    ]


_UNREAD = {
    None: "取得できていません",
    PdfState.BROKEN: "壊れていて読めませんでした",
    PdfState.TOO_LARGE: "大きすぎて読めませんでした",
    PdfState.TIMEOUT: "時間内に読み終わりませんでした",
}


class NoSuchPdf(Refusal):
    def __init__(self, url: str | None, pdfs: list[AttachedPdf]) -> None:
        message = f"この文書の添付 PDF にありません: {url}" if pdfs else "この文書に添付 PDF はありません"
        super().__init__(Problem.NO_SUCH_ATTACHMENT, message)
        self.pdfs = pdfs


class UnreadPdf(Refusal):
    def __init__(self, url: str, pdf: PdfText | None) -> None:
        self.state = pdf.state if pdf else None
        self.cause = pdf.reason if pdf else None
        message = f"この PDF は{_UNREAD[self.state]}（「内容が無い」という結果ではありません）"
        super().__init__(Problem.NOT_HELD, message, url=url)


def attached_pdf(mirror: Mirror, document: OpenDocument, url: str | None) -> tuple[AttachedPdf, PdfText]:
    """By its URL or path; by default the first."""
    origin = document.held.doc_type.source.host.origin
    named = (
        each for each in document.pdfs if not url or each.url in (fold_name(url), origin + fold_name(url))
    )
    if not (attached := next(named, None)):
        raise NoSuchPdf(url, document.pdfs)
    pdf = find_pdf(mirror.store, attached.url)
    if not pdf or pdf.state in _UNREAD:
        raise UnreadPdf(attached.url, pdf)
    return attached, pdf
