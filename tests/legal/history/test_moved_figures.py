import pytest

from legal.history.moved_figures import moved_figures, moving_rows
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
        (  # a second test is put in beside the first
            ["凧の届出をした者（その年の前年における売上高が五億円を超える場合を除く。）は、申告する。"],
            [
                "凧の届出をした者（その年の前年における売上高が五億円以上の場合又は収入が五十億円を超える場合を除く。）は、申告する。"
            ],
            [],
        ),
        (  # the old figure stays on in a new aside
            ["凧を相続した者が当該相続の開始前三年以内に受けた贈与の価額は、その課税価格に加算する。"],
            [
                "凧を相続した者が当該相続の開始前七年以内に受けた贈与の価額（開始前三年以内を除く。）は、その課税価格に加算する。"
            ],
            [("三年", "七年")],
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


def article(caption, sentence, *cases):
    lines = [WordingLine(sentence, "", Position("1"), BlockKind.PARAGRAPH)]
    lines += (line._replace(depth=1) for line in items(cases))
    return (WordingLine(caption, kind=BlockKind.HEADING), *lines) if caption else tuple(lines)


def table(*rows):
    return tuple(WordingLine(row, kind=BlockKind.TABLE) for row in rows)


FLAT = article("（凧控除）", "居住者については、その所得から八万円を控除する。")
SORTING = "居住者については、その所得から次の各号に掲げる場合の区分に応じ当該各号に定める金額を控除する。"
SCALE = article(
    "（凧控除）", SORTING, "所得が百万円以下である場合　九万円", "所得が百万円を超える場合　三万円"
)
RATE = "凧に対して課する{}に対する凧税の額は、各年の{}の額に百分の{}の税率を乗じて計算した金額とする。"


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (FLAT, SCALE, [("八万円", "九万円")]),
        (SCALE, FLAT, [("九万円", "八万円")]),
        (FLAT, article("（凧控除）", SORTING, "角凧　九万円", "連凧　八万円"), []),
        (FLAT, article("（凧控除）", SORTING, "角凧　九万円", "連凧　七万円"), []),
        (FLAT, article("（青色申告者の所得計算）", FLAT[1].text.replace("八", "九")), [("八万円", "九万円")]),
        (  # its number is given to another 条
            article("（積立金の税率）", RATE.format("積立金", "積立金", "一")),
            article("", RATE.format("各会計年度の残余額", "外国の凧に係る残余額", "九十")),
            [],
        ),
        (table("凧の許可　一件につき九万円"), table("凧の許可　一件につき十万円"), [("九万円", "十万円")]),
        (table("凧の許可　一件につき九万円"), table("独楽の許可　一件につき十万円"), []),
        (table("88,000円未満　0　130"), table("105,000円未満　0　130"), []),
    ],
)
def test_a_figure_is_followed_through_a_recast_only_where_its_role_is_plain(before, after, expected):
    assert [(each.old, each.new) for each in moved_figures(before, after)] == expected


def test_a_tables_history_keeps_only_the_rows_in_which_a_figure_moved():
    def table(*rows):
        return tuple(WordingLine(text, kind=BlockKind.TABLE) for text in ("別表第一", "区分　税率", *rows))

    constant = ("凧の登記　千分の四", "糸の登記　三万円")
    wordings = [
        table(*constant, "尾の登記　九万円", "糸の登記　五万円"),
        table(*constant, "骨の登記　千円", "尾の登記　十五万円", "糸の登記　六万円"),
    ]
    before, after = moving_rows(wordings)
    assert [line.text for line in after[2:]] == ["糸の登記　三万円", "尾の登記　十五万円", "糸の登記　六万円"]
    assert [(each.old, each.new) for each in moved_figures(before, after)] == [("九万円", "十五万円")]
