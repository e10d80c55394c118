"""A provision's 項 one at a time, for a question that needs a few lines each of many long provisions."""

from legal.history.wording import Wording, WordingLine, wording_of
from legal.layout.blocks import BlockKind, Position, blocks_of
from legal.paragraphs import article_of, paragraphs_in
from store.caches import Cache
from store.editions import xml_of
from store.reader import Reader

_sentences = Cache[Wording](3000)
_wordings = Cache[Wording](1500)


def paragraph_sentences(reader: Reader, provision: int) -> Wording:
    """The sentence of each 項, without its 号 and tables."""

    def read() -> Wording:
        lines = (
            WordingLine(each.sentence, position=Position(each.number), kind=BlockKind.PARAGRAPH)
            for each in paragraphs_in(xml_of(reader, provision))
        )
        # An extract keeps an empty 第1項 in place of one that it leaves out.
        return tuple(each for each in lines if each.text or each.position.paragraph != "1")

    return _sentences.get(reader, provision, read)


def paragraph_wording(reader: Reader, provision: int, number: str) -> Wording:
    """One 項 with all that is in it. Empty if there is none of that number."""

    def read() -> Wording:
        markups = (each.markup for each in paragraphs_in(xml_of(reader, provision)) if each.number == number)
        return wording_of(blocks_of(article_of(markups)))

    return _wordings.get(reader, (provision, number), read)
