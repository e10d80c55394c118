"""A statute's XML, split into the provisions that the store keeps and the outline that orders them."""

import threading
from dataclasses import dataclass, field
from enum import StrEnum

from lxml import etree

from legal.text.patterns import compiled

Element = etree._Element

DIVISION_UNITS = {"Part": "編", "Chapter": "章", "Section": "節", "Subsection": "款", "Division": "目"}
_FRONT_MATTER = ("EnactStatement", "Preamble")
_INDENTATION = compiled(r"[ \t]*\n[ \t\n]*")


class UnreadableLaw(ValueError):
    """The bytes are not a statute in e-Gov's schema."""


class ProvisionKind(StrEnum):
    ARTICLE = "article"
    BODY = "body"  # the 項 of a 本則 or 附則 that stand under no 条
    APPENDIX = "appendix"  # 別表, 様式, 別図 and the like
    PREAMBLE = "preamble"  # 制定文 and 前文


@dataclass
class Provision:
    kind: ProvisionKind
    num: str  # e-Gov's Num for a 条; otherwise the 1-based order among its kind in its 本則 or 附則
    suppl_index: int  # 0 outside the 附則
    headings: str  # titles of the divisions above it; in a 附則, led by its label and amending law
    element: Element

    @property
    def caption(self) -> str:
        """A 条's 見出し, or an appendix's title."""
        if self.kind is ProvisionKind.ARTICLE:
            return text_of(child_of(self.element, "ArticleCaption"))
        if self.kind is ProvisionKind.APPENDIX:
            return title_of(self.element) or text_of(self.element.find("ArithFormulaNum"))
        return ""


@dataclass
class Division:
    """A 編, 章, 節, 款 or 目, or a whole 本則 or 附則. It holds `provisions[start:end]`."""

    tag: str
    num: str
    title: str
    start: int
    end: int = 0
    children: list["Division"] = field(default_factory=list)
    amend_law_num: str | None = None
    extract: bool = False


@dataclass
class Outline:
    main: Division
    supplements: list[Division]  # 附則(n) is supplements[n - 1]


@dataclass
class LawText:
    title: str
    law_num: str
    abbreviations: list[str]
    outline: Outline
    provisions: list[Provision]  # in document order


def without_indentation(text: str | None) -> str:
    """e-Gov pretty-prints even inside sentences; those line breaks are no part of the law."""
    return _INDENTATION.sub("", text) if text and "\n" in text else text or ""


def text_of(element: Element | None) -> str:
    """All the text inside, without ruby readings, which would split the words they annotate."""
    if element is None:
        return ""
    if not len(element):
        text = element.text or ""
        return without_indentation(text) if "\n" in text else text
    parts = [element.text or ""]
    for child in element:
        if child.tag != "Rt":
            parts.append(text_of(child))
        parts.append(child.tail or "")
    return without_indentation("".join(parts))


def child_of(element: Element, tag: str) -> Element | None:
    """The first with that tag. `find` and `iterchildren` take longer to start than this takes to reach a title."""
    for child in element:
        if child.tag == tag:
            return child
    return None


def title_of(element: Element) -> str:
    """The schema names every title after its parent: `ItemTitle`, `ChapterTitle`."""
    return text_of(child_of(element, f"{element.tag!s}Title"))


class _Parsers(threading.local):
    """lxml's cannot be shared between threads."""

    def __init__(self) -> None:
        self.parser = etree.XMLParser(
            remove_blank_text=True,
            remove_comments=True,
            remove_pis=True,
            resolve_entities=False,
            collect_ids=False,
        )


_parsers = _Parsers()


def parse_xml(xml: bytes) -> Element:
    return etree.fromstring(xml, _parsers.parser)


def parse_law(xml: bytes) -> LawText:
    try:
        root = parse_xml(xml)
    except etree.XMLSyntaxError as error:
        raise UnreadableLaw(f"not well-formed XML: {error}") from error
    if root.getroottree().docinfo.doctype:
        raise UnreadableLaw("it has a DOCTYPE, which e-Gov's XML never has")
    body = root.find("LawBody")
    if body is None or body.find("MainProvision") is None:
        raise UnreadableLaw("no LawBody with a MainProvision")
    title = body.find("LawTitle")
    abbreviations = "" if title is None else title.get("Abbrev", "")
    splitter = _Splitter()
    return LawText(
        title=text_of(title),
        law_num=text_of(root.find("LawNum")),
        abbreviations=[name for name in abbreviations.split(",") if name],
        outline=splitter.split(body),
        provisions=splitter.provisions,
    )


class _Splitter:
    def __init__(self) -> None:
        self.provisions: list[Provision] = []
        self._counts: dict[tuple[ProvisionKind, int], int] = {}

    def split(self, body: Element) -> Outline:
        mains: list[Division] = []
        supplements: list[Division] = []
        for child in body:
            if child.tag == "MainProvision":
                mains.append(self._division(child, "", 0, []))
            elif child.tag == "SupplProvision":
                supplements.append(self._supplement(child, len(supplements) + 1))
            elif child.tag not in ("LawTitle", "TOC"):  # the TOC only repeats the headings
                self._add(
                    ProvisionKind.PREAMBLE if child.tag in _FRONT_MATTER else ProvisionKind.APPENDIX,
                    child,
                    0,
                    "",
                )
        return Outline(mains[0], supplements)

    def _supplement(self, element: Element, index: int) -> Division:
        title = text_of(element.find("SupplProvisionLabel")) or "附則"
        amend_law_num = element.get("AmendLawNum") or None
        division = self._division(element, title, index, [title, *filter(None, [amend_law_num])])
        division.amend_law_num = amend_law_num
        return division

    def _division(self, element: Element, title: str, suppl_index: int, above: list[str]) -> Division:
        division = Division(str(element.tag), element.get("Num", ""), title, len(self.provisions))
        division.extract = element.get("Extract") == "true"
        headings = " ".join(above)
        loose: Element | None = None
        for child in list(element):
            if child.tag == "Paragraph":
                if loose is None:
                    loose = etree.Element(element.tag)
                    self._add(ProvisionKind.BODY, loose, suppl_index, headings)
                loose.append(child)
                continue
            loose = None
            if child.tag == "Article":
                self._add(ProvisionKind.ARTICLE, child, suppl_index, headings)
            elif child.tag in DIVISION_UNITS:
                heading = title_of(child)
                division.children.append(self._division(child, heading, suppl_index, [*above, heading]))
            elif child.tag not in (f"{element.tag!s}Title", "SupplProvisionLabel"):
                self._add(ProvisionKind.APPENDIX, child, suppl_index, headings)
        division.end = len(self.provisions)
        return division

    def _add(self, kind: ProvisionKind, element: Element, suppl_index: int, headings: str) -> None:
        order = self._counts[kind, suppl_index] = self._counts.get((kind, suppl_index), 0) + 1
        num = element.get("Num", "") if kind is ProvisionKind.ARTICLE else str(order)
        self.provisions.append(Provision(kind, num, suppl_index, headings, element))
