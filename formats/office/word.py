"""A Word file as it reads with its tracked changes accepted: the body, then notes, comments, headers and footers."""

import re
from collections.abc import Iterator
from dataclasses import replace

from formats.errors import Cause, UnreadableFile
from formats.file_text import FileText, Format, Stretches
from formats.office.package import Package, attribute, name_of
from formats.office.word_numbering import ArticleNumbers
from legal.law_tree import Element
from legal.layout.places import FilePart, Place

# A Fallback repeats the text box beside it, for older versions of Word.
_LEFT_OUT = frozenset(("del", "moveFrom", "rt", "Fallback", "pPr", "rPr", "sdtPr"))
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTES = {
    "footnoteReference": FilePart.FOOTNOTE,
    "endnoteReference": FilePart.ENDNOTE,
    "commentReference": FilePart.COMMENT,
}
_NOTE_MARK = re.compile(r"[*＊※注(（]*\d+[)）]?")
_FIELD_RUBY = re.compile(r"\\o\\a[a-z]\(\\s\\up ?\d+\([^()]*\),([^()]*)\)")  # as older Word writes ruby


def read_word(package: Package, path: str) -> FileText:
    def linked(kind: str) -> list[Element]:
        return [package.xml(link.path) for link in package.links(path, kind)]

    def only(kind: str) -> Element | None:
        return next(iter(linked(kind)), None)

    body = package.xml(path)
    if body.find(".//{*}altChunk") is not None:
        raise UnreadableFile(Cause.UNSUPPORTED, "it holds another file, which Word takes in when it saves")
    reading = _Reading(ArticleNumbers(only("numbering"), only("styles")))
    reading.blocks(body, None)
    for part in _NOTES.values():
        notes = {attribute(note, "id"): note for listing in linked(f"{part}s") for note in listing}
        for number, note_id in enumerate(_note_order(body, part, reading.note_ids[part], notes), 1):
            reading.blocks(notes[note_id], Place(part=part, note=number))
    for part in (FilePart.HEADER, FilePart.FOOTER):
        # First, odd and even pages often have the same one.
        for margin in {"".join(each.itertext()): each for each in linked(part)}.values():
            reading.blocks(margin, Place(part=part))
    result = reading.stretches.result(Format.WORD)
    if not result.text and any(package.links(path, "image")):
        raise UnreadableFile(Cause.SCAN)
    return result


def _note_order(
    body: Element, part: FilePart, referred_to: list[str], notes: dict[str, Element]
) -> list[str]:
    """Without the separators that Word keeps as notes, and the notes of deleted text."""
    deleted = {attribute(mark, "id") for mark in body.iter(f"{{*}}{part}Reference")} - set(referred_to)
    return [
        note_id
        for note_id in dict.fromkeys([*referred_to, *notes])
        if note_id in notes and note_id not in deleted and attribute(notes[note_id], "type") in ("", "normal")
    ]


class _Reading:
    def __init__(self, article_numbers: ArticleNumbers) -> None:
        self.stretches = Stretches()
        self.note_ids: dict[FilePart, list[str]] = {part: [] for part in _NOTES.values()}
        self._article_numbers = article_numbers
        self._paragraphs = 0
        self._tables = 0

    def blocks(self, container: Element, place: Place | None) -> None:
        """With no `place`, the paragraphs and tables are the body's, and are counted."""
        text = ""
        boxes: list[Element] = []
        for block in _descendants(container, "p", "tbl"):
            if name_of(block) == "tbl":
                self._table(block, place)
                continue
            text += self._words(block, boxes)
            if _has_lost_its_end(block):
                continue
            self._paragraph(self._article_numbers.next_label(block) + text, boxes, place)
            text, boxes = "", []
        if text or boxes:
            self._paragraph(text, boxes, place)

    def _paragraph(self, text: str, boxes: list[Element], place: Place | None) -> None:
        if place is None:
            self._paragraphs += 1
            place = Place(paragraph=self._paragraphs)
        self.stretches.add(text, place)
        for box in boxes:
            self.blocks(box, replace(place, part=place.part or FilePart.TEXT_BOX))

    def _table(self, table: Element, place: Place | None) -> None:
        if place is None:
            self._tables += 1
        rows = (row for row in _descendants(table, "tr") if row.find("{*}trPr/{*}del") is None)
        for row_number, row in enumerate(rows, 1):
            for column, cell in enumerate(_descendants(row, "tc"), 1):
                self.blocks(
                    cell, place or Place(table=self._tables, table_row=row_number, table_column=column)
                )

    def _words(self, paragraph: Element, boxes: list[Element]) -> str:
        words = []
        for run in _descendants(paragraph, "r"):
            if _is_on(run.find("{*}rPr/{*}vanish")):
                continue
            text = "".join(self._run(run, boxes))
            is_raised = attribute(run.find("{*}rPr/{*}vertAlign")) == "superscript"
            if not (is_raised and _NOTE_MARK.fullmatch(text)):  # after 法法22 it would make 法法221
                words.append(text)
        return "".join(words)

    def _run(self, run: Element, boxes: list[Element]) -> Iterator[str]:
        for piece in _descendants(run, "t", "instrText", "txbxContent", *_CHARACTERS, *_NOTES):
            name = name_of(piece)
            if name == "t":
                yield piece.text or ""
            elif name == "instrText":
                yield from _FIELD_RUBY.findall(piece.text or "")
            elif name == "txbxContent":
                boxes.append(piece)
            elif name in _NOTES:
                self.note_ids[_NOTES[name]].append(attribute(piece, "id"))
            else:
                yield _CHARACTERS[name]


def _descendants(parent: Element, *names: str) -> Iterator[Element]:
    """The nearest with these names, through links, insertions, content controls and the like."""
    for child in parent:
        name = name_of(child)
        if name in names:
            yield child
        elif name not in _LEFT_OUT:
            yield from _descendants(child, *names)


def _has_lost_its_end(paragraph: Element) -> bool:
    return any(
        paragraph.find(f"{{*}}pPr/{{*}}rPr/{{*}}{change}") is not None for change in ("del", "moveFrom")
    )


def _is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off")
