"""A checked document as HTML: its words with their marks, and its tables as tables."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from legal.layout.blocks import Block, BlockKind, TableCell
from legal.layout.places import Place
from legal.layout.user_document import UserDocument
from render.marks import HtmlElement, Layer, with_elements


class MemoMark(NamedTuple):
    element: HtmlElement
    tag: str = ""  # HTML after its last words, shown once even if it runs over several cells


def memo_html(file: UserDocument, marks: Iterable[MemoMark]) -> Markup:
    pieces, parts, position, section = _MarkedPieces(file.shown, [*_headings(file), *marks]), [], 0, ""
    for block in file.blocks:
        place = block.place or Place()
        is_new, section = _section_of(place) != section, _section_of(place)
        if is_new or block.rows:
            parts.append(pieces.prose(position, place.start))
            position = max(position, place.start)
        if is_new:
            parts.append(Markup('<p class="part">{}</p>').format(section or "本文"))
        if block.rows:
            parts.append(Markup("".join(_table(block, pieces))))
            position = max(position, place.end)
    return Markup().join([*parts, pieces.prose(position, len(file.shown))])


def _headings(file: UserDocument) -> Iterator[MemoMark]:
    for place in (each.place for each in file.blocks if each.kind is BlockKind.HEADING and each.place):
        yield MemoMark(HtmlElement(place.start, place.end, Layer.BRACKET, "<b>", "</b>"))


def _section_of(place: Place) -> str:
    """Its page, slide, sheet or note. Empty in the body of a Word file or a text."""
    return Place(
        page=place.page, slide=place.slide, sheet=place.sheet, part=place.part, note=place.note
    ).japanese


class _MarkedPieces:
    """Gives the text piece by piece, from its start, each with the marks that reach into it."""

    def __init__(self, text: str, marks: Iterable[MemoMark]) -> None:
        self._text, self._marks = text, sorted(marks)
        self._starts = [each.element.start for each in self._marks]
        self._taken = 0
        self._open: list[MemoMark] = []

    def prose(self, start: int, end: int) -> Markup:
        """Without the bars and the rule that a Markdown table leaves around its cells."""
        words = self._text[start:end]
        if start:
            start += len(words) - len(words.lstrip('|:- \t\r\n"')) if "|" in words[:3] else 0
            start += len(self._text[start:end]) - len(self._text[start:end].lstrip('"\r\n'))
        if end < len(self._text):
            end = start + len(self._text[start:end].rstrip('| \t\r\n"'))
        return self.between(start, end)

    def between(self, start: int, end: int) -> Markup:
        if start >= end:
            return Markup()
        reached = max(bisect_left(self._starts, end), self._taken)
        waiting = (*self._open, *self._marks[self._taken : reached])
        self._open, self._taken = [each for each in waiting if each.element.end > start], reached
        elements = (
            element._replace(
                start=max(element.start - start, 0),
                end=min(element.end, end) - start,
                closing=(tag if element.end <= end else "") + element.closing,
            )
            for element, tag in self._open
        )
        return with_elements(self._text[start:end], elements)


def _table(table: Block, pieces: _MarkedPieces) -> Iterator[str]:
    yield '<div class="scroll" tabindex="0" role="group" aria-label="表"><table class="grid">'
    for row in table.rows:
        yield f"<tr>{''.join(_cell(cell, pieces) for cell in row)}</tr>"
    yield "</table></div>"


def _cell(cell: TableCell, pieces: _MarkedPieces) -> str:
    place, tag = cell.place or Place(), "th" if cell.is_header and cell.text.text else "td"
    spans = (("rowspan", cell.down), ("colspan", cell.across))
    attributes = "".join(f' {name}="{count}"' for name, count in spans if count > 1)
    return f"<{tag}{attributes}>{pieces.between(place.start, place.end)}</{tag}>"
