"""A document's address, and the document that an address names."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from legal.address import (
    CircularAddress,
    DocumentAddress,
    JudgmentAddress,
    NoticeAddress,
    RulingAddress,
    SerialAddress,
    UrlAddress,
    WrittenDate,
)
from legal.citations.cites import parse_cite
from legal.citations.dictionary import Dictionary
from legal.guidance.cases import CaseFacts
from legal.sources import GUIDANCE_SOURCES, CiteStyle
from legal.text.messages import worded
from research.cited_judgments import second_hand
from research.errors import Candidate, Problem, Refusal, SourceNotLoaded
from store.caches import Cache
from store.cases import case_of
from store.document_lookup import find_documents, proves_absence, ruling_serial
from store.documents import HeldDocument, has_documents, numbers_of
from store.reader import Reader
from store.sources import is_complete

_MOST_CANDIDATES = 20
_cites = Cache[str](20_000)
GARBLED = "取得したページが文字化けしているため、その文書があるかどうかも内容も確認できません"


def document_address(reader: Reader, document: HeldDocument) -> DocumentAddress:
    """In its source's style if that reads back as this document alone, and otherwise by its URL."""
    choices = _in_house_style(reader, document)
    address = next((each for each in choices if _names_only(reader, each, document)), None)
    if not address:
        is_first = find_documents(reader, UrlAddress(document.url))[:1] == [document]
        address = UrlAddress(document.url if is_first else f"{document.url}#{document.doc_type}")
    return replace(address, doc_type=document.doc_type, doc_id=document.doc_id)


def as_candidates(reader: Reader, documents: list[HeldDocument]) -> tuple[Candidate, ...]:
    return tuple(Candidate(document_cite(reader, each), each.title) for each in documents)


def document_cite(reader: Reader, document: HeldDocument) -> str:
    return _cites.get(reader, document.id, lambda: document_address(reader, document).cite)


def _in_house_style(reader: Reader, document: HeldDocument) -> Iterator[DocumentAddress]:
    """The shortest first."""
    style = document.doc_type.source.cite_style
    if style is CiteStyle.SERIAL:
        yield SerialAddress(doc_type=document.doc_type, doc_id=document.doc_id)
    elif style is not CiteStyle.URL and document.issued_on and not document.part_of:
        issued = WrittenDate.of(date.fromisoformat(document.issued_on))
        if document.doc_type.source.decides_cases:
            yield from _of_decision(reader, document, issued)
        elif numbers := numbers_of(reader, document):
            is_notice = style is CiteStyle.NOTICE
            yield (
                NoticeAddress(numbers[0], issued.year_only)
                if is_notice
                else CircularAddress(numbers[0], issued)
            )


def _of_decision(reader: Reader, document: HeldDocument, decided: WrittenDate) -> Iterator[DocumentAddress]:
    case = case_of(reader, document) or CaseFacts()
    if document.doc_type.source.cite_style is CiteStyle.JUDGMENT:
        yield JudgmentAddress(volume=case.volume, serial=case.serial)
        yield JudgmentAddress(case.court, decided, case.volume, case.serial, case.is_order)
        return
    dated = RulingAddress(decided, doc_type=document.doc_type)
    yield dated
    if case.first_page:
        yield replace(dated, volume=case.volume, page=case.first_page)
    yield replace(dated, volume=case.volume, serial=ruling_serial(document))


def _names_only(reader: Reader, address: DocumentAddress, document: HeldDocument) -> bool:
    read_back = address if _is_plain(address) else parse_cite(address.cite, Dictionary())
    return isinstance(read_back, DocumentAddress) and find_documents(reader, read_back) == [document]


def _is_plain(address: DocumentAddress) -> bool:
    """Most go by one number or a date alone, which needs no parsing to show that it reads back."""
    if isinstance(address, JudgmentAddress):
        return bool(address.serial) and not address.decided.year
    if isinstance(address, RulingAddress):
        return not (address.volume or address.page or address.serial)
    return isinstance(address, SerialAddress) and len(address.doc_id) == 4 and address.doc_id.isdecimal()


def document_at(reader: Reader, address: DocumentAddress) -> HeldDocument:
    found = find_documents(reader, address)
    if len(found) == 1 and found[0].is_garbled:
        raise Refusal(Problem.NOT_HELD, GARBLED, url=found[0].url)
    # One page, listed as two kinds.
    if isinstance(address, UrlAddress) and len({each.path for each in found}) == 1:
        return next((each for each in found if address.url.endswith(f"#{each.doc_type}")), found[0])
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(
            Problem.AMBIGUOUS,
            f"当てはまる文書が {len(found)} 件あり、1 つに決まりません",
            candidates=as_candidates(reader, found[:_MOST_CANDIDATES]),
        )
    raise _absent(reader, address)


def _absent(reader: Reader, address: DocumentAddress) -> Refusal:
    if isinstance(address, JudgmentAddress) and (refusal := second_hand(reader, address)):
        return refusal
    if address.doc_type and not has_documents(reader, address.doc_type):
        return SourceNotLoaded(address.doc_type.source)
    label = address.doc_type.source.label if address.doc_type else "文書"
    if isinstance(address, JudgmentAddress):
        label = address.doc_type.source.noun
    if proves_absence(reader, address):
        return Refusal(
            Problem.NO_SUCH_DOCUMENT, f"その{label}はありません", hint="番号や日付を確認してください"
        )
    sources = [address.doc_type.source] if address.doc_type else GUIDANCE_SOURCES
    lacking = [source.name for source in sources if not is_complete(reader, source.name)]
    return Refusal(
        Problem.NOT_HELD,
        worded(
            "その{}は{store} にありません。公表されていないものや収録の対象外のものがあるため、存在しないとは言えません",
            label,
        ),
        remedy=("crawl", *lacking) if lacking else (),
    )
