from datetime import date

import pytest

from legal.findings.statements import statements_in
from legal.findings.timing import time_of_title

TODAY = date(2026, 12, 25)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("１，０００万円を超えない", [("1,000万円", "以下")]),
        ("十万円（税抜きとする。）に満たない", [("10万円", "未満")]),
        ("一億六千万円を超える", [("1億6,000万円", "超")]),
        ("令和九年一月一日から同年三月三十一日まで", [("令和9年1月1日", "以後"), ("令和9年3月31日", "まで")]),
        ("R8.3.31まで、2027年2月末まで", [("令和8年3月31日", "まで"), ("令和9年2月28日", "まで")]),
        ("百十分の七・八と7.8/110", [("110分の7.8", None), ("110分の7.8", None)]),
        ("翌月10日までに", [("翌月10日", "まで")]),
        ("9月に、2か月以内に", [("2か月", "以内")]),
        ("令和8年13月40日", []),
    ],
)
def test_a_statement_has_its_value_and_its_bound(text, expected):
    assert [(each.label, each.bound) for each in statements_in(text)] == expected


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("令和6年分の確定申告について", "令和6年分"),
        ("2026年3月期 決算メモ", "令和8年3月期"),
        ("相続開始日：令和８年８月１０日", "令和8年8月10日"),
        ("事業年度：令和7年4月1日～令和8年3月31日", "令和8年3月期"),
        ("［令和7年4月1日現在法令等］", "令和7年4月1日"),
        ("作成日：令和8年8月10日", None),
        ("令和6年分と令和7年分の比較", None),
        ("令和7年度改正のあらまし", None),
        ("令和6年分は期限後に申告した。", None),
    ],
)
def test_a_title_or_a_label_names_the_documents_period(line, label):
    time = time_of_title(line, TODAY)
    assert (time and time.period.label) == label
