import re
from datetime import date
from fractions import Fraction

import pytest

from legal.text.dates import era_date, era_year
from legal.text.numerals import parse_amount, parse_any_number, parse_number
from legal.text.patterns import AMOUNT


@pytest.mark.parametrize(
    ("text", "strictly", "in_any_style"),
    [
        ("３０", 30, 30),
        ("千二百三十四", 1234, 1234),
        ("三〇", None, 30),
        ("元", None, 1),
        ("三十二十", None, None),
        ("3十", None, None),
        ("", None, None),
    ],
)
def test_numbers(text, strictly, in_any_style):
    assert (parse_number(text), parse_any_number(text)) == (strictly, in_any_style)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1億5,000万", "150000000"),
        ("3千万", "30000000"),
        ("二十三・二", "23.2"),
        ("二十・五", "20.5"),
        ("一〇〇、〇〇〇", "100000"),
    ],
)
def test_amounts(text, value):
    assert re.fullmatch(AMOUNT, text)
    assert parse_amount(text) == Fraction(value)


@pytest.mark.parametrize(
    ("year", "shown"),
    [(8, "8年"), (1867, "1867年"), (1868, "明治元年"), (2019, "平成31年"), (12018, "令和10000年")],
)
def test_a_year_before_meiji_has_no_era(year, shown):
    assert era_year(year) == shown


@pytest.mark.parametrize(
    ("day", "shown"),
    [
        (date(8, 4, 1), "8年4月1日"),
        (date(1926, 12, 25), "昭和元年12月25日"),
        (date(2019, 4, 30), "平成31年4月30日"),
    ],
)
def test_era_date(day, shown):
    assert era_date(day) == shown
