"""A user's PDF, drawn in each of the ways in which programs store text."""

import math

import pytest

from cli.demo.pdf_drawing import Sheet, pdf_of, width_of, wrap
from formats.pdf.guidance import read_document
from formats.pdf.user_file import read_pdf
from legal.cleaning import clean
from tests.support.pdfs import picture, text_sheet

SENTENCE = "役員の給与は、法人税法第34条第1項に定めがあり、使用者の責任は民法第715条による。"


def read(*sheets):
    return read_pdf(pdf_of(sheets), lambda pages: None)


def paragraphs(*sheets):
    return clean(read(*sheets).text).text.split("\n")


def crawled(sheet):
    return read_document(pdf_of([sheet]), 10, lambda pages: None).pages[0].text


def unread(*sheets):
    return [(each.kind, each.place.page) for each in read(*sheets).unread]


def hex_of(text):
    return f"<feff{text.encode('utf-16-be').hex()}>"


def write_turned(sheet, degrees, x, y, text, size=10):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    sheet.operators.append(f"q {cos:.4f} {sin:.4f} {-sin:.4f} {cos:.4f} {x} {y} cm")
    sheet.text(0, 0, text, size)
    sheet.operators.append("Q")


def write_downwards(sheet, x, top, places):
    """Each of `places` stands upright in one character's place."""
    for at, text in enumerate(places):
        sheet.text(x - width_of(text) / 2, top - 10 * at, text)


@pytest.mark.parametrize("upright", ["9", "99", "709", "1044", "(ii)"])
def test_what_stands_upright_in_a_vertical_line_is_whole(upright):
    sheet = Sheet()
    write_downwards(sheet, 700, 500, [*"これは民法第", upright, *"条による。"])
    write_downwards(sheet, 684, 500, "﹁故意﹂︵過失︶をいう。")
    expected = [f"これは民法第{upright}条による。", "「故意」（過失）をいう。"]
    assert paragraphs(sheet) == crawled(sheet).split("\n") == expected


@pytest.mark.parametrize("number", ["7", "17", "- 17 -"])
def test_the_number_of_a_vertical_page_is_no_part_of_a_line(number):
    sheet = Sheet(595, 842)
    lines = ["あ" * 45 + "民法第七", "百九条" + "い" * 46, "う" * 49, "とする。"]
    for at, line in enumerate(lines):
        sheet.text(300 - 16 * at, 780, line, font="V")
    sheet.text(300 - width_of(number) / 2, 250, number)
    assert paragraphs(sheet) == ["".join(lines)]


@pytest.mark.parametrize("offsets", [[(0.35, 0)], [(0.3, 0), (0, 0.3), (0.3, 0.3)], [(1, -1)]])
def test_text_that_is_printed_again_is_read_once(offsets):
    sheet, text = Sheet(), "法人税法第22条と民法第1100条、第7009条。"
    for dx, dy in [(0, 0), *offsets]:
        sheet.text(60.8 + dx, 500.9 + dy, text, 10.5)
    assert paragraphs(sheet) == [crawled(sheet)] == [text]


@pytest.mark.parametrize(("degrees", "size"), [(45, 40), (-30, 10), (90, 30), (180, 10), (0, 60), (0, 14)])
def test_a_watermark_is_read_apart_from_the_text_under_it(degrees, size):
    sheet = text_sheet(SENTENCE * 20)
    write_turned(sheet, degrees, 200, 620, "社外秘2026", size)
    assert paragraphs(sheet) == crawled(sheet).split("\n") == [SENTENCE * 20, "社外秘2026"]


def test_a_watermark_does_not_part_a_citation_that_runs_over_pages():
    sheets = [text_sheet("あ" * 44 + "民法第7"), text_sheet("09条による。")]
    for sheet in sheets:
        write_turned(sheet, 45, 200, 400, "写し", 40)
    assert paragraphs(*sheets) == ["あ" * 44 + "民法第709条による。", "写し"]


@pytest.mark.parametrize(("columns", "repeats"), [(2, 12), (3, 12), (4, 12), (5, 9), (3, 5)])
def test_columns_are_read_one_after_another(columns, repeats):
    sheet, pitch = Sheet(), 750 / columns
    sheet.text(700, 560, "凧だより")
    lines = wrap(SENTENCE * repeats, pitch - 12)
    height = max(math.ceil(len(lines) / columns), 7)
    for at, line in enumerate(lines):
        sheet.write(40 + at // height * pitch, 520 - at % height * 16, line)
    assert "".join(paragraphs(sheet)) == crawled(sheet).replace("\n", "") == "凧だより" + SENTENCE * repeats


def test_rulings_between_columns_make_no_table():
    sheet = Sheet()
    for at, line in enumerate(wrap(SENTENCE * 12, 150)):
        sheet.write(40 + at // 9 * 170, 520 - at % 9 * 16, line)
    for x in (200, 370, 540):
        sheet.rule(x, 380, x, 535)
    assert "".join(paragraphs(sheet)) == SENTENCE * 12


def test_a_line_that_a_picture_cuts_short_runs_on():
    sheet = text_sheet(SENTENCE * 4)
    sheet.text(60, 700, "あ" * 20 + "租税特別")
    sheet.text(60, 684, "措置法による。")
    sheet.operators.append(picture(310, 660, 200, 50))
    assert paragraphs(sheet)[-1] == "あ" * 20 + "租税特別措置法による。"


def test_a_list_with_no_rulings_is_not_taken_for_columns():
    sheet = Sheet()
    for at in range(8):
        sheet.text(60, 500 - 16 * at, f"法人税法第2{at}条第1項")
        sheet.text(200, 500 - 16 * at, "益金の額の計算について定める。")
    assert paragraphs(sheet)[0] == "法人税法第20条第1項　益金の額の計算について定める。"


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_turned_text_is_read(degrees):
    sheet = text_sheet(SENTENCE * 3)
    write_turned(sheet, degrees, 300, 300, "根拠は法人税法第999条である")
    assert paragraphs(sheet) == [SENTENCE * 3, "根拠は法人税法第999条である"]


def test_a_vertical_box_on_a_horizontal_page_is_read():
    sheet = text_sheet(SENTENCE * 3)
    write_downwards(sheet, 570, 790, [*"消費税法第", "99", *"条参照"])
    assert paragraphs(sheet) == [SENTENCE * 3, "消費税法第99条参照"]


def test_digits_drawn_inside_a_circle_are_a_circled_number():
    sheet = Sheet()
    sheet.text(60, 500, "法法22○")
    sheet.text(93, 501, "9", 8)
    sheet.text(100, 500, "による。")
    assert paragraphs(sheet) == ["法法22⑨による。"]


def test_small_print_keeps_its_kana_and_ruby_goes():
    sheet = text_sheet(SENTENCE * 2)
    sheet.text(60, 789, "やくいん", 5)
    sheet.text(60, 600, "措置法令第27条の4による。", 5)
    assert paragraphs(sheet) == [SENTENCE * 2, "措置法令第27条の4による。"]


def test_fields_and_annotations_are_read_with_their_places():
    sheet = text_sheet("次のとおり。")
    sheet.text(60, 700, "所得税法第")
    sheet.text(130, 700, "条による。")
    annotations = [
        f"/Subtype/Widget/Rect[110 696 130 712]/V{hex_of('36')}",
        f"/Subtype/Widget/Rect[60 500 300 520]/Parent<</V{hex_of('法法888')}>>",
        f"/Subtype/FreeText/Rect[60 400 300 420]/Contents{hex_of('法法777')}",
        f"/Subtype/Highlight/Rect[60 400 300 420]/RC{hex_of('<p>法法<b>66</b>6</p>')}",
        f"/Subtype/Widget/Rect[60 300 300 320]/F 2/V{hex_of('隠された欄')}",
        "/Subtype/Widget/Rect[60 200 70 210]/V/Yes",
        f"/Subtype/Link/Contents{hex_of('リンク')}",
    ]
    sheet.entries = f"/Annots[{''.join(f'<<{each}>>' for each in annotations)}]"
    assert [(block.plain, block.place.english) for block in read(sheet).blocks] == [
        ("次のとおり。", "page 1"),
        ("所得税法第36条による。", "page 1"),
        ("法法888", "page 1, form field"),
        ("法法777", "page 1, text box"),
        ("法法666", "page 1, comment"),
    ]


def table_sheet(uprights):
    sheet = text_sheet("１　検討の結果\n次の表による。")
    for y in (700, 680, 660, 640):
        sheet.rule(60, y, 360, y)
    for x in uprights:
        sheet.rule(x, 640, x, 680 if x == 260 else 700)
    rows = [("項目", "根拠", ""), ("給与", "法法34", "①"), ("", "所法36", "②")]
    for row, texts in enumerate(rows):
        for column, text in enumerate(texts):
            sheet.text(65 + 100 * column, 686 - 20 * row, text)
    return sheet


@pytest.mark.parametrize("uprights", [(60, 160, 260, 360), (160, 260)], ids=["closed", "open at the sides"])
def test_a_ruled_table_has_rows_and_cells(uprights):
    document = read(table_sheet(uprights))
    assert [block.kind for block in document.blocks] == ["heading", "text", "table"]
    assert [[(cell.text.text, cell.across) for cell in row] for row in document.blocks[-1].rows] == [
        [("項目", 1), ("根拠", 2)],
        [("給与", 1), ("法法34", 1), ("①", 1)],
        [("", 1), ("所法36", 1), ("②", 1)],
    ]
    assert document.place_of(document.text.index("所法")).english == "page 1, table 1, row 3, column 2"


def test_text_that_flows_beside_a_table_is_not_cut_by_it():
    sheet = table_sheet((60, 160, 260, 360))
    for at, line in enumerate(wrap(SENTENCE * 3, 190)):
        sheet.write(380, 730 - 16 * at, line)
    assert SENTENCE * 3 in "".join(paragraphs(sheet))


@pytest.mark.parametrize(
    ("operator", "expected"),
    [
        (picture(60, 400, 400, 120), "picture"),
        (picture(60, 400, 400, 14), "picture"),
        (picture(500, 800, 60, 30), "small_picture"),
        (" ".join(picture(60, 300 + 2 * at, 400, 2) for at in range(100)), "picture"),
    ],
    ids=["a pasted scan", "one line", "a logo", "strips"],
)
def test_a_picture_on_a_page_with_text_is_named(operator, expected):
    sheet = text_sheet(SENTENCE * 10)
    sheet.operators.append(operator)
    assert unread(text_sheet(SENTENCE), sheet) == [(expected, 2)]


def test_a_scan_with_ocr_text_is_read():
    sheet = text_sheet(SENTENCE)
    sheet.operators.insert(0, f"{picture(0, 0, 595, 842)} 3 Tr")
    assert (paragraphs(sheet), unread(sheet)) == ([SENTENCE], [])


def test_a_glyph_with_no_character_is_named():
    sheet = text_sheet(SENTENCE)
    sheet.operators.append("BT /Missing 10 Tf 60 600 Td <01> Tj ET")
    assert unread(sheet) == [("symbol", 1)]


def test_an_attached_file_is_named():
    sheet = text_sheet(SENTENCE)
    sheet.entries = f"/Annots[<</Subtype/FileAttachment/FS<</UF{hex_of('別紙.docx')}>>>>]"
    assert [(each.kind, each.name) for each in read(sheet).unread] == [("attachment", "別紙.docx")]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("法基通九―二―一三も︵参照︶︒", "法基通9―2―13も（参照）。"),
        ("通達十二の二ー一ー一及び九ー二ー九", "通達12の2-1-1及び9-2-9"),
        ("霞が関三―一―一", "霞が関三―一―一"),
    ],
)
def test_the_forms_of_vertical_writing_read_as_the_ordinary_ones(written, meant):
    assert clean(written).text == meant


def test_a_line_in_large_type_is_a_heading_and_a_numbered_one_is_an_item():
    sheet = text_sheet(f"{SENTENCE}\n(1)　凧を揚げる。\n(2)　糸を巻く。")
    sheet.text(60, 805, "役員給与の検討", 14)
    assert [(block.kind, block.label) for block in read(sheet).blocks] == [
        ("heading", ""),
        ("text", ""),
        ("item", "(1)"),
        ("item", "(2)"),
    ]
