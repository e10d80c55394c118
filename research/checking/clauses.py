"""The verdict on one citation of a 通達's clause."""

from dataclasses import replace
from datetime import date
from functools import cache, partial

from legal.address import ClauseAddress
from legal.citations.models import UNRESOLVED, ClauseCitation, Why
from legal.findings.wording_keys import Captions
from legal.guidance.clause_numbers import is_clause_number
from legal.guidance.tsutatsu import Tsutatsu
from legal.text.folding import fold_width
from legal.text.messages import IsoDay, worded
from legal.text.patterns import compiled
from research.addresses import FoundClause, find_clause
from research.checking.models import CLAUSE, Status, Verdict
from research.errors import Refusal
from research.mirror import Mirror, today
from store.clause_history import added_on
from store.clauses import (
    HeldClause,
    clause_titles,
    find_clauses,
    listed_clauses,
    may_be_cut_off,
    proves_absence,
)
from store.documents import document_by_key

_NUMBERED_PART = compiled(r"[(（][0-9]{1,2}[)）]")


class ClauseChecker:
    def __init__(self, mirror: Mirror, day: date) -> None:
        self._mirror, self._reader, self._day = mirror, mirror.store, day
        self._captions = cache(self._captions_of)
        self._divisions = cache(self._divisions_of)
        self._is_whole = cache(partial(proves_absence, self._reader))  # where that first part would be
        self._verdict = cache(self._judge)

    def check(self, citation: ClauseCitation) -> Verdict:
        if not (address := citation.address):
            if citation.former:
                former = ClauseAddress(citation.former, citation.number, citation.subdivision)
                return Verdict(Status.UNCHECKED, UNRESOLVED[Why.FORMER_TEXT], former)
            is_former = citation.why is Why.FORMER_TEXT
            reason = UNRESOLVED[Why.FORMER_TEXT] if is_former else "どの通達の条項かが分かりません"
            return Verdict(Status.UNCHECKED, reason, kind=CLAUSE, clause=citation.number)
        verdict = self._verdict(address, citation.caption)
        if citation.is_inferred and verdict.status not in (Status.FOUND, Status.UNCHECKED):
            reason = worded(
                "どの通達かが書かれていません。文脈から{}と読むと、{}", address.cite, verdict.reason
            )
            return Verdict(Status.UNCHECKED, reason, address)
        return verdict

    def _captions_of(self, tsutatsu: Tsutatsu) -> Captions:
        return Captions(clause_titles(self._reader, tsutatsu))

    def _divisions_of(self, tsutatsu: Tsutatsu) -> set[str]:
        """The prefixes of all clause numbers: 9 and 9-2 for 9-2-9."""
        numbers = [number.split("-") for number in self._captions(tsutatsu).by_number]
        return {"-".join(parts[:depth]) for parts in numbers for depth in range(1, len(parts))}

    def _judge(self, address: ClauseAddress, caption: str) -> Verdict:
        tsutatsu = address.tsutatsu
        if tsutatsu.abolished and tsutatsu.abolished <= self._day.isoformat():
            return Verdict(
                Status.REPEALED,
                worded("{}は {} に廃止されています", tsutatsu.title, IsoDay(str(tsutatsu.abolished))),
                address,
            )
        if not tsutatsu.parts:
            return Verdict(Status.UNCHECKED, f"{tsutatsu.title}は収録の対象外です", address)
        clauses = find_clauses(self._reader, tsutatsu, address.number)
        verdict = self._held(address, clauses, caption) if clauses else self._absent(address)
        if self._day < today() and verdict.status is not Status.UNCHECKED:
            return self._in_the_past(verdict, clauses)
        return verdict

    def _absent(self, address: ClauseAddress) -> Verdict:
        tsutatsu, number = address.tsutatsu, address.number
        if number in self._divisions(tsutatsu) and listed_clauses(self._reader, tsutatsu, number):
            reason = f"{tsutatsu.title} {number} は条項ではなく、複数の条項をまとめる区分の番号です"
            return Verdict(
                Status.UNCHECKED, reason, address, FoundClause(ClauseAddress(tsutatsu, number), [])
            )
        is_whole = is_clause_number(number) and self._is_whole(tsutatsu, number.partition("-")[0])
        if is_whole and not may_be_cut_off(self._reader, tsutatsu, number):
            return Verdict(
                Status.NOT_FOUND,
                f"{tsutatsu.title}に {number} はありません",
                address,
                see=ClauseAddress(tsutatsu),
            )
        reason = worded("{}は{store} に無いか、取得できていないページがあります", tsutatsu.title)
        return Verdict(Status.UNCHECKED, reason, address, remedy=tsutatsu.source.load)

    def _held(self, address: ClauseAddress, clauses: list[HeldClause], caption: str) -> Verdict:
        held, tsutatsu = clauses[0], address.tsutatsu
        whole = FoundClause(
            ClauseAddress(held.tsutatsu if len(clauses) == 1 else tsutatsu, address.number), clauses
        )
        verdict = Verdict(Status.FOUND, "", address, whole, held.clause.title)
        page = document_by_key(self._reader, held.document)
        if page.abolition and (page.abolished_on or "") <= self._day.isoformat():
            return replace(verdict, status=Status.REPEALED, reason=f"廃止されています（{page.abolition}）")
        if held.orphaned_at:
            reason = "この条項のページは国税庁の目次から消えており、現行かどうか分かりません"
            return replace(verdict, status=Status.UNCHECKED, reason=reason)
        if held.is_deleted:
            reason = f"{tsutatsu.title} {held.clause.number} は「削除」とされています"
            return replace(verdict, status=Status.DELETED, reason=reason)
        owners = [
            caption and self._captions(tsutatsu).owner_of(caption, each.clause.title) for each in clauses
        ]
        if all(owners):
            reason = f"「{caption}」は {owners[0]} の見出しです。{held.clause.number} の見出しは「{held.clause.title}」です"
            return replace(verdict, status=Status.CAPTION_MISMATCH, reason=reason)
        return self._subdivided(verdict, address, clauses) if address.subdivision else verdict

    def _subdivided(self, verdict: Verdict, address: ClauseAddress, clauses: list[HeldClause]) -> Verdict:
        try:
            return replace(verdict, found=find_clause(self._mirror, address))
        except Refusal as refusal:
            # With no numbered parts at all, they may be in an image, or the number may be a footnote's.
            has_others = any(_NUMBERED_PART.search(fold_width(each.clause.text)) for each in clauses)
            is_sure = has_others and bool(_NUMBERED_PART.match(address.subdivision))
            return replace(
                verdict,
                status=Status.NOT_FOUND if is_sure else Status.UNCHECKED,
                reason=refusal.message,
                found=None,
            )

    def _in_the_past(self, verdict: Verdict, clauses: list[HeldClause]) -> Verdict:
        """Only the current 通達 is published, but a clause's amendment notes show whether it existed on that day."""
        if verdict.status is Status.FOUND and added_on(self._reader, clauses[0]) <= self._day:
            return replace(verdict, reason="現行の条項で確かめました。その時点の文言は異なることがあります")
        now = verdict.reason or "現行の通達にはありますが、後から追加された条項かもしれません"
        return replace(
            verdict,
            status=Status.UNCHECKED,
            reason=worded("{} の時点の通達は収録していません（{}）", self._day, now),
        )
