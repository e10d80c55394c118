"""One clause of a 通達 by its name and number, with the amendments that its notes record."""

from dataclasses import dataclass

from legal.guidance.clause_numbers import (
    is_clause_number,
    match_appendix,
    split_clause_number,
)
from legal.guidance.document_numbers import NotedAmendment
from legal.guidance.documents import Document
from legal.guidance.tsutatsu import Tsutatsu
from legal.text.messages import IsoDay, worded
from research.errors import Problem, Refusal, SourceNotLoaded
from research.guidance.documents import age_warnings, flattening_warnings, guidance_store
from research.mirror import Mirror
from store.clause_history import Amended, amended_by_document, amendments_of
from store.clauses import HeldClause, clause_titles, find_clauses, proves_absence
from store.documents import HeldDocument

__all__ = ["Amended", "HeldClause"]  # front ends name them, and may not import the store


class UnknownClause(Refusal):
    def __init__(self, tsutatsu: Tsutatsu, number: str, held: list[str], *, is_proven: bool) -> None:
        self.number, self.source = number, tsutatsu.source
        self.numbered = [each for each in held if is_clause_number(each)]
        if is_proven:
            super().__init__(Problem.NO_SUCH_PROVISION, f"{tsutatsu.title}に {number} はありません")
        else:
            super().__init__(
                Problem.NOT_HELD,
                worded(
                    "{}の {} は{store} にありません。取得できていないページがあるため、存在しないとは言えません",
                    tsutatsu.title,
                    number,
                ),
            )


@dataclass(frozen=True)
class OpenClause:
    held: HeldClause
    same_number: list[HeldClause]
    amended_by: list[tuple[NotedAmendment, HeldDocument | None]]
    warnings: list[str]


def open_clause(mirror: Mirror, tsutatsu: Tsutatsu, written: str) -> OpenClause:
    store = guidance_store(mirror, tsutatsu.source.doc_type)
    number = (split_clause_number(written) or match_appendix(written) or (written,))[0]
    found = find_clauses(store, tsutatsu, written) or find_clauses(store, tsutatsu, number)
    if not found:
        if not (numbers := list(clause_titles(store, tsutatsu))):
            raise SourceNotLoaded(tsutatsu.source)
        raise UnknownClause(tsutatsu, number, numbers, is_proven=proves_absence(store, tsutatsu, number))
    held, *others = found
    notes = age_warnings(mirror, tsutatsu.source.doc_type, held.fetched_at)
    notes += flattening_warnings(held.clause.blocks)
    if held.tsutatsu.abolished:
        notes.append(
            worded("{}は {} に廃止されています", held.tsutatsu.title, IsoDay(held.tsutatsu.abolished))
        )
    if held.orphaned_at:
        notes.append(
            worded(
                "この条項のページは国税庁の目次から消えています（{} に確認）。現行ではない可能性があります",
                IsoDay(held.orphaned_at),
            )
        )
    if others:
        notes.append(f"同じ番号の条項が {len(found)} 件あります。どれを指すかは見出しで確かめてください")
    return OpenClause(held, others, amendments_of(store, held), notes)


def clauses_amended_by(mirror: Mirror, held: HeldDocument, body: Document) -> list[Amended]:
    return amended_by_document(mirror.store, held, body)
