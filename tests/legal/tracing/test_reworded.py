import pytest

from legal.address import LawRef, StatuteAddress
from legal.law_tree import parse_xml
from legal.layout.blocks import blocks_of
from legal.layout.spans import Mark
from legal.tracing.address_ranges import ranges_of
from legal.tracing.reworded import RewordingObstacle, reworded
from legal.tracing.rewordings import rewordings_in
from tests.support.law_xml import article, item, paragraph, table
from tests.support.tracing_examples import passages_of

BLOCKS = blocks_of(
    parse_xml(
        article(
            1,
            "",
            paragraph(1, "甲の額。ただし、甲。", item(1, "甲"), item(2, "甲")),
            paragraph(2, "甲", table(("一　甲", "丙"), ("二　糸", "丙"))),
        ).encode()
    )
)


def read_as(words):
    """The text without the removed words, and the obstacles."""
    result = reworded(
        BLOCKS,
        BLOCKS,
        StatuteAddress(LawRef("民法"), "1"),
        rewordings_in(passages_of(words)),
        lambda rewording: list(ranges_of(rewording.cited_in, rewording.within)),
    )
    texts = [
        text
        for each in result.blocks
        for text in (each.text, *(row[1].text for row in each.rows))
        if text.text
    ]
    kept = [
        "".join(
            piece for piece, spans in text.pieces() if all(span.mark is not Mark.REMOVED for span in spans)
        )
        for text in texts
    ]
    return "/".join(kept), [each.obstacle for each in result.outcomes if each.obstacle]


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("第一条", "乙の額。ただし、乙。/乙/乙/乙/丙/丙"),
        ("第一条第一項ただし書", "甲の額。ただし、乙。/乙/乙/甲/丙/丙"),
        ("第一条第一項各号列記以外の部分", "乙の額。ただし、乙。/甲/甲/甲/丙/丙"),
        ("第一条第一項第二号及び第二項", "甲の額。ただし、甲。/甲/乙/乙/丙/丙"),
        ("第一条（第一項を除く。）", "甲の額。ただし、甲。/甲/甲/乙/丙/丙"),
        ("第二条", "甲の額。ただし、甲。/甲/甲/甲/丙/丙"),
    ],
)
def test_only_the_part_named_is_reworded(where, expected):
    assert read_as(f"{where}中「甲」とあるのは、「乙」とする。") == (expected, [])


def test_only_the_row_named_is_reworded():
    assert read_as("第一条第二項の表の第二号中「丙」とあるのは、「丁」とする。")[0].endswith("/丙/丁")


def test_longer_words_go_first_and_new_words_are_not_reworded_again():
    text, _ = read_as("第一条第一項本文中「甲」とあるのは「乙」と、「甲の額」とあるのは「甲の値」とする。")
    assert text.startswith("甲の値。ただし、甲。")


@pytest.mark.parametrize(
    ("words", "obstacle"),
    [
        ("第一条中「戊」とあるのは、「乙」とする。", RewordingObstacle.NOT_FOUND),
        ("第一条の見出し中「甲」とあるのは、「乙」とする。", RewordingObstacle.CAPTION),
        ("その規定中「甲」とあるのは、「乙」とする。", RewordingObstacle.UNKNOWN_PLACE),
        ("第一条中「甲」とあるのは、凧にあつては「乙」とする。", RewordingObstacle.BY_CASE),
    ],
)
def test_what_cannot_be_placed_is_listed(words, obstacle):
    assert read_as(words) == ("甲の額。ただし、甲。/甲/甲/甲/丙/丙", [obstacle])


def test_quoted_words_may_hold_half_a_quotation():
    words = "第一条中「額（以下「甲」とあるのは「量（以下「乙」と、同条第二項中「丙」とあるのは「丁」とする。"
    assert [
        (each.within[0].place.label, each.old, each.new) for each in rewordings_in(passages_of(words))
    ] == [("第1条", "額（以下「甲", "量（以下「乙"), ("第1条第2項", "丙", "丁")]
