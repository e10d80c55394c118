import pytest

from legal.text.periods import parse_period


@pytest.mark.parametrize(
    ("written", "first", "last", "label"),
    [
        ("令和7年分", "2025-01-01", "2025-12-31", "令和7年分"),
        ("ｒ７年分", "2025-01-01", "2025-12-31", "令和7年分"),
        ("2025年分", "2025-01-01", "2025-12-31", "令和7年分"),
        ("平成三十一年分", "2019-01-01", "2019-12-31", "令和元年分"),
        ("令和８年 ３月期", "2025-04-01", "2026-03-31", "令和8年3月期"),
        ("2024/2期", "2023-03-01", "2024-02-29", "令和6年2月期"),
        ("2025年12月期", "2025-01-01", "2025-12-31", "令和7年12月期"),
        ("2025-10-01/2026-03-31", "2025-10-01", "2026-03-31", "令和7年10月1日～令和8年3月31日"),
        ("2025/4/1/2026/3/31", "2025-04-01", "2026-03-31", "令和8年3月期"),
        ("自 令和7年4月1日 至 令和8年3月31日", "2025-04-01", "2026-03-31", "令和8年3月期"),
        ("R8.8.10", "2026-08-10", "2026-08-10", "令和8年8月10日"),
    ],
)
def test_a_period_is_read_as_people_write_it_and_its_label_reads_back(written, first, last, label):
    period = parse_period(written)
    assert (str(period.first), str(period.last), period.label) == (first, last, label)
    assert parse_period(label) == period


@pytest.mark.parametrize(
    "written",
    ["", "7年分", "令和7年", "令和7年度", "令和8年13月期", "令和0年分", "9999年分", "2026-04-01/2025-04-01"],
)
def test_what_does_not_fix_a_period_is_not_guessed(written):
    assert parse_period(written) is None
