import random

import pytest

from legal.citations.everyday.prose_index import ProseIndex
from legal.text.sentences import BracketIndex, brackets_of, masked, sentences_of, walk, without_asides
from legal.tracing.frames import frames_of
from research.findings.models import ResolvedCitation
from research.findings.sentences import citing_sentences


@pytest.mark.parametrize(
    ("text", "frame"),
    [
        ("甲（乙（丙））は「丁」", "甲＿＿＿＿＿＿は「＊」"),
        ("甲(乙）は『丁』《戊》", "甲＿＿＿は「＊」＿＿＿"),
        ("甲（乙（丙）は", "甲（乙＿＿＿は"),
        ("甲）乙」（丙）", "甲）乙」＿＿＿"),
        ("（甲\n乙）", "（甲\n乙）"),
        ("（甲「乙）」丙）丁", "＿＿＿＿＿＿＿＿丁"),
        ("「甲（」とあるのは「乙）」", "「＊＊」とあるのは「＊＊」"),
        ("（甲「乙）丙", "＿＿＿＿＿丙"),
        ("「甲「乙」丙", "「甲「＊」丙"),
        ("「以下「甲」とあるのは「以下「乙」と、丙", "「＊＊＊＊」とあるのは「＊＊＊＊」と、丙"),
        ("「「甲」を「「乙」に改める", "「＊＊」を「＊＊」に改める"),
        ("「「甲」とあるのは「乙」とあるのは「丙」と", "「＊＊＊＊＊＊＊＊＊＊」とあるのは「＊」と"),
        ("（甲《乙）丙", "＿＿＿＿＿丙"),
    ],
)
def test_only_a_pair_of_marks_is_a_bracket(text, frame):
    assert masked(text) == frame


@pytest.mark.parametrize(
    "sentences",
    [
        ["甲（乙。丙。）とする。", "丁は「戊。」とする。"],
        ["甲（乙とする。", "丙とする。", "丁とする。"],
        ["甲）とする。", "「丙とする。", "丁"],
        ["甲\n", "乙．", "丙の3．5倍"],
        ["できる。（法法22）", "次に"],
        ["できる。", "（注）は別である。"],
    ],
)
def test_sentences(sentences):
    assert [each.text for each in sentences_of("".join(sentences))] == sentences


def test_a_sentence_counts_its_brackets_from_its_own_start():
    _, second = sentences_of("甲。乙（丙）。")
    assert (second.start, second.end, second.masked) == (2, 7, "乙＿＿＿。")
    assert [(each.start, each.end) for each in second.brackets] == [(1, 4)]


def test_the_inside_of_a_bracket_is_masked_as_a_text_is():
    text = "甲（乙（丙）「丁」）"
    assert masked(text, brackets_of(text)[0]) == "乙＿＿＿「＊」"


def test_without_asides():
    assert without_asides("甲（乙（丙））は「丁（戊）」（己") == "甲は「丁」（己"


def test_brackets_nested_beyond_the_recursion_limit():
    assert len(BracketIndex("（" * 5000 + "）" * 5000).opened_at) == 5000


def test_the_index_the_sentences_and_the_mask_agree_on_any_text():
    rng = random.Random(1)
    for _ in range(500):
        text = "".join(rng.choices("（）「」《》。\n甲は", k=rng.randrange(24)))
        index, sentences = BracketIndex(text), list(sentences_of(text))
        assert "".join(each.text for each in sentences) == text
        assert "".join(each.masked for each in sentences) == masked(text)
        for position in range(len(text)):
            holding = [each for each in walk(index.outermost) if each.start < position < each.end]
            assert index.around(position) is (holding[-1] if holding else None)
            assert index.sentence_start(position) == next(s.start for s in sentences if s.end > position)


def test_every_reader_sees_the_same_sentences_after_an_unclosed_bracket():
    text = "民法1条（甲とする。民法2条は乙とする．民法3条（丙。）は丁とする。"
    starts = [0, 10, 20]
    cited = [ResolvedCitation(start, start + 4, None) for start in starts]
    assert [each.start for each in sentences_of(text)] == starts
    assert [each.start for each in citing_sentences(text, cited)] == starts
    assert [ProseIndex(text).sentence_start(each.end) for each in cited] == starts
    assert [each.masked for each in frames_of(text)] == ["丙。", masked(text)]
