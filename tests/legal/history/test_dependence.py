import pytest

from legal.history.dependence import paragraphs_built_on
from legal.history.wording import Line
from legal.layout.blocks import BlockKind, Position

EARLIER = ["凧には、課さない。", "糸には、課さない。", "前項の場合において、糸は麻に限る。"]


@pytest.mark.parametrize(
    ("fourth", "expected"),
    [
        ("第一項の規定は、届出がある場合に限り、適用する。", {"1"}),
        ("第二項に規定する糸とは、凧糸をいう。", {"2"}),
        ("前項の場合において、麻は国産に限る。", {"2", "3"}),
        ("前二項の規定の適用を受ける者は、届け出る。", {"2", "3"}),
        ("前各項の規定は、見習には適用しない。", {"1", "2", "3"}),
        ("第一項の規定にかかわらず、大凧には課する。", set()),
        ("第五条第一項の規定は、骨について準用する。", set()),
        ("第九項の規定は、骨について準用する。", set()),
        ("骨には、課さない。", set()),
    ],
)
def test_a_paragraph_builds_on_those_that_it_opens_by_naming(fourth, expected):
    wording = tuple(
        Line(text, position=Position(str(number)), kind=BlockKind.PARAGRAPH)
        for number, text in enumerate([*EARLIER, fourth], start=1)
    )
    assert paragraphs_built_on(wording, "4") == expected
