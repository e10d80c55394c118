import multiprocessing
import sys
import threading

import pytest

from cli.demo.pdf_drawing import Sheet, comparison_pdf, pdf_of
from formats.errors import Cause, UnreadableFile
from formats.files import FileReader
from formats.limits import MAX_CHARACTERS, MAX_FILE_BYTES, MAX_PAGES, MAX_UNPACKED_BYTES
from legal.cleaning import clean
from tests.support.office import docx, paragraph, run, table, xlsx, zipped
from tests.support.pdfs import bomb_pdf, cut_pdf, endless_pdf, picture, picture_pdf, text_pdf, text_sheet

COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100)


@pytest.fixture(scope="module")
def reader():
    with FileReader() as reader:
        yield reader


def stretches(file):
    """Each line as it is checked, with where it begins."""
    cleaned, start, found = clean(file.text), 0, []
    for line in cleaned.text.split("\n"):
        found.append((line, file.place_of(cleaned.origins[start]).english))
        start += len(line) + 1
    return found


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_has_lines_and_columns(reader, line_end):
    file = reader.read("memo.md", f"\ufeff題{line_end}{line_end}　法法22".encode())
    assert stretches(file) == [("題", "1:1"), ("法法22", "3:2")]


def test_word_reads_as_if_its_changes_were_accepted(reader):
    ruby = f"<w:r><w:ruby><w:rt>{run('みんぽう')}</w:rt><w:rubyBase>{run('民法')}</w:rubyBase></w:ruby></w:r>"
    file = docx(
        paragraph(
            ruby,
            "第7",
            "<w:del><w:r><w:delText>99</w:delText></w:r></w:del>",
            f"<w:ins>{run('09')}</w:ins>",
            "条",
        ),
        paragraph(f"<w:moveFrom>{run('法法1')}</w:moveFrom>", run("法法2", "<w:vanish/>")),
        paragraph("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>", "法基通9", "<w:r><w:noBreakHyphen/></w:r>"),
        paragraph("2-9", run("1", '<w:vertAlign w:val="superscript"/>')),
        f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph('法法3')}</w:tc></w:tr></w:tbl>",
    )
    assert stretches(reader.read("a.docx", file)) == [
        ("民法第709条", "paragraph 1"),
        ("法基通9-2-9", "paragraph 3"),
    ]


def test_word_says_in_which_part_each_text_is(reader):
    box = f"<w:txbxContent>{paragraph('箱')}</w:txbxContent>"
    twice = f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
    mark = '<w:r><w:footnoteReference w:id="{}"/></w:r>'.format
    file = docx(
        paragraph("民法7", twice, f"<w:del>{mark(5)}</w:del>", mark(7)),
        paragraph("15条"),
        table(["法法22", "②"], ["", "法法23"]),
        footnotes="".join(f'<w:footnote w:id="{n}">{paragraph(f"注{n}")}</w:footnote>' for n in (5, 7)),
        header=paragraph("上"),
        footer=paragraph("下"),
    )
    assert stretches(reader.read("a.docx", file)) == [
        ("民法7", "paragraph 1"),
        ("箱", "paragraph 1, text box"),
        ("15条", "paragraph 2"),
        ("法法22", "table 1, row 1, column 1"),
        ("②", "table 1, row 1, column 2"),
        ("法法23", "table 1, row 2, column 2"),
        ("注7", "footnote 1"),
        ("上", "header"),
        ("下", "footer"),
    ]


def test_articles_that_word_numbers_have_their_numbers(reader):
    numbered = '<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>'
    numbering = (
        '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:lvlText w:val="第%1条"/></w:lvl></w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    file = docx(paragraph(numbered, "目的"), paragraph(numbered, "期間"), numbering=numbering)
    assert reader.read("a.docx", file).shown == "第1条　目的\n第2条　期間\n"


def test_excel_has_sheets_and_cells(reader):
    file = reader.read(
        "a.xlsx", xlsx({"調書": {"B3": "民法7\n15条", "C3": "②", "D3": 5}, "別紙": {"AA10": "法法22"}})
    )
    assert stretches(file) == [
        ("民法715条", "調書!B3"),
        ("②", "調書!C3"),
        ("5", "調書!D3"),
        ("法法22", "別紙!AA10"),
    ]


def test_a_pdf_is_joined_over_lines_and_pages(reader):
    filler = "あ" * 45
    pages = [f"{filler}国家公務員法第100条{filler[:38]}民法7\n- 1 -", "15条による。\n2 損害の額\n- 2 -"]
    assert [
        (text.replace("あ", ""), place) for text, place in stretches(reader.read("a.pdf", text_pdf(*pages)))
    ] == [
        ("国家公務員法第100条民法715条による。", "page 1"),
        ("2 損害の額", "page 2"),
    ]


def test_a_table_in_a_pdf_is_read_cell_by_cell(reader):
    left, right = "あ" * 34 + "は民法715条", "い" * 34 + "は会社法423条"
    lines = [text for text, _ in stretches(reader.read("a.pdf", comparison_pdf([(left, right)])))]
    assert lines[-2:] == [left, right]


def test_a_scanned_page_is_named_and_a_blank_one_is_not(reader):
    stamped = text_sheet("受付済")
    stamped.operators.append(picture(20, 20, 550, 800))
    sheets = [text_sheet("民法709条"), Sheet(operators=[picture(20, 20, 800, 550)]), stamped, Sheet()]
    unread = reader.read("a.pdf", pdf_of(sheets)).unread
    assert [(each.kind, each.place.page) for each in unread] == [("scan", 2), ("scan", 3)]


BAD_FILES = {
    "a.doc": (lambda: COMPOUND, Cause.OLD_WORD),
    "a.xls": (lambda: COMPOUND, Cause.OLD_EXCEL),
    "renamed.docx": (lambda: COMPOUND + "WordDocument".encode("utf-16-le"), Cause.OLD_WORD),
    "locked.xlsx": (lambda: COMPOUND + "EncryptedPackage".encode("utf-16-le"), Cause.ENCRYPTED),
    "a.rtf": (lambda: rb"{\rtf1 a}", Cause.UNSUPPORTED),
    "a.zip": (lambda: zipped({"a.txt": "a"}), Cause.UNSUPPORTED),
    "a.png": (lambda: b"\x89PNG\r\n", Cause.SCAN),
    "scan.pdf": (picture_pdf, Cause.SCAN),
    "cut.pdf": (cut_pdf, Cause.BROKEN),
    "page.pdf": (lambda: b"<html>Not Found</html>", Cause.BROKEN),
    "empty.docx": (bytes, Cause.BROKEN),
    "cut.docx": (lambda: docx(paragraph("a"))[:200], Cause.BROKEN),
    "unclosed.docx": (lambda: docx("<w:p>"), Cause.BROKEN),
    "entity.docx": (
        lambda: zipped({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}),
        Cause.BROKEN,
    ),
    "cp932.txt": (lambda: "民法".encode("cp932"), Cause.WRONG_ENCODING),
    "jis.txt": (lambda: "民法".encode("iso-2022-jp"), Cause.WRONG_ENCODING),
    "nul.txt": (lambda: b"a\0", Cause.NOT_TEXT),
    "long.txt": (lambda: b"a" * (MAX_CHARACTERS + 1), Cause.TOO_LONG),
    "long.docx": (lambda: docx(paragraph("a" * (MAX_CHARACTERS + 1))), Cause.TOO_LONG),
    "large.pdf": (lambda: bytes(MAX_FILE_BYTES + 1), Cause.TOO_LARGE),
    "thick.pdf": (lambda: pdf_of([Sheet()] * (MAX_PAGES + 1)), Cause.TOO_MANY_PAGES),
    "bomb.docx": (
        lambda: zipped({"word/document.xml": bytes(MAX_UNPACKED_BYTES + 1)}),
        Cause.UNPACKS_TOO_LARGE,
    ),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_file_that_cannot_be_read_says_why(reader, name):
    make, cause = BAD_FILES[name]
    with pytest.raises(UnreadableFile) as raised:
        reader.read(name, make())
    assert raised.value.cause is cause


def test_a_file_that_never_finishes_costs_only_itself():
    before = set(multiprocessing.active_children())
    with FileReader(seconds=2) as reader:
        with pytest.raises(UnreadableFile) as raised:
            reader.read("a.pdf", endless_pdf())
        assert raised.value.cause is Cause.TIMEOUT
    assert set(multiprocessing.active_children()) == before


def test_another_thread_can_stop_a_read():
    with FileReader() as reader:
        reader.read("a.pdf", text_pdf("一"))
        threading.Timer(0.2, reader.stop).start()
        with pytest.raises(UnreadableFile):
            reader.read("a.pdf", endless_pdf())
        with pytest.raises(UnreadableFile):
            reader.read("a.pdf", text_pdf("次"))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on memory")
def test_a_pdf_that_expands_without_bound_is_refused():
    with FileReader(memory_bytes=200 << 20) as reader, pytest.raises(UnreadableFile) as raised:
        reader.read("a.pdf", bomb_pdf())
    assert raised.value.cause is Cause.OUT_OF_MEMORY
