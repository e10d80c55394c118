"""新旧対照表 drawn in the 国税庁's layout."""

from cli.demo.pdf_drawing import Sheet, comparison_sheets, pdf_of
from formats.pdf.guidance import read_document
from tests.support.pdfs import comparison_pdf, text_pdf


def read(data):
    return read_document(data, 100, lambda page: None)


def rows(data):
    return [(row.clause, row.after, row.before) for row in read(data).changes]


def test_the_marks_that_stand_for_a_text_stay_in_their_column():
    table = [
        ("1-1-1　凧を<u>揚げる</u>。", "1-1-1　凧を<u>飛ばす</u>。"),
        ("1-1-2　（省略）", "1-1-2　（同左）"),
        ("<u>1-1-3　糸を巻く。</u>", "（新設）"),
        ("（廃止）", "<u>1-1-4　骨を削る。</u>"),
    ]
    plain = [[cell.replace("<u>", "").replace("</u>", "") for cell in row] for row in table]
    assert rows(comparison_pdf(table)) == [(f"1-1-{n}", *row) for n, row in enumerate(plain, 1)]


def test_a_row_over_two_pages_is_one_and_so_is_an_underline_over_two_lines():
    marked = "連凧" * 30
    after = f"9-2-1　{'凧を揚げる場合には、' * 130}<u>{marked}</u>とする。"
    first, second = read(comparison_pdf([(after, "9-2-1　（同左）"), ("9-2-2　糸", "（新設）")])).changes
    assert (first.page, first.last_page, first.after_marked, second.clause) == (1, 2, [marked], "9-2-2")
    assert first.after.replace("\n", "") == after.replace("<u>", "").replace("</u>", "")


def test_the_header_decides_which_column_is_which():
    sheets = comparison_sheets([("1-1-1　古い", "1-1-1　新しい")], header=("改　正　前", "改　正　後"))
    assert rows(pdf_of(sheets)) == [("1-1-1", "1-1-1　新しい", "1-1-1　古い")]


def test_columns_with_no_such_header_are_never_guessed():
    pdf = read(pdf_of(comparison_sheets([("1-1-1　左の欄", "1-1-1　右の欄")], header=("区分", "内容"))))
    assert pdf.changes == []
    assert all(words in pdf.pages[0].text for words in ("左の欄", "右の欄"))


def test_wrapped_lines_are_rejoined():
    text = "凧を揚げる場合には、" * 12 + "糸を巻く。"
    assert read(text_pdf(text)).pages[0].text == text


def test_vertical_text_reads_from_the_right():
    sheet = Sheet()
    sheet.text(684, 500, "次に糸を巻く。", font="V")
    sheet.text(700, 500, "まず凧を揚げる。", font="V")
    assert read(pdf_of([sheet])).pages[0].text.replace("\n", "") == "まず凧を揚げる。次に糸を巻く。"
