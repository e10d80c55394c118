"""The citations in guidance, read with the short names that its kind and its tax allow."""

from collections.abc import Iterator
from typing import NamedTuple

from legal.address import OWN_SUPPLEMENT, Supplement
from legal.citations.models import Citation, ClauseCitation, Joint, Library, StatuteCitation
from legal.citations.targets import MAIN, targets_of
from legal.guidance.clause_numbers import match_clause_list
from legal.guidance.tsutatsu import Tsutatsu, find_tsutatsu, tsutatsu_by_key
from legal.law_names import ORDER, RULE, act_title
from legal.sources import DocType
from legal.text.dates import law_number_key
from legal.text.folding import fold_width
from legal.text.patterns import compiled

# The 通達 whose 法, 令 and 基通 a 質疑応答事例 or タックスアンサー of each tax would mean.
_TSUTATSU_OF_TAX = {
    **dict.fromkeys(("shotoku", "gensen", "joto"), "所基通"),
    **dict.fromkeys(("sozoku", "zoyo"), "相基通"),
    "hyoka": "評基通",
    "hojin": "法基通",
    "shohi": "消基通",
    "inshi": "印基通",
}
# After a kanji or a letter it is a document's number: 課法2-1.
_BARE_CLAUSE = compiled(r"(?<=[ぁ-ゖ、。(（「])[0-9]{1,3}(?:の[0-9]{1,2}){0,3}(?:\([0-9]{1,2}\))?-[0-9]")
_LISTS_NUMBERS = compiled("[直課徴官査][一-鿿]{1,2} ?[0-9]+-[0-9]+[、,]$")


class GuidanceTarget(NamedTuple):
    """As the table of guidance references holds it."""

    title: str  # of a law; or a 通達's abbreviation; or a `supplement_title`
    last: str  # the end of a range
    number: str  # of a 条 or a clause
    paragraph: int  # 0 for the whole


def tsutatsu_behind(doc_type: DocType, taxonomy: str) -> Tsutatsu | None:
    """None for the kinds that define their own short names, where 法 can be any Act."""
    if doc_type is DocType.TSUTATSU:
        return tsutatsu_by_key(taxonomy)
    return find_tsutatsu(_TSUTATSU_OF_TAX.get(taxonomy, "")) if doc_type.source.is_faq else None


def short_names_in(doc_type: DocType, taxonomy: str) -> dict[str, str]:
    tsutatsu = tsutatsu_behind(doc_type, taxonomy)
    names = tsutatsu.short_names if tsutatsu else {}
    return names | {
        long: names[short]
        for long, short in ((ORDER, "令"), (RULE, "規則"), ("規", "規則"))
        if short in names
    }


def citations_in_guidance(text: str, library: Library, doc_type: DocType, taxonomy: str) -> list[Citation]:
    from legal.citations.prose import (
        citations_in_prose,  # slow to load, and most importers want only the targets
    )

    tsutatsu = tsutatsu_behind(doc_type, taxonomy)
    found = citations_in_prose(text, library, short_names_in(doc_type, taxonomy), tsutatsu)
    if tsutatsu and doc_type is DocType.TSUTATSU:
        found += [
            bare
            for bare in _bare_clauses(fold_width(text), tsutatsu)
            if not any(each.start < bare.end and bare.start < each.end for each in found)
        ]
    return sorted(found, key=lambda each: each.start)


def _bare_clauses(text: str, tsutatsu: Tsutatsu) -> Iterator[ClauseCitation]:
    """A 通達 cites its own clauses by their numbers alone."""
    done = 0
    for match in _BARE_CLAUSE.finditer(text):
        if match.start() >= done and not _LISTS_NUMBERS.search(
            text, max(0, match.start() - 16), match.start()
        ):
            for each in match_clause_list(text, match.start(), tsutatsu.scheme):
                yield ClauseCitation(
                    each.start, each.first_end or each.end, "", each.number, tsutatsu=tsutatsu
                )
                if each.last:
                    yield ClauseCitation(each.last_start, each.end, "", each.last, tsutatsu=tsutatsu)
                done = each.end


def tsutatsu_title(tsutatsu: Tsutatsu) -> str:
    """Writers name 措通 as a whole, so its parts go by that name."""
    return tsutatsu.part_of or tsutatsu.abbr


def supplement_title(law_title: str, supplement: Supplement) -> str:
    """An amending law's number says it all. Its year needs the family that it amended, if the writer gave one."""
    if supplement.law_num:
        return f"附則 {law_number_key(supplement.law_num)}"
    if supplement.year:
        return f"{act_title(law_title)}附則 {supplement.year}{supplement.issued_as or '法律'}"
    return f"{law_title}附則" if supplement == OWN_SUPPLEMENT else f"{law_title}附則({supplement.order})"


def guidance_targets(text: str, citations: list[Citation]) -> Iterator[tuple[int, GuidanceTarget]]:
    """Each with the offset of its citation."""
    previous = None
    for citation in citations:
        if isinstance(citation, StatuteCitation):
            yield from ((citation.start, target) for target in _of_statute(citation))
        elif isinstance(citation, ClauseCitation) and citation.tsutatsu and not citation.why:
            title = tsutatsu_title(citation.tsutatsu)
            yield citation.start, GuidanceTarget(title, "", citation.number, 0)
            if previous and text[previous.end : citation.start].strip() in ("から", "~", "～", "〜"):
                yield citation.start, GuidanceTarget(title, citation.number, previous.number, 0)
            previous = citation


def _of_statute(citation: StatuteCitation) -> Iterator[GuidanceTarget]:
    for target in targets_of(citation):
        if target.part == MAIN:
            yield GuidanceTarget(target.law.title, target.last, target.article, target.paragraph)
    place = citation.place
    if place and place.supplement and place.article:
        title = supplement_title(place.law.title, place.supplement)
        yield GuidanceTarget(
            title, "", place.article, int(place.paragraph) if place.paragraph.isdecimal() else 0
        )
        first = citation.previous.place if citation.previous else None
        if first and first.article and citation.written.joint is Joint.RANGE:
            yield GuidanceTarget(title, place.article, first.article, 0)
