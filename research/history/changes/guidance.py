"""New, revised and withdrawn guidance and 裁決: all of it, or what touches something watched."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property, partial

from legal.address import ClauseAddress
from legal.guidance.citations import (
    GuidanceTarget,
    tsutatsu_title,
)
from legal.guidance.clause_numbers import in_range, is_clause_number
from legal.guidance.documents import ChangeKind
from legal.guidance.tsutatsu import Tsutatsu, tsutatsu_by_key
from legal.history.wording import brief_diff, changed_rows
from legal.law_tree import ProvisionKind
from legal.text.messages import clipped, some_of
from research.addresses import Found, FoundClause, FoundDocument, FoundStatute
from research.documents import document_address
from research.history.changes.models import ChangeDescription, EventKind, LazyChange, Window
from research.history.versions import clause_wording
from research.tracing.guidance import titles_in_guidance
from store.amendments import clauses_citing, letter_targets, targets_of
from store.caches import Cache
from store.citations.incoming import is_between
from store.clause_history import amended_by_document
from store.clauses import find_clauses
from store.documents import HeldDocument, body_of
from store.guidance_versions import ClauseChange, DocumentChange, clause_changes, document_changes
from store.reader import Reader

_RANK = 2  # after the tax laws, and before the others
_LONGEST_TITLE = 200
_LONGEST_DIFF = 300
_MOST_CAUSES = 3
_WORDS = {ChangeKind.PUBLISHED: "公表", ChangeKind.REVISED: "更新", ChangeKind.WITHDRAWN: "掲載終了"}
_amended = Cache[list[tuple[Tsutatsu, str]]](1000)
_targets = Cache[list[GuidanceTarget]](5000)


def guidance_changes(reader: Reader, window: Window, watched: Sequence[Found]) -> Iterator[LazyChange]:
    """With nothing watched, everything."""
    watches = [_Watch(reader, found) for found in watched]
    for change in document_changes(reader, window.since, window.until):
        document = change.document
        causes = [each.found.cite for each in watches if each.is_touched_by_document(document)]
        if causes or not watched:
            key = key_of_document(change)
            describe = partial(_describe_document, reader, change, causes)
            has_own_date = change.day.isoformat() in (document.issued_on, document.abolished_on)
            seen_on = date.fromisoformat(document.seen_on) if has_own_date else change.day
            yield LazyChange(
                change.day,
                EventKind(change.kind),
                key,
                (_RANK, -document.doc_type.source.weight),
                describe,
                seen_on=seen_on,
            )
    for reworded in clause_changes(reader, window.since, window.until):
        causes = [each.found.cite for each in watches if each.is_touched_by_clause(reworded)]
        if causes or not watched:
            key = f"{reworded.tsutatsu.key}/{reworded.number}/{reworded.kind}/{reworded.day}"
            describe = partial(_describe_clause, reworded, causes)
            yield LazyChange(
                reworded.day, EventKind(reworded.kind), key, (_RANK, -1), describe, seen_on=reworded.day
            )


def key_of_document(change: DocumentChange) -> str:
    return f"{change.document.doc_type}/{change.document.doc_id}/{change.kind}/{change.day}"


class _Watch:
    """Whether guidance is, amends or cites one watched thing."""

    def __init__(self, reader: Reader, found: Found) -> None:
        self.reader, self.found = reader, found

    def is_touched_by_document(self, document: HeldDocument) -> bool:
        if isinstance(self.found, FoundDocument):
            own = self.found.document
            return document.id == own.id or document.part_of == own.path
        if document.doc_type.source.amends:
            return self._is_touched_by_letter(document)
        cited = _targets.get(self.reader, document.id, partial(targets_of, self.reader, document.id))
        return any(map(self._is_target, cited))

    def _is_touched_by_letter(self, letter: HeldDocument) -> bool:
        """A 改正通達 touches what it cites, the clauses that it amends, and the provisions that those cite."""
        reader = self.reader
        if any(map(self._is_target, letter_targets(reader, letter.id))):
            return True
        is_statute = isinstance(self.found, FoundStatute)
        if is_statute and not self._citing_clauses:
            return False
        amended = _amended.get(reader, letter.id, partial(_amended_by, reader, letter))
        if is_statute:
            clauses = ((part.key, number) for tsutatsu, number in amended for part in tsutatsu.parts)
            return not self._citing_clauses.isdisjoint(clauses)
        return any(
            self._is_target(GuidanceTarget(tsutatsu_title(tsutatsu), "", number, 0))
            for tsutatsu, number in amended
        )

    def is_touched_by_clause(self, change: ClauseChange) -> bool:
        if isinstance(self.found, FoundDocument):
            return False
        if isinstance(self.found, FoundClause) and change.tsutatsu in self.found.address.tsutatsu.parts:
            part = self.found.address.subdivision
            if self._is_target(GuidanceTarget(tsutatsu_title(change.tsutatsu), "", change.number, 0)):
                return not part or clause_wording(change.before, part) != clause_wording(change.after, part)
        work_out = partial(_cited_in_clause, self.reader, change.tsutatsu, change.number)
        cited = _targets.get(self.reader, (change.tsutatsu.key, change.number), work_out)
        return isinstance(self.found, FoundStatute) and any(map(self._is_target, cited))

    def _is_target(self, target: GuidanceTarget) -> bool:
        found = self.found
        if isinstance(found, FoundClause):
            return _is_clause(found, target)
        if not isinstance(found, FoundStatute) or target.title not in self._titles:
            return False
        if not found.provision:
            return not found.chain or target.number in self._articles
        num, paragraph = found.provision.num, found.position.paragraph
        if found.provision.kind is not ProvisionKind.ARTICLE:
            return False
        if target.last:
            return is_between(target.number, num, target.last)
        return target.number == num and (not paragraph or str(target.paragraph) in ("0", paragraph))

    @cached_property
    def _titles(self) -> list[str]:
        found = self.found
        return titles_in_guidance(found.edition, found.suppl_index) if isinstance(found, FoundStatute) else []

    @cached_property
    def _citing_clauses(self) -> set[tuple[str, str]]:
        """The 通達's key and the number of each clause that cites the watched statute."""
        citing = clauses_citing(self.reader, self._titles)
        return {(key, number) for key, number, target in citing if self._is_target(target)}

    @cached_property
    def _articles(self) -> set[str]:
        """The numbers of the 条 in the watched division."""
        if not isinstance(self.found, FoundStatute):
            return set()
        division = self.found.chain[-1]
        return {each.num for each in self.found.edition.contents[division.start : division.end]}


def _is_clause(found: FoundClause, target: GuidanceTarget) -> bool:
    tsutatsu, number = found.address.tsutatsu, found.address.number
    if target.title != tsutatsu_title(tsutatsu):
        return False
    if not number:
        return not is_clause_number(target.number) or tsutatsu.may_hold(target.number)
    if target.last:
        return is_clause_number(number) and in_range(number, target.number, target.last)
    return target.number == number or (not found.clauses and target.number.startswith(f"{number}-"))


def _cited_in_clause(reader: Reader, tsutatsu: Tsutatsu, number: str) -> list[GuidanceTarget]:
    held = find_clauses(reader, tsutatsu, number)
    return [target for each in held for target in targets_of(reader, each.document, each.id)]


def _amended_by(reader: Reader, letter: HeldDocument) -> list[tuple[Tsutatsu, str]]:
    """Each clause by its number, and with no number each 通達 under which the letter is listed."""
    body = body_of(reader, letter)
    clauses = [(each.tsutatsu, each.number) for each in amended_by_document(reader, letter, body)]
    return [*((tsutatsu_by_key(key), "") for key in body.listed_for), *clauses]


def _because(causes: list[str], own: str) -> str:
    others = [cite for cite in causes if cite != own]
    return f"。{some_of(others, _MOST_CAUSES, '、')}に関係します" if others else ""


def _describe_document(reader: Reader, change: DocumentChange, causes: list[str]) -> ChangeDescription:
    document, day = change.document, change.day.isoformat()
    address, label = document_address(reader, document), document.doc_type.source.label
    if change.kind is ChangeKind.WITHDRAWN and document.abolition:
        what = f"{label}の廃止（{document.abolition}）"
    elif change.kind is ChangeKind.PUBLISHED and day == document.issued_on:
        what = f"この日付の{label}"
    else:
        what = f"{label}の{_WORDS[change.kind]}（日付は取得して気付いた日）"
    title = clipped(document.title, _LONGEST_TITLE)
    return ChangeDescription(
        address, address.cite, title, what + _because(causes, address.cite), document.url
    )


def _describe_clause(change: ClauseChange, causes: list[str]) -> ChangeDescription:
    address, clause = ClauseAddress(change.tsutatsu, change.number), change.after or change.before
    summary = f"通達の項目の{_WORDS[change.kind]}（日付は取得して気付いた日）{_because(causes, address.cite)}"
    diff = brief_diff(
        changed_rows(clause_wording(change.before), clause_wording(change.after)), _LONGEST_DIFF
    )
    title = f"{address.cite}　{clause.title if clause else ''}".strip()
    return ChangeDescription(address, address.cite, title, summary, change.url, diff)
