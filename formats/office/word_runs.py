"""The words of Word paragraphs as they appear on the page, each traced to its run."""

import re
from dataclasses import dataclass, field, replace

from formats.office.drawings import GRAPHICS
from formats.office.package import attribute, children_of, is_on, name_of, nearest
from formats.office.word_styles import WordStyles
from formats.typography import raised, symbol, with_symbols
from legal.law_tree import Element
from legal.layout.places import FilePart, NoteMark, Place, WordRun
from legal.text.patterns import CIRCLED_NUMBERS

NOTE_REFERENCES = {
    "footnoteReference": FilePart.FOOTNOTE,
    "endnoteReference": FilePart.ENDNOTE,
    "commentReference": FilePart.COMMENT,
}
_LEFT_OUT = frozenset(("del", "moveFrom", "rt", "pPr", "rPr", "sdtPr"))
CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_EQ_FIELD = re.compile(r"\s*eq\s", re.IGNORECASE)
_EQ_OPTIONS = re.compile(r'\\\* *(?:"[^"]*"|\w+)')
_EQ_RUBY = re.compile(r"\\o\\a[a-z]\(\\s\\up ?\d+\((?![○◯〇])[^()]*\)[,;]")
_EQ_FRACTION = re.compile(r"\\f\(([^(),]*),([^(),]*)\)")
_EQ_SWITCHES = re.compile(r"\\[a-z]+(?: ?-?\d+(?=\s*\())?|[(),;\s]", re.IGNORECASE)
_ENCLOSED = re.compile(r"[○◯〇□△◇](.+)")
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL\s+(\d{1,5})\s.*?\\f\s*"([^"]*)"', re.IGNORECASE)


@dataclass
class RunText:
    """The words of one paragraph, or of several that are read as one."""

    text: str = ""
    runs: list[WordRun] = field(default_factory=list)
    floating: list[Element] = field(default_factory=list)  # text boxes and graphics anchored in it
    marks: list[NoteMark] = field(default_factory=list)

    def add(self, text: str, run_number: int | None = None) -> None:
        start = len(self.text)
        self.text += text
        if text and run_number is not None:
            self.runs.append(WordRun(start, len(self.text), run_number))

    def traced(self, place: Place) -> Place:
        return replace(place, runs=tuple(self.runs), marks=tuple(self.marks))


@dataclass
class _Field:
    instruction: str = ""
    shows_result: bool = False
    has_result: bool = False


class RunReader:
    """Reads the paragraphs of one zip member in order, since a field can run over several."""

    def __init__(self, root: Element, styles: WordStyles) -> None:
        self.note_ids: dict[FilePart, list[str]] = {part: [] for part in NOTE_REFERENCES.values()}
        self._styles = styles
        run_tag = str(root.tag).removesuffix(name_of(root)) + "r"
        self._numbers = {run: number for number, run in enumerate(root.iter(run_tag))}
        self._fields: list[_Field] = []

    def read(self, paragraph: Element, words: RunText) -> None:
        self._inside(paragraph, self._styles.style_of(paragraph), words)
        if self._fields and not self._fields[-1].shows_result:  # never closed: it must not hide what follows
            self._fields.clear()

    def _inside(self, parent: Element, style: str, words: RunText) -> None:
        for child in children_of(parent):
            name = name_of(child)
            if name == "r":
                self._run(child, style, words)
            elif name == "fldSimple" and child.find(".//{*}t") is None:
                words.add(_drawn_by(attribute(child, "instr")))
            elif name not in _LEFT_OUT:
                words.add({"den": "/", "sup": "^"}.get(name, ""))  # in an equation, or ½ would read 12
                self._inside(child, style, words)

    def _run(self, run: Element, style: str, words: RunText) -> None:
        def setting(name: str) -> Element | None:
            return self._styles.of_run(run, style, name)

        is_hidden = any(is_on(setting(name)) for name in ("vanish", "strike", "dstrike"))
        text, is_a_note_mark = "", False
        for piece in children_of(run):
            name = name_of(piece)
            if name == "fldChar":
                text += self._field_mark(attribute(piece, "fldCharType"))
            elif is_hidden:
                continue
            elif name == "instrText" and self._fields:
                self._fields[-1].instruction += piece.text or ""
            elif name == "ruby":
                words.add(text, self._numbers.get(run))
                text = ""
                self._inside(piece, style, words)
            elif name in NOTE_REFERENCES:
                self.note_ids[NOTE_REFERENCES[name]].append(attribute(piece, "id"))
                if name != "commentReference":
                    words.marks.append(
                        NoteMark(len(words.text + text), note_id(NOTE_REFERENCES[name], piece))
                    )
                is_a_note_mark = attribute(piece, "customMarkFollows") in ("1", "true", "on")
            elif name in ("object", "txbxContent"):
                words.floating.append(piece)
            elif len(piece) and name != "rPr":  # a drawing
                words.floating += nearest(piece, "txbxContent", "textpath", *GRAPHICS)
            elif not is_a_note_mark:
                text += self._in_fields(_characters(piece, attribute(setting("rFonts"), "ascii")))
        if not is_hidden:
            is_raised = attribute(setting("vertAlign")) == "superscript"
            words.add(raised(text, words.text) if is_raised else text, self._numbers.get(run))

    def _in_fields(self, text: str) -> str:
        """Text inside a field's instruction is not shown."""
        for each in self._fields:
            if not each.shows_result:
                each.instruction += text
                return ""
            each.has_result |= bool(text)
        return text

    def _field_mark(self, kind: str) -> str:
        if kind == "begin":
            self._fields.append(_Field())
        elif self._fields and kind == "separate":
            self._fields[-1].shows_result = True
        elif self._fields and not (ended := self._fields.pop()).has_result:
            return self._in_fields(_drawn_by(ended.instruction))
        return ""


def note_id(part: FilePart, element: Element) -> str:
    """Of a note or of its mark. Footnotes and endnotes are numbered apart."""
    return f"{part} {attribute(element, 'id')}"


def _characters(piece: Element, font: str) -> str:
    name = name_of(piece)
    if name == "t":
        return with_symbols(piece.text or "", font)
    if name in ("sym", "symEx"):
        return symbol(attribute(piece, "font"), int(attribute(piece, "char") or "F000", 16))
    return CHARACTERS.get(name, "")


def _drawn_by(instruction: str) -> str:
    """The fields that save no result. Word makes ruby and circled numbers with EQ: `eq \\o\\ac(○,21)` is ㉑."""
    if named := _SYMBOL_FIELD.match(instruction):
        return symbol(named[2], int(named[1]))
    if not (keyword := _EQ_FIELD.match(instruction)):
        return ""
    formula = _EQ_RUBY.sub("", _EQ_OPTIONS.sub("", instruction[keyword.end() :]))
    text = _EQ_SWITCHES.sub("", _EQ_FRACTION.sub(r"\1/\2", formula))
    if not (enclosed := _ENCLOSED.fullmatch(text)):
        return text
    if not enclosed[1].isdecimal():
        return enclosed[1]
    number = int(enclosed[1])
    return CIRCLED_NUMBERS[number - 1] if 0 < number <= len(CIRCLED_NUMBERS) else f"({number})"
