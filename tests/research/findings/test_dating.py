"""Which period's text a claim is compared with, and what the 別紙 says of it."""

import pytest

from formats.office.excel import read_excel
from formats.office.package import Package
from legal.text.periods import parse_period
from research.checking.check import check
from research.checking.cited_texts import cited_texts
from research.mirror import Location, open_mirror, today
from tests.support.builder import build_store
from tests.support.egov import Egov
from tests.support.law_xml import article
from tests.support.office import xlsx
from tests.support.period_examples import FIRST, add_period_examples


@pytest.fixture(scope="module")
def mirror(tmp_path_factory):
    ended = "令和二年四月一日から令和六年三月三十一日までの間に取得した大凧の代価は、損金とする。"
    with Egov() as egov:
        add_period_examples(egov)
        egov.add("消費税法", article(2, "大凧の特例", ended), day=FIRST)
        store = build_store(tmp_path_factory.mktemp("dating") / "laws.db", "laws", "history", egov=egov)
    with open_mirror(Location(store)) as opened:
        yield opened


@pytest.mark.parametrize(("period", "notices"), [("令和5年3月期", ["not_held"]), ("令和9年3月期", [])])
def test_the_appendix_says_when_it_prints_a_later_text_than_the_periods(mirror, period, notices):
    cited = check(mirror, "措法1", today()).citations
    (text,), _ = cited_texts(mirror, [(each, parse_period(period)) for each in cited])
    assert [each.kind for each in text.notices] == notices


@pytest.mark.parametrize(
    ("opening", "period"),
    [
        ("令和6年分の申告について", "令和6年分"),
        ("令和6年中の贈与について", "令和6年分"),
        ("2024年 年末調整のお知らせ", "令和6年分"),
        ("税額早見表（令和6年版）", "令和6年分"),
        ("令和6年中の相続\n\n相続開始日：令和6年8月20日", "令和6年8月20日"),
        ("報告書\n\n- 贈与日：令和3年5月1日\n- 相続開始日：令和6年8月20日", "令和6年8月20日"),
        ("令和6年分の申告\n\n- 贈与日：令和3年5月1日", "令和6年分"),
        ("報告書\n\n" + "前文です。\n\n" * 15 + "相続開始日：令和6年8月20日", "令和6年8月20日"),
        ("【令和6年分 年末調整】\n\n本文。\n\n【令和5年分との違い】", "令和6年分"),
        ("令和6年5月10日\n\n報告書", None),
        ("令和6年 新年のごあいさつ", None),
        ("## 令和6年分\n\n本文。\n\n## 令和7年分", None),
    ],
)
def test_the_period_of_a_document(mirror, opening, period):
    taken = check(mirror, f"{opening}\n\n所法1による。", today()).period
    assert (taken and taken.period.label) == period


OLD, NEW = "基礎控除は48万円です（所法1）。", "基礎控除は58万円です（所法1）。"
TABLE = "| 項目 | 金額 | {} | 根拠 |\n|---|---|---|---|\n| 基礎控除 | 48万円 | 令和5年12月31日 | 所法1 |"


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        (OLD, ["48万円"]),
        ("令和5年分の基礎控除は48万円、現在は58万円です（所法1）。", []),
        ("令和5年分の基礎控除は48万円で、現在も基礎控除は48万円です（所法1）。", ["48万円"]),
        ("令和5年12月31日現在の基礎控除は48万円です（所法1）。", []),
        (f"令和5年分の申告を見直します。{OLD}", []),
        (f"令和5年分の申告を見直します。\n\n{OLD}", ["48万円"]),
        (f"## 令和5年分\n\n### 控除\n\n{OLD}\n\n## 令和7年分\n\n### 控除\n\n{NEW}\n\n## 参考\n\n{NEW}", []),
        (f"## 令和5年分\n\n### 控除\n\n{NEW}\n\n## 令和7年分", ["58万円"]),
        (TABLE.format("時期"), []),
        (TABLE.format("更新日"), ["48万円"]),
    ],
)
def test_the_period_of_a_claim(mirror, text, wrong):
    assert [
        each.raw for each in check(mirror, f"前文です。\n\n{text}", today()).claims if each.finding
    ] == wrong


def test_a_sheets_name_gives_its_period(mirror):
    book = xlsx({"令和5年分": {"A1": OLD}, "令和7年分": {"A1": NEW}})
    document = read_excel(Package(book), "xl/workbook.xml", lambda _: None)
    claims = check(mirror, document, today()).claims
    assert [each.period.label for each in claims if each.verdict == "confirmed"] == ["令和5年分", "令和7年分"]


@pytest.mark.parametrize(
    ("text", "is_lapsed"),
    [
        ("代価は損金に算入できる（消法2）。", True),
        ("代価は損金に算入できる。根拠は消法2。", True),
        ("## 大凧の特例（消法2）\n\n- 代価を損金に算入できます", True),
        ("代価は損金に算入できる（注1）。\n\n（注1）消法2", True),
        ("## 大凧の特例（消法2）\n\n終了しました。以前は損金に算入できるものでした。", False),
        ("## 大凧の特例（消法2）\n\n## 糸\n\n代価を損金に算入できます。", False),
        ("大凧の特例（消法2）の活用をご提案します。", True),
        ("| 制度 | 限度額 | 根拠 |\n|---|---|---|\n| 大凧 | 30万円 | 消法2 |", True),
        ("| 制度 | 限度額 | 根拠 |\n|---|---|---|\n| 大凧 | 30万円（R6.3.31まで） | 消法2 |", False),
        ("令和5年分では、代価を損金に算入できる（消法2）。", False),
    ],
)
def test_a_text_that_relies_on_an_ended_measure(mirror, text, is_lapsed):
    findings = [each.finding.kind for each in check(mirror, text, today()).claims if each.finding]
    assert findings == (["lapsed"] if is_lapsed else [])
