"""A provision as a hit: the part of it that fits, and that part's address."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from lxml import etree

from legal.address import StatuteAddress
from legal.law_tree import Element, ProvisionKind, parse_xml, text_of
from legal.layout.blocks import Position, blocks_of
from legal.layout.spans import MarkedText
from legal.layout.table_rows import rows_of
from legal.search.snippets import Marker
from legal.units import unit_number, units
from research.locating import Locator
from store.laws import Law
from store.search.plain_text import body_text, searchable_text
from store.search.provisions import InPlace

SNIPPET_WIDTH = 130
_DEFINES = re.compile("定義|用語の意義")
_OPENING, _MOST_READ, _LARGEST_TABLE = 6_000, 150_000, 1_500_000  # bytes
_LONGEST_CELL = 60


@dataclass(frozen=True)
class ProvisionHit:
    address: StatuteAddress  # down to the 号, for a hit in a list of definitions
    law: Law
    caption: str
    snippet: MarkedText
    row: MarkedText | None = None  # of a table, with the headings that span it
    caution: str | None = None

    @property
    def cite(self) -> str:
        return self.address.cite


class _Excerpt(NamedTuple):
    text: str
    position: Position | None = None
    row: str = ""


def provision_hit(locator: Locator, place: InPlace, marker: Marker) -> ProvisionHit:
    edition, provision = place.edition, place.provision
    excerpt = _excerpt(place, marker)
    return ProvisionHit(
        locator.address_of(edition, provision, excerpt.position),
        edition.law,
        provision.caption,
        marker.densest(excerpt.text, SNIPPET_WIDTH),
        marker.densest(excerpt.row, len(excerpt.row)) if excerpt.row else None,
        edition.law.lasting_effect_note(locator.day),
    )


def opening_of(element: Element) -> MarkedText:
    """For what was cited, where no word was searched for."""
    return Marker({}).densest(body_text(etree.tostring(element, encoding="utf-8"), _OPENING), SNIPPET_WIDTH)


def _excerpt(place: InPlace, marker: Marker) -> _Excerpt:
    provision, xml = place.provision, place.xml
    is_subject = provision.kind is ProvisionKind.ARTICLE and marker.finds(provision.caption)
    excerpt = None
    if _DEFINES.search(provision.caption) or (not provision.caption and "用語の意義は".encode() in xml):
        excerpt = _definition(parse_xml(xml), marker)
    elif not is_subject and b"<TableRow" in xml and len(xml) <= _LARGEST_TABLE:
        # What the title says holds for every row, and would pick the row of column titles.
        excerpt = _table_row(parse_xml(xml), marker.without(place.edition.title + provision.caption))
    return excerpt or _Excerpt(body_text(xml, _OPENING if is_subject else _MOST_READ))


def _definition(article: Element, marker: Marker) -> _Excerpt | None:
    """The 号 or 項 that defines the word, rather than one that only uses it."""
    parts: list[tuple[Position, Element]] = []
    for order, paragraph in enumerate(units(article, "Paragraph"), start=1):
        number = unit_number(paragraph, order)
        parts += [(Position(number), sentence) for sentence in paragraph.findall("ParagraphSentence")]
        parts += [
            (Position(number, unit_number(item, place)), item)
            for place, item in enumerate(units(paragraph, "Item"), start=1)
        ]
    fits = [_fit(part, marker) for _, part in parts]
    if not any(fits):
        return None
    position, part = parts[fits.index(max(fits))]
    return _Excerpt(searchable_text(etree.tostring(part, encoding="utf-8")), position)


def _fit(part: Element, marker: Marker) -> float:
    text = etree.tostring(part, method="text", encoding="unicode")
    if not (weight := marker.weigh(text)):
        return 0
    quoted = re.search("「([^」]+)」とは", text)
    word = text_of(part.find("ItemSentence/Column")) or (quoted[1] if quoted else "")
    if marker.finds(word):
        weight += 2 * marker.weigh(word) * marker.share_of(word)
    return weight / (1 + len(text) / 5000)


def _table_row(provision: Element, marker: Marker) -> _Excerpt | None:
    """None if the words fit better outside the tables."""
    best, most = None, (0.0, 0.0)
    for block in blocks_of(provision):
        if (fit := (marker.weigh(block.text.text), 0.0)) > most:
            best, most = None, fit
        for row in rows_of(block) if block.rows and marker.finds(block.plain) else ():
            own = "　".join(row.cells)
            fit = (marker.weigh("　".join(row.path)), marker.weigh(own))
            if fit > most:
                path = " › ".join(_shortened(cell) for cell in row.path)
                best, most = _Excerpt(own, Position(block.position.paragraph), path), fit
    return best


def _shortened(cell: str) -> str:
    flat = " ".join(cell.split())
    return flat if len(flat) <= _LONGEST_CELL else f"{flat[:_LONGEST_CELL]}…"
