"""What was read from a document's PDF."""

from legal.guidance.pdf_text import PdfState, PdfText
from legal.text.folding import fold_name
from research.errors import Problem, Refusal
from research.guidance.documents import AttachedPdf, OpenDocument
from research.mirror import Mirror
from store.site_files import find_pdf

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
