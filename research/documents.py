"""A document's cite, and the document that an address names."""

from datetime import date

from legal.address import DocumentAddress
from legal.citations.cites import parse_cite
from legal.citations.prose import Dictionary
from legal.sources import GUIDANCE_SOURCES, DocType
from legal.text.dates import era_date
from research.errors import Candidate, Problem, Refusal, SourceNotLoaded
from store.document_lookup import find_documents, proves_absence
from store.documents import HeldDocument, has_documents, numbers_of
from store.reader import Reader
from store.sources import is_complete

_MOST_CANDIDATES = 20


def document_address(document: HeldDocument) -> DocumentAddress:
    return DocumentAddress(document.doc_type, document.doc_id)


def document_cite(reader: Reader, document: HeldDocument) -> str:
    """As a professional would write it where that names it alone; otherwise its URL."""
    if document.doc_type is DocType.TAX_ANSWER:
        return f"{document.doc_type.source.label}No.{document.doc_id}"
    written = _by_date(reader, document)
    address = parse_cite(written, Dictionary()) if written else None
    if isinstance(address, DocumentAddress) and find_documents(reader, address) == [document]:
        return written
    is_first = find_documents(reader, DocumentAddress(url=document.url))[:1] == [document]
    return document.url if is_first else f"{document.url}#{document.doc_type}"


def _by_date(reader: Reader, document: HeldDocument) -> str:
    if not document.issued_on or document.part_of:
        return ""
    day = era_date(date.fromisoformat(document.issued_on))
    if document.doc_type is DocType.SAIKETSU:
        return f"{day}裁決"
    numbers = numbers_of(reader, document)
    if numbers and document.doc_type is DocType.KOKUJI:
        return f"{day.partition('年')[0]}年{numbers[0]}"
    return f"{day}付{numbers[0]}" if numbers else ""


def document_at(reader: Reader, address: DocumentAddress) -> HeldDocument:
    found = find_documents(reader, address)
    if address.url and len({each.path for each in found}) == 1:  # one page, listed as two kinds
        return next((each for each in found if address.url.endswith(f"#{each.doc_type}")), found[0])
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(
            Problem.AMBIGUOUS,
            f"当てはまる文書が {len(found)} 件あり、1 つに決まりません",
            candidates=[
                Candidate(document_cite(reader, each), each.title) for each in found[:_MOST_CANDIDATES]
            ],
        )
    raise _absent(reader, address)


def _absent(reader: Reader, address: DocumentAddress) -> Refusal:
    if address.doc_type and not has_documents(reader, address.doc_type):
        return SourceNotLoaded(address.doc_type.source)
    label = address.doc_type.source.label if address.doc_type else "文書"
    if proves_absence(reader, address):
        return Refusal(
            Problem.NO_SUCH_DOCUMENT, f"その{label}はありません", hint="番号や日付を確認してください"
        )
    sources = [address.doc_type.source] if address.doc_type else GUIDANCE_SOURCES
    lacking = [source.name for source in sources if not is_complete(reader, source.name)]
    return Refusal(
        Problem.NOT_HELD,
        f"その{label}はローカル DB にありません。公表されていないものや収録の対象外のものがあるため、存在しないとは言えません",
        remedy=("crawl", *lacking) if lacking else (),
    )
