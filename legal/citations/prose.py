"""The citations in a memo, a 通達 or any other text that is not a statute."""

from collections.abc import Mapping

from legal.abbreviations import EGOV, find_entry
from legal.address import LawRef
from legal.citations.everyday.find import find_everyday, fold_citations
from legal.citations.everyday.names import EverydayNamer
from legal.citations.everyday.resolve import EverydayResolver
from legal.citations.models import Citation, ClauseCitation, Library, Shorthand, StatuteCitation, Why
from legal.citations.names import Name, is_former, of_laws, run_before
from legal.citations.resolve import Here
from legal.family import ORDER, RULE
from legal.tsutatsu import Tsutatsu, find_tsutatsu

_SUFFIXES = {ORDER: ORDER, RULE: RULE, "令": ORDER, "規則": RULE, "規": RULE}


def citations_in_prose(
    text: str,
    library: Library,
    short_names: Mapping[str, str] | None = None,
    tsutatsu: Tsutatsu | None = None,
) -> list[Citation]:
    """`short_names` gives the titles that a bare 法, 令 and 規則 stand for."""

    def short_name(name: str) -> Name | None:
        if title := (short_names or {}).get(name):
            return of_laws(0, name, library.titled(title))
        for written, suffix in _SUFFIXES.items():  # 措置法施行令, 措置法令, 通則法規則
            stem = name.removesuffix(written)
            act = namer.look_up(stem) if stem != name and stem.endswith("法") else None
            if act and not act.why and (laws := library.titled(act.laws[0].title + suffix)):
                return of_laws(0, name, laws)
        return None

    folded = fold_citations(text)
    namer = EverydayNamer(library, short_names=short_name)
    provisions, clauses = find_everyday(folded)
    _name_clauses(folded, clauses, tsutatsu)
    found = EverydayResolver(namer).resolve(folded, provisions, Here())
    listed: set[int] = set()
    for each in found:
        if isinstance(each.written, Shorthand) and (
            id(each.previous) in listed or _stands_in_a_list(folded, each)
        ):
            listed.add(id(each))
    kept: list[Citation] = [each for each in found if id(each) in listed or _is_a_citation(each)]
    return sorted([*kept, *clauses], key=lambda each: each.start)


def _name_clauses(text: str, clauses: list[ClauseCitation], own: Tsutatsu | None) -> None:
    last = None
    for clause in clauses:
        if last and not text.startswith(clause.name, clause.start):
            clause.tsutatsu, clause.why = last.tsutatsu, last.why
        elif is_former(text, clause.start):
            clause.why = Why.FORMER_TEXT
        else:
            clause.tsutatsu = find_tsutatsu(clause.name)
            if not clause.tsutatsu and clause.name.startswith("同"):
                clause.tsutatsu = last.tsutatsu if last else None
            elif not clause.tsutatsu and len(run_before(text, clause.start)) < 2:
                clause.tsutatsu = own
            clause.why = None if clause.tsutatsu else Why.NO_LAW
        last = clause


def _stands_in_a_list(text: str, citation: StatuteCitation) -> bool:
    """財形法6 between commas or brackets: a name that we do not know, but no part of a sentence."""
    end = citation.end
    return (
        not citation.previous
        and len(citation.name) > 2
        and text[citation.start - 1 : citation.start] in "、,（:\n"
        and text[end : end + 1] in "、,）~\n"
    )


def _is_a_citation(citation: StatuteCitation) -> bool:
    written = citation.written
    if isinstance(written, Shorthand) and citation.why in (
        Why.UNKNOWN_LAW,
        Why.UNCERTAIN_NAME,
        Why.NOT_A_STATUTE,
    ):
        # A bare number follows many words; it takes a ② or a の to make 架空法22 a citation.
        head = citation
        while head.previous and head.previous.previous is None:
            head = head.previous
        is_known_kind = (
            citation.why is Why.UNCERTAIN_NAME and len(citation.name) <= 3 and citation.name != "令"
        )
        return bool(
            head.written.numbers.paragraph
            or written.numbers.paragraph
            or "_" in written.numbers.article
            or written.numbers.supplement
            or is_known_kind
        )
    if written.start == written.end:  # a law with no 条: only its number can be checked
        return bool(written.law_num)
    has_numbers = (
        written.numbers.article or written.numbers.paragraph or written.numbers.item or written.unreadable
    )
    if written.numbers.division and not has_numbers:
        return bool(citation.name)
    return bool(
        has_numbers
        or (written.numbers.appendix and (citation.name or written.numbers.appendix != "別表"))
        or written.relative[-1:] in tuple("条項号")
        or written.numbers.subitem
    )


class Dictionary:
    """A library of names alone, so that what is derived with it holds whichever laws the store has."""

    def titled(self, title: str) -> tuple[LawRef, ...]:
        act = find_entry(title.removesuffix(ORDER).removesuffix(RULE))
        is_title = act and act.owner == EGOV and title.startswith((act.formal, *act.former))
        return (LawRef(title),) if is_title else ()

    def abbreviated(self, name: str) -> tuple[LawRef, ...]:
        return tuple(map(LawRef, titles_for(name)))

    def numbered(self, law_num: str) -> None:
        return None


def titles_for(name: str) -> tuple[str, ...]:
    """The titles that a dictionary name can stand for in a citation. A topic such as 確定申告 stands for none."""
    entry = find_entry(name)
    if not entry or entry.owner != EGOV or name in entry.topics:
        return ()
    return (entry.formal, *(entry.may_mean if name == entry.abbr else ()))
