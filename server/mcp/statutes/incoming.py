"""The provisions and guidance that cite a 条, in the order that a reader wants them."""

from functools import cache, cached_property, partial

from legal import numbering
from legal.citations import delegation
from legal.citations.delegation import Answer
from legal.clause_numbers import parse_clause_number, sort_key
from legal.family import act_title
from legal.law_tree import ProvisionKind
from legal.sources import DocType
from legal.standing import law_standing
from server.mcp.errors import Json, present
from server.mcp.guidance.kinds import KINDS
from server.mcp.statutes.appendices import appendix_name
from server.mcp.tool import Call
from store.citations.incoming import Citing, citing_passages, citing_provisions, has_unread_laws
from store.clauses import clause_by_key
from store.clock import today
from store.documents import document_by_key
from store.editions import Edition, edition_on
from store.laws import law_by_key
from store.sources import is_complete

_SPECIAL_MEASURES = "租税特別措置法"
_CITING_KINDS = (DocType.TSUTATSU, DocType.QA, DocType.TAX_ANSWER)


class Incoming:
    def __init__(self, call: Call, edition: Edition, num: str, paragraph: int | None) -> None:
        self._call, self._edition, self._num, self._paragraph = call, edition, num, paragraph
        self._law = cache(partial(law_by_key, call.store))
        self._edition_of = cache(lambda key: edition_on(call.store, self._law(key), edition.day))

    @cached_property
    def _citing(self) -> list[Citing]:
        edition = self._edition
        found = citing_provisions(self._call.store, edition.law, self._num, self._paragraph, edition.day)
        return sorted(found, key=self._order)

    def _order(self, citing: Citing) -> tuple[object, ...]:
        law = self._law(citing.law)
        family = {_SPECIAL_MEASURES: 0, act_title(self._edition.law.title): 1}.get(act_title(law.title), 2)
        standing = -law_standing(law.title, law.law_type)
        return (
            family == 2,
            citing.supplementary,
            family,
            standing,
            law.law_id,
            citing.kind is not ProvisionKind.ARTICLE,
            numbering.sort_key(citing.num),
        )

    def provisions(self) -> list[Citing]:
        return self._citing

    def answering(self, delegated: set[str]) -> list[Citing]:
        """`delegated` holds the kinds of order to which the 条 leaves something."""
        family = act_title(self._edition.law.title)
        found = []
        for citing in self._citing:
            law = self._law(citing.law)
            kind = delegation.TO_CABINET if law.law_type == "CabinetOrder" else delegation.TO_MINISTRY
            # Another law's order may quote our 政令で定める without being the answer to it.
            is_ours = act_title(law.title) == family or (
                citing.answer is Answer.EXPLICIT and act_title(law.title) == law.title
            )
            if citing.answer and kind in delegated and is_ours and law != self._edition.law:
                found.append(citing)
        return found

    def describe(self, citing: Citing) -> Json:
        edition = self._edition_of(citing.law)
        entry: Json = {"law_id": edition.law.law_id, "law_name": edition.title, "article": None}
        if citing.kind is ProvisionKind.ARTICLE:
            entry["article"] = numbering.as_argument(citing.num)
        if citing.supplementary or citing.kind is not ProvisionKind.ARTICLE:
            placed = next(
                each for each in edition.numbered(citing.num, citing.kind) if each.id == citing.provision
            )
            appendix = (
                appendix_name(placed)
                if citing.kind in (ProvisionKind.APPENDIX, ProvisionKind.PREAMBLE)
                else None
            )
            entry |= present({"suppl_index": placed.suppl_index or None, "appendix": appendix})
        return entry | {"caption": citing.caption or None}

    def guidance(self) -> list[Json]:
        store, title = self._call.store, act_title(self._edition.law.title)
        ranked: list[tuple[tuple[object, ...], Json]] = []
        for document, clause in citing_passages(store, self._edition.law, self._num, self._paragraph):
            filed = document_by_key(store, document)
            entry = {
                "docType": filed.doc_type,
                "docId": filed.doc_id,
                "title": filed.title,
                "sourceUrl": filed.url,
            }
            order: tuple[object, ...] = (filed.doc_id,)
            if clause:
                held = clause_by_key(store, clause)
                number, owner = held.clause.number, held.tsutatsu
                del entry["docId"]
                entry |= {"tsutatsu": owner.title, "clause": number, "title": held.clause.title}
                entry |= present({"abolished": owner.abolished})
                is_numbered = parse_clause_number(number) == number
                order = (
                    bool(owner.abolished),
                    owner.base_laws[0] != title,
                    owner.key,
                    not is_numbered,
                    sort_key(number) if is_numbered else (),
                )
            rank = (bool(filed.orphaned_at), _CITING_KINDS.index(filed.doc_type), order)
            ranked.append((rank, entry | present({"orphaned_at": filed.orphaned_at})))
        return [entry for _, entry in sorted(ranked, key=lambda each: each[0])]

    def limits(self) -> list[str]:
        """Why an empty list may not mean that nothing cites it."""
        store = self._call.store
        unloaded = [KINDS[each].label for each in _CITING_KINDS if not is_complete(store, each.source.name)]
        applying = {
            "cited_by と delegated_to は、ローカル DB にある法令からのものだけです（全法令は未収録）": not is_complete(
                store, "laws"
            ),
            "取り込みの途中で、引用をまだ読んでいない法令があります": has_unread_laws(store),
            f"{'・'.join(unloaded)}の取り込みが完了していないため、guidance は不完全です": unloaded,
            "過去の時点の cited_by は、その時点の本文がある法令からのものだけです": self._edition.day
            < today(),
            "guidance は現在の通達・事例のもので、指定の時点のものではありません": self._edition.day
            != today(),
        }
        return [note for note, applies in applying.items() if applies]
