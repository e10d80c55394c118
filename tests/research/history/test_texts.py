import pytest

from legal.history.wording import wording_of
from legal.law_tree import parse_xml
from legal.layout.blocks import blocks_of
from research.history.texts import _wording_in


def row(*cells):
    return f"<TableRow>{''.join(f'<TableColumn>{each}</TableColumn>' for each in cells)}</TableRow>"


def table(*rows):
    many = (
        row(f"<Sentence>{n}</Sentence>", "<Sentence>甲</Sentence><Sentence>乙</Sentence>") for n in range(99)
    )
    return f"<TableStruct><Table>{''.join(many)}\n{''.join(rows)}</Table></TableStruct>"


@pytest.mark.parametrize(
    "body",
    [
        table(row(""), row("<Sentence><Ruby>凧<Rt>たこ</Rt></Ruby>&amp;糸</Sentence>")),
        table() + "<Remarks><Sentence>備考</Sentence></Remarks>" + table(row("末")),
        table(row(table())),
        table("<TableHeaderRow><TableHeaderColumn>区分</TableHeaderColumn></TableHeaderRow>", row("末")),
        table("<TableRow/>", row("末")),
    ],
    ids=["marked and empty rows", "two tables", "nested", "a header", "an empty element"],
)
def test_a_long_table_read_row_by_row_has_the_same_wording(body):
    markup = f"<AppdxTable>{body}</AppdxTable>".encode()
    assert _wording_in(markup, "別表") == wording_of(blocks_of(parse_xml(markup)), "別表")
