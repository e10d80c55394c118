"""Reading the rows of the reference tables out of stored text. It only reads, so worker processes can do it."""

from collections.abc import Iterator
from datetime import date

from legal.citations.delegation import Answer, answer_of
from legal.citations.models import Library, StatuteCitation
from legal.citations.prose import Dictionary, citations_in_prose
from legal.citations.statute import Passage
from legal.citations.targets import targets_of
from legal.family import ORDER, RULE
from legal.law_tree import ProvisionKind
from legal.sources import DocType
from legal.tsutatsu import Tsutatsu, find_tsutatsu, tsutatsu_by_key
from store.citations.outgoing import EditionCitations
from store.editions import Edition, HeldProvision
from store.laws import Law, law_by_key, timeline_of
from store.reader import Reader

Cited = tuple[int, str, str, int]  # law, last, article, paragraph
Row = tuple[int, str, str, int, int, int, int, int]  # as in statute_references
_NEIGHBOURS = 6  # 前六条 is as far as laws look
# The 通達 whose 法, 令 and 基通 a 質疑応答事例 or タックスアンサー of each tax would mean.
_TSUTATSU_OF_TAX = {
    **dict.fromkeys(("shotoku", "gensen", "joto"), "所基通"),
    **dict.fromkeys(("sozoku", "zoyo"), "相基通"),
    "hyoka": "評基通",
    "hojin": "法基通",
    "shohi": "消基通",
    "inshi": "印基通",
}


def statute_rows(reader: Reader, library: Library, key: int) -> list[Row]:
    law, timeline = law_by_key(reader, key), timeline_of(reader, key)
    read: dict[object, dict[Cited, Answer]] = {}
    rows: dict[tuple[Cited, int], list[list[int]]] = {}
    for period in timeline.periods:
        since, until = period.start.toordinal(), min(period.end, law.repealed_on or date.max).toordinal()
        if since >= until or not period.revision.has_text:
            continue
        edition = Edition(reader, law, timeline, period.revision, period.start)
        citations = EditionCitations(edition, library)
        for placed, context in _with_context(edition, citations, is_alone=len(timeline.periods) == 1):
            if context not in read:
                read[context] = _cited_by(law, placed, citations.across_articles(placed))
            for cited, answer in read[context].items():
                spans = rows.setdefault((cited, placed.id), [])
                if spans and spans[-1][1] >= since:
                    spans[-1][1] = until
                else:
                    spans.append([since, until, int(answer)])
    return [(*cited, source, a, b, c) for (cited, source), spans in rows.items() for a, b, c in spans]


def _with_context(
    edition: Edition, citations: EditionCitations, *, is_alone: bool
) -> Iterator[tuple[HeldProvision, object]]:
    """Each provision, with all outside it that its citations depend on."""
    defined = () if is_alone else citations.definitions.items()
    definitions = hash(tuple((name, meaning[1:]) for name, each in defined for _, meaning in each))
    numbers = [placed.num for placed in edition.contents]
    for at, placed in enumerate(edition.contents):
        yield placed, (placed.id, definitions, *numbers[max(0, at - _NEIGHBOURS) : at + 2])


def _cited_by(law: Law, placed: HeldProvision, passages: list[Passage]) -> dict[Cited, Answer]:
    cited: dict[Cited, Answer] = {}
    own = (law.id, placed.num) if placed.kind is ProvisionKind.ARTICLE and not placed.suppl_index else None
    can_answer = own is not None and "Act" not in law.law_type
    for passage in passages:
        text, citations = passage.text, passage.citations
        for at, citation in enumerate(citations):
            answer = Answer.NONE
            if can_answer and citation.name and not citation.written.bracket:
                later = (
                    each
                    for each in citations[at + 1 : at + 30]
                    if not (each.written.bracket or each.previous)
                )
                answer = answer_of(
                    text, citation, next(later, None), in_cabinet_order=law.law_type == "CabinetOrder"
                )
            for target in targets_of(citation):
                if target.law.key and (target.last or (target.law.key, target.article) != own):
                    key = (target.law.key, target.last, target.article, target.paragraph)
                    cited[key] = max(answer, cited.get(key, answer))
    return cited


def tsutatsu_behind(doc_type: DocType, taxonomy: str) -> Tsutatsu | None:
    if doc_type is DocType.TSUTATSU:
        return tsutatsu_by_key(taxonomy)
    return find_tsutatsu(_TSUTATSU_OF_TAX.get(taxonomy, ""))


def short_names_in(doc_type: DocType, taxonomy: str) -> dict[str, str]:
    tsutatsu = tsutatsu_behind(doc_type, taxonomy)
    names = tsutatsu.short_names if tsutatsu else {}
    return names | {
        long: names[short]
        for long, short in ((ORDER, "令"), (RULE, "規則"), ("規", "規則"))
        if short in names
    }


def guidance_targets(doc_type: DocType, taxonomy: str, text: str) -> set[tuple[str, str, str, int]]:
    citations = citations_in_prose(text, Dictionary(), short_names_in(doc_type, taxonomy))
    return {
        (target.law.title, *target[1:])
        for citation in citations
        if isinstance(citation, StatuteCitation)
        for target in targets_of(citation)
    }
