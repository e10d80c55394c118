"""A small PDF writer, for the demo's 新旧対照表. The font is one that viewers supply, so none is embedded."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

SIZE = 10
LEADING = 16
_FONT = (
    "<</Type/Font/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/UniJIS-UCS2-{}/DescendantFonts[<<"
    "/Type/Font/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3/DW 1000/W[1 95 500]"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>/FontDescriptor<</Type/FontDescriptor"
    "/FontName/HeiseiMin-W3/Flags 6/FontBBox[0 -140 1000 860]/Ascent 860/Descent -140>>>>]>>"
)
Line = list[tuple[str, bool]]  # characters, and whether each is underlined


@dataclass
class Sheet:
    """One page. The origin is at the bottom left, and a text's `y` is its baseline."""

    width: float = 842
    height: float = 595
    operators: list[str] = field(default_factory=list)
    entries: str = ""  # more of the page's dictionary

    def text(self, x: float, y: float, text: str, size: float = SIZE, font: str = "H") -> None:
        """Font `V` writes downwards."""
        self.operators.append(f"BT /{font} {size} Tf {x} {y} Td <{text.encode('utf-16-be').hex()}> Tj ET")

    def rule(self, x0: float, y0: float, x1: float, y1: float) -> None:
        self.operators.append(f"0.5 w {x0} {y0} m {x1} {y1} l S")

    def underline(self, x0: float, x1: float, baseline: float) -> None:
        self.operators.append(f"{x0} {baseline - 2} {x1 - x0} 0.6 re f")

    def write(self, x: float, y: float, line: Line) -> None:
        self.text(x, y, "".join(character for character, _ in line))
        for character, underlined in line:
            if underlined:
                self.underline(x, x + width_of(character), y)
            x += width_of(character)


def width_of(text: str) -> float:
    return sum(SIZE / 2 if character.isascii() else SIZE for character in text)


def wrap(text: str, width: float) -> list[Line]:
    """Paragraphs as lines, with passages between <u> and </u> underlined."""
    lines: list[Line] = [[]]
    used = 0.0
    for index, passage in enumerate(re.split("</?u>", text)):
        for character in passage:
            if character == "\n" or used + width_of(character) > width:
                lines.append([])
                used = 0
            if character != "\n":
                lines[-1].append((character, index % 2 == 1))
                used += width_of(character)
    return lines


def comparison_sheets(
    rows: Sequence[tuple[str, str]],
    title: str = "",
    header: tuple[str, str] = ("改　正　後", "改　正　前"),
    sheet: type[Sheet] = Sheet,
) -> list[Sheet]:
    """国税庁's layout: one tall cell a side on each page, in which the rows start level and run over pages."""
    edges, top, bottom, per_page = (40, 420, 800), 540, 50, 28
    columns: tuple[list[Line], list[Line]] = ([], [])
    for row in rows:
        cells = [wrap(cell, 370) for cell in row]
        for column, cell in zip(columns, cells, strict=True):
            column += cell + [[]] * (max(map(len, cells)) + 1 - len(cell))
    sheets = [sheet() for _ in range(0, max(len(columns[0]) - 1, 1), per_page)]
    sheets[0].text(edges[1] - width_of(title) / 2, top + 20, title)
    for number, page in enumerate(sheets):
        for x in edges:
            page.rule(x, bottom, x, top)
        for y in (top, top - 20, bottom):
            page.rule(edges[0], y, edges[2], y)
        for x, label, column in zip(edges, header, columns, strict=False):
            page.text(x + 190 - width_of(label) / 2, top - 14, label)
            for index, line in enumerate(column[number * per_page : (number + 1) * per_page]):
                page.write(x + 5, top - 36 - index * LEADING, line)
    return sheets


def comparison_pdf(rows: Sequence[tuple[str, str]], title: str = "") -> bytes:
    """A 新旧対照表 of (改正後, 改正前) rows, in which <u>…</u> marks a changed passage."""
    return pdf_of(comparison_sheets(rows, title))


def pdf_of(sheets: Sequence[Sheet]) -> bytes:
    kids = " ".join(f"{5 + 2 * index} 0 R" for index in range(len(sheets)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(sheets)}/Resources<</Font<</H 3 0 R/V 4 0 R>>>>>>",
        _FONT.format("H"),
        _FONT.format("V"),
    ]
    for sheet in sheets:
        content = "\n".join(sheet.operators)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {sheet.width} {sheet.height}]"
            f"/Contents {len(objects) + 2} 0 R{sheet.entries}>>",
            f"<</Length {len(content)}>>\nstream\n{content}\nendstream",
        ]
    return assemble(objects)


def assemble(objects: Sequence[str]) -> bytes:
    """A file of these objects, numbered from 1 with the catalogue first. A character stands for a byte."""
    body, offsets = "%PDF-1.4\n", ""
    for number, content in enumerate(objects, 1):
        offsets += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n{offsets}"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + table + trailer).encode("latin-1")
