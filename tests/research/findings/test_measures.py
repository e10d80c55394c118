import pytest

from research.findings.measures import measures_in


@pytest.mark.parametrize(
    ("words", "chief"),
    [
        ("欠損金は9年間繰り越せます。", "法法57"),
        ("消費税率は10%です。", "消法29"),
        ("地方法人税の税率は10.3%です。", "地方法人税法9"),
        ("凧の骨は10万円です。", None),
    ],
)
def test_a_measure_is_known_by_its_name_whole_or_in_two_pieces(words, chief):
    assert next((each.provisions[0] for each in measures_in(words)), None) == chief
