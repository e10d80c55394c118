import pytest
from docx import Document

from legal.layout.blocks import Block, BlockKind, TableCell
from legal.layout.spans import MarkedText
from render.check_appendix import _add_table, _blank
from tests.support.client import houki


@pytest.fixture
def appendix(filled, tmp_path):
    def made_from(text, *options):
        (tmp_path / "memo.txt").write_text(text, encoding="utf-8")
        houki("check", tmp_path / "memo.txt", "--appendix", tmp_path / "別紙.docx", *options)
        return Document(tmp_path / "別紙.docx").paragraphs

    return made_from


def styled(paragraphs, style):
    return [each.text.partition("（")[0] for each in paragraphs if each.style.name == style]


def test_an_act_stands_before_its_order_and_a_whole_article_holds_its_paragraphs(appendix):
    paragraphs = appendix("法令18、法法22②、法法22、法法999")
    assert styled(paragraphs, "Heading 1") == ["法律", "政令", "本文を掲載していない引用"]
    assert styled(paragraphs, "Heading 2") == ["法人税法 第22条", "法人税法施行令 第18条"]
    assert styled(paragraphs, "Source Note").count("出典：e-Gov") == 2
    assert paragraphs[-1].text == "法法999（存在しない）"


def test_it_names_its_period(appendix):
    assert appendix("法法22②", "--for", "令和7年分")[2].text.startswith("令和7年分に適用される法令による")


def test_a_table_keeps_its_merged_cells():
    def cell(text, down=1, across=1):
        return TableCell(MarkedText(text), down, across)

    word = _blank()
    rows = ((cell("甲", down=2), cell("乙", across=2)), (cell("丙"), cell("丁")))
    _add_table(word, Block(BlockKind.TABLE, rows=rows))
    assert [[each.text for each in row.cells] for row in word.tables[0].rows] == [
        ["甲", "乙", "乙"],
        ["甲", "丙", "丁"],
    ]
