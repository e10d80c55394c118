import pytest

from legal.findings.statements import statements_in
from legal.findings.voices import SIGNS, Voice, voice_of


def marked(row):
    start, text = row.index("【"), row.replace("【", "").replace("】", "")
    return next(each for each in statements_in(text) if each.start == start)


@pytest.mark.parametrize("sign", SIGNS, ids=lambda sign: sign.name)
def test_a_sign_matches_its_rows_and_no_others(sign):
    assert sign.must
    assert sign.must_not
    assert [row for row in (*sign.must, *sign.must_not) if sign.applies(marked(row))] == list(sign.must)


@pytest.mark.parametrize(
    ("row", "voice"),
    [
        ("限度額は年【800万円】である。", Voice.RULE),
        ("当社については、【1億円】以下の法人が対象となる。", Voice.UNCLEAR),
        ("会費は【12万円】で、交際費に含める。", Voice.UNCLEAR),
        ("当社の資本金は【3,000万円】以下である。", Voice.FACT),
    ],
)
def test_signs_that_disagree_leave_the_voice_unclear(row, voice):
    assert voice_of(marked(row)) is voice
