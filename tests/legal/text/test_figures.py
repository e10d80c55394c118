from fractions import Fraction

import pytest

from legal.findings.wording_keys import plain_key
from legal.text.figures import Unit, figures_in


@pytest.mark.parametrize(
    ("spellings", "unit", "value"),
    [
        ("八百万円 800万円 ８，０００，０００円 8,000千円 8百万円 八、〇〇〇、〇〇〇円", Unit.YEN, 8_000_000),
        ("一億五千万円 1億5,000万円 1.5億円", Unit.YEN, 150_000_000),
        (
            "百分の二十三・二 23.2% ２３．２％ 100分の23.2 二十三・二パーセント",
            Unit.RATE,
            Fraction(232, 1000),
        ),
        ("二分の一 1/2 5割 百分の五十", Unit.RATE, Fraction(1, 2)),
        ("百分の十・五 10.5%", Unit.RATE, Fraction(105, 1000)),
        ("一年六月間 18か月 1年半 十八箇月", Unit.MONTHS, 18),
        ("二週間 14日", Unit.DAYS, 14),
        ("三百三十平方メートル 330㎡", Unit.AREA, 330),
    ],
)
def test_each_spelling_has_the_same_value(spellings, unit, value):
    for spelling in spellings.split():
        assert [(each.unit, each.value) for each in figures_in(spelling)] == [(unit, value)], spelling


@pytest.mark.parametrize(
    "text", ["令和6年4月1日", "2026年", "3月15日", "翌年3月", "5年分", "2026/4/1", "同一人", "2 円換算"]
)
def test_dates_and_words_are_no_figures(text):
    assert list(figures_in(text)) == []


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("従っていなかった", "従つていなかつた"),
        ("故意または過失", "故意又は過失"),
        ("22条2項の5,000万円", "第二十二条第二項の五千万円"),
        ("3か月、50%", "三月百分の五十"),
        ("これを取り消すことを得ず", "之ヲ取消スコトヲ得ス"),
    ],
)
def test_spelling_makes_no_difference_to_a_quotation(typed, printed):
    assert plain_key(typed) == plain_key(printed)
