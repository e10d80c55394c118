from datetime import date

import pytest

from legal.history.named_days import Calendar, named_days
from legal.history.sunsets import has_ended, paragraphs_built_on, still_meaningful, sunsets_in, suspensions_in
from legal.history.wording import WordingLine
from legal.layout.blocks import BlockKind, Position
from legal.text.periods import parse_period

WRITTEN_ON = date(2026, 4, 1)
CASES = [
    (
        "法人が令和六年四月一日から令和九年三月三十一日までの間に凧を揚げた場合には、免除する。",
        ["2027-03-31"],
    ),
    ("個人の令和四年から令和九年までの各年分については、免除する。", ["2027-12-31"]),
    ("令和六年度から令和八年度までの各年度分については、免除する。", ["2027-03-31"]),
    ("令和九年四月一日から同年十二月三十一日までに揚げる凧には、課さない。", ["2027-12-31"]),
    (
        "令和十一年十二月三十一日（角凧にあつては同年三月三十一日）までの間は、課さない。",
        ["2029-12-31", "2029-03-31"],
    ),
    ("税率は、百分の五（令和九年四月一日前に開始する事業年度にあつては、百分の三）とする。", ["2027-03-31"]),
    ("令和九年四月一日（以下「基準日」という。）前に揚げる凧には、課さない。", ["2027-03-31"]),
    ("令和九年二月末日前に揚げる凧には、課さない。", ["2027-02-27"]),
    ("令和九年四月一日に揚げた凧で同日前に作られたものには、課さない。", []),
    ("この法律は、令和十年三月三十一日限り、その効力を失う。", ["2028-03-31"]),
    (
        "平成二十五年四月一日から令和八年三月三十一日までの間に贈与を受けた場合には、課さない。",
        ["2026-03-31"],
    ),
    (
        "平成二十一年一月一日から平成二十二年十二月三十一日までの間に取得をした土地で所有期間が五年を超えるもの",
        [],
    ),
    ("昭和五十六年五月三十一日以前に建築された家屋には、課さない。", []),
    (
        "令和九年四月一日以後に開始する事業年度について適用し、令和九年四月一日前に開始したものは、なお従前の例による。",
        [],
    ),
    ("同条中「各年」とあるのは、「令和九年までの各年」とする。", []),
    ("譲渡の日から同日以後三年を経過する日までに届け出なければならない。", []),
    ("令和九年四月一日から施行する。", []),
]


def last_days(*lines):
    return still_meaningful(sunsets_in(lines, lambda line: named_days(line.text, Calendar())), WRITTEN_ON)


def sentence(text, paragraph="1"):
    return WordingLine(text, "", Position(paragraph), BlockKind.PARAGRAPH)


@pytest.mark.parametrize(("text", "days"), CASES)
def test_last_days(text, days):
    found = last_days(sentence(text))
    assert [str(each.day) for each in found] == days


def test_a_past_tier_is_a_cut_off_and_an_ended_paragraph_is_outlived():
    tier = WordingLine(
        "居住年が平成二十九年から令和三年までの各年である場合　一パーセント",
        "一",
        Position("1", "1"),
        BlockKind.ITEM,
    )
    found = last_days(
        sentence("令和十二年十二月三十一日までの間に住んだ場合には、控除する。"),
        tier,
        sentence("令和二年十二月三十一日までの間に住んだ場合には、更に控除する。", "2"),
    )
    assert [(each.position.paragraph, each.day.year, each.is_outlived) for each in found] == [
        ("1", 2030, False),
        ("2", 2020, True),
    ]


@pytest.mark.parametrize(
    ("words", "when", "is_over"),
    [
        ("の間に開始する各事業年度には", date(2028, 2, 29), False),
        ("の間に開始する各事業年度には", date(2028, 3, 1), True),
        ("の間に開始する各事業年度には", "令和9年12月期", False),
        ("の間に開始する各事業年度には", "令和10年3月期", True),
        ("の間に終了する各事業年度には", date(2027, 4, 1), True),
        ("の間に終了する各事業年度には", "令和9年4月期", True),
        ("の日の属する課税期間には", date(2027, 12, 25), False),
        ("の日の属する課税期間には", "令和10年分", True),
        ("の間に揚げた凧には", date(2027, 3, 31), False),
        ("の間に揚げた凧には", date(2027, 4, 1), True),
        ("の間に揚げた凧には", "令和9年分", False),
        ("の間に揚げた凧には", "令和2年分", False),  # too early is not too late
    ],
)
def test_a_last_day_is_judged_by_its_trigger(words, when, is_over):
    (sunset,) = last_days(sentence(f"令和六年四月一日から令和九年三月三十一日まで{words}、課さない。"))
    assert has_ended(sunset.trigger, when if isinstance(when, date) else parse_period(when)) is is_over


SPAN = "平成十年一月一日から令和十一年三月三十一日までの間に"


@pytest.mark.parametrize(
    ("third", "expected"),
    [
        (f"第一項の規定は、法人が{SPAN}揚げた凧については、適用しない。", [("1",)]),
        ("前二項の規定は、当分の間、適用しない。", [("1", "2")]),
        (f"第一項の規定は、法人が{SPAN}凧を揚げた場合において、糸が麻であるときは、適用しない。", []),
        (f"第一項の規定は、法人が{SPAN}揚げた凧（角凧に限る。）については、適用しない。", []),
        (f"第五条第一項の規定は、法人が{SPAN}揚げた凧については、適用しない。", []),
        ("第一項の規定は、角凧については、適用しない。", []),
    ],
)
def test_only_time_suspends(third, expected):
    wording = (sentence("凧に課する。"), sentence("糸に課する。", "2"), sentence(third, "3"))
    found = suspensions_in(wording, lambda line: named_days(line.text, Calendar()))
    assert [each.paragraphs for each in found] == expected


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
        WordingLine(text, position=Position(str(number)), kind=BlockKind.PARAGRAPH)
        for number, text in enumerate([*EARLIER, fourth], start=1)
    )
    assert paragraphs_built_on(wording, "4") == expected
