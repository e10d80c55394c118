"""From a cite to the one thing that it names, or to the refusal that says why not."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from legal.address import (
    OWN_SUPPLEMENT,
    Address,
    ClauseAddress,
    DocumentAddress,
    JudgmentAddress,
    LawRef,
    RulingAddress,
    StatuteAddress,
    UrlAddress,
)
from legal.citations.cites import Unreadable, hyphen_readings, parse_cite
from legal.citations.dictionary import Dictionary
from legal.citations.models import Why
from legal.divisions import Chain
from legal.guidance.clause_numbers import is_clause_number, match_appendix
from legal.law_names import EXTRACT
from legal.law_tree import Element
from legal.layout.blocks import Position
from legal.text.folding import fold_width
from legal.text.messages import worded
from legal.text.patterns import SHORT_ERA, compiled
from legal.units import find_unit, unit_number, units
from research.documents import document_address, document_at
from research.errors import Candidate, NotCollected, Problem, Refusal, SourceNotLoaded
from research.history.steps import BetweenTexts
from research.laws import MOST_CANDIDATES, edition_cited, resolve_law, statute_store
from research.locating import Lack, Located, Locator, lack_reason
from research.mirror import Mirror
from store.citations.library import Catalogue
from store.clauses import HeldClause, clause_titles, find_clauses, listed_clauses, proves_absence
from store.documents import HeldDocument, has_documents
from store.editions import Edition, HeldProvision
from store.guidance_versions import clause_versions
from store.sources import CATALOGUE, is_complete

_CITE_FORMS = "例: 法法34①二、民法第709条、消法 平28改正法附則52、法基通9-2-13、タックスアンサーNo.5211"
_BEFORE_A_HEADING = compiled(r"\s+|(?<=[決定日\d])(?:の|(?=主文|理由|事案|当裁判所))")
_MAY_BE_A_DECISION = compiled("判|決|順号")
# Further particulars of the decision: its case number, its name, or its number in a database.
_NO_HEADING = compiled(rf"[A-Za-z・、,]|[(（]?{SHORT_ERA}\s?[\d元]|[^\d第]*事件[)）]?$|判決$|決定$|参照")
_LONGEST_DECISION_CITE = 80
_UNREADABLE = {
    Why.FORMER_TEXT: "改正前の規定は、法令名と条を現在の形で書き、時点を指定して読んでください",
    Why.AMENDING_LAW: "改正法は本則を収録していません。附則は「消法 平28改正法附則52」の形で読めます",
    Why.NOT_A_STATUTE: "条例・条約・会計基準・他省庁の告示などは収録していません（存在しないという意味ではありません）",
    Why.MALFORMED: "番号として読めません",
    Why.HYPHENATED: "ハイフンの後が枝番号か項か決まりません。「第22条の2」「第22条第2項」のように書いてください",
}


@dataclass(frozen=True)
class FoundStatute:
    """A law, a division or a whole 附則 has no provision, unless it is one text with no 条."""

    address: StatuteAddress
    edition: Edition
    provision: HeldProvision | None = None
    element: Element | None = None  # of the finest part named
    chain: Chain = ()
    suppl_index: int = 0
    doubt: str = ""  # why the part that was asked for is not what is given

    @property
    def cite(self) -> str:
        return self.address.cite

    @property
    def position(self) -> Position:
        return Position(self.address.paragraph, self.address.item, self.address.subitem)


@dataclass(frozen=True)
class FoundClause:
    address: ClauseAddress
    clauses: list[HeldClause]  # empty for a 通達 or a division of it; two where a 通達 uses a number twice

    @property
    def cite(self) -> str:
        return self.address.cite


@dataclass(frozen=True)
class FoundDocument:
    document: HeldDocument
    address: DocumentAddress
    url: str = ""  # the URL that was asked for, which may be that of one of its PDFs or pages
    section: str = ""  # of a judgment or a 裁決: the heading that was asked for

    @property
    def cite(self) -> str:
        return f"{self.address.cite} {self.section}".strip()


Found = FoundStatute | FoundClause | FoundDocument


def resolve(mirror: Mirror, cite: str, day: date) -> Found:
    if with_heading := _with_heading(cite.strip()):
        document = document_at(mirror.store, with_heading[0])
        return FoundDocument(document, document_address(mirror.store, document), section=with_heading[1])
    address = parse_cite(cite, Catalogue(mirror.store, day))
    if isinstance(address, Unreadable):
        meant = meant_by_hyphens(mirror, cite, day)
        if len(meant) == 1:
            return meant[0]
        refusal = _unreadable(mirror, cite, address, day)
        refusal.candidates = tuple(Candidate(each.cite) for each in meant) or refusal.candidates
        raise refusal
    return find(mirror, address, day)


def meant_by_hyphens(mirror: Mirror, cite: str, day: date) -> list[Found]:
    """The readings of 措法69-4 that exist."""
    found: list[Found] = []
    for reading in hyphen_readings(cite):
        with suppress(Refusal):
            each = resolve(mirror, reading, day)
            # A deleted article answers for any 項 of it.
            if isinstance(each, FoundStatute) and (each.address.paragraph or not reading.endswith("項")):
                found.append(each)
    return found


def _with_heading(cite: str) -> tuple[DocumentAddress, str] | None:
    """A heading may follow the cite of a judgment or a 裁決: 税資273号順号13799 当裁判所の判断.

    It begins where further words no longer add to the address.
    """
    if not _MAY_BE_A_DECISION.search(cite):
        return None
    ends = [gap.span() for gap in _BEFORE_A_HEADING.finditer(cite, 0, _LONGEST_DECISION_CITE)]
    found, heading = None, ""
    for end, start in [*ends, (len(cite), len(cite))] if ends else ():
        address = parse_cite(cite[:end], Dictionary())
        if isinstance(address, JudgmentAddress | RulingAddress) and address != found:
            found, heading = address, " ".join(cite[start:].split())
    return (found, heading) if found and heading and not _NO_HEADING.match(heading) else None


def find(mirror: Mirror, address: Address, day: date) -> Found:
    if isinstance(address, StatuteAddress):
        return find_statute(mirror, Locator(statute_store(mirror), day), address)
    if isinstance(address, ClauseAddress):
        return find_clause(mirror, address)
    document = document_at(mirror.store, address)
    url = address.url if isinstance(address, UrlAddress) else ""
    return FoundDocument(document, document_address(mirror.store, document), url)


def _unreadable(mirror: Mirror, cite: str, unreadable: Unreadable, day: date) -> Refusal:
    why, name = unreadable.why, unreadable.name
    candidates = [Candidate(_law_cite(law)) for law in unreadable.candidates]
    if why is Why.AMBIGUOUS_LAW:
        return Refusal(
            Problem.AMBIGUOUS, f"「{name}」に当たる法令が 1 つに決まりません", candidates=candidates
        )
    if why in (Why.UNKNOWN_LAW, Why.UNCERTAIN_NAME) and name:
        try:
            candidates = [Candidate(resolve_law(mirror, name, day).title)]
        except Refusal as refusal:
            refusal.candidates = refusal.candidates or tuple(candidates)
            return refusal
    if why in (Why.NOT_A_STATUTE, Why.AMENDING_LAW):
        return Refusal(Problem.NOT_HELD, _UNREADABLE[why])
    message = _UNREADABLE.get(why, f"引用として読めません: {cite}")
    return Refusal(Problem.INVALID, message, hint=_CITE_FORMS, candidates=candidates)


def _law_cite(law: LawRef) -> str:
    return StatuteAddress(law._replace(shares_title=bool(law.law_num))).cite


def find_statute(mirror: Mirror, locator: Locator, address: StatuteAddress) -> FoundStatute:
    located = locator.locate(address)
    edition, provision = located.edition, located.provision
    if not edition or located.lack not in (None, Lack.TABLE_ROW) or (located.lack and not provision):
        raise _lacking(mirror, locator, address, located)
    if len(located.divisions) > 1:
        raise Refusal(
            Problem.AMBIGUOUS,
            f"{address.cite}に当たる範囲が {len(located.divisions)} 件あり、1 つに決まりません",
            candidates=[
                Candidate(locator.division_address(edition, chain).cite, chain[-1].title)
                for chain in located.divisions
            ],
        )
    if not provision:
        chain = located.divisions[0] if located.divisions else ()
        named = locator.division_address(edition, chain, located.suppl_index)
        return FoundStatute(named, edition, chain=chain, suppl_index=located.suppl_index)
    named = locator.address_of(edition, provision, located.position)
    doubt = lack_reason(address, located, locator.day) if located.lack else ""
    return FoundStatute(named, edition, provision, located.element, (), located.suppl_index, doubt)


def _lacking(mirror: Mirror, locator: Locator, address: StatuteAddress, located: Located) -> Refusal:
    if located.step:
        return BetweenTexts(located.step, address.label)
    lack, reason = located.lack, lack_reason(address, located, locator.day)
    if lack in (Lack.NOT_MIRRORED, Lack.NOT_IN_FORCE):
        if not address.law.key and is_complete(mirror.store, CATALOGUE):
            return Refusal(
                Problem.NOT_HELD,
                f"{address.law.title}は略称辞書にありますが、取得した e-Gov の法令一覧には無く、本文を確認できません",
            )
        edition_cited(mirror, address.law, locator.day)  # raises, with the remedy
    problem = Problem.NO_SUCH_DIVISION if lack is Lack.DIVISION else Problem.NO_SUCH_PROVISION
    if lack in (Lack.WHICH_SUPPLEMENT, Lack.WHICH_PARAGRAPH, Lack.TABLE_ROW):
        problem = Problem.AMBIGUOUS
    elif lack in (Lack.SUPPLEMENT, Lack.NOT_MIRRORED, Lack.NOT_IN_FORCE):
        problem = Problem.NOT_HELD
    elif address.law.title.endswith(EXTRACT):
        problem, reason = Problem.NOT_HELD, f"{address.label}は、e-Gov の抄録には含まれていません"
    return Refusal(problem, reason, candidates=_instead(locator, address, located))


def _instead(locator: Locator, address: StatuteAddress, located: Located) -> list[Candidate]:
    """What the writer may have meant, or the nearest thing that is there."""

    def candidate(edition: Edition, provision: HeldProvision, position: Position) -> Candidate:
        return Candidate(locator.address_of(edition, provision, position).cite, provision.caption)

    if located.candidates:
        return [
            candidate(each.edition, each.provision, each.position)
            for each in located.candidates
            if each.edition and each.provision
        ]
    if not (edition := located.edition):
        return []
    if located.provision and located.element is not None and located.lack is Lack.WHICH_PARAGRAPH:
        return [
            candidate(edition, located.provision, Position(unit_number(paragraph, order), address.item))
            for order, paragraph in enumerate(units(located.element, "Paragraph"), start=1)
            if find_unit(paragraph, "Item", address.item) is not None
        ]
    if located.provision:
        return [candidate(edition, located.provision, located.position)]
    namesakes = edition.numbered(address.article) if address.supplement in (None, OWN_SUPPLEMENT) else []
    newest = [each for each in reversed(namesakes) if each.suppl_index]
    shown = newest if address.supplement else newest[:MOST_CANDIDATES]
    contents = Candidate(locator.division_address(edition, suppl_index=located.suppl_index).cite, "目次")
    return [*(candidate(edition, each, Position()) for each in shown), contents]


def find_clause(mirror: Mirror, address: ClauseAddress) -> FoundClause:
    store, tsutatsu, number = mirror.store, address.tsutatsu, address.number
    if not tsutatsu.parts:
        raise NotCollected(tsutatsu.title)
    if number and (clauses := find_clauses(store, tsutatsu, number)):
        return _in_clauses(address, clauses)
    if (heading := _as_stored(mirror, address)) and (clauses := find_clauses(store, tsutatsu, heading)):
        return _in_clauses(ClauseAddress(tsutatsu, heading), clauses)
    if listed_clauses(store, tsutatsu, number):
        return FoundClause(ClauseAddress(tsutatsu, number), [])
    if not has_documents(store, tsutatsu.source.doc_type):
        raise SourceNotLoaded(tsutatsu.source)
    if heading and heading.startswith("別表"):  # it may be a PDF, or a heading above numbered clauses
        message = f"{tsutatsu.title}の{heading}は、1 つの項目としては収録していません（存在しないという意味ではありません）"
        raise Refusal(Problem.NOT_HELD, message, candidates=[Candidate(ClauseAddress(tsutatsu).cite, "目次")])
    if not proves_absence(store, tsutatsu, number):
        message = worded(
            "{}は{store} にありません。取得できていないページがあるため、存在しないとは言えません",
            address.cite,
        )
        raise Refusal(Problem.NOT_HELD, message, remedy=("crawl", tsutatsu.source.name))
    above = number.rpartition("-")[0]
    contents = ClauseAddress(tsutatsu, above if listed_clauses(store, tsutatsu, above) else "")
    message = f"{tsutatsu.title}に {number} はありません"
    gone_on = [each.until for each in clause_versions(store, tsutatsu, number)[-1:] if each.until]
    hint = (
        worded("以前はあり、{} の取得で無くなっていました。沿革で当時の本文を読めます", gone_on[0])
        if gone_on
        else ""
    )
    raise Refusal(
        Problem.NO_SUCH_PROVISION, message, hint=hint, candidates=[Candidate(contents.cite, "目次")]
    )


def _as_stored(mirror: Mirror, address: ClauseAddress) -> str | None:
    """Text under no number is named by its heading, in whatever width, and a 別表 with or without its title."""
    if not address.number or is_clause_number(address.number):
        return None
    headings = clause_titles(mirror.store, address.tsutatsu)
    appendix, _ = match_appendix(address.number) or ("", 0)
    same = (each for each in headings if _half_width(each) == _half_width(address.number))
    return next(same, appendix or None)


def _in_clauses(address: ClauseAddress, clauses: list[HeldClause]) -> FoundClause:
    parts = {each.tsutatsu for each in clauses}
    whole = ClauseAddress(parts.pop() if len(parts) == 1 else address.tsutatsu, address.number)
    if not address.subdivision or clauses[0].is_deleted:
        return FoundClause(whole, clauses)
    wanted = Position(subitem=address.subdivision)
    if holding := [
        each for each in clauses if any(wanted.holds(block.position) for block in each.clause.blocks)
    ]:
        return FoundClause(ClauseAddress(whole.tsutatsu, whole.number, address.subdivision), holding)
    # A list can run on inside a sentence or a table, where we cannot cut it out.
    if any(address.subdivision.partition(")")[0] + ")" in _half_width(each.clause.text) for each in clauses):
        return FoundClause(whole, clauses)
    message = f"{whole.cite}に {address.subdivision} はありません"
    raise Refusal(
        Problem.NO_SUCH_PROVISION, message, candidates=[Candidate(whole.cite, clauses[0].clause.title)]
    )


def _half_width(text: str) -> str:
    return fold_width(text).replace("（", "(").replace("）", ")")
