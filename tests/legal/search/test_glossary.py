import pytest

from legal.search.folding import fold
from legal.search.glossary import in_usual_spelling, split_at_glosses


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("インボイスの保存", ["インボイス"]),
        ("家なき子とインボイス", ["家なき子", "インボイス"]),
        ("2割特例", ["2割特例"]),
        ("12割特例", []),
        ("インボイスデータ", []),
        ("", []),
    ],
)
def test_a_trade_word_is_found_only_where_it_stands_whole(text, words):
    pieces = split_at_glosses(fold(text))
    assert [piece for piece, gloss in pieces if gloss] == [fold(word) for word in words]
    assert "".join(piece for piece, _ in pieces) == fold(text)


def test_kana_and_old_forms_get_their_usual_spelling():
    assert in_usual_spelling("そうぞくと相續") == "相続と相続"
