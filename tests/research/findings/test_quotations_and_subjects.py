from io import BytesIO

import pytest
from openpyxl import load_workbook

from formats.builder import DocumentBuilder
from formats.delimited import read_delimited
from formats.html import add_html
from formats.office.excel import read_excel
from formats.office.package import Package
from legal.layout.user_document import Format
from research.checking.check import check
from research.mirror import Location, open_mirror, today
from tests.support.builder import built
from tests.support.egov import Egov
from tests.support.law_xml import article, columns, item, paragraph
from tests.support.office import xlsx

DELAY = (
    "署長、局長又は関長は、強風により、申告、申請その他書類の提出ができないときは、"
    "政令で定めるところにより、当該期限を延長する。"
)
REGISTER = "凧師以外の者が揚げた凧は、{}に載せなければならない。"


def act(book, *more):
    terms = item(1, columns("凧師", "凧を揚げる者をいう。")), item(2, columns("連凧", "つないだ凧をいう。"))
    return [
        article(2, "定義", paragraph(1, "用語の意義は、次の各号に定める。", *terms)),
        article(11, "期限の延長", DELAY, REGISTER.format(book), *more),
        article(
            15, "糸代に係る基礎控除", "糸代から十万円（以下「糸代に係る基礎控除額」という。）を控除する。"
        ),
        article(16, "連凧税の総額", "連凧税の総額は、糸代に係る基礎控除額を控除して計算する。"),
        article(17, "破損", "書面により通知した修繕費は、損金とする。"),
        article(18, "紛失", "紛失した凧の価額は、損金とする。"),
        article(
            19,
            "凧の譲渡",
            "大凧の指定を受けた凧（以下「指定凧」という。）の譲渡についての制限は、当該指定の日から始まる。",
        ),
        article(
            20,
            "凧糸の損金算入",
            "糸（絹である場合には、上糸）は、損金とする。",
            "竹ひごの代金は、損金とする。",
        ),
        article(21, "凧糸の特別損金算入", "糸は、二度まで損金とする。"),
        article(22, "加算", "凧を隠蔽し、又は仮装し、かつ、書類を提出したときは、加算する。"),
        article(37, "寄附金の損金不算入", "寄附金は、損金としない。"),
        article(57, "欠損金の繰越し", "欠損金額は、損金とする。"),
        article(30, "定義", "この章において「凧データ」とは、凧の記録をいう。"),
    ]


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quotations")
    with Egov() as egov:
        law = egov.add("法人税法", *act("古い台帳", "台帳は、閲覧に供する。"), law_id="340AC0000000034")
        law.amend("2023-10-01", *act("名簿"))
        with (
            built(folder, "tax-laws", "history", egov=egov),
            open_mirror(Location(next(folder.rglob("*.db")))) as mirror,
        ):
            yield lambda text: check(mirror, text, today())


def verdicts(report):
    claims = (each for each in report.claims if each.kind in ("quotation", "subject"))
    return [each.finding.kind if each.finding else each.verdict for each in claims]


RULING = "（{}年3月4日裁決）\n\n"
OLD_WORDS = "法法11②は「揚げた凧は、古い台帳に載せなければならない」と規定する。"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("法法11②は「名簿に載せなければならない」と定める。", "confirmed"),
        ("法法11①は「署長等は、強風により、申告等ができないときは、期限を延長する」と定める。", "confirmed"),
        (
            "法法11①は「強風により、申告その他書類の提出ができないときは、期限を延長する」と定める。",
            "confirmed",
        ),
        ("法法11②は「凧師が揚げた凧は、名簿に載せなければならない」と定める。", "misquoted"),
        ("法法11①は「揚げた凧は、名簿に載せなければならない」と定める。", "wrong_part"),
        (f"法法11②（抜粋）\n\n> {REGISTER.format('名簿')}", "confirmed"),
        ("法法11②（抜粋）\n\n> 凧は、誰でも自由に揚げてよい。", "misquoted"),
        ("「凧は自由に揚げてよい」と規定されている。", "not_compared"),
        ("民法1条は「凧は自由に揚げてよい」と定める。", "not_compared"),
        (OLD_WORDS, "misquoted"),
        (f"令和4年分の申告について\n\n{OLD_WORDS}", "confirmed"),
        (RULING.format("令和5") + OLD_WORDS, "confirmed"),
        (RULING.format("平成20") + OLD_WORDS.replace("古い台帳", "巻物"), "not_compared"),
        ("期限の延長（法法11）", "confirmed"),
        ("糸代に係る基礎控除（法法16）", "other_subject"),
        ("法人税法第11条（連凧税の総額に乗ずる税率）", "other_subject"),
        ("法法11①は「強風により、申告又は申請その他書類の提出ができないとき」と定める。", "confirmed"),
        ("法法11①は「署長、局長及び関長は、強風により」と定める。", "misquoted"),
        ("法法22に規定する「隠蔽し、又は提出し」に当たる。", "misquoted"),
        ("凧の遅れ（法法11）", "not_compared"),
        ("法法19に規定する「指定凧の譲渡についての制限」に当たる。", "confirmed"),
        ("法法19に規定する「大凧の指定の日」に当たる。", "confirmed"),
        ("法法19に規定する「譲渡制限は」に当たる。", "confirmed"),
        ("法法19に規定する「小凧の指定の日」に当たる。", "misquoted"),
        ("凧糸の損金算入の限度額（法法20）", "confirmed"),
        ("凧糸の損金算入の限度額（法法21）", "not_compared"),
        ("繰越欠損金（法法57）", "confirmed"),
        ("繰越欠損金（法法37）", "other_subject"),
        (
            "| 区分 | 項目 | 根拠 | 備考 |\n|---|---|---|---|\n| 手続 | 期限の延長（強風） | 法法11 | 未確認 |",
            "confirmed",
        ),
        ("| 用語 | 根拠 |\n|---|---|\n| 連凧 | 法法2二 |", "confirmed"),
        ("| 用語 | 根拠 |\n|---|---|\n| 連凧 | 法法2一 |", "other_subject"),
        ("書面による修繕費は損金になります（法法18）。", "other_subject"),
    ],
)
def test_a_claim_gets_its_verdict(checked, text, expected):
    assert verdicts(checked(text)) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "書面による修繕費は損金になります（法法17）。",
        "根拠：法法11",
        "「凧を譲渡した場合の課税の特例」（法法19）を使う。",
        "| 金額 | 扱い | 根拠 |\n|---|---|---|\n| 9円未満 | 全額を経費 | 法法11 |",
        "法法11②\n\n> 注意：凧は名簿に載せます。",
        "載せます（法法11②）。\n\n> 揚げた凧は、名簿に書くのですか。",
    ],
)
def test_a_right_statement_or_a_note_is_no_claim(checked, text):
    assert verdicts(checked(text)) == []


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("凧データ（法法2一）を渡す。", "法人税法第30条第1項"),
        ("糸代に係る基礎控除（法法16）", "法人税法第15条"),
        ("法法11①は「揚げた凧は、名簿に載せなければならない」と定める。", "法人税法第11条第2項"),
    ],
)
def test_a_finding_names_the_right_provision(checked, text, right):
    assert [each.finding.right for each in checked(text).claims] == [right]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("法法11③による。", "not_found"),
        (RULING.format("令和5") + "法法11③による。", "found"),
        (RULING.format("令和8") + "法法11⑨による。", "not_found"),
        (RULING.format("平成20") + "法法11⑨による。", "unchecked"),
        (RULING.format("平成20") + "法人税法第999条による。", "not_found"),
    ],
)
def test_a_ruling_is_judged_by_the_law_of_its_years(checked, text, status):
    assert checked(text).citations[-1].status == status


def test_a_citation_may_be_spread_over_columns(checked):
    rows = "| 法令 | 条 | 項 |\n|---|---|---|\n| 法人税法 | 11 | 2 |\n| 〃 | 16 | 9 |\n\n"
    counts = "| 法令 | 件数 |\n|---|---|\n| 法人税法 | 11 |"
    assert [(each.address.cite, each.status) for each in checked(rows + counts).citations] == [
        ("法人税法第11条第2項", "found"),
        ("法人税法第16条第9項", "not_found"),
    ]


@pytest.mark.parametrize(
    "titles",
    [
        "| 区分 | 根拠 | | |\n| | 法令 | 条 | 項 |\n",
        "| 早見表 |\n| 区分 | 法令 | 条 | 項 |\n",
        "| 早見表 |\n| 区分 | 根拠 | | |\n| | 法令 | 条 | 項 |\n",
    ],
)
def test_the_titles_of_its_columns_may_stand_in_a_lower_row(checked, titles):
    report = checked(f"{titles}| 甲 | 法人税法 | 11 | 2 |\n| 乙 | | 16 | 9 |")
    assert [each.words for each in report.citations] == ["法人税法11条2項", "法人税法16条9項"]


@pytest.mark.parametrize(
    ("above", "title", "cell", "expected"),
    [
        ("", "控除額（円）", "100,000", ["confirmed"]),
        ("", "控除額（単位：万円）", "20", ["contradicted"]),
        ("（単位：千円）\n\n", "控除額", "100", ["confirmed"]),
        ("（単位：千円）\n\n", "件数", "100", []),
        ("", "控除額", "20", []),
    ],
)
def test_a_number_takes_its_unit_from_its_table(checked, above, title, cell, expected):
    rows = f"| 項目 | {title} | 根拠 |\n|---|---|---|\n| 糸代に係る基礎控除 | {cell} | 法法15 |"
    assert [each.verdict for each in checked(above + rows).claims if each.kind == "figure"] == expected


def test_a_merged_cell_gives_its_law_to_each_row_and_its_first_citation_to_one(checked):
    rows = "<tr><th>法令<th>条<th>内容<tr><td rowspan=2>法人税法<td>15<td>基礎控除は10万円<tr><td>9の2<td>糸代の控除は20万円"
    add_html(builder := DocumentBuilder(), f"<table>{rows}</table>")
    report = checked(builder.result(Format.HTML))
    assert [each.words for each in report.citations] == ["法人税法15条", "法人税法9条の2"]
    assert report.findings == 0


def test_a_name_of_two_laws_means_the_one_that_was_cited_in_full(checked):
    cited = [checked(text).citations[-1] for text in ("徴収法39条", "国税徴収法47条による。徴収法39条も。")]
    assert [each.status for each in cited] == ["ambiguous", "unchecked"]
    assert cited[1].address.cite == "国税徴収法第39条"


@pytest.mark.parametrize(
    "cells", ["19の2 | 9", "19条の2 | 9項", "第19条の2 | 第9項", "19の2 | ⑨", "十九の二 | 九"]
)
def test_a_branch_number_does_not_run_into_the_next_column(checked, cells):
    (cited,) = checked(f"| 法令 | 条 | 項 |\n|---|---|---|\n| 法人税法 | {cells} |").citations
    assert cited.address.cite == "法人税法第19条の2第9項"


def test_rows_after_an_empty_one_keep_their_titles_and_a_total_cites_nothing(checked):
    rows = "項目,法令,条\n期限の延長,法人税法,11\n,,\n破損,,17\n合計,,28\n\n税目,法令,件数\n甲,法人税法,15"
    assert [each.words for each in checked(read_delimited(rows, is_tsv=False)).citations] == [
        "法人税法11条",
        "法人税法17条",
    ]


def test_each_row_beside_a_merged_cell_has_its_own_term(checked):
    cells = {"A1": "区分", "B1": "項目", "C1": "根拠", "A2": "手続", "B2": "期限の延長", "C2": "法法11"}
    book = load_workbook(BytesIO(xlsx({"表": cells | {"B4": "寄附金の損金不算入", "C4": "法法57"}})))
    book.active.merge_cells("A2:A4")
    book.save(saved := BytesIO())
    document = read_excel(Package(saved.getvalue()), "xl/workbook.xml", lambda _: None)
    assert [cell.down for cell in document.blocks[0].rows[1]] == [2, 1, 1]
    assert verdicts(checked(document)) == ["confirmed", "other_subject"]
