import re
from dataclasses import asdict
from typing import Annotated, Literal

from pydantic import Field

from legal.guidance import Attachment
from legal.pdf_text import PdfChange, PdfState, PdfText
from legal.sources import NTA_HOST, DocType
from legal.text import fold_name
from server.mcp.arguments import Arguments, NumberOrText, Text
from server.mcp.errors import Json, ToolError, action, invalid_argument, present
from server.mcp.guidance.fields import DocId
from server.mcp.guidance.kinds import KINDS
from server.mcp.guidance.lookup import open_document, standing
from server.mcp.paging import Cursor, continuation, fitting, offset_of
from server.mcp.tool import Call, tool
from store.documents import body_of
from store.nta_files import find_pdf

_MOST_CHARS = 20_000  # of page text; the rows of a table say it all again
_UNREAD = {
    None: "取得できていません",
    PdfState.BROKEN: "壊れていて読めませんでした",
    PdfState.TOO_LARGE: "大きすぎて読めませんでした",
    PdfState.TIMEOUT: "時間内に読み終わりませんでした",
}


class ReadPdf(Arguments):
    docType: Literal["kaisei", "jimu-unei", "bunshokaitou", "tax-answer", "qa-jirei"]
    docId: DocId
    url: Annotated[Text | None, Field(description="添付 PDF の URL（省略時は最初のもの）")] = None
    pages: Annotated[NumberOrText | None, Field(description="例: 3、1-4,7")] = None
    cursor: Cursor = None


@tool("添付 PDF の本文をページごとに返す。新旧対照表は changes に、改正後・改正前・下線部を分けて返す。")
def nta_read_pdf(call: Call, args: ReadPdf) -> Json:
    kind = KINDS[DocType(args.docType)]
    call.need = kind.need
    filed = open_document(call, kind, fold_name(args.docId))
    body = body_of(call.store, filed)
    attachment = _attachment(call, body.attachments, args.url)
    url, pdf = NTA_HOST.origin + attachment.path, find_pdf(call.store, attachment.path)
    if not pdf or pdf.state in _UNREAD:
        raise ToolError(
            "DOC_NOT_FOUND",
            f"この PDF は{_UNREAD[pdf.state if pdf else None]}（「内容が無い」という結果ではありません）",
            tool=call.tool,
            hint=f"原本は {url} にあります",
            detail=present(
                {"state": pdf.state if pdf else "not_mirrored", "cause": pdf and pdf.reason, "url": url}
            ),
        )
    numbers = _page_numbers(call, args.pages, pdf)
    chosen = [page for page in pdf.pages if page.page in numbers]
    start = offset_of(call, args.cursor, len(chosen))
    end = fitting([len(page.text) + 50 for page in chosen], start, _MOST_CHARS)
    answer: Json = {
        "url": url,
        "title": attachment.title,
        "page_count": pdf.page_count,
        "pages": [present(asdict(page) | {"no_text": page.no_text or None}) for page in chosen[start:end]],
    }
    if pdf.changes:
        shown = {page.page for page in chosen[start:end]}
        rows = (row for row in pdf.changes if _first_chosen(row, numbers) in shown)
        answer["changes"] = [present(asdict(row)) for row in rows]
        answer["note"] = "（省略）（同左）の箇所は原文でも省かれています。各列は条項の全文とは限りません。"
    else:
        answer["note"] = "新旧対照表として読み取れるページはありません。本文だけを返します。"
    answer |= {"fetchedAt": filed.fetched_at} | standing(call, kind, filed, body)
    return answer | continuation(call, end, len(chosen))


def _first_chosen(row: PdfChange, numbers: set[int]) -> int | None:
    """A row that runs over pages comes once, with the first of them that was asked for."""
    return next((page for page in range(row.page, (row.last_page or row.page) + 1) if page in numbers), None)


def _attachment(call: Call, attachments: list[Attachment], url: str | None) -> Attachment:
    for each in attachments:
        if not url or fold_name(url) in (each.path, NTA_HOST.origin + each.path):
            return each
    raise ToolError(
        "ATTACHMENT_NOT_FOUND",
        f"この文書の添付 PDF にありません: {url}" if attachments else "この文書に添付 PDF はありません",
        tool=call.tool,
        next_actions=[
            action(call.tool, each.title, call.again(url=NTA_HOST.origin + each.path))
            for each in attachments[:10]
        ],
    )


def _page_numbers(call: Call, written: str | float | None, pdf: PdfText) -> set[int]:
    if written is None:
        return set(range(1, pdf.page_count + 1))
    numbers: set[int] = set()
    for part in re.split("[,，、]", fold_name(written) if isinstance(written, str) else f"{written:g}"):
        span = re.fullmatch(r" *([0-9]{1,6})(?: *[-~ー] *([0-9]{1,6}))? *", part)
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
        if not 1 <= first <= min(last, pdf.page_count):
            message = f"1 から {pdf.page_count} までのページを、3 や 1-4,7 の形で指定してください"
            raise invalid_argument(call.tool, "pages", message)
        numbers.update(range(first, min(last, pdf.page_count) + 1))
    return numbers
