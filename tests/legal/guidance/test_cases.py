import pytest

from legal.guidance.cases import Court, outcomes_in, taxes_in


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("東京地方", "東京地裁"),
        ("さいたま地方裁判所", "さいたま地裁"),
        ("高松高等", "高松高裁"),
        ("高知地方", "高知地裁"),
        ("広島高等 岡山支部", "広島高裁岡山支部"),
        ("知的財産高等", "知財高裁"),
        ("川口簡易", "川口簡裁"),
        ("最高", "最高裁"),
        ("最高ニ小", "最高裁第二小法廷"),
        ("最高裁判所（第１小法廷）", "最高裁第一小法廷"),
        ("最大", "最高裁大法廷"),
    ],
)
def test_a_courts_name_reads_back(written, name):
    assert Court.parse(written).name == name and Court.parse(name) == Court.parse(written)


def test_a_court_fits_with_its_bench_left_out():
    first, second, any_bench = map(Court.parse, ("最一小", "最二小", "最高裁"))
    assert any_bench.fits(first) and first.fits(any_bench) and not first.fits(second)
    assert Court.parse("国税不服審判所") is None


@pytest.mark.parametrize(
    ("result", "outcomes"),
    [
        ("却下・棄却", ("却下", "棄却")),
        ("棄却・不受理", ("棄却", "不受理")),
        ("原判決取消・一部認容", ("原判決取消", "一部認容")),
        ("全部取消し", ("認容",)),
        ("一部取消し、棄却", ("一部認容", "棄却")),
        ("", ()),
    ],
)
def test_outcomes(result, outcomes):
    assert outcomes_in(result) == outcomes


def test_taxes():
    assert taxes_in("法人税並びに消費税及び地方消費税更正処分") == ("hojin", "shohi")
