from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook
from openpyxl.comments import Comment as CellNote

from formats.office.editing import Comment
from formats.office.excel import read_excel
from formats.office.excel_notes import with_cell_notes
from formats.office.package import Package, attribute, name_of
from formats.office.word import read_word
from formats.office.word_comments import with_word_comments
from tests.support.office import docx, field, paragraph, raw_xlsx, run, table, xlsx, zipped

BOX = f"<w:r><w:pict><w:txbxContent>{paragraph('枠の中の法法999です')}</w:txbxContent></w:pict></w:r>"
RUBY = f"<w:r><w:ruby><w:rt>{run('ほう')}</w:rt><w:rubyBase>{run('前法法')}</w:rubyBase></w:ruby></w:r>"
NOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'


def word(data):
    return read_word(Package(data), "word/document.xml")


def excel(data):
    return read_excel(Package(data), "xl/workbook.xml", lambda _: None)


def on(document, *wanted):
    starts = [document.shown.index(words) for words in wanted]
    return [Comment(at, at + len(words), "誤り\n法法1") for at, words in zip(starts, wanted, strict=True)]


def commented(data, *wanted):
    return with_word_comments(data, word(data), on(word(data), *wanted))


def members(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def anchored(data):
    """The words between each comment's marks, by its id."""
    words, opened = {}, set()
    for element in Package(data).xml("word/document.xml").iter():
        if name_of(element) == "commentRangeStart":
            opened.add(attribute(element, "id"))
            words[attribute(element, "id")] = ""
        elif name_of(element) == "commentRangeEnd":
            opened.remove(attribute(element, "id"))
        elif name_of(element) == "t":
            words |= {each: words[each] + element.text for each in opened}
    return words


def said(data):
    return ["".join(each.itertext()) for each in Package(data).xml("word/comments.xml")]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (paragraph("前の 法法999 です"), "法法999"),
        (paragraph("前の法", run("法9", "<w:b/>"), "99です"), "法法999"),
        (paragraph("<w:r><w:t>前</w:t><w:tab/><w:t>の法法999</w:t><w:br/><w:t>後</w:t></w:r>"), "法法999"),
        (paragraph(f"<w:hyperlink>{run('前の法法999です')}</w:hyperlink>"), "法法999"),
        (paragraph("前の法法", f"<w:ins>{run('999です')}</w:ins>"), "法法999"),
        (paragraph(field("REF a", result=run("前の法法999です"))), "法法999"),
        (table(["根拠", "𠮷田の法法999です"]), "法法999"),
        (paragraph("前", RUBY, "999です"), "ほう前法法999"),
        (paragraph("前", BOX), "枠の中の法法999です"),
    ],
    ids=["run", "runs", "tab", "link", "insertion", "field", "cell", "ruby", "box"],
)
def test_a_comment_stands_on_its_words_and_changes_none(body, words):
    data = docx(body)
    result = commented(data, "法法999")
    assert anchored(result) == {"0": words}
    assert word(result).shown == word(data).shown


def test_overlapping_comments_keep_the_format_of_the_run_that_they_cut():
    result = commented(docx(paragraph(run("一二三四五六", "<w:b/>"))), "二三四", "四五")
    assert anchored(result) == {"0": "二三四", "1": "四五"}
    runs = Package(result).xml("word/document.xml").iterfind(".//{*}r[{*}t]")
    assert [each.find("{*}rPr/{*}b") is not None for each in runs] == [True] * 5


def test_a_footnote_has_its_comment_on_its_mark_and_a_header_at_the_start():
    note = f'<w:footnote w:id="2">{paragraph("注の法法999です")}</w:footnote>'
    data = docx(paragraph("本文", NOTE), footnotes=note, header=paragraph("所法888"))
    result = commented(data, "法法999", "所法888")
    marked = Package(result).xml("word/document.xml").findall(".//{*}commentRangeStart")[1].getnext()
    assert list(map(name_of, marked)) == ["footnoteReference"]
    assert anchored(result) == {"0": "", "1": ""}
    assert said(result)[0].startswith("脚注1の「法法999」について")
    assert said(result)[1].startswith("ヘッダーの「所法888」について")
    assert members(result)["word/header.xml"] == members(data)["word/header.xml"]


def test_earlier_comments_stay_and_ours_are_not_repeated():
    theirs = f'<w:comment w:id="7" w:author="所長">{paragraph("要確認")}</w:comment>'
    once = commented(docx(paragraph("法法999"), comments=theirs), "法法999")
    assert (said(once), anchored(once)) == (["要確認", "誤り法法1"], {"8": "法法999"})
    assert commented(once, "法法999") == once


def test_the_strict_form_keeps_its_namespace():
    usual = b"http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    strict = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
    data = zipped(
        {name: xml.replace(usual, strict) for name, xml in members(docx(paragraph("法法999"))).items()}
    )
    result = commented(data, "法法999")
    assert anchored(result) == {"0": "法法999"}
    assert not any(usual in xml for xml in members(result).values())


def noted(data, *wanted):
    return with_cell_notes(data, excel(data), on(excel(data), *wanted))


def test_a_cell_gets_a_note_after_the_one_that_it_has():
    book, packed = (
        load_workbook(BytesIO(xlsx({"甲": {"B3": "法法999", "C3": "所法888"}, "乙": {"A1": "消法777"}}))),
        BytesIO(),
    )
    book["甲"]["B3"].comment = CellNote("要確認", "所長")
    book.save(packed)
    result = noted(packed.getvalue(), "法法999", "所法888", "消法777")
    after = load_workbook(BytesIO(result))
    assert after["甲"]["B3"].comment.text == "要確認\n\n［houki］\n「法法999」\n誤り\n法法1"
    assert [each.comment.author for each in (after["甲"]["C3"], after["乙"]["A1"])] == ["houki"] * 2
    assert sum(xml.count(b'ObjectType="Note"') for xml in members(result).values()) == 3
    assert excel(result).shown == excel(packed.getvalue()).shown
    assert members(noted(result, "法法999")) == members(result)


def test_a_book_keeps_its_drawings_and_saved_values():
    cells = '<row r="1"><c r="A1" t="str"><f>B1</f><v>法法999</v></c></row>'
    data = raw_xlsx(cells, after="<drawing/><tableParts/>", drawing="<shape/>")
    result = noted(data, "法法999")
    sheet = Package(result).xml("xl/worksheet.xml")
    assert list(map(name_of, sheet)) == ["sheetData", "drawing", "legacyDrawing", "tableParts"]
    assert (sheet.findtext(".//{*}f"), sheet.findtext(".//{*}v")) == ("B1", "法法999")
    assert members(result)["xl/drawing.xml"] == members(data)["xl/drawing.xml"]


def test_a_note_keeps_the_cells_of_its_words_apart():
    data = xlsx({"表": {"A1": "法法", "B1": "22", "C1": "9"}})
    copy = with_cell_notes(data, excel(data), on(excel(data), "法法\n22\n9"))
    assert "「法法 22 9」" in load_workbook(BytesIO(copy))["表"]["A1"].comment.text
