from datetime import date

import pytest

from legal.findings.timing import ruling_years


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("（令和2年3月4日裁決）\n本文", (2017, 2020)),
        ("《裁決書（抄）》\n平成28年分の所得税につき、令和元年5月7日に審査請求をした。", (2016, 2019)),
        ("主　文\n本件上告を棄却する。\n平成20年4月1日に提訴した。", (2005, 2008)),
        ("令和2年3月4日裁決は、請求人の主張を退けた。", None),
        ("《裁決書（抄）》\n日付は無い。", None),
    ],
)
def test_the_years_of_a_ruling(text, years):
    found = ruling_years(text, date(2026, 1, 1))
    assert (found and (found.first.year, found.last.year)) == years
