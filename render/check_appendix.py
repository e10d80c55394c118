"""The 別紙 as a Word file: the cited provisions in full, to attach to an 意見書."""

from collections.abc import Sequence
from io import BytesIO
from itertools import groupby

from docx import Document
from docx.document import Document as WordDocument
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Emu, Mm, Pt, RGBColor
from docx.table import _Cell
from docx.text.paragraph import Paragraph

from formats.office.editing import AUTHOR, PackageCopy, xml_safe
from legal.layout.blocks import Block, BlockKind, TableCell
from legal.layout.spans import Mark, MarkedText
from legal.layout.tables import column_titles, laid_out
from legal.text.dates import day_in_japan, era_date
from render.checks import CheckedFile, status_label, when_label
from render.labels import NOTICE_LABELS, plainly
from research.addresses import FoundStatute
from research.checking.cited_texts import CitedText, cited_texts
from research.mirror import Mirror, today

_BODY, _HEADINGS = "ＭＳ 明朝", "ＭＳ ゴシック"
_LETTER = 10.5  # points
_NOTE, _CELL = "Source Note", "Table Text"
_TEXT_WIDTH = 160  # mm
_MOST_COLUMNS = 63  # of a Word table


def appendix_of(mirror: Mirror, documents: Sequence[CheckedFile]) -> bytes:
    cited = [(each, document.when) for document in documents for each in document.report.citations]
    texts, left_out = cited_texts(mirror, cited)
    word = _blank()
    word.add_paragraph("別紙").alignment = WD_ALIGN_PARAGRAPH.RIGHT
    word.add_heading("関係法令等", 0).alignment = WD_ALIGN_PARAGRAPH.CENTER
    whens = "、".join(dict.fromkeys(when_label(each.when) for each in documents))
    word.add_paragraph(f"{whens}法令による。通達等は取得日のもの。{era_date(today())}作成。", _NOTE)
    if not texts:
        word.add_paragraph("掲載できる引用はありません。")
    for group, members in groupby(texts, lambda each: each.group):
        _add_line(word, group, "Heading 1")
        for text in members:
            _add_text(word, text)
    if left_out:
        _add_line(word, "本文を掲載していない引用", "Heading 1")
        for line in dict.fromkeys(
            f"{each.words}（{status_label(each) or '本文は未収録'}）" for each in left_out
        ):
            word.add_paragraph(xml_safe(line))
    packed = BytesIO()
    word.save(packed)
    return PackageCopy(packed.getvalue()).saved()  # signed, so that the next run may replace it


def _blank() -> WordDocument:
    """A4, in black 明朝 and ゴシック, with page numbers. python-docx starts from a blue Letter page in Calibri."""
    word = Document()
    word.core_properties.author, word.core_properties.comments = AUTHOR, ""
    word.core_properties.title = "別紙　関係法令等"
    section = word.sections[0]
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(25)
    for name in (_NOTE, _CELL):
        word.styles.add_style(name, word.styles["Normal"].type).base_style = word.styles["Normal"]
    sizes = {"Normal": _LETTER, _NOTE: 8.5, _CELL: 9, "Title": 14, "Heading 1": 12, "Heading 2": _LETTER}
    for name, size in sizes.items():
        style, font = word.styles[name], _BODY if name in ("Normal", _NOTE, _CELL) else _HEADINGS
        style.font.size, style.font.color.rgb = Pt(size), RGBColor(0, 0, 0)
        style.paragraph_format.space_after = Pt(0 if name == _CELL else 3)
        fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
        fonts.attrib.clear()  # a theme's font would win over ours
        fonts.attrib.update({qn(f"w:{script}"): font for script in ("ascii", "hAnsi", "eastAsia")})
    for border in word.styles["Title"].element.xpath(".//w:pBdr"):
        border.getparent().remove(border)
    for language in word.styles.element.xpath(".//w:lang"):
        language.set(qn("w:eastAsia"), "ja-JP")
    footer = section.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer.add_run().element.addnext(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    return word


def _style_id(name: str) -> str:
    """python-docx looks through every style each time that one is named, which would be half of the work."""
    return name.replace(" ", "")


def _add_line(word: WordDocument, text: str, style: str) -> None:
    word.add_paragraph(xml_safe(text))._p.style = _style_id(style)


def _add_text(word: WordDocument, text: CitedText) -> None:
    _add_line(word, text.title, "Heading 2")
    for block in text.blocks:
        if block.rows:
            _add_table(word, block)
            continue
        paragraph = word.add_paragraph(f"{block.label}　" if block.label else "")
        paragraph.paragraph_format.left_indent = Pt(_LETTER * (block.depth + 1))
        paragraph.paragraph_format.first_line_indent = Pt(-_LETTER if block.label else 0)
        is_figure = block.kind is BlockKind.FIGURE
        _write(paragraph, MarkedText("［図または算式。原文を参照］") if is_figure else block.text)
    notes = [f"※{NOTICE_LABELS[each.kind]}：{plainly(each.message)}" for each in text.notices]
    for note in (*(f"※{each}" for each in text.remarks), *notes, _source(text)):
        _add_line(word, note, _NOTE)


def _source(text: CitedText) -> str:
    origin, dates = text.origin, []
    if origin.dated:
        dates.append(
            era_date(origin.dated) + ("施行の本文" if isinstance(text.found, FoundStatute) else "付")
        )
    if origin.fetched_at:
        dates.append(f"{era_date(day_in_japan(origin.fetched_at))}取得")
    return f"出典：{origin.publisher}" + (f"（{'、'.join(dates)}）" if dates else "") + f"\n{origin.url}"


def _write(paragraph: Paragraph, text: MarkedText) -> None:
    """The words that a 読替え puts in are underlined, and those that it takes out are struck."""
    for words, spans in text.pieces():
        font, marks = paragraph.add_run(xml_safe(words)).font, {span.mark for span in spans}
        if marks:
            font.underline, font.strike = Mark.ADDED in marks, Mark.REMOVED in marks
            font.superscript = Mark.SUPERSCRIPT in marks or None
            if Mark.SUBSCRIPT in marks:
                font.subscript = True


def _shares(grid: list[list[TableCell | None]], width: int) -> list[float]:
    """Each column's share of the page, by its longest cell, so that one of numbers stays narrow."""
    longest = [4] * width
    for row in grid:
        for column, cell in enumerate(row):
            if cell and cell.across == 1:
                longest[column] = max(longest[column], min(len(cell.text.text), 24))
    return [each / sum(longest) for each in longest]


def _add_table(word: WordDocument, block: Block) -> None:
    """Row by row on the XML, since python-docx's own merging walks the whole table for each cell."""
    grid = laid_out(block.rows, repeat_down=True)
    width = max(map(len, grid))
    if not 0 < width <= _MOST_COLUMNS:
        word.add_paragraph(xml_safe(block.plain))
        return
    table = word.add_table(0, width, "Table Grid")
    table.autofit = False
    for column, share in zip(table.columns, _shares(grid, width), strict=True):
        column.width = Mm(_TEXT_WIDTH * share)
    for number, (own, places) in enumerate(zip(block.rows, grid, strict=True)):
        row = table.add_row()._tr
        if not number and column_titles(block):
            row.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
        starting, covered_to = set(map(id, own)), 0
        for column, element in enumerate(row.tc_lst):
            cell = (places[column] if column < len(places) else None) or TableCell(MarkedText())
            if column < covered_to:
                row.remove(element)
                continue
            covered_to = min(column + cell.across, width)
            element.grid_span = covered_to - column
            if cell.across > 1:
                element.width = Emu(sum(each.width or 0 for each in list(table.columns)[column:covered_to]))
            if cell.down > 1:
                element.vMerge = "restart" if id(cell) in starting else "continue"
            element.p_lst[0].style = _style_id(_CELL)
            if id(cell) in starting:
                _write(_Cell(element, table).paragraphs[0], cell.text)
    _add_line(word, "", _CELL)
