"""Whether a statute's address leads to anything on a given day, and the address of what is held."""

from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from functools import cache

from legal import numbering
from legal.address import ANY_LAW, OWN_SUPPLEMENT, LawRef, StatuteAddress, Supplement
from legal.divisions import Chain, chains_labelled, label_of
from legal.law_names import relatives
from legal.law_tree import Element, ProvisionKind, text_of
from legal.layout.blocks import Position
from legal.numbering import appendix_key
from legal.search.standing import law_standing
from legal.supplements import fitting, supplement_at, year_of
from legal.text.dates import law_number_key
from legal.text.messages import worded
from legal.units import Missing, descend, find_unit, is_deleted, unit_number, units
from research.history.steps import Step, step_across
from research.statutes.selection import appendices_in, appendices_named, appendix_label
from store.amendments import laws_printing
from store.caches import Cache
from store.citations.library import ref_of
from store.editions import Edition, HeldProvision, NotInForce, NotMirrored, edition_on
from store.laws import TAX_CATEGORY, law_by_key, laws_titled, look_up_law
from store.reader import Reader

_ORDERS = {"政令": "enforcement_order", "省令": "enforcement_rule"}
_supplements = Cache[Supplement](20_000)
_names = Cache[LawRef](5000)


class Lack(StrEnum):
    """The first part of an address that is not there."""

    NOT_MIRRORED = "not_mirrored"
    NOT_IN_FORCE = "not_in_force"
    SUPPLEMENT = "supplement"  # not in the 附則 as e-Gov prints it, which is mostly an extract: unknown
    WHICH_SUPPLEMENT = "which_supplement"  # several amending laws fit, and have that 条
    DIVISION = "division"
    APPENDIX = "appendix"
    TABLE_ROW = "table_row"  # the 別表 or 項 is there, but the number may be that of a row in its table
    ARTICLE = "article"
    PARAGRAPH = "paragraph"
    WHICH_PARAGRAPH = "which_paragraph"  # a 号 of a 条 that has several 項
    ITEM = "item"
    SUBITEM = "subitem"


_ABSENT = (Lack.DIVISION, Lack.APPENDIX, Lack.ARTICLE, Lack.PARAGRAPH, Lack.ITEM, Lack.SUBITEM)


@dataclass(frozen=True)
class Located:
    edition: Edition | None = None  # for an amending law's 附則, perhaps of another law than was named
    provision: HeldProvision | None = None
    element: Element | None = None  # the finest part that exists
    lack: Lack | None = None
    suppl_index: int = 0
    divisions: tuple[Chain, ...] = ()  # all that fit: 民法第5章 is in each 編
    position: Position = field(default_factory=Position)  # of `element`
    candidates: tuple["Located", ...] = ()  # with WHICH_SUPPLEMENT, the likeliest first
    step: Step | None = None  # with NOT_MIRRORED, if the day falls in a gap between two held texts

    @property
    def is_deleted(self) -> bool:
        return self.element is not None and is_deleted(self.element)


class Locator:
    """Finds addresses in the texts of one day, reading each law and provision once."""

    def __init__(self, reader: Reader, day: date) -> None:
        self.reader, self.day = reader, day
        self._elements: dict[int, Element] = {}
        self._edition = cache(self._open)
        self._printing = cache(self._editions_printing)

    def edition(self, law: LawRef) -> Edition | Lack:
        return self._edition(law.key) if law.key else Lack.NOT_MIRRORED

    def _open(self, key: int) -> Edition | Lack:
        try:
            return edition_on(self.reader, law_by_key(self.reader, key), self.day)
        except NotMirrored:
            return Lack.NOT_MIRRORED
        except NotInForce:
            return Lack.NOT_IN_FORCE

    def element(self, edition: Edition, provision: HeldProvision) -> Element:
        if provision.id not in self._elements:
            self._elements[provision.id] = edition.element(provision)
        return self._elements[provision.id]

    def address_of(
        self, edition: Edition, provision: HeldProvision | None = None, position: Position | None = None
    ) -> StatuteAddress:
        """Its `cite` reads back as this very law, provision or part of one."""
        address = StatuteAddress(self._name_of(edition))
        if not provision:
            return address
        paragraph, item, subitem = (each.partition(":")[0] for each in position or Position())
        if ":" not in provision.num:  # a run of deleted 条 has no parts to cite
            address = address._replace(paragraph=paragraph, item=item, subitem=subitem)
        if provision.suppl_index:
            address = address._replace(supplement=_supplement(edition, provision.suppl_index))
        if provision.kind is ProvisionKind.ARTICLE:
            return address._replace(article=provision.num)
        if provision.kind is not ProvisionKind.BODY:
            return address._replace(appendix=appendix_label(edition, provision))
        if paragraph or self._sole_body(edition, provision.suppl_index) == provision:
            return address
        return address._replace(paragraph=unit_number(self.element(edition, provision)[0], 1))

    def division_address(self, edition: Edition, chain: Chain = (), suppl_index: int = 0) -> StatuteAddress:
        supplement = _supplement(edition, suppl_index) if suppl_index else None
        return StatuteAddress(self._name_of(edition), division=label_of(chain), supplement=supplement)

    def _name_of(self, edition: Edition) -> LawRef:
        """A title that other laws bear too takes its number with it."""
        law = edition.law

        def name() -> LawRef:
            is_alone = look_up_law(self.reader, edition.title, self.day).laws == [law]
            return ref_of(law)._replace(title=edition.title, shares_title=not is_alone)

        return _names.get(self.reader, (law.id, edition.title, self.day), name)

    def locate(self, address: StatuteAddress) -> Located:
        wanted = address.supplement
        if wanted and (wanted.law_num or wanted.year):
            located = self._in_amending_law(address, wanted)
        else:
            edition = self.edition(address.law)
            located = Located(lack=edition) if isinstance(edition, Lack) else self.locate_in(edition, address)
        step = step_across(located.edition) if located.edition and located.lack in _ABSENT else None
        if step and self._may_have_come(step, address, located):
            return Located(lack=Lack.NOT_MIRRORED, step=step)
        return located

    def _may_have_come(self, step: Step, address: StatuteAddress, absent: Located) -> bool:
        """Whether an amendment in the gap may have added what the earlier text lacks."""
        if absent.provision:  # 項 and 号 are renumbered so often that one can come and go unseen
            return step.rewords(absent.provision)
        return self.locate_in(step.after, address).lack is not absent.lack

    def locate_in(self, edition: Edition, address: StatuteAddress) -> Located:
        """In this text alone."""
        if address.supplement is None:
            return self._in_part(edition, address, 0)
        orders = fitting(edition.amending_laws, address.supplement)
        found = [self._in_part(edition, address, order) for order in orders]
        return _best(found) or Located(edition, lack=Lack.SUPPLEMENT)

    def _in_amending_law(self, address: StatuteAddress, wanted: Supplement) -> Located:
        """The named law's print of it first; an extract may leave the 条 to another law that was amended."""
        own, acts = Located(lack=Lack.SUPPLEMENT), [wanted]
        if address.law != ANY_LAW:
            edition = self._amended(address.law, wanted)
            if isinstance(edition, Lack):
                return Located(lack=edition)
            own = self.locate_in(edition, address)
            if own.lack is not Lack.SUPPLEMENT:
                return own
            numbers = map(edition.amending_law, fitting(edition.amending_laws, wanted))
            acts = [Supplement(law_num=law_num) for law_num in numbers if law_num]
        year = wanted.year or year_of(wanted.law_num) or 0
        others = self._printing(year, address.article) if acts else []
        found = [
            self._in_part(edition, address, order)
            for edition in others
            for act in acts
            for order in fitting(edition.amending_laws, act)
        ]
        best = _best(found)
        return best if best and (best.provision or best.lack is not Lack.SUPPLEMENT) else own

    def _amended(self, law: LawRef, wanted: Supplement) -> Edition | Lack:
        """消法 平28改正令 is printed in 消費税法施行令."""
        title = relatives(law.title).get(_ORDERS.get(wanted.issued_as, ""))
        orders = laws_titled(self.reader, title, self.day) if title else []
        return self.edition(ref_of(orders[0]) if orders else law)

    def _editions_printing(self, year: int, article: str) -> list[Edition]:
        opened = map(self._edition, laws_printing(self.reader, year, article, self.day))
        return sorted(
            (each for each in opened if isinstance(each, Edition)),
            key=lambda each: (
                each.law.category != TAX_CATEGORY,
                -law_standing(each.law.title, each.law.law_type),
                each.law.law_id,
            ),
        )

    def _in_part(self, edition: Edition, address: StatuteAddress, index: int) -> Located:
        """In the 本則, or in one 附則."""
        if address.appendix:
            located = self._in_appendix(edition, address, index)
        elif address.article or address.paragraph or address.item:
            located = self._in_provision(edition, address, index)
        elif address.division:
            chains = tuple(chains_labelled(edition.outline.main, address.division))
            located = Located(edition, lack=None if chains else Lack.DIVISION, divisions=chains)
        elif body := self._sole_body(edition, index):
            located = Located(edition, body, self.element(edition, body))
        else:
            located = Located(edition)
        if not index:
            return located
        # A bare 附則第5条 may mean any amending law's, and an extract drops whole 条, 項 and 号.
        is_partial = edition.outline.supplements[index - 1].extract
        is_unknown = (located.lack is Lack.ARTICLE and address.supplement == OWN_SUPPLEMENT) or (
            is_partial and located.lack in (Lack.APPENDIX, Lack.ARTICLE, Lack.PARAGRAPH, Lack.ITEM)
        )
        return replace(located, suppl_index=index, lack=Lack.SUPPLEMENT if is_unknown else located.lack)

    def _sole_body(self, edition: Edition, index: int) -> HeldProvision | None:
        """The whole text of a 本則 or 附則 that has no 条."""
        body = edition.find("1", index, ProvisionKind.BODY)
        if not body or edition.find("2", index, ProvisionKind.BODY):
            return None
        part = edition.outline.supplements[index - 1] if index else edition.outline.main
        return (
            body if part.end - part.start == 1 + len(appendices_in(edition, index) if index else ()) else None
        )

    def _in_provision(self, edition: Edition, address: StatuteAddress, index: int) -> Located:
        if address.article:
            provision = edition.find(address.article, index) or edition.merged_range(address.article, index)
        else:
            bodies = [each for each in edition.of_kind(ProvisionKind.BODY) if each.suppl_index == index]
            holding = (
                each
                for each in bodies
                if find_unit(self.element(edition, each), "Paragraph", address.paragraph) is not None
            )
            provision = next(holding, bodies[0] if bodies else None)
        if not provision:
            return Located(edition, lack=Lack.ARTICLE)
        return _inside(edition, provision, self.element(edition, provision), address)

    def _in_appendix(self, edition: Edition, address: StatuteAddress, index: int) -> Located:
        if not (found := appendices_named(edition, address.appendix, index)):
            key, held = appendix_key(address.appendix), appendices_in(edition, index)
            has_any = key == "別表" and any(each.caption.startswith(key) for each in held)
            table, _, row = key.rpartition("の")  # 印紙税法別表第一の十七 is row 十七 of 別表第一
            tables = [each for each in held if table and appendix_key(each.caption) == table]
            if tables and _has_row(element := self.element(edition, tables[0]), row):
                return Located(edition, tables[0], element, Lack.TABLE_ROW)
            return Located(edition, lack=Lack.TABLE_ROW if has_any or tables else Lack.APPENDIX)
        element, item = self.element(edition, found[0]), "" if address.paragraph else address.item
        # The 号 of 印紙税法別表第一 are the rows of its table, and what is tagged as 号 there are its 通則.
        if (address.paragraph and not units(element, "Paragraph")) or (
            item and (not units(element, "Item") or _has_row(element, item))
        ):
            return Located(edition, found[0], element, Lack.TABLE_ROW)
        return _inside(edition, found[0], element, address)

    def between(self, first: StatuteAddress, last: StatuteAddress) -> list[StatuteAddress]:
        """The addresses of a range, ends included. Only the ends, if the law is not held."""
        edition = self.edition(first.law)
        if isinstance(edition, Lack) or first.appendix or first.supplement or first.division:
            return [first, last]
        if first.article != last.article:
            numbers = [each.num for each in edition.main_articles]
            articles = _inner(numbers, first.article, last.article)
            return [first, *(StatuteAddress(first.law, num) for num in articles), last]
        article = StatuteAddress(first.law, first.article)
        if first.paragraph != last.paragraph:
            paragraphs = _inner(self._numbers(article, "Paragraph"), first.paragraph, last.paragraph)
            return [first, *(article._replace(paragraph=num) for num in paragraphs), last]
        numbers = self._numbers(article._replace(paragraph=first.paragraph or "1"), "Item")
        items = _inner(numbers, first.item, last.item)
        return [first, *(first._replace(item=num, subitem="") for num in items), last]

    def _numbers(self, parent: StatuteAddress, tag: str) -> list[str]:
        element = self.locate(parent).element
        below = [] if element is None else units(element, tag)
        return [unit_number(unit, order) for order, unit in enumerate(below, start=1)]


def _supplement(edition: Edition, index: int) -> Supplement:
    key = (edition.revision.id, index)
    return _supplements.get(edition.reader, key, lambda: supplement_at(edition.amending_laws, index))


def _best(found: list[Located]) -> Located | None:
    """Of the results in several 附則: a full match, else a partial one, else an unknown, else an absence."""
    by_act: dict[str, Located] = {}
    for each in [each for each in found if not each.lack] or [each for each in found if each.provision]:
        if each.edition:
            law_num = each.edition.amending_law(each.suppl_index)
            by_act.setdefault(law_number_key(law_num or ""), each)
    if len(by_act) > 1:
        return Located(lack=Lack.WHICH_SUPPLEMENT, candidates=tuple(by_act.values()))
    unknown = (each for each in found if each.lack is Lack.SUPPLEMENT)
    return next(iter([*by_act.values(), *unknown, *found]), None)


def _has_row(appendix: Element, num: str) -> bool:
    """Whether a table in it has a column of 号 or 番号 with that number."""
    for table in appendix.iter("Table"):
        first_cells = ["".join(text_of(row[0]).split()) for row in table if len(row)]
        if first_cells[:1] in (["号"], ["番号"]) and num in map(numbering.parse_item, first_cells):
            return True
    return False


def _inner(numbers: list[str], first: str, last: str) -> list[str]:
    low, high = numbering.sort_key(first), numbering.sort_key(last)
    return [num for num in numbers if low < numbering.sort_key(num) < high and ":" not in num]


def _inside(edition: Edition, provision: HeldProvision, whole: Element, address: StatuteAddress) -> Located:
    element, paragraph, missing = descend(whole, address.paragraph, address.item, address.subitem)
    item = address.item if missing in (None, Missing.SUBITEM) else ""
    position = Position(paragraph, item, "" if missing else address.subitem)
    if not missing or is_deleted(element):
        return Located(edition, provision, element, position=position)
    lack = Lack(missing)
    if missing is Missing.WHICH_PARAGRAPH:
        paragraphs = units(whole, "Paragraph")
        lack = (
            lack
            if any(find_unit(each, "Item", address.item) is not None for each in paragraphs)
            else Lack.ITEM
        )
    elif missing is Missing.ITEM and element.find("TableStruct") is not None:
        lack = Lack.TABLE_ROW
    return Located(edition, provision, element, lack, position=position)


def lack_reason(address: StatuteAddress, located: Located, day: date) -> str:
    title = address.law.title
    match located.lack:
        case Lack.NOT_MIRRORED if located.step:
            return located.step.cannot_tell(address.cite)
        case Lack.NOT_MIRRORED:
            return worded("{}の {} の時点の本文が{store} にありません", title, day)
        case Lack.NOT_IN_FORCE:
            return worded("{}は {} の時点では施行されていません", title, day)
        case Lack.SUPPLEMENT if address.supplement == OWN_SUPPLEMENT:
            return f"{title}の制定時の附則には見当たりません。改正法の附則か、e-Gov が収録していない部分の可能性があります"
        case Lack.SUPPLEMENT:
            return (
                f"{address.cite}は、収録している附則には見当たりません。"
                "e-Gov は改正法の附則の多くを抄録で載せているため、存在しないとは言えません"
            )
        case Lack.WHICH_SUPPLEMENT:
            return f"{address.cite}に当たる改正法が {len(located.candidates)} 件あり、1 つに決まりません"
        case Lack.TABLE_ROW:
            return f"{address.cite}は表の中の行を指しているようで、番号までは確かめられません"
        case Lack.WHICH_PARAGRAPH:
            return (
                f"{title}{numbering.label(address.article)}は項が複数あり、号だけではどの項の号か決まりません"
            )
        case Lack.ARTICLE if address.article:
            address = address.whole
        case Lack.PARAGRAPH:
            address = address._replace(item="", subitem="")
        case Lack.ITEM:
            address = address._replace(subitem="")
    return f"{title}に{address.label}はありません" if title else f"{address.label}はありません"
