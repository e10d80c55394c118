from datetime import date

import pytest

from legal.history.commencement import ActCalendar
from legal.history.named_days import Calendar, named_days
from legal.history.wording import WordingLine
from legal.layout.blocks import BlockKind, Position

OPENING = (
    WordingLine(
        "この法律は、平成二十八年四月一日から施行する。ただし、次の各号に掲げる規定は、当該各号に定める日から施行する。",
        "",
        Position("1"),
    ),
    WordingLine("附則第七条第二項の規定　同年十月一日", "一", Position("1", "1"), BlockKind.ITEM),
    WordingLine("次に掲げる規定　令和五年十月一日", "二", Position("1", "2"), BlockKind.ITEM),
    WordingLine(
        "第五条の規定（附則第三条を除く。）並びに附則第八条から第十条までの規定",
        "イ",
        Position("1", "2", "イ"),
        BlockKind.ITEM,
    ),
    WordingLine(
        "第六条の規定　公布の日から起算して二年を超えない範囲内において政令で定める日",
        "三",
        Position("1", "3"),
        BlockKind.ITEM,
    ),
    WordingLine(
        "第九条の規定　公布の日から起算して六月を経過した日", "四", Position("1", "4"), BlockKind.ITEM
    ),
)
DEFINITIONS = (
    WordingLine(
        "附則第一条第二号に定める日（以下「五年施行日」という。）前の凧については、なお従前の例による。"
    ),
    WordingLine("五年施行日から五年施行日以後三年を経過する日（次条において「適用期限」という。）までの間"),
)
ELSEWHERE = (WordingLine("附則第一条第一号に掲げる規定の施行の日（以下「第一号施行日」という。）以後"),)


def act(opening=OPENING):
    return ActCalendar(
        date(2016, 3, 31), opening, lambda: [DEFINITIONS], lambda _: [ELSEWHERE], lambda _: Calendar()
    )


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("令和九年三月三十一日", ["2027-03-31"]),
        ("令和八年一月一日から同年二月末日まで", ["2026-01-01", "2026-02-28"]),
        (
            "令和八年四月一日（その日が休日のときは、その翌日）から同日以後一年を経過する日",
            ["2026-04-01", "2027-03-31"],
        ),
        ("令和六年一月三十一日から起算して一月を経過する日", ["2024-02-29"]),
        ("令和八年四月一日から二年を経過する日", ["2028-04-01"]),
        ("令和八年四月一日以後の譲渡の日から同日以後三年を経過する日", ["2026-04-01"]),
        ("令和八年以後の譲渡をした日の属する年の同年十二月三十一日", ["2026-12-31"]),
        ("令和八年二月三十日", []),
        ("施行日の前日", ["2016-03-31"]),
        ("五年施行日以後三年を経過する日", ["2026-09-30"]),
        ("適用期限の翌日から同日以後三年を経過する日", ["2026-10-01", "2029-09-30"]),
        ("第一号施行日", ["2016-10-01"]),
        ("附則第一条第四号に定める日", ["2016-10-01"]),
        ("附則第一条第一号に定める日から同条第二号に定める日の前日", ["2016-10-01", "2023-09-30"]),
        ("附則第一条第三号に定める日", []),
        ("附則第一条第九号に定める日", []),
        ("改正法附則第一条第二号に定める日", []),
        ("第七号施行日", []),
        ("独楽法の施行の日", []),
    ],
)
def test_a_day_is_given_only_where_the_text_fixes_it(text, days):
    assert [str(each.day) for each in named_days(text, act())] == days


@pytest.mark.parametrize(
    ("article", "paragraph", "day"),
    [("7", "2", "2016-10-01"), ("7", "1", "2016-04-01"), ("9", "1", "2023-10-01"), ("3", "1", "2016-04-01")],
)
def test_the_first_article_excepts_some_of_the_others(article, paragraph, day):
    assert str(act().commencement_of(article, paragraph)) == day


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("公布の日", date(2016, 3, 31)),
        ("独楽法の施行の日（平成二十九年四月一日）", date(2017, 4, 1)),
        ("独楽法の施行の日", None),
        ("平成二十九年四月一日までの間において政令で定める日", None),
        ("施行日", None),
    ],
)
def test_the_main_day(words, day):
    assert act((WordingLine(f"この政令は、{words}から施行する。"),)).commencement() == day
