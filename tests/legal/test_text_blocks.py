import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formats.delimited import read_delimited
from legal.cleaning import clean
from legal.layout.text_blocks import document_of

MEMO = """\
# 交際費

限度額は措法61の
4による。

- 飲食費
  - 1人当たり

> 内国法人の
> 所得の金額

| 制度 | 内容 | 根拠 |
|---|---|---|
| 定額控除 | 年800万円 | 措法61の4② |

２　役員給与
定期同額給与とする。

区分\t金額
寡婦\t27万円
\t35万円\t所法81
"""


def around(document, words):
    context = document.context_at(document.shown.index(words))
    return (
        context.heading and context.heading.text.text,
        [cell.text.text for cell in context.row],
        [cell.text.text for cell in context.column_titles],
    )


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_text_has_the_blocks_of_any_document(line_end):
    blocks = document_of(MEMO.replace("\n", line_end)).blocks
    assert [(each.kind, each.label, each.depth, each.text.text.replace("\r", "")) for each in blocks] == [
        ("heading", "", 0, "交際費"),
        ("text", "", 0, "限度額は措法61の\n4による。"),
        ("item", "-", 1, "飲食費"),
        ("item", "-", 2, "1人当たり"),
        ("quotation", "", 0, "内国法人の\n> 所得の金額"),
        ("table", "", 0, ""),
        ("heading", "２", 1, "役員給与"),
        ("text", "", 0, "定期同額給与とする。"),
        ("table", "", 0, ""),
    ]


def test_an_offset_knows_its_heading_row_and_column_titles():
    document = document_of(MEMO)
    assert around(document, "800") == ("交際費", ["定額控除", "年800万円", "措法61の4②"], ["内容"])
    assert around(document, "27万") == ("役員給与", ["寡婦", "27万円"], ["金額"])
    assert around(document, "35万") == ("役員給与", ["", "35万円", "所法81"], ["金額"])
    assert around(document, "飲食費") == ("交際費", [], [])


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("1,役員給与,法法34\r\n2,収入金額,所法36", ["1", "役員給与", "法法34", "2", "収入金額", "所法36"]),
        ("法法999,100", ["法法999", "100"]),
        ('措法61の4,"8,000,000"\n"民法7\n15条",', ["措法61の4", "8,000,000", "民法715条"]),
        ("一覧\n法法22;1,000\n法法23;2,000", ["一覧", "法法22", "1,000", "法法23", "2,000"]),
        ('"法法22,1\n2', ['"法法22', "1", "2"]),
    ],
)
def test_csv_is_read_cell_by_cell(text, cells):
    document = read_delimited(text, is_tsv=False)
    assert (clean(document.text).text.split("\n"), document.shown) == (cells, text)


def test_a_title_above_a_csv_is_not_its_header():
    document = read_delimited("一覧,\n項目,根拠\n交際費,措法61の4\n", is_tsv=False)
    assert around(document, "措法")[1:] == (["交際費", "措法61の4"], ["根拠"])


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*'\n\n\t|,"> -法1。', "# ", "---", "\r\n", "1. "]), max_size=25).map("".join)
)
def test_words_end_where_their_place_does(text):
    for document in (document_of(text), read_delimited(text, is_tsv=False)):
        assert len(document.text) == len(text)
        for block in document.blocks:
            for each in [cell for row in block.rows for cell in row] or [block]:
                assert text[each.place.start : each.place.end].endswith(each.text.text)
        assert document.place_of(len(text)).line > 0


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("?????34??????", ["lost_characters"]),
        ("??22?", ["lost_characters"]),
        ("法人税法第22条".encode().decode("latin-1"), ["lost_characters"]),
        ("これはそのとおりです".encode().decode("cp932", "ignore"), ["lost_characters"]),
        ("Content-Transfer-Encoding: base64\n\n5rOV5rOVMjI=", ["encoded"]),
        ("5rOV5Lq656iO5rOV" * 4 + "\n", ["encoded"]),
        ("=E6=B3=95=E6=B3=9522", ["encoded"]),
        ("<p>法法<span>2</span>2</p>", ["markup"]),
        ("法法22\ue000による", ["symbol"]),
        ("本当ですか??? 法法22<br>による。 https://example.com/" + "Ab" * 40, []),
        ("0123456789abcdef" * 4, []),
    ],
)
def test_text_that_cannot_be_read_is_named(text, kinds):
    assert [each.kind for each in document_of(text).unread] == kinds
