"""The 項 of a provision's XML, cut apart without parsing it. A 条 can run to 300 KB, and most questions need one 項."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from lxml import etree

from legal.law_tree import Element, parse_xml
from legal.layout.blocks import BlockKind, blocks_of
from legal.text.patterns import compiled
from legal.units import unit_number, units

_START, _END = b"<Paragraph ", b"</Paragraph>"
_ITEM_START, _ITEM_END = b"<Item ", b"</Item>"
_SENTENCE_START, _SENTENCE_END = b"<ParagraphSentence>", b"</ParagraphSentence>"
_HOLDS_THEM_DIRECTLY = (b"<Article", b"<MainProvision", b"<SupplProvision>")
_NUMBER = compiled(rb'[^>]*?\bNum="([1-9][0-9]*)"[^>]*(?<!/)>')
_SENTENCE_TAG = compiled(rb"</?Sentence\b[^>]*>")


class ParagraphMarkup(NamedTuple):
    number: str
    markup: bytes

    @property
    def opening(self) -> bytes:
        """Its markup without the 号 and tables that follow its own sentence."""
        if self.markup.count(_SENTENCE_START) != 1:
            return _without_lower_parts(self.markup)
        return self.markup[: self.markup.find(_SENTENCE_END)] + _SENTENCE_END + _END

    @property
    def sentence(self) -> str:
        """Its own words, as `blocks_of` gives them."""
        opening = self.opening
        start = opening.find(_SENTENCE_START) + len(_SENTENCE_START)
        words = _SENTENCE_TAG.sub(b"", opening[start : -len(_SENTENCE_END + _END)])
        if opening.endswith(_SENTENCE_END + _END) and not any(mark in words for mark in b"<&\n"):
            return words.decode()
        blocks = blocks_of(article_of([opening]))
        return next(each.text.text for each in blocks if each.kind is BlockKind.PARAGRAPH)


def paragraphs_in(xml: bytes) -> list[ParagraphMarkup]:
    """Its own 項, and never those quoted in a table or an amendment."""
    if b"<Paragraph" not in xml:  # as in most 別表, which would be slow to parse
        return []
    paragraphs = []
    for piece in xml.split(_START)[1:]:
        number, end = _NUMBER.match(piece), piece.rfind(_END)
        if not number or end < 0:  # it holds another 項, or is oddly numbered
            break
        paragraphs.append(ParagraphMarkup(number[1].decode(), _START + piece[:end] + _END))
    else:
        if paragraphs and xml.startswith(_HOLDS_THEM_DIRECTLY):
            return paragraphs
    return [
        ParagraphMarkup(unit_number(each, order), etree.tostring(each, encoding="utf-8", with_tail=False))
        for order, each in enumerate(units(parse_xml(xml), "Paragraph"), start=1)
    ]


def thinned(xml: bytes, is_wanted: Callable[[bytes], object]) -> bytes:
    """A 条 without the 項 and 号 whose markup fails the test. A 項 whose own sentence passes keeps all its 号.

    It only spares the parser, and leaves in whatever is not plainly laid out.
    """
    paragraphs = paragraphs_in(xml) if xml.startswith(b"<Article") else []
    if not paragraphs or not xml.endswith(paragraphs[-1].markup + b"</Article>"):
        return xml
    kept = [xml[: xml.find(_START)]]
    for each in paragraphs:
        if len(paragraphs) > 1 and not is_wanted(each.markup):
            continue
        opening, *items = each.markup.removesuffix(_END).split(_ITEM_START)
        is_plain = opening.endswith(_SENTENCE_END) and all(item.endswith(_ITEM_END) for item in items)
        if is_plain and not is_wanted(opening):
            items = [item for item in items if is_wanted(item)]
        kept += [_ITEM_START.join([opening, *items]), _END]
    return b"".join([*kept, b"</Article>"])


def article_of(markups: Iterable[bytes]) -> Element:
    """A 条 of only these 項."""
    return parse_xml(b"<Article>%b</Article>" % b"".join(markups))


def _without_lower_parts(markup: bytes) -> bytes:
    paragraph = parse_xml(markup)
    paragraph[:] = [each for each in paragraph if str(each.tag).startswith("Paragraph")]
    return etree.tostring(paragraph, encoding="utf-8")
