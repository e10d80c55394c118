import pytest

from legal.search.query import term_of
from legal.search.questions import is_question, term_to_define
from legal.search.snippets import Marker


def shown(snippet):
    return "".join(f"[{text}]" if spans else text for text, spans in snippet.pieces())


@pytest.mark.parametrize(
    ("typed", "text", "expected"),
    [
        ("寄付金", "その寄附金の額", "その[寄附金]の額"),
        ("取消", "承認の取り消しは", "承認の[取り消し]は"),
        ("nisa", "ＮＩＳＡの口座", "[ＮＩＳＡ]の口座"),
        ("解雇予告", "解雇の予告をする", "[解雇の予告]をする"),
        ("青色申告承認", "青色申告書の承認", "[青色申告]書の[承認]"),
        ("凧", "あいうえおかきくけこ凧さしすせそたち", " … かきくけこ[凧]さしすせそ … "),
    ],
)
def test_a_word_is_marked_as_the_text_prints_it(typed, text, expected):
    assert shown(Marker.of_terms([term_of(typed)]).first(text, 5)) == expected


def test_the_densest_stretch_has_the_most_words():
    text = "糸" + "あ" * 50 + "凧の糸" + "い" * 50
    assert shown(Marker({"凧": 1, "糸": 1}).densest(text, 8)) == "…ああ[凧]の[糸]いいい…"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("役員給与 損金", False),
        ("青色申告の承認の取消し", False),
        ("役員給与は損金になりますか", True),
        ("赤字を繰り越したい", True),
        ("80%控除 いつまで", True),
    ],
)
def test_a_question_is_told_from_keywords(text, expected):
    assert is_question(text) is expected


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("棚卸資産とは", "棚卸資産"),
        ("「役員」の定義は？", "役員"),
        ("居住者 意味", "居住者"),
        ("定義", ""),
        ("役員", ""),
    ],
)
def test_a_question_may_ask_for_a_meaning(text, term):
    assert term_to_define(text) == term
