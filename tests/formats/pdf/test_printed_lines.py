from cli.demo.pdf_drawing import Sheet, pdf_of
from formats.pdf.printed_lines import pages_as_lines


def test_pieces_of_a_line_are_joined_and_only_the_page_number_is_dropped():
    sheet = Sheet(595, 842)
    for x, y, text in [
        (295, 30, "7"),
        (60, 780, "原告"),
        (200, 780, "甲"),
        (60, 760, "被告"),
        (60, 70, "300"),
    ]:
        sheet.text(x, y, text)
    assert [page.text for page in pages_as_lines(pdf_of([sheet]))] == ["原告 甲\n被告\n300"]
