"""The verdict on one citation of a judgment."""

from dataclasses import replace

from legal.address import JudgmentAddress, WrittenDate
from legal.citations.models import AuthorityKind
from legal.guidance.cases import CaseFacts
from legal.sources import DocType
from research.addresses import FoundDocument
from research.checking.models import Mismatch, Status, Verdict
from research.cited_judgments import cited_judgments, dated_otherwise
from research.documents import as_candidates, document_address
from research.errors import Candidate
from store.cases import case_of, judgments_numbered
from store.document_lookup import find_documents
from store.documents import HeldDocument, has_documents
from store.reader import Reader

_MOST_CANDIDATES = 10
_NOT_HELD = "この判決の原文は収録していません"
_UNCITED = (
    "収録している判決・裁決にも、これを引用するものはありません。"
    "存在しないという意味ではありませんが、原典で確認してください"
)


def check_judgment(reader: Reader, address: JudgmentAddress) -> Verdict:
    unchecked = Verdict(Status.UNCHECKED, address=address, kind=AuthorityKind.JUDGMENT)
    if not (address.decided.day or address.serial or address.reported):
        return replace(unchecked, reason="判決の日付が無いため、どの判決かを特定できません")
    if mismatch := _mismatch(reader, address):
        reason = "書かれたとおりの判決は確認できません"
        meant = (Candidate(mismatch.right),)
        return replace(
            unchecked,
            reason=reason,
            mismatch=mismatch,
            documents=meant,
            cited_by_count=_count(reader, address),
        )
    if held := find_documents(reader, address):
        return _held(reader, unchecked, held)
    return _not_held(reader, unchecked, address)


def _held(reader: Reader, unchecked: Verdict, held: list[HeldDocument]) -> Verdict:
    if len(held) > 1:
        reason = f"同じ裁判所の同じ日の判決・決定を {len(held)} 件収録しています。どれを指すかは順号で確かめてください"
        return replace(
            unchecked,
            status=Status.FOUND,
            reason=reason,
            documents=as_candidates(reader, held[:_MOST_CANDIDATES]),
        )
    found = FoundDocument(held[0], document_address(reader, held[0]))
    outcome = (case_of(reader, held[0]) or CaseFacts()).outcome
    return Verdict(Status.FOUND, "", found.address, found, held[0].title, unchecked.kind, outcome=outcome)


def _not_held(reader: Reader, unchecked: Verdict, address: JudgmentAddress) -> Verdict:
    cited = cited_judgments(reader, address)
    verdict = replace(
        unchecked,
        cited_by_count=cited[0].cited_by_count if cited else 0,
        documents=tuple(each.candidate for each in cited),
    )
    if not has_documents(reader, DocType.HANKETSU):
        verdict = replace(verdict, remedy=DocType.HANKETSU.source.load)
    if cited:
        counts = "、".join(
            f"{each.cited_by_count} 件の文書が{each.cite}を" for each in cited[:_MOST_CANDIDATES]
        )
        return replace(verdict, reason=f"{_NOT_HELD}。収録している {counts}引用しています")
    if verdict.remedy:
        return replace(verdict, reason="裁判例は収録していません。原典で確認してください")
    that_day = JudgmentAddress(court=address.court and address.court.whole, decided=address.decided)
    others: tuple[Candidate, ...] = ()
    if address.decided.day:
        others = (
            *as_candidates(reader, find_documents(reader, that_day)[:_MOST_CANDIDATES]),
            *(each.candidate for each in cited_judgments(reader, that_day)),
        )
    also = "。同じ裁判所の同じ日のもので、法廷や出典の違うものはあります" if others else ""
    return replace(verdict, reason=f"{_NOT_HELD}。{_UNCITED}{also}", documents=others[:_MOST_CANDIDATES])


def _count(reader: Reader, address: JudgmentAddress) -> int:
    return next((each.cited_by_count for each in cited_judgments(reader, address)), 0)


def _mismatch(reader: Reader, address: JudgmentAddress) -> Mismatch | None:
    numbered = judgments_numbered(reader, address.serial) if address.serial else []
    if numbered and not find_documents(reader, address) and (case := case_of(reader, numbered[0])):
        right = JudgmentAddress(
            court=case.court,
            decided=WrittenDate.of(case.decided_on) if case.decided_on else address.decided,
            volume=case.volume,
            serial=case.serial,
            is_order=case.is_order,
        )
        return Mismatch(f"順号{address.serial}は、{right.cite}です", right.cite)
    if not numbered and (other := dated_otherwise(reader, address)):
        message = (
            f"収録している {other.cited_by_count} 件の文書は、{other.reporter}の判決の日付を"
            f"{other.address.decided.text}としています"
        )
        return Mismatch(message, other.cite)
    return None
