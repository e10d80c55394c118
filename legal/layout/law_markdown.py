"""A provision's XML as Markdown. An element that is not known by name still gives its text."""

from collections.abc import Iterator
from itertools import pairwise

from legal import numbering
from legal.law_tree import Element, text_of, title_of, without_indentation
from legal.layout.blocks import TableCell, is_one_line, spanned
from legal.layout.spans import MarkedText
from legal.layout.tables import grid_of, pipe_table

_RUNS_ON = ("Sentence", "Ruby", "Line", "Sup", "Sub", "QuoteStruct", "ArithFormula", "Fig", "FigStruct")
_SCRIPTS = {"Sup": "sup", "Sub": "sub"}  # without the mark, 10⁻⁶ would read as 10－6
_INDENT = "  "


def lines_of(element: Element) -> list[str]:
    """The text of a 条, 項, 号, appendix or body, without its own title and caption."""
    own = (f"{element.tag!s}Title", f"{element.tag!s}Caption")
    if element.tag == "Paragraph":
        lines = _paragraph(element, marked=False)
    elif element.tag == "Item" or not len(element):
        lines = _block(element, 0)
    else:
        lines = _children(element, 0, own)
    spaced = [line for before, line in pairwise(["", *lines]) if line or before]
    return spaced[:-1] if spaced and not spaced[-1] else spaced


def figures_of(element: Element) -> list[str]:
    return list(dict.fromkeys(filter(None, (figure.get("src") for figure in element.iter("Fig")))))


def _children(parent: Element, depth: int, skipped: tuple[str, ...] = ()) -> Iterator[str]:
    if parent.text and parent.text.strip():
        yield without_indentation(parent.text)
    for child in parent:
        if child.tag not in skipped:
            yield from _block(child, depth)
        if child.tail and child.tail.strip():
            yield without_indentation(child.tail)


def _block(element: Element, depth: int) -> Iterator[str]:
    tag = str(element.tag)
    if tag == "Paragraph":
        yield ""
        yield from _paragraph(element, marked=element.get("Num") not in ("1", None))
    elif tag in ("Item", "Class", "List") or (tag.startswith(("Subitem", "Sublist")) and tag[7:].isdigit()):
        yield from _entry(element, tag, depth)
    elif tag == "Table":
        yield from ("", *(_INDENT * depth + row for row in _table(element)), "")
    elif is_one_line(element):
        if line := _inline(element):
            yield _INDENT * depth + line
    else:
        yield from _children(element, depth)


def _paragraph(paragraph: Element, *, marked: bool) -> Iterator[str]:
    if caption := text_of(paragraph.find("ParagraphCaption")):
        yield caption
    if marked:
        yield f"**{numbering.label(paragraph.get('Num', ''), '項')}**"
    yield from _children(paragraph, 0, ("ParagraphCaption", "ParagraphNum"))


def _entry(entry: Element, tag: str, depth: int) -> Iterator[str]:
    """A 号 is a plain line; what is below it is bullets."""
    title = title_of(entry) or (numbering.as_argument(entry.get("Num", "")) if tag == "Item" else "")
    line = " ".join(filter(None, [title, *map(_inline, entry.findall(f"{tag}Sentence"))]))
    is_bullet = tag.startswith("Sub")
    yield _INDENT * depth + ("- " if is_bullet else "") + line
    yield from _children(entry, depth + 1 if is_bullet else depth, (f"{tag}Title", f"{tag}Sentence"))


def _inline(element: Element) -> str:
    if not len(element):
        return without_indentation(element.text)
    parts = [element.text or ""]
    for place, child in enumerate(element):
        if child.tag == "Column":
            parts.append(("　" if place else "") + _inline(child))
        elif mark := _SCRIPTS.get(str(child.tag)):
            parts.append(f"<{mark}>{_inline(child)}</{mark}>")
        elif child.tag in _RUNS_ON:
            parts.append(_inline(child))
        elif child.tag != "Rt":
            parts.append(_flat(_block(child, 0)))
        parts.append(child.tail or "")
    return without_indentation("".join(parts))


def _flat(lines: Iterator[str]) -> str:
    return "<br>".join(filter(None, (line.strip(" ") for line in lines)))


def _table(table: Element) -> Iterator[str]:
    rows = ([_cell(column) for column in row] for row in table)
    has_header = table.find("TableHeaderRow") is not None
    return pipe_table(grid_of(rows, repeat_down=False), has_header=has_header)


def _cell(column: Element) -> TableCell:
    text = _inline(column) if is_one_line(column) else _flat(_children(column, 0))
    return TableCell(MarkedText(text), spanned(column.get("rowspan")), spanned(column.get("colspan")))
