import pytest

from legal.findings.flanks import terms_in
from legal.findings.roles import cues_of_claim, cues_of_pair
from legal.findings.statements import statements_in
from legal.findings.weights import RoleQuestion, learnt

PASSAGE = "骨の取得価額が十万円未満であるものは、損金の額に算入する。"


def cues(text):
    (said,), (held,) = statements_in(text), statements_in(PASSAGE, is_statute=True)
    return cues_of_claim(said) | cues_of_pair(said, held, PASSAGE, PASSAGE, terms_in(text))


@pytest.mark.parametrize("wrong", ["30万円未満", "10万円以下"])
def test_the_cues_do_not_depend_on_what_is_being_checked(wrong):
    assert cues(f"取得価額が{wrong}の骨は損金になる。") == cues("取得価額が10万円未満の骨は損金になる。")


def test_the_weights_know_the_cues_by_their_names():
    """A renamed cue would silently count for nothing, until benchmarks.figure_weights is run again."""
    known = learnt()[RoleQuestion.MEANT]["cues"]
    assert [
        name
        for name, value in cues("取得価額が10万円未満の骨は損金になる。").items()
        if value and name not in known
    ] == []
