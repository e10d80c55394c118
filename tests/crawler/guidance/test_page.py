"""Markup that the 国税庁 uses for indentation and for characters, and clauses that are marked badly."""

import pytest

from crawler.guidance.page import parse_page
from crawler.guidance.structure import blocks_from, with_outline
from crawler.guidance.text import letterhead_of
from crawler.nta.clauses import clauses_of
from crawler.sites import NTA
from legal.guidance.clause_numbers import Scheme
from legal.layout.tables import flat_text


def page(markup):
    body = f'<meta charset="utf-8"><div id="bodyArea">{markup}</div>'.encode()
    return parse_page(NTA, "/law/tsutatsu/kihon/shohi/05/01.htm", body)


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ('<img src="img/maru_b.gif" alt="b">', "Ⓑ"),
        ('<img src="/shared/images/mark/maru_a.gif" alt="">', "Ⓐ"),
        ('<img src="/shared/images/decimal/d.gif" alt="D">', "Ⓓ"),
        ('<img src="/shared/images/decimal/ro.gif" alt="ロ">', "㋺"),
        ('<img src="maru_03.gif" alt="3">', "③"),
        ('<img src="marugoto.gif" alt="図">', "[画像: 図]"),
        ("5m<sup>3</sup>と10<sup>－６</sup>", "5m³と10⁻⁶"),
        ("CO<sub>2</sub>", "CO₂"),
        ("額<sup>（注1）</sup>", "額（注1）"),
    ],
)
def test_characters_drawn_or_raised(markup, text):
    assert page(f"<p>{markup}</p>").blocks[0].text == text


@pytest.mark.parametrize(
    ("markup", "indents"),
    [
        (
            '<p class="indent2">(注)<p class="indent3">1　甲。<p class="indent3">2　乙。<p>なお、丙。',
            [2, 3, 3, 1],
        ),
        ('<p class="indent2">（算式）<div class="indent6">甲×乙</div>', [2, 3]),
        ('<p class="indent1em marginLeft2em">甲とする。', [2]),
        ("<p>（注）<p>1　甲。<p>2　乙。", [2, 3, 3]),
    ],
)
def test_indentation(markup, indents):
    [clause] = clauses_of(page(f"<h2>（凧）</h2><p class='indent1'>5－1－1　本文。{markup}"), Scheme.CHAPTER)
    assert [block.depth + 1 for block in clause.blocks] == [1, *indents]


@pytest.mark.parametrize(
    ("scheme", "markup", "numbers"),
    [
        (Scheme.ARTICLE, "<h2>（凧）</h2><p>83から84の2－1　本文。", ["83~84の2-1"]),
        (Scheme.ARTICLE, "<h2>（凧）</h2><p><strong>5－1</strong>28年改正法による。", ["5-1"]),
        (Scheme.SERIAL, "<p>（凧）<p>6　本文。<p>7　本文。<p>（注）1　甲。<p>8　乙。", ["6", "7"]),
        (Scheme.CHAPTER, "<h1>通達の付表</h1><p>付表7（2）　残額表<p>表は略す。", ["付表7(2)"]),
        (
            Scheme.PER_ARTICLE,
            "<h1>第9条関係</h1><p>（凧）<p>7　本文。<p>糸の続行（第4項関係）<p>8　本文。",
            ["9-7", "9-8"],
        ),
        (
            Scheme.PER_ARTICLE,
            "<h1>第9条関係</h1><p>（凧）<p>1　本文。<p>（注）1　甲。<p>乙の場合<p>2　乙。",
            ["9-1"],
        ),
    ],
)
def test_clauses_marked_badly(scheme, markup, numbers):
    assert [clause.number for clause in clauses_of(page(markup), scheme)] == numbers


def test_the_numbers_of_later_amendments_are_not_the_letters():
    head = letterhead_of(page("<p>昭和41.10.21　間消1－132<h1>凧</h1><p>改正　昭42間消1－64、平18課消1－1"))
    assert head.numbers == ["間消1-132"]


def test_a_note_of_abolition_is_not_the_letterhead():
    head = letterhead_of(
        page(
            "<p>※　令和元年6月28日付課法2－13により廃止されています。<p>なお、従前の例による。<p>直法2-2<p>昭和62年6月16日"
        )
    )
    assert (head.numbers, head.issued_on) == (["直法2-2"], "1987-06-16")


def test_markup_gives_each_block_its_kind():
    markup = (
        "<h2>概要</h2><h3>凧</h3><p>本文。</p><ul><li>竹</li></ul><p>(1)　紙</p><blockquote>引用。</blockquote>"
        "<p>【別紙】</p><p>| 縦線 | の文 |</p><table><tr><td>甲<td>乙</table>"
    )
    kinds = [f"{block.kind}{block.depth}" for block in blocks_from(page(markup).blocks)]
    assert " ".join(kinds) == "heading0 heading1 text0 item0 item0 quotation0 heading0 text0 table0"


def test_a_table_keeps_its_cells_and_each_row_reads_alone():
    markup = "<table><tr><th colspan=2>区分<th>率<tr><td rowspan=2>凧<td>大<br>中<td>1|2<tr><td>小</table>"
    [table] = blocks_from(page(markup).blocks)
    assert [(cell.text.text, cell.across, cell.is_header) for cell in table.rows[0]] == [
        ("区分", 2, True),
        ("率", 1, True),
    ]
    assert [(cell.text.text, cell.continues_above) for cell in table.rows[2]] == [
        ("凧", True),
        ("小", False),
        ("", False),
    ]
    assert flat_text(table).split("\n")[2:] == ["| 凧 | 大<br>中 | 1\\|2 |", "| 凧 | 小 |  |"]


@pytest.mark.parametrize("markup", ["<table><td>0.80<td>12</table>", "<div><td>0.80</td><td>12</td></div>"])
def test_cells_outside_a_row_stay_apart(markup):
    assert [block.text for block in page(markup).blocks] == ["0.80", "12"]


def test_a_decision_is_outlined_by_its_numbers():
    lines = ("1　事実", "(1)　概要", "本件は、凧の事案である。", "イ　請求人は、凧を揚げた。", "2　争点")
    blocks = with_outline(blocks_from(page("".join(f"<p>{line}</p>" for line in lines)).blocks))
    assert [f"{each.kind}{each.depth}" for each in blocks] == [
        "heading0",
        "heading1",
        "text1",
        "item2",
        "heading0",
    ]


def test_a_note_keeps_its_own_list_out_of_the_clauses_subdivisions():
    lines = (
        "5－1－1　次による。",
        "(1)　凧",
        "イ　大凧",
        "（注）　次を含む。",
        "(1)　連凧",
        "(2)　糸",
        "なお、同様。",
    )
    [clause] = clauses_of(
        page("<h2>（凧）</h2>" + "".join(f"<p>{line}</p>" for line in lines)), Scheme.CHAPTER
    )
    assert [block.position.subitem for block in clause.blocks] == [
        "",
        "(1)",
        "(1)イ",
        "(1)イ",
        "(1)イ",
        "(2)",
        "",
    ]


@pytest.mark.parametrize(
    ("markup", "entries"),
    [
        (
            "<h1>付表1</h1><p>付表1<h2>糸の補正率表（平3課評2－4改正）</h2><h2>6 〃 8 〃</h2><p>0.970.90"
            "<p>付表２<h2>骨の加算率表</h2><p>7　竹0.03",
            [("付表1", "糸の補正率表"), ("付表2", "骨の加算率表")],
        ),
        (
            "<h2>（凧）</h2><p>43　本文。<p>付表10　削除（昭41直資3－19）<h2>（糸）</h2><p>44　本文。",
            [("43", "凧"), ("付表10", "付表10"), ("44", "糸")],
        ),
        (
            "<h1>別表1　割合表｜国税庁</h1><h2>別表1　割合表</h2><p>1 　凧100分の50<h2>別表第二　価額表</h2><p>杉49",
            [("別表1", "割合表"), ("別表2", "価額表")],
        ),
        ("<h2>（凧）</h2><p>5　次による。<p>別表第一の「建物」<p>付表1による。", [("5", "凧")]),
        ('<h2>（凧）</h2><p>5　次による。<p><a href="a.pdf">付表1　明細書</a>', [("5", "凧")]),
    ],
)
def test_an_appended_table_is_an_entry_of_its_own(markup, entries):
    assert [(each.number, each.title) for each in clauses_of(page(markup), Scheme.SERIAL)] == entries


@pytest.mark.parametrize(
    ("markup", "rows"),
    [
        ("<p>4未満0.800.901.00<p>4以上0.920.920.95", ["4未満|0.80|0.90|1.00", "4以上|0.92|0.92|0.95"]),
        ("<p>4未満0.800.901.00<h2>4以上</h2><p>0.920.95", ["4未満|0.80、0.90、1.00", "4以上|0.92、0.95"]),
        ("<p>割合1.31.00.6", ["割合|1.3|1.0|0.6"]),
        ("<p>償却率0.5000.334", ["償却率|0.500|0.334"]),
        ("<p>令1.11.1", []),
        ("<p>平21.10.11", []),
        ("<p>率は0.80とする。0.900.90", []),
    ],
)
def test_rates_that_a_page_runs_together_are_parted(markup, rows):
    blocks = blocks_from(page(markup).blocks)
    assert ["|".join(cell.text.text for cell in row) for block in blocks for row in block.rows] == rows
    assert any(block.is_flattened for block in blocks) == bool(rows)


@pytest.mark.parametrize(("line", "is_flattened"), [("多摩656565707075", True), ("上限1,000,000円", False)])
def test_whole_numbers_that_run_together_are_flagged(line, is_flattened):
    [clause] = clauses_of(page(f"<h2>（凧）</h2><p>5　次による。<p>{line}"), Scheme.SERIAL)
    assert clause.blocks[-1].is_flattened is is_flattened
