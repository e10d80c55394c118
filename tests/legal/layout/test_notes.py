import pytest

from formats.office.package import Package
from formats.office.word import read_word
from legal.layout.text_blocks import document_of
from tests.support.office import docx, paragraph, table


def notes_on(document, words):
    start = document.shown.index(words)
    return [each.plain[-2:] for each in document.notes.marked_in(start, start + len(words))]


@pytest.mark.parametrize(
    ("mark", "opening"),
    [
        ("[^a]", "[^a]: "),
        ("（注1）", "（注１）"),
        ("（注）", "(注) "),
        ("※2", "※2 "),
        ("（※）", "※"),
        ("*1", "*1 "),
    ],
)
def test_a_typed_mark_refers_to_the_next_note_that_opens_with_it(mark, opening):
    document = document_of(f"甲だ。{mark}乙だ。\n\n{opening}前者\n\n丙だ{mark}。\n\n{opening}後者")
    assert [notes_on(document, each) for each in ("甲だ。", f"{mark}乙だ。", f"丙だ{mark}。")] == [
        ["前者"],
        [],
        ["後者"],
    ]
    assert [each in document.notes for each in document.blocks] == [False, True, False, True]


def test_word_marks_refer_to_footnotes_and_endnotes_from_the_body_and_from_cells():
    foot, end = (f'<w:r><w:{kind}Reference w:id="2"/></w:r>' for kind in ("footnote", "endnote"))
    data = docx(
        paragraph("甲だ。", foot, "乙だ。"),
        table(["丙", "丁"]).replace("丙</w:t></w:r>", f"丙</w:t></w:r>{end}"),
        footnotes=f'<w:footnote w:id="2">{paragraph("脚注")}</w:footnote>',
        endnotes=f'<w:endnote w:id="2">{paragraph("文末")}</w:endnote>',
    )
    document = read_word(Package(data), "word/document.xml")
    assert [notes_on(document, each) for each in ("甲だ。", "乙だ。", "丙", "丁")] == [
        ["脚注"],
        [],
        ["文末"],
        [],
    ]
