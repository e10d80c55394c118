import pytest

from legal.history.markup import wording_in
from legal.history.wording import within, wording_of
from legal.law_tree import parse_xml
from legal.layout.blocks import Position, blocks_of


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
        table(row('<Sentence Num="1">88,000</Sentence>', '<Sentence Num="1"/>', "<Sentence>　</Sentence>")),
        table(row(table())),
        table("<TableHeaderRow><TableHeaderColumn>区分</TableHeaderColumn></TableHeaderRow>", row("末")),
        table("<TableRow/>", row("末")),
    ],
    ids=["marked and empty rows", "two tables", "plain cells", "nested", "a header", "an empty element"],
)
def test_a_long_table_read_row_by_row_has_the_same_wording(body):
    markup = f"<AppdxTable>{body}</AppdxTable>".encode()
    assert wording_in(markup, "別表") == wording_of(blocks_of(parse_xml(markup)), "別表")


def paragraph(number, words, more=""):
    sentence = f"<ParagraphSentence><Sentence>{words}</Sentence></ParagraphSentence>"
    return f'<Paragraph Num="{number}"><ParagraphNum/>{sentence}{more}</Paragraph>'


@pytest.mark.parametrize(
    "body",
    [
        paragraph(1, "凧") + paragraph(2, "糸", table()),
        paragraph(1, "凧") + paragraph("", "糸"),
        paragraph(1, "凧", table(row(paragraph(3, "表の中の項")))),
        paragraph(1, "凧") + "<SupplNote>（罰則）</SupplNote>",
        "",
    ],
    ids=["plain", "a 項 with no number", "a 項 in a table", "a note after the last", "no 項"],
)
def test_an_article_read_paragraph_by_paragraph_has_the_same_wording(body):
    markup = f'<Article Num="1"><ArticleTitle>第一条</ArticleTitle>{body}</Article>'.encode()
    assert wording_in(markup, "（凧）") == wording_of(blocks_of(parse_xml(markup)), "（凧）")
    whole, second = wording_in(markup, "（凧）"), Position("2")
    assert within(wording_in(markup, "（凧）", "2"), second) == within(whole, second)
