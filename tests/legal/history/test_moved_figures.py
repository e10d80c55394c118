import pytest

from legal.history.moved_figures import moved_figures
from legal.history.wording import WordingLine
from legal.layout.blocks import BlockKind, Position


def items(texts):
    return tuple(
        WordingLine(text, "", Position("1", str(n)), BlockKind.ITEM) for n, text in enumerate(texts, 1)
    )


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (["凧の控除は、十万円とする。"], ["凧の控除は、二十万円とする。"], [("十万円", "二十万円")]),
        (
            ["凧の税率は、百分の五とする。"],
            ["連凧及び凧の税率は、百分の七とする。"],
            [("百分の五", "百分の七")],
        ),
        (["凧は、一年以内に届け出る。"], ["凧は、十二月以内に届け出る。"], []),
        (["凧の控除は、十万円とする。"], ["凧の控除は、十万円（角凧は、五万円）とする。"], []),
        (  # a sum with a floor becomes a flat amount
            ["収入が百万円以下である場合　収入の百分の四十（五万円に満たない場合には、五万円）"],
            ["収入が二百万円以下である場合　六万円"],
            [("百万円", "二百万円"), ("五万円", "六万円")],
        ),
        (["凧は、翌年三月までに届け出る。"], ["凧は、翌年四月までに届け出る。"], []),
        (  # a tier is put in, and the one below it is only renumbered
            ["九百万円以下　四十万円", "九百万円超　十万円"],
            ["八百万円以下　五十万円", "八百万円超九百万円以下　四十万円", "九百万円超　十万円"],
            [("九百万円", "八百万円"), ("四十万円", "五十万円")],
        ),
    ],
)
def test_moved_figures(before, after, expected):
    assert [(each.old, each.new) for each in moved_figures(items(before), items(after))] == expected
