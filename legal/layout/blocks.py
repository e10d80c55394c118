"""A text as a reader meets it: a flat run of 項, 号, paragraphs and tables, each knowing where it stands."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from legal.law_tree import Element, child_of, text_of, title_of, without_indentation
from legal.layout.places import Place
from legal.layout.spans import Mark, MarkedText, Span, joined, wholly
from legal.units import subitem_title, unit_number

_MOST_SPANNED = 2000
_MARKS = {"Sup": Mark.SUPERSCRIPT, "Sub": Mark.SUBSCRIPT}
_WITHIN_A_SENTENCE = ("Ruby", "Line", "Sup", "Sub")
_INLINE = ("Sentence", *_WITHIN_A_SENTENCE, "QuoteStruct", "ArithFormula", "Column")
_ONE_LINE = ("Sentence", "Title", "Label", "Caption", "Num")


class BlockKind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"  # the sentence of a 項
    ITEM = "item"  # a 号, an イ or （1） below one, or an entry of any other list
    TEXT = "text"
    QUOTATION = "quotation"  # set off as a block
    TABLE = "table"
    FIGURE = "figure"  # its text is the address of a picture that we do not hold


class Position(NamedTuple):
    """Inside one provision, in the forms of a StatuteAddress."""

    paragraph: str = ""
    item: str = ""
    subitem: str = ""

    def holds(self, other: "Position") -> bool:
        return (
            self.paragraph in ("", other.paragraph)
            and self.item in ("", other.item)
            and other.subitem.startswith(self.subitem)
        )


class Image(NamedTuple):
    """A formula or a figure on a web page. We hold its address only."""

    alt: str
    src: str


@dataclass(frozen=True)
class TableCell:
    text: MarkedText  # its lines apart by \n
    down: int = 1
    across: int = 1
    is_header: bool = False
    continues_above: bool = False  # it is the lower part of a merged cell, with no rule above it
    place: Place | None = None  # only in a user's file


@dataclass(frozen=True)
class Block:
    kind: BlockKind
    text: MarkedText = field(default_factory=MarkedText)
    label: str = ""  # as printed: ２, 一, イ
    depth: int = 0  # 0 for a 項, 1 for a 号, 2 for an イ
    position: Position = field(default_factory=Position)
    rows: tuple[tuple[TableCell, ...], ...] = ()
    place: Place | None = None  # only in a user's file
    images: tuple[Image, ...] = ()  # only in guidance, whose text marks where each stands
    is_flattened: bool = False  # part of a table that its page prints without cells

    @property
    def plain(self) -> str:
        """All its words, a table's included."""
        return self.text.text or "\n".join("　".join(cell.text.text for cell in row) for row in self.rows)


def spanned(attribute: str | None) -> int:
    """The value of a `rowspan` or a `colspan`."""
    return min(max(int(attribute), 1), _MOST_SPANNED) if attribute and attribute.isdecimal() else 1


def text_lines(text: str) -> list[Block]:
    """A block for each line of a text that has no structure."""
    return [Block(BlockKind.TEXT, MarkedText(line)) for line in text.split("\n") if line.strip()]


def marked_blocks(
    blocks: Sequence[Block], spans_in: Callable[[Block, MarkedText], Iterable[Span]]
) -> list[Block]:
    """`spans_in` is asked about each text once, in order, those of table cells included."""

    def marked(block: Block, text: MarkedText) -> MarkedText:
        return text.marked(spans_in(block, text)) if text.text else text

    return [
        replace(
            block,
            text=marked(block, block.text),
            rows=tuple(
                tuple(replace(cell, text=marked(block, cell.text)) for cell in row) for row in block.rows
            ),
        )
        for block in blocks
    ]


def blocks_of(provision: Element, left_out: Container[Element] = ()) -> list[Block]:
    """A 条, a 別表 or a body, without its own title and caption, and without the parts that are `left_out`."""
    own = (f"{provision.tag!s}Title", f"{provision.tag!s}Caption")
    return list(_children(provision, Position(), 0, own, left_out, is_addressed=True))


def _children(
    parent: Element,
    position: Position,
    depth: int,
    skipped: tuple[str, ...],
    left_out: Container[Element] = (),
    *,
    is_addressed: bool,
) -> Iterator[Block]:
    """`is_addressed` is false inside a table, a remark or an amendment, whose 号 are not the provision's."""
    counts: dict[object, int] = {}
    if parent.text:
        yield from _loose(parent.text, position, depth)
    for child in parent:
        if (tag := child.tag) not in skipped:
            order = counts[tag] = counts.get(tag, 0) + 1
            if child not in left_out:
                yield from _blocks(child, order, position, depth, left_out, is_addressed=is_addressed)
        if child.tail:
            yield from _loose(child.tail, position, depth)


def _loose(text: str, position: Position, depth: int) -> Iterator[Block]:
    if text.strip():
        yield Block(BlockKind.TEXT, MarkedText(without_indentation(text)), "", depth, position)


def _blocks(
    element: Element,
    order: int,
    position: Position,
    depth: int,
    left_out: Container[Element] = (),
    *,
    is_addressed: bool,
) -> Iterator[Block]:
    tag = str(element.tag)
    if tag == "Paragraph":
        inside = Position(unit_number(element, order)) if is_addressed else position
        if caption := text_of(child_of(element, "ParagraphCaption")):
            yield Block(BlockKind.HEADING, MarkedText(caption), "", depth, inside)
        yield Block(
            BlockKind.PARAGRAPH,
            _sentence_of(element),
            text_of(child_of(element, "ParagraphNum")),
            depth,
            inside,
        )
        skipped = ("ParagraphCaption", "ParagraphNum", "ParagraphSentence")
        yield from _children(element, inside, depth, skipped, left_out, is_addressed=is_addressed)
    elif tag in ("Item", "Class", "List") or (tag.startswith(("Subitem", "Sublist")) and tag[7:].isdigit()):
        inside = _below(position, element, order) if is_addressed else position
        yield Block(BlockKind.ITEM, _sentence_of(element), title_of(element), depth + 1, inside)
        own = (f"{tag}Title", f"{tag}Sentence")
        yield from _children(element, inside, depth + 1, own, left_out, is_addressed=is_addressed)
    elif tag == "Table":
        rows = tuple(map(cells_of, element))
        yield Block(BlockKind.TABLE, depth=depth, position=position, rows=rows)
    elif tag == "Fig":
        yield Block(BlockKind.FIGURE, MarkedText(element.get("src", "")), "", depth, position)
    elif is_one_line(element):
        if (text := _inline(element)).text:
            yield Block(BlockKind.TEXT, text, "", depth, position)
    else:
        yield from _children(element, position, depth, (), left_out, is_addressed=False)


def _below(position: Position, entry: Element, order: int) -> Position:
    if entry.tag == "Item":
        return Position(position.paragraph, unit_number(entry, order))
    if not str(entry.tag).startswith("Subitem"):
        return position
    title = subitem_title(entry)
    is_plain = not position.subitem and not title.isascii()
    return position._replace(subitem=position.subitem + (title if is_plain else f"（{title}）"))


def is_one_line(element: Element) -> bool:
    return str(element.tag).endswith(_ONE_LINE) or all(child.tag in _WITHIN_A_SENTENCE for child in element)


def _sentence_of(unit: Element) -> MarkedText:
    sentences = [_inline(each) for each in unit.iterchildren(f"{unit.tag!s}Sentence")]
    return sentences[0] if len(sentences) == 1 else joined(sentences)


def _inline(element: Element) -> MarkedText:
    if not len(element):
        return MarkedText(without_indentation(element.text))
    only = element[0]
    if len(element) == 1 and only.tag == "Sentence" and not (element.text or only.tail):  # as most are
        return _inline(only)
    parts: list[MarkedText | str] = [without_indentation(element.text)]
    for order, child in enumerate(element):
        if child.tag == "Ruby":
            parts.append(wholly(text_of(child), Mark.RUBY, "".join(map(text_of, child.iter("Rt")))))
        elif mark := _MARKS.get(str(child.tag)):
            parts.append(wholly(text_of(child), mark))
        elif child.tag in _INLINE:
            parts += ["　" if child.tag == "Column" and order else "", _inline(child)]
        elif child.tag != "Fig":
            parts.append(_lines(_blocks(child, 1, Position(), 0, is_addressed=False)))
        parts.append(without_indentation(child.tail))
    return joined(parts)


def _lines(blocks: Iterator[Block]) -> MarkedText:
    lines = (
        joined([f"{block.label}　" if block.label else "", block.plain if block.rows else block.text])
        for block in blocks
        if block.kind is not BlockKind.FIGURE
    )
    return joined((line for line in lines if line.text), "\n")


def _plain_sentences(column: Element) -> list[str] | None:
    """None if the cell holds anything else. Few do, and a 別表 has thousands of cells."""
    if (column.text or "").strip() or not len(column):
        return None
    sentences = []
    for child in column:
        if child.tag != "Sentence" or len(child) or (child.tail or "").strip():
            return None
        if text := without_indentation(child.text):
            sentences.append(text)
    return sentences


def cells_of(row: Element) -> tuple[TableCell, ...]:
    return tuple(map(_cell, row))


def _cell(column: Element) -> TableCell:
    if (sentences := _plain_sentences(column)) is not None:
        text = MarkedText("\n".join(sentences))
    elif is_one_line(column):
        text = _inline(column)
    else:
        text = _lines(_children(column, Position(), 0, (), is_addressed=False))
    down, across = spanned(column.get("rowspan")), spanned(column.get("colspan"))
    return TableCell(text, down, across, column.tag == "TableHeaderColumn", column.get("BorderTop") == "none")
