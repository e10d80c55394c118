"""A 通達's 付表 and 別表 are read, found and checked as entries of their own."""

import pytest

from tests.support.builder import built
from tests.support.nta_examples import KIHON, example_pages
from tests.support.site import NtaSite

TABLES = (
    "<h2>（凧の敷地）</h2><p>6　凧の敷地は、付表1による。</p>"
    "<p>付表1</p><h2>糸長補正率表（平3課評2－4改正）</h2><p>4未満0.800.90</p><h2>7 〃 8 〃</h2><p>0.971.00</p>"
    "<h2>別表第2　骨の価額表</h2><p>竹340780</p>"
)


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    with NtaSite() as site:
        page = f'<meta charset="utf-8"><div id="bodyArea"><h1>第1節　通則</h1>{TABLES}</div>'
        site.pages = example_pages() | {f"{KIHON}/sisan/hyoka_new/02/01.htm": page.encode()}
        with built(tmp_path_factory.mktemp("tables"), "tsutatsu", nta=site) as connected:
            yield connected


def test_the_clause_ends_before_the_table_and_no_row_is_a_clause(tools):
    assert tools.read(cite="評基通6")["text"] == "凧の敷地は、付表1による。"
    assert tools.result("read", cite="評基通7").is_error


@pytest.mark.parametrize(
    "cite", ["評基通付表1", "評基通 付表１", "評基通「付表1」", "財産評価基本通達付表一"]
)
def test_a_table_is_read_with_its_rates_apart(tools, cite):
    answer = tools.read(cite=cite)
    assert answer["cite"] == "評基通「付表1」"
    assert answer["text"].split("\n")[1:] == ["|4未満|0.80|0.90|", "|7 〃 8 〃|0.97|1.00|"]


@pytest.mark.parametrize("cite", ["評基通別表2", "評基通別表第二", "評基通「別表第2骨の価額表」"])
def test_a_table_without_cells_comes_with_a_warning(tools, cite):
    answer = tools.read(cite=cite)
    assert answer["text"] == "竹340780"
    assert ["表の区切り" in notice["message"] for notice in answer["notices"]] == [True]


def test_a_table_is_found_by_its_title(tools):
    assert [hit["cite"] for hit in tools.search(query="糸長補正率表")["guidance"]] == ["評基通「付表1」"]


def test_what_was_not_looked_for_is_not_denied(tools):
    assert "存在しないという意味ではありません" in tools.error("read", cite="評基通別表1")["error"]
    assert "調べていません" in str(tools.trace_article(cite="評基通付表1"))
