import pytest

from legal.law_tree import parse_xml
from legal.layout.blocks import Block, BlockKind, TableCell, blocks_of
from legal.layout.brackets import bracket_spans
from legal.layout.spans import Mark, MarkedText, Span
from legal.layout.tables import rows_of
from tests.support.law_xml import article


@pytest.mark.parametrize(
    ("text", "brackets"),
    [
        ("凧（大（三尺）を除く。）", ["（大（三尺）を除く。）", "（三尺）"]),
        ("イ（１）に掲げる凧", []),
        ("「除く。）」とあるのは（注意）", ["（注意）"]),
        ("凧（「糸（絹」とあるもの）", ["（「糸（絹」とあるもの）"]),
    ],
)
def test_brackets(text, brackets):
    assert [text[span.start : span.end] for span in bracket_spans(text)] == brackets


def test_a_part_that_is_left_out_gives_no_block_and_stays_in_the_tree():
    element = parse_xml(article(1, "", "凧を揚げる。", "糸を巻く。").encode())
    rest = blocks_of(element, left_out={element.find("Paragraph")})
    assert [(each.position.paragraph, each.text.text) for each in rest] == [("2", "糸を巻く。")]
    assert len(blocks_of(element)) == 2


def test_overlapping_spans_cut_a_text_into_pieces():
    text = MarkedText("abcd", (Span(0, 3, Mark.BRACKET), Span(2, 4, Mark.MATCH)))
    assert [(piece, [span.mark for span in spans]) for piece, spans in text.pieces()] == [
        ("ab", ["bracket"]),
        ("c", ["bracket", "match"]),
        ("d", ["match"]),
    ]


def table_of(*lines):
    rows = (tuple(TableCell(MarkedText(text.strip())) for text in line.split("|")) for line in lines)
    return Block(BlockKind.TABLE, rows=tuple(rows))


def test_a_marked_heading_spans_the_rows_of_a_lower_mark():
    lines = [
        "一　凧の登記 |  ",
        "（一）　移転 |  ",
        "イ　相続 | 四",
        "（二）　保存 | 五",
        "二　糸の登記 | 六",
    ]
    table = table_of(*lines)
    assert [row.path for row in rows_of(table)][2:] == [
        ("一　凧の登記", "（一）　移転", "イ　相続", "四"),
        ("一　凧の登記", "（二）　保存", "五"),
        ("二　糸の登記", "六"),
    ]


def test_a_value_in_a_wide_table_keeps_its_columns_title():
    table = table_of("職 | 一級 | 二級 | 三級 | 四級", "凧師 | 三 |  | 三 | 七")
    assert rows_of(table)[1].path == ("凧師", "一級：三", "三級：三", "四級：七")
