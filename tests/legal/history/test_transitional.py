import pytest

from legal.history.amended_names import defined_names, is_other_subject, title_meant
from legal.history.named_days import Calendar, named_days
from legal.history.rule_sentences import rules_in

DEFINED = defined_names(["第二条の規定による改正後の所得税法（以下「新法」という。）第三条"])


def read(sentence):
    return rules_in(sentence, "1", named_days(sentence, Calendar()))


@pytest.mark.parametrize(
    ("sentence", "articles"),
    [
        (
            "第二条の規定による改正後の法人税法（以下「新法人税法」という。）第五十三条の規定は、施行日以後の凧について適用する。",
            ["53"],
        ),
        (
            "新法人税法第五条第一項及び第七条から第九条までの規定は、第二十条の凧について適用し、その他は、なお従前の例による。",
            ["5", "7", "8", "9"],
        ),
        (
            "新法人税法第五条（新法人税法第八条において準用する場合を含む。）の規定は、施行日以後の凧について適用する。",
            ["5"],
        ),
        ("改正後の第五十三条の二の規定は、施行日以後の凧について適用する。", ["53_2"]),
        ("施行日前に揚げた旧法人税法第七条に規定する凧については、なお従前の例による。", ["7"]),
        (
            "令和九年三月三十一日までの間における新法人税法第八条の規定の適用については、同条中「第九条」とあるのは、「凧」とする。",
            ["8"],
        ),
        (
            "新法人税法第千五十条及び第千四十六条から第千四十八条までの規定は、施行日以後の凧について適用する。",
            ["1047", "1050"],
        ),
        (
            "新法人税法第五条の表、第七条第一項、同条第三項及び附則第八条の規定は、施行日以後の凧について適用する。",
            ["5", "7"],
        ),
        ("新所得税法第五条の規定は、施行日以後の凧について適用する。", []),
        ("新法第五条の規定は、施行日以後の凧について適用する。", []),
        ("附則第五条の規定は、施行日以後の凧について適用する。", []),
        ("新法人税法第五条の届出は、施行日前においても、することができる。", []),
    ],
)
def test_which_articles_a_sentence_is_about(sentence, articles):
    ours = [rule for name, rule in read(sentence) if title_meant(name, "法人税法", DEFINED) == "法人税法"]
    numbers = ["2", "5", "7", "8", "9", "20", "53", "53_2", "1047", "1050"]
    assert [num for num in numbers if any(each.includes(num) for each in ours)] == articles


@pytest.mark.parametrize(
    ("name", "title", "is_printed_in_it", "expected"),
    [
        ("新法", "法人税法", True, True),
        ("新法", "法人税法", False, False),
        ("新法", "法人税法施行令", True, False),
        ("新令", "法人税法施行令", True, True),
        ("新法人税法", "法人税法施行令", True, False),
        ("令和八年新法人税法", "法人税法", False, True),
        ("新地方法人税法", "法人税法", True, False),
    ],
)
def test_a_name_that_the_extract_does_not_define(name, title, is_printed_in_it, expected):
    assert (title_meant(name, title if is_printed_in_it else "凧法", {}) == title) is expected


def test_a_number_that_was_another_provisions_is_told_by_the_captions():
    assert is_other_subject("（賃貸借取引に係る費用）", "53", "（返品調整引当金に関する経過措置）", "")
    assert not is_other_subject("（賃貸借取引に係る費用）", "53", "（賃貸借取引に関する経過措置）", "")
    assert not is_other_subject("（賃貸借取引に係る費用）", "53", "（法人税法の一部改正に伴う経過措置）", "")


@pytest.mark.parametrize(
    ("listed", "paragraphs"),
    [
        ("第五条", "1234"),
        ("第五条第一項第二号及び第三項", "13"),
        ("第五条第一項及び第五条第四項", "14"),
        ("第五条第二項から第三項まで及び第七条第四項", "23"),
        ("第五条第三項から第八条まで", "34"),
        ("第四条から第五条第二項まで", "12"),
        ("第五条の二第一項及び第五条第二項", "2"),
    ],
)
def test_which_paragraphs_a_sentence_is_about(listed, paragraphs):
    ((_, subject),) = read(f"新法{listed}の規定は、施行日以後の凧について適用する。")
    assert "".join(each for each in "1234" if subject.may_include("5", each)) == paragraphs
