"""The citations in a provision of a statute."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import itemgetter
from typing import NamedTuple

from lxml import etree

from legal.address import LawRef, StatuteAddress, Supplement
from legal.citations.models import Library, StatuteCitation, Why
from legal.citations.names import Name, Namer, of_laws
from legal.citations.resolve import Here, Resolver, rewritten
from legal.law_names import ORDER, RULE, act_title
from legal.law_tree import Element, text_of
from legal.text.patterns import compiled
from legal.units import unit_number, units

_REWRITES = compiled("字句|読替え")
_HEADED_BY_LAW = compiled("読み?替える(?:.{0,80}(?:法|法律|令|規則))(?=の規定)")
_TABLE_OF_LAW = compiled("欄に掲げる[^、。]{0,80}?(?:法|法律|令|規則)(?=の規定)")


class Passage(NamedTuple):
    text: str
    paragraph: str
    citations: list[StatuteCitation]
    element: Element  # the sentence or table cell that it was read from


@dataclass
class Setting:
    """A 本則 or one 附則, as its provisions' citations need to know it."""

    law: LawRef
    library: Library
    articles: Sequence[str]
    supplement: Supplement | None = None
    amending: bool = False  # the 附則 of an amending law, whose bare 第三条 is that law's
    definition: Callable[[str], Name | None] = lambda name: None
    across_articles_only: bool = False  # passes over sentences that cannot cite another 条
    _relatives: dict[str, Name | None] = field(default_factory=dict)

    def short_name(self, name: str) -> Name | None:
        if name in ("法", "令"):
            if name not in self._relatives:
                self._relatives[name] = _relative_called(name, self.law.title, self.library)
            if relative := self._relatives[name]:
                return relative
        return self.definition(name)


def _relative_called(name: str, title: str, library: Library) -> Name | None:
    """An order calls its Act 法, and a 施行規則 calls the 施行令 令."""
    act = act_title(title)
    if name == "法":
        laws = library.titled(act) if act != title else ()
    else:
        laws = library.titled(act + ORDER) if title.endswith(RULE) else ()
    return of_laws(0, name, laws) if laws else None


def citations_in(element: Element, article: str, setting: Setting, appendix: str = "") -> list[Passage]:
    """One entry for each sentence, 号 or table cell, in order."""
    place = StatuteAddress(setting.law, article, appendix=appendix, supplement=setting.supplement)
    return _ProvisionReader(setting, place).read(element)


def _may_cite_an_article(text: str) -> bool:
    """Without 条 or 別表 a text cites only its own article. It is still read if it names a law, for a later 同法."""
    if "条" in text:
        return True
    # One character is found many times faster than two.
    return ("表" in text and ("別表" in text or "同表" in text)) or (
        "号" in text and ("号）" in text or "号。" in text)
    )


def _wording(element: Element) -> str:
    if len(element) == 1:
        return text_of(element[0])
    parts = [f"{text_of(child)}　" if child.tag == "Column" else text_of(child) for child in element]
    return "".join(parts) or text_of(element)


class _ProvisionReader:
    def __init__(self, setting: Setting, place: StatuteAddress) -> None:
        self._resolver = Resolver(Namer(setting.library, short_names=setting.short_name))
        self._place, self._setting = place, setting
        self._passages: list[Passage] = []
        self._lead: Passage | None = None  # the sentence that introduces a table

    def read(self, element: Element) -> list[Passage]:
        paragraphs = units(element, "Paragraph")
        for order, paragraph in enumerate(paragraphs, start=1):
            if len(paragraphs) == 1 or self._is_wanted(paragraph):
                self._unit(paragraph, unit_number(paragraph, order))
        if not paragraphs:
            self._unit(element, "")
        return self._passages

    def _is_wanted(self, unit: Element) -> bool:
        return not self._setting.across_articles_only or _may_cite_an_article(
            etree.tostring(unit, method="text", encoding=str, with_tail=False)
        )

    def _unit(self, unit: Element, paragraph: str) -> None:
        children = unit[:]
        ends_with_its_sentence = children and children[-1].tag == "ParagraphSentence"  # as most 項 do
        listed = [] if ends_with_its_sentence else units(unit, "Item")
        items = {item: unit_number(item, order) for order, item in enumerate(listed, start=1)}
        numbers = list(items.values())
        here = self._here_at(paragraph, "", numbers)
        for child in children:
            if child not in items:
                self._block(child, here)
            elif self._is_wanted(child):
                self._inside(child, self._here_at(paragraph, items[child], numbers))

    def _here_at(self, paragraph: str, item: str, items: list[str]) -> Here:
        setting, own = self._setting, self._place
        place = StatuteAddress(own.law, own.article, paragraph, item, "", own.appendix, "", own.supplement)
        return Here(place, setting.articles, items, None if setting.amending else own.law, Why.AMENDING_LAW)

    def _inside(self, element: Element, here: Here) -> None:
        for child in element[:]:
            if len(child) or child.tag == "Sentence":
                self._block(child, here)

    def _block(self, element: Element, here: Here) -> None:
        tag, paragraph = str(element.tag), here.place.paragraph if here.place else ""
        if tag.endswith("Sentence"):
            self._lead = self._passage(element, _wording(element), here, paragraph)
            self._passages.append(self._lead)
        elif tag == "Table" and self._lead and _REWRITES.search(self._lead.text):
            self._passages += self._rewriting_table(element, self._lead, here)
        elif tag == "TableColumn":
            self._passages.append(self._passage(element, text_of(element), here, paragraph))
        elif tag in ("Table", "TableRow"):
            # Under 規定中, cells that cite nothing may still reword what the lead cites.
            if self._is_wanted(element) or (self._lead and "規定中" in self._lead.text):
                self._inside(element, here)
        elif len(element) and tag != "AmendProvision":  # its numbers are those of the law that it amends
            self._inside(element, here)

    def _passage(self, element: Element, text: str, here: Here, paragraph: str) -> Passage:
        if self._setting.across_articles_only and not _may_cite_an_article(text):
            return Passage(text, paragraph, [], element)
        return Passage(text, paragraph, self._resolver.resolve(text, here), element)

    def _rewriting_table(self, table: Element, lead: Passage, here: Here) -> Iterator[Passage]:
        """Each row is a provision, words in it, and the words to read for them."""
        paragraph = lead.paragraph
        heads = (
            self._named_in_header(table)
            or self._provision_of_table(lead)
            or self._law_of_table(table, lead, here)
        )
        wording = Here(why_not=Why.QUOTED, quoted=True)
        for row in table:
            cells = [(cell, text_of(cell)) for cell in row]
            for cell, text in filter(itemgetter(1), cells[:-2]):
                passage = self._passage(cell, text, heads, paragraph)
                outside = [each for each in passage.citations if not each.written.bracket]
                wording = replace(rewritten(outside[-1], here), quoted=True) if outside else wording
                yield passage
            for cell, text in filter(itemgetter(1), cells[-2:]):
                yield self._passage(cell, text, wording, paragraph)

    def _named_in_header(self, table: Element) -> Here | None:
        """The law that the header names, as in 読み替える会社法の規定."""
        header = text_of(table[0][0]) if len(table) and len(table[0]) else ""
        if not (named := _HEADED_BY_LAW.match(header)):
            return None
        name = self._resolver.namer.name_at(header, named.end(), floor=header.index("える") + 2)
        return Here(None, (), (), None if name.why else name.laws[0], Why.QUOTED)

    def _provision_of_table(self, lead: Passage) -> Here | None:
        """上欄に掲げる同条の規定中: a 項 in the first column is of that 条."""
        for each in lead.citations:
            is_headed = lead.text.endswith("欄に掲げる", 0, each.start) and lead.text.startswith(
                "の規定", each.end
            )
            if is_headed and each.place and each.place.article:
                return Here(each.place, (), (), each.place.law, Why.QUOTED)
        return None

    def _law_of_table(self, table: Element, lead: Passage, here: Here) -> Here:
        """The law of the provisions that the first column cites with no name."""
        laws = {
            each.place.law if each.place else None
            for each in lead.citations
            if each.name and not each.written.bracket
        }
        if named := _TABLE_OF_LAW.search(lead.text):
            same = next((each for each in lead.citations if each.end == named.end()), None)
            name = self._resolver.namer.name_at(lead.text, named.end())
            laws = {same.place and same.place.law} if same else {None if name.why else name.laws[0]}
            laws = set() if named[0].endswith(("この法律", "この政令", "この省令", "この規則")) else laws
        names_its_act = any(text_of(row[0]).startswith("法第") for row in table if len(row))
        if not laws or (names_its_act and not named):
            return here
        law = laws.pop()
        return (
            Here(why_not=Why.QUOTED)
            if laws or not law or not (named or "読" in lead.text)
            else Here(None, (), (), law, Why.QUOTED)
        )
