from datetime import date

import pytest

from legal.address import ANY_LAW, StatuteAddress
from legal.history.named_days import Calendar, named_days
from legal.history.rule_sentences import rules_in
from legal.history.transitional import Effect, Reach
from legal.history.triggers import triggers_in
from legal.text.periods import parse_period
from legal.tracing.address_ranges import path_of

DAY = "令和七年四月一日"


def rule_of(sentence):
    ((_, rule),) = rules_in(sentence, "1", named_days(sentence, Calendar()))
    return rule


@pytest.mark.parametrize(
    ("words", "label", "covered", "open_", "outside"),
    [
        ("令和七年分以後の所得税", "令和7年分以後", "2025-01-01", "令和7年3月期", "令和6年分"),
        (
            "令和元年分（その年分をいう。）以前の所得税",
            "令和元年分以前",
            "平成30年分",
            "令和2年3月期",
            "令和2年分",
        ),
        (
            f"{DAY}以後に開始する事業年度",
            "令和7年4月1日以後に開始する事業年度",
            "令和8年3月期",
            "2026-03-30",
            "令和7年分",
        ),
        (
            f"{DAY}前に終了した課税期間",
            "令和7年3月31日以前に終了する課税期間",
            "令和7年3月期",
            "2025-01-01",
            "令和7年分",
        ),
        (
            f"{DAY}以後に課税期間が終了する国税",
            "令和7年4月1日以後に終了する課税期間",
            "令和7年分",
            "2025-01-01",
            "令和6年分",
        ),
        (
            f"{DAY}から令和八年九月三十日までの日の属する各課税期間",
            "令和7年4月1日から令和8年9月30日までの日の属する課税期間",
            "令和8年分",
            "2026-12-25",
            "令和9年分",
        ),
        (
            f"{DAY}後に取得する同項に規定する凧",
            "令和7年4月2日以後に取得する凧",
            "2025-04-02",
            "令和7年分",
            "2025-04-01",
        ),
        (
            f"{DAY}以後に開始する相続",
            "令和7年4月1日以後に開始する相続",
            "2025-04-01",
            "令和7年分",
            "2025-03-31",
        ),
        (
            f"{DAY}以後に法定申告期限が到来する国税",
            "令和7年4月1日以後に法定申告期限が到来する国税",
            "令和7年3月期",
            "令和6年12月期",
            "令和6年分",
        ),
    ],
)
def test_a_trigger_and_the_periods_that_it_covers(words, label, covered, open_, outside):
    (stated,) = triggers_in(words, named_days(words, Calendar()))
    verdicts = [stated.trigger.covers(parse_period(each)) for each in (covered, open_, outside)]
    assert (stated.trigger.label, verdicts) == (label, [True, None, False])


@pytest.mark.parametrize(
    ("listed", "place", "reach"),
    [
        ("第五条（第二項を除く。）", ("5", "1"), Reach.PROVISION),
        ("第五条（第二項を除く。）", ("5", "2"), Reach.NONE),
        ("第五条（第二項を除く。）", ("5",), Reach.PROVISION),
        ("第五条第一項（第二号及び第四号に係る部分に限る。）", ("5", "1", "4"), Reach.PROVISION),
        ("第五条第一項（第二号及び第四号に係る部分に限る。）", ("5", "1", "3"), Reach.NONE),
        ("第五条（第九条において準用する場合を含む。）", ("9",), Reach.NONE),
        ("第三章第一節及び第二節", ("5",), Reach.DIVISION),
        ("第二章", ("5",), Reach.NONE),
        ("", ("5",), Reach.LAW),
        ("（第五条の規定を除く。）", ("5",), Reach.NONE),
    ],
)
def test_how_closely_a_rule_names_a_place(listed, place, reach):
    rule = rule_of(f"新法{listed}の規定は、{DAY}以後の凧について適用する。")
    assert rule.reach(StatuteAddress(ANY_LAW, *place), path_of("第3章第2節")) is reach


@pytest.mark.parametrize(
    ("sentence", "effect", "period", "covered"),
    [
        (
            f"{DAY}前に揚げた旧法第七条の凧については、なお従前の例による。",
            Effect.KEEPS_OLD,
            "令和8年分",
            False,
        ),
        (
            f"{DAY}前に凧を売った法人の同日以後に開始する事業年度については、旧法第七条の規定は、なおその効力を有する。",
            Effect.STAYS_IN_EFFECT,
            "令和9年3月期",
            None,
        ),
        (
            "令和九年三月三十一日までの間における消費税法第八条の規定の適用については、同条中「甲」とあるのは、「乙」とする。",
            Effect.MEANWHILE,
            "令和8年分",
            True,
        ),
        (
            f"新法第五条の規定は、{DAY}以後に行う合併（契約が同日前であるものを除く。）について適用する。",
            Effect.APPLIES,
            "2025-03-01",
            False,
        ),
        (
            "新法第五条の法人が古くからある場合には、同条の規定は、令和十年分以後の税について適用する。",
            Effect.APPLIES,
            "令和8年分",
            None,
        ),
    ],
)
def test_a_rules_effect(sentence, effect, period, covered):
    rule = rule_of(sentence)
    assert (rule.effect, rule.covers(parse_period(period))) == (effect, covered)


def test_one_rule_can_be_for_several_laws():
    sentence = f"改正後の法人税法、改正後の国税通則法及び新措置法の規定は、{DAY}以後の凧について適用する。"
    names = [name for name, _ in rules_in(sentence, "1", named_days(sentence, Calendar()))]
    assert sorted(names) == ["改正後の国税通則法", "改正後の法人税法", "新措置法"]


def test_a_day_left_to_an_order_is_open_until_the_revision_fixes_it():
    rule = rule_of("新法第五条の規定は、附則第一条第三号に定める日以後に行う交換について適用する。")
    assert (rule.label, rule.covers(parse_period("令和8年分"))) == ("", None)
    assert rule.commencing(date(2025, 5, 21)).label == "令和7年5月21日以後に行う交換"
