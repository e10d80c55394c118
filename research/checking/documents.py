"""The verdict on one citation of a document, or of an authority that the store never holds."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cache

from legal.address import (
    UNDATED,
    CircularAddress,
    DocumentAddress,
    JudgmentAddress,
    RulingAddress,
    TitleAddress,
    WrittenDate,
)
from legal.citations.models import AuthorityCitation, AuthorityKind, DocumentCitation
from legal.text.messages import IsoDay, worded
from research.addresses import FoundDocument
from research.checking.judgments import check_judgment
from research.checking.models import DOCUMENT, Status, Verdict
from research.documents import GARBLED, as_candidates, document_address, document_at
from research.errors import Candidate, Problem, Refusal
from store.document_lookup import documents_of_day, find_documents
from store.documents import HeldDocument, numbers_of
from store.reader import Reader

_NEVER_WAS = "この日付は暦にありません"
_LABELS = {
    AuthorityKind.NOTICE: "国税庁以外の告示",
    AuthorityKind.CIRCULAR: "国税庁以外の通達",
    AuthorityKind.ACCOUNTING_STANDARD: "会計基準",
}
_MOST_CANDIDATES = 10
_MOST_TITLES = 100  # each is compared with every document of its kind


def check_authority(citation: AuthorityCitation) -> Verdict:
    if citation.is_impossible:
        return Verdict(Status.NOT_FOUND, _NEVER_WAS, kind=citation.kind)
    label = _LABELS.get(citation.kind, "この種の資料")
    return Verdict(Status.UNCHECKED, f"{label}は収録していません。原典で確認してください", kind=citation.kind)


def _date_of(address: DocumentAddress) -> WrittenDate:
    if isinstance(address, RulingAddress):
        return address.decided
    return address.issued if isinstance(address, CircularAddress) else UNDATED


class DocumentChecker:
    def __init__(self, reader: Reader, day: date) -> None:
        self._reader, self._day = reader, day
        self._verdict = cache(self._judge)
        self._titles = 0

    def check(self, citation: DocumentCitation) -> Verdict:
        address = citation.address
        if citation.is_impossible:
            kind = AuthorityKind.JUDGMENT if isinstance(address, JudgmentAddress) else address.doc_type
            return Verdict(Status.NOT_FOUND, _NEVER_WAS, address, kind=kind or DOCUMENT)
        if citation.is_short_name:  # a fault is reported once, where the judgment is cited in full
            return replace(self._verdict(address), mismatch=None)
        return self._verdict(address)

    def _judge(self, address: DocumentAddress) -> Verdict:
        if isinstance(address, JudgmentAddress):
            return check_judgment(self._reader, address)
        unchecked = Verdict(Status.UNCHECKED, address=address, kind=address.doc_type or DOCUMENT)
        if isinstance(address, TitleAddress):
            self._titles += 1
            if self._titles > _MOST_TITLES:
                return replace(unchecked, reason=f"題名による引用は {_MOST_TITLES} 件まで確かめます")
        documents = find_documents(self._reader, address)
        if not documents:
            return self._absent(unchecked, address)
        if isinstance(address, RulingAddress) and not (address.decided.day or address.page or address.serial):
            noun = address.doc_type.source.noun
            return replace(unchecked, reason=f"{noun}の日付が無いため、どの{noun}かを特定できません")
        if isinstance(address, CircularAddress) and not address.issued.year:
            reason = "文書番号は年ごとに振り直されるため、日付が無いと特定できません"
            return replace(unchecked, reason=reason, documents=self._candidates(documents))
        verdicts = [self._held(document) for document in documents[:_MOST_CANDIDATES]]
        if len(documents) == 1:
            return verdicts[0]
        # A 通達 is listed again by each tax that it concerns, and several rulings share a day.
        if _date_of(address).day and len({each.status for each in verdicts}) == 1:
            reason = verdicts[0].reason or f"当てはまる文書が {len(documents)} 件あります"
            if isinstance(address, RulingAddress):
                return Verdict(verdicts[0].status, reason, address, documents=self._candidates(documents))
            return replace(verdicts[0], reason=reason, documents=self._candidates(documents))
        reason = f"当てはまる文書が {len(documents)} 件あり、1 つに決まりません"
        return replace(
            unchecked, status=Status.AMBIGUOUS, reason=reason, documents=self._candidates(documents)
        )

    def _candidates(self, documents: list[HeldDocument]) -> tuple[Candidate, ...]:
        return as_candidates(self._reader, documents[:_MOST_CANDIDATES])

    def _held(self, document: HeldDocument) -> Verdict:
        if document.is_garbled:
            return Verdict(Status.UNCHECKED, GARBLED, kind=document.doc_type)
        found = FoundDocument(document, document_address(self._reader, document))
        verdict = Verdict(Status.FOUND, "", found.address, found, document.title)
        day = self._day.isoformat()
        if document.abolition and (document.abolished_on or day) <= day:
            return replace(
                verdict, status=Status.REPEALED, reason=f"廃止されています（{document.abolition}）"
            )
        if document.orphaned_at:
            return replace(
                verdict, status=Status.UNCHECKED, reason="目次から消えており、現行かどうか分かりません"
            )
        if document.issued_on and document.issued_on > day:
            return replace(
                verdict,
                status=Status.UNCHECKED,
                reason=worded("{} より後（{}）の文書です", IsoDay(day), IsoDay(document.issued_on)),
            )
        return verdict

    def _absent(self, unchecked: Verdict, address: DocumentAddress) -> Verdict:
        try:
            document_at(self._reader, address)
        except Refusal as refusal:
            is_absent = refusal.problem is Problem.NO_SUCH_DOCUMENT
            status = Status.NOT_FOUND if is_absent else Status.UNCHECKED
            unchecked = replace(unchecked, status=status, reason=refusal.message, remedy=refusal.remedy)
        if not _date_of(address).day:
            return unchecked
        for words, near in self._near(address):
            if near:
                return replace(
                    unchecked,
                    reason=worded("{}。{}があります", unchecked.reason, words),
                    documents=self._candidates(near),
                )
        return unchecked

    def _near(self, address: DocumentAddress) -> Iterator[tuple[str, list[HeldDocument]]]:
        """What the writer may have meant."""
        if isinstance(address, RulingAddress) and address.volume:
            yield (
                f"別の号や頁に同じ日付の{address.doc_type.source.noun}",
                find_documents(self._reader, replace(address, volume=0, page=0)),
            )
        elif isinstance(address, CircularAddress):
            in_that_year = replace(address, issued=address.issued.year_only)
            yield "同じ年に同じ番号の文書", find_documents(self._reader, in_that_year)
            # An index lists some abolished 通達 by date and title alone.
            of_that_day = documents_of_day(self._reader, address)
            abolished = [
                each for each in of_that_day if each.abolition and not numbers_of(self._reader, each)
            ]
            yield "同じ日付で番号の分からない廃止済みの文書", abolished
