"""nta_read_pdf: the text of a document's PDF, by pages."""

import re
from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from legal.guidance.pdf_text import PdfChange, PdfText
from legal.sources import GUIDANCE_SOURCES, DocType
from legal.text.folding import fold_name
from render.answers import Json, action, present
from research.guidance.documents import AttachedPdf, NoSuchPdf, OpenDocument, UnreadPdf, attached_pdf
from server.mcp.arguments import NumberOrText, Text, as_written, one_of
from server.mcp.compat.nta_lookup import DocId, open_document, status_fields
from server.mcp.cutting import Cuttable, continuation, cut_units, first_within, offset_of
from server.mcp.errors import ToolError, invalid_argument
from server.mcp.tool import Call, tool

_MOST_CHARS = 20_000  # of page text; a 新旧対照表's rows repeat it, and so double the size
_WITH_PDFS = tuple(each.doc_type.value for each in GUIDANCE_SOURCES if each.doc_type is not DocType.TSUTATSU)


class ReadPdf(Cuttable):
    docType: Annotated[str, one_of(*_WITH_PDFS)]
    docId: DocId
    url: Annotated[Text | None, Field(description="添付 PDF の URL（省略時は最初のもの）")] = None
    pages: Annotated[NumberOrText | None, Field(description="例: 3、1-4,7")] = None


@tool("添付 PDF の本文。新旧対照表は changes に改正前後と下線部を返す。")
def nta_read_pdf(call: Call, args: ReadPdf) -> Json:
    document = open_document(call, DocType(args.docType), fold_name(args.docId))
    attached, pdf = _pdf(call, document, args.url)
    numbers = _page_numbers(call, args.pages, pdf)
    chosen = [page for page in pdf.pages if page.page in numbers]

    def answer_with(start: int, end: int) -> Json:
        answer: Json = {
            "url": attached.url,
            "title": attached.title,
            "page_count": pdf.page_count,
            "pages": [
                present(asdict(page) | {"no_text": page.no_text or None}) for page in chosen[start:end]
            ],
        }
        if pdf.changes:
            shown = {page.page for page in chosen[start:end]}
            rows = (row for row in pdf.changes if _first_chosen(row, numbers) in shown)
            answer["changes"] = [present(asdict(row)) for row in rows]
            answer["note"] = (
                "（省略）（同左）の箇所は原文でも省かれています。各列は条項の全文とは限りません。"
            )
        else:
            answer["note"] = "新旧対照表として読み取れるページはありません。本文だけを返します。"
        answer |= {"fetchedAt": document.held.fetched_at} | status_fields(document)
        return answer | continuation(call, end, len(chosen))

    first = offset_of(call, args.cursor, len(chosen))
    fitting = first_within(chosen[first:], args.max_chars or _MOST_CHARS, lambda page: len(page.text) + 50)
    return cut_units(call, args, len(chosen), answer_with, first + len(fitting))


def _first_chosen(row: PdfChange, numbers: set[int]) -> int | None:
    """A row that runs over pages comes once, with the first of them that was asked for."""
    return next((page for page in range(row.page, (row.last_page or row.page) + 1) if page in numbers), None)


def _pdf(call: Call, document: OpenDocument, url: str | None) -> tuple[AttachedPdf, PdfText]:
    try:
        return attached_pdf(call.mirror, document, url)
    except NoSuchPdf as missing:
        choices = [action(call.tool, each.title, call.again(url=each.url)) for each in missing.pdfs[:10]]
        raise ToolError(
            "ATTACHMENT_NOT_FOUND", missing.message, tool=call.tool, next_actions=choices
        ) from None
    except UnreadPdf as unread:
        detail = present({"state": unread.state or "not_mirrored", "cause": unread.cause, "url": unread.url})
        hint = f"原本は {unread.url} にあります"
        raise ToolError("DOC_NOT_FOUND", unread.message, tool=call.tool, hint=hint, detail=detail) from None


def _page_numbers(call: Call, written: str | float | None, pdf: PdfText) -> set[int]:
    if written is None:
        return set(range(1, pdf.page_count + 1))
    numbers: set[int] = set()
    for part in re.split("[,，、]", fold_name(as_written(written))):
        span = re.fullmatch(r" *([0-9]{1,6})(?: *[-~ー] *([0-9]{1,6}))? *", part)
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
        if not 1 <= first <= min(last, pdf.page_count):
            message = f"1 から {pdf.page_count} までのページを、3 や 1-4,7 の形で指定してください"
            raise invalid_argument(call.tool, "pages", message)
        numbers.update(range(first, min(last, pdf.page_count) + 1))
    return numbers
