import pytest

from legal.tracing.relations import Relation, relations_in
from legal.tracing.rewordings import rewordings_in
from tests.support.law_xml import item, paragraph, table
from tests.support.tracing_examples import passages_of

MENTIONS, APPLIES, ADAPTS, QUALIFIES, REWRITES, OVERRIDES = Relation


def relations(text, caption=""):
    passages = passages_of(text)
    found = relations_in(passages, caption)
    return [found.get(citation, MENTIONS) for passage in passages for citation in passage.citations]


# tests/store/test_derivations.py pins the version of the stored references on these too.
EXAMPLES = [
    ("第一条の規定にかかわらず、第二条の額とする。", [OVERRIDES, MENTIONS]),
    (
        "第一条（趣旨）及び第二条（第三条において準用する場合を含む。）の規定にかかわらず、零とする。",
        [OVERRIDES, OVERRIDES, MENTIONS],
    ),
    ("第一条の規定その他の法令の規定にかかわらず、零とする。", [OVERRIDES]),
    ("第一条の規定は、第二条の場合には、適用しない。", [OVERRIDES, MENTIONS]),
    (
        "第三条の場合には、第一条及び第二条に規定する割合は、これらの規定にかかわらず、零とする。",
        [MENTIONS, OVERRIDES, OVERRIDES],
    ),
    ("第三条の場合には、これらの規定にかかわらず、零とする。", [MENTIONS]),
    ("第一条の規定を適用せず、かつ、糸の額を算入して計算した金額とする。", [MENTIONS]),
    ("第一条の規定を適用しないものとした場合の額とする。", [MENTIONS]),
    ("第一条の規定は、凧には適用しないものとする。", [OVERRIDES]),
    ("第一条ノ規定ハ失火ノ場合ニハ之ヲ適用セス", [OVERRIDES]),
    ("第一条の届出があるかどうかにかかわらず、課する。", [MENTIONS]),
    (
        "第一条の規定は凧について、第二条の規定は第三条の糸について、それぞれ準用する。",
        [APPLIES, APPLIES, MENTIONS],
    ),
    ("第一条の規定は、凧に適用する。第二条の規定は、糸に準用する。", [MENTIONS, APPLIES]),
    ("第一条において準用する第二条の届出をする。", [MENTIONS, MENTIONS]),
    (
        "第一条の規定の適用については、同条第二項中「第五条」とあるのは、「糸」とする。",
        [MENTIONS, REWRITES, MENTIONS],
    ),
    (
        "第一条の規定は、糸に準用する。この場合において、同条中「凧」とあるのは、「糸」と読み替えるものとする。",
        [APPLIES, ADAPTS],
    ),
    (
        paragraph(1, "次に掲げる規定は、凧には、適用しない。", item(1, "第一条"), item(2, "第二条")),
        [OVERRIDES, OVERRIDES],
    ),
]


@pytest.mark.parametrize(("text", "expected"), EXAMPLES)
def test_relations(text, expected):
    assert relations(text) == expected


def test_how_a_provision_applies_is_an_exception_only_under_a_caption_that_says_so():
    text = "第一条の規定の適用については、凧は、ないものとみなす。"
    assert (relations(text, "（凧の特例）"), relations(text, "（凧）")) == ([QUALIFIES], [MENTIONS])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("第一条中「甲」とあるのは「乙」と、「丙」とあるのは「丁」とする。", ["第1条 甲→乙", "第1条 丙→丁"]),
        (
            "第一条中「甲」とあり、及び第二条第一項中「丙」とあるのは、「乙」とする。",
            ["第1条 甲→乙", "第2条第1項 丙→乙"],
        ),
        (
            "第一条及び第二条の規定の適用については、これらの規定中「甲」とあるのは、「乙」とする。",
            ["第1条第2条 甲→乙"],
        ),
        (
            "第一条中「甲」又は「丙」とあるのは、それぞれ「乙」又は「丁」とする。",
            ["第1条 甲→乙", "第1条 丙→丁"],
        ),
        (
            "第一条中「甲（」とあるのは「乙（以下「丙」という。）（」とする。",
            ["第1条 甲（→乙（以下「丙」という。）（"],
        ),
        ("第三条において準用する第一条中「甲」とあるのは、「乙」とする。", ["第1条 甲→乙"]),
        ("第一条中「甲」とあるのは、凧にあつては「乙」と、糸にあつては「丁」とする。", ["第1条 甲→None"]),
        (
            paragraph(
                1,
                "次の表の上欄に掲げる規定中同表の中欄に掲げる字句は、同表の下欄に掲げる字句とする。",
                table(
                    ("読み替える規定", "読み替えられる字句", "読み替える字句"),
                    ("第一条", "甲", "乙"),
                    ("　", "丙", ""),
                ),
            ),
            ["第1条 甲→乙", "第1条 丙→乙"],
        ),
    ],
)
def test_rewordings(text, expected):
    found = rewordings_in(passages_of(text))
    assert [
        f"{''.join(cited.place.label for cited in each.within)} {each.old}→{each.new}" for each in found
    ] == expected


@pytest.mark.parametrize(
    ("caption", "expected"), [("（糸に関する経過措置）", QUALIFIES), ("（糸）", MENTIONS)]
)
def test_a_passing_measure_that_stretches_a_provision_qualifies_it(caption, expected):
    text = "令和九年三月三十一日までの間に買つた糸は、凧とみなして、第一条の規定を適用する。"
    assert relations(text, caption) == [expected]
