import pytest

from legal.layout.arabic import numerals_in


def in_figures(text, **options):
    for figure in reversed(list(numerals_in(text, **options))):
        text = text[: figure.start] + figure.shown + text[figure.end :]
    return text


@pytest.mark.parametrize(
    ("official", "shown"),
    [
        ("第三十四条", "第34条"),
        ("第六十九条の四第三項第二号の二", "第69条の4第3項第2号の2"),
        ("第三条の一部", "第3条の一部"),
        ("第二項の三年以内", "第2項の3年以内"),
        ("前二項", "前2項"),
        ("八百万円", "800万円"),
        ("一億五千万円", "1億5,000万円"),
        ("百分の二十三・二", "100分の23.2"),
        ("令和九年三月三十一日", "令和9年3月31日"),
        ("三百三十平方メートル", "330平方メートル"),
        ("一、二〇〇円", "1,200円"),
        ("〇・二五を乗じて", "0.25を乗じて"),
    ],
)
def test_numbers_become_figures(official, shown):
    assert in_figures(official) == shown


@pytest.mark.parametrize(
    "words",
    [
        "一般",
        "同一人",
        "第三者",
        "生計を一にする",
        "四半期",
        "四日市市",
        "十分な",
        "二三十円",
        "一時所得",
        "五〇",
    ],
)
def test_words_stay_words(words):
    assert in_figures(words) == words


def test_a_numeral_alone_in_a_cell_is_a_number():
    assert [in_figures(each, is_cell=True) for each in ("五〇", "〇・五〇〇")] == ["50", "0.500"]
