"""A Word file as it reads with its tracked changes accepted: the body, then notes, comments, headers and footers."""

from collections.abc import Iterator
from dataclasses import replace

from formats.builder import DocumentBuilder
from formats.errors import Cause, UnreadableFile
from formats.office.drawings import DrawingReader
from formats.office.editing import AUTHOR
from formats.office.package import Package, attribute, is_on, name_of, nearest, number_in
from formats.office.word_runs import NOTE_REFERENCES, RunReader, RunText, note_id
from formats.office.word_styles import WordNumbering, WordStyles
from legal.cleaning.lines import CELL_BREAK
from legal.law_tree import Element
from legal.layout.blocks import BlockKind, TableCell, spanned
from legal.layout.places import FilePart, Place
from legal.layout.spans import MarkedText
from legal.layout.user_document import Format, UserDocument


def read_word(package: Package, member: str) -> UserDocument:
    builder, styles = DocumentBuilder(), WordStyles(package.related_xml(member, "styles"))
    numbering = WordNumbering(package.related_xml(member, "numbering"), styles)

    def reader_of(name: str) -> _MemberReader:
        return _MemberReader(builder, package, name, styles, numbering)

    body = reader_of(member)
    if body.root.find(".//{*}altChunk") is not None:
        raise UnreadableFile(Cause.UNSUPPORTED, "it holds another file, which Word takes in when it saves")
    body.blocks(body.root, None)
    for part in NOTE_REFERENCES.values():
        for listing in package.related(member, f"{part}s"):
            notes = reader_of(listing.member)
            for number, note in enumerate(_notes_in_order(body, part, notes.root), 1):
                place = Place(part=part, note=number, member=listing.member, note_id=note_id(part, note))
                notes.blocks(note, place)
    for part in (FilePart.HEADER, FilePart.FOOTER):
        margins = (reader_of(each.member) for each in package.related(member, part))
        # First, odd and even pages often have the same one.
        for margin in {each.signature: each for each in margins}.values():
            margin.blocks(margin.root, Place(part=part, member=margin.member))
    return builder.result(Format.WORD)


class _MemberReader:
    """Reads the body, the footnotes or a header: each is a member of the zip."""

    def __init__(
        self,
        builder: DocumentBuilder,
        package: Package,
        member: str,
        styles: WordStyles,
        numbering: WordNumbering,
    ) -> None:
        self.member, self.root = member, package.xml(member)
        self.runs = RunReader(self.root, styles)
        self._builder, self._styles, self._numbering = builder, styles, numbering
        self._drawings = DrawingReader(builder, package, member)
        self._paragraphs = self._tables = 0

    @property
    def signature(self) -> tuple[str, int]:
        return "".join(self.root.itertext()), sum(1 for _ in self.root.iter("{*}drawing", "{*}pict"))

    def blocks(self, container: Element, place: Place | None) -> None:
        """With no `place`, the paragraphs and tables are the body's, and are counted."""
        words, elements = RunText(), list(nearest(container, "p", "tbl"))
        for element, following in zip(elements, [*elements[1:], None], strict=False):
            if name_of(element) == "tbl":
                self._table(element, place)
                continue
            self.runs.read(element, words)
            if not _has_lost_its_end(element) or following is None or name_of(following) == "tbl":
                self._paragraph(element, words, place)
                words = RunText()

    def _paragraph(self, paragraph: Element, words: RunText, place: Place | None) -> None:
        if place is None:
            self._paragraphs += 1
            place = Place(paragraph=self._paragraphs, member=self.member)
        number = None if _has_lost_its_end(paragraph) else self._numbering.next_number(paragraph)
        label, kind, depth = number.label if number else "", None, 0
        if (level := self._styles.heading_level(paragraph)) is not None:
            kind, depth = BlockKind.HEADING, level
        elif self._styles.is_quotation(paragraph):
            kind = BlockKind.QUOTATION
        elif number and label:
            kind, depth = BlockKind.ITEM, number.level + 1
        self._builder.add(words.text, words.traced(place), kind, label, depth)
        self._floating(words.floating, place)

    def _floating(self, elements: list[Element], place: Place) -> None:
        in_a_box = replace(place, part=place.part or FilePart.TEXT_BOX)
        for element in elements:
            if name_of(element) == "txbxContent":
                self.blocks(element, in_a_box)
            elif name_of(element) == "textpath":  # WordArt
                self._builder.add(element.get("string", ""), in_a_box)
            else:
                self._drawings.graphic(element, place)

    def _table(self, table: Element, place: Place | None) -> None:
        self._tables += place is None
        whole = place or Place(table=self._tables, member=self.member)
        rows: list[list[TableCell]] = []
        floating: list[tuple[list[Element], Place]] = []
        merging: dict[int, tuple[int, int]] = {}  # by grid column: where in `rows` its merged cell is
        for row in _kept_rows(table):
            above, merging = merging, {}
            column = number_in(row.find("{*}trPr/{*}gridBefore"))
            rows.append([TableCell(MarkedText(), across=spanned(str(column)))] if column else [])
            for count, element in enumerate(nearest(row, "tc"), 1):
                words, merge = self._cell_words(element), element.find("{*}tcPr/{*}vMerge")
                own = place or replace(whole, table_row=len(rows), table_column=count)
                floating.append((words.floating, own))
                across = spanned(attribute(element.find("{*}tcPr/{*}gridSpan")))
                goes_on = merge is not None and attribute(merge) != "restart" and not words.text.strip()
                if goes_on and column in above:
                    y, x = merging[column] = above[column]
                    rows[y][x] = replace(rows[y][x], down=rows[y][x].down + 1)
                else:
                    merging[column] = (len(rows) - 1, len(rows[-1]))
                    is_header = is_on(row.find("{*}trPr/{*}tblHeader"))
                    traced = words.traced(own)
                    rows[-1].append(TableCell(MarkedText(words.text), 1, across, is_header, place=traced))
                column += across
        self._builder.add_table(rows, whole)
        for elements, own in floating:
            self._floating(elements, own)

    def _cell_words(self, cell: Element) -> RunText:
        words, is_open = RunText(), False
        for paragraph in _paragraphs_in(cell):
            if not is_open and words.text:
                words.add(CELL_BREAK)
            is_open = _has_lost_its_end(paragraph)
            if not is_open and (number := self._numbering.next_number(paragraph)) and number.label:
                words.add(f"{number.label}　")
            self.runs.read(paragraph, words)
        words.text = words.text.rstrip(CELL_BREAK)
        return words


def _notes_in_order(body: _MemberReader, part: FilePart, listing: Element) -> Iterator[Element]:
    """Without the separators that Word keeps as notes, the notes of deleted text, and our own comments."""
    notes, referred_to = {attribute(note, "id"): note for note in listing}, body.runs.note_ids[part]
    deleted = {attribute(mark, "id") for mark in body.root.iter(f"{{*}}{part}Reference")} - set(referred_to)
    for each in dict.fromkeys([*referred_to, *notes]):
        if (
            each in notes
            and each not in deleted
            and attribute(notes[each], "type") in ("", "normal")
            and attribute(notes[each], "author") != AUTHOR
        ):
            yield notes[each]


def _kept_rows(table: Element) -> Iterator[Element]:
    return (row for row in nearest(table, "tr") if row.find("{*}trPr/{*}del") is None)


def _paragraphs_in(container: Element) -> Iterator[Element]:
    """A table inside a cell is read as more paragraphs of that cell."""
    for element in nearest(container, "p", "tbl"):
        if name_of(element) == "p":
            yield element
        else:
            yield from (paragraph for row in _kept_rows(element) for paragraph in _paragraphs_in(row))


def _has_lost_its_end(paragraph: Element) -> bool:
    """A tracked change deleted its paragraph mark, so it runs on into the next."""
    return any(
        paragraph.find(f"{{*}}pPr/{{*}}rPr/{{*}}{change}") is not None for change in ("del", "moveFrom")
    )
