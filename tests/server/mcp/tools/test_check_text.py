import pytest

from tests.support.statute_examples import add_examples


def verdicts(tools, text, **more):
    citations = tools.check_text(text=text, **more)["citations"]
    assert all(text[each["start"] : each["end"]] == each["raw"] for each in citations)
    keys = ("status", "law_name", "tsutatsu", "article", "paragraph", "item", "clause")
    return [" ".join(str(each[key]) for key in keys if key in each) for each in citations]


@pytest.mark.parametrize(
    "text",
    [
        "法人税法第二十二条第二項",
        "法人税法22条2項",
        "法人税法第２２条第２項",
        "法法22②",
        "法法22Ⅱ",
        "法法22の2項",
        "法人税法22条Ⅱ",
        "法人税法22条(2)",
        "法人税法22条の2項",
        "法人税法第22条の第2項",
        "法法２２②",
        "「法人税法」第22条第2項",
        "**法人税法**第22条第2項",
        "益金の額は法人税法 第22条 第2項（所得の金額）による",
        "法人税法第22条第2項ただし書",
    ],
)
def test_every_form_of_one_citation(examples, text):
    assert verdicts(examples, text) == ["found 法人税法 22 2"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("法法34、127の2、法令18", ["found 法人税法 34", "found 法人税法 127の2", "found 法人税法施行令 18"]),
        ("「法人税法」第22条及び同法施行規則第8条", ["found 法人税法 22", "found 法人税法施行規則 8"]),
        ("法人税法（以下「法」という。）の定め。法第34条", ["found 法人税法 34"]),
        ("法人税法第22条。同条第9項", ["found 法人税法 22", "not_found 法人税法 22 9"]),
        ("法人税法第2条第1項第2号イ", ["found 法人税法 2 1 2"]),
        ("法人税法第2条第1項第2号ロ", ["not_found 法人税法 2 1 2"]),
        ("法人税法第22条第1項ただし書", ["not_found 法人税法 22 1"]),
        ("法人税法第999条", ["not_found 法人税法 999"]),
        ("法人税法第300条", ["not_found 法人税法 300"]),
        ("法人税法附則第300条", ["found 法人税法 300"]),
        ("法人税法別表第一", ["found 法人税法"]),
        ("法人税法別表第九", ["not_found 法人税法"]),
        ("法人税法第23条", ["deleted 法人税法 23"]),
        ("凧税法第1条", ["repealed 凧税法 1"]),
        ("法人税法第22条《役員給与の損金不算入》", ["caption_mismatch 法人税法 22"]),
        ("法人税法第34条（役員給与）", ["found 法人税法 34"]),
        ("架空税法第1条", ["unchecked 架空税法 1"]),
        ("民法施行令第1条", ["not_found 民法施行令 1"]),
        ("法法34、凧形法6、7", ["found 法人税法 34", "unchecked 凧形法 6", "unchecked 凧形法 7"]),
        ("法法127の2～5", ["found 法人税法 127の2", "not_found 法人税法 127の5"]),
        ("法法127の2～159", ["found 法人税法 127の2", "found 法人税法 159"]),
        ("法人税法別表第一の二", ["unchecked 法人税法"]),
        ("法人税法第22条を一旦適法に同法第34条", ["found 法人税法 22", "found 法人税法 34"]),
        ("凧協同組合法1①", ["found 凧協同組合法 1 1"]),
        ("凧の収用に関する命令第1条", ["found 凧の収用に関する命令 1"]),
        ("凧法施行法第1条、第2条", ["found 凧法施行法　抄 1", "unchecked 凧法施行法　抄 2"]),
        ("民法第一条の凧を定める政令第1条", ["found 民法 1", "found 民法第一条の凧を定める政令 1"]),
        ("たこ糸法第1条", ["found たこ糸法 1"]),
        ("法人税法第127の2", ["found 法人税法 127の2"]),
        ("法人税法127の2条", ["found 法人税法 127の2"]),
        ("法人税法第22の9条第1項", ["not_found 法人税法 22の9 1"]),
        ("法人税法22条 の 9", ["not_found 法人税法 22の9"]),
        ("法人税法22条之9", ["not_found 法人税法 22の9"]),
        ("法人税法2条1項2の9号", ["not_found 法人税法 2 1 2の9"]),
        ("法人税法2条1項の2号", ["found 法人税法 2 1 2"]),
        ("法人税法2条Ⅰ②", ["found 法人税法 2 1 2"]),
        ("法法2Ⅰ⑨", ["not_found 法人税法 2 1 9"]),
        ("旧消基通1-1-1、1-1-99", ["unchecked 消費税法基本通達 1-1-1", "unchecked 消費税法基本通達 1-1-99"]),
        ("消基通1-1-1～1-1-3", ["found 消費税法基本通達 1-1-1", "found 消費税法基本通達 1-1-3"]),
        ("消費税法基本通達１－１－４", ["deleted 消費税法基本通達 1-1-4"]),
        ("消基通1-1-99", ["not_found 消費税法基本通達 1-1-99"]),
        ("法基通9-2-99", ["unchecked 法人税基本通達 9-2-99"]),
        ("法人税法施行令第18条所基通34-1", ["found 法人税法施行令 18", "found 所得税基本通達 34-1"]),
    ],
)
def test_verdicts(examples, text, expected):
    assert verdicts(examples, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "旧法人税法第22条",
        "改正前の消基通1-1-1",
        "法人税法22-2",
        "法人税法第22条－2",
        "平29改正法附則1",
        "東京都税条例第22条",
        "第22条",
        "同法第22条",
        "財務省令第1条",
        "凧協会規則第1条",
        "凧の整備等に関する法律第1条",
        "収用に関する命令第1条",
        "法人税法第5号",
    ],
)
def test_what_cannot_be_told_is_neither_found_nor_left_out(examples, text):
    assert [each.split()[0] for each in verdicts(examples, text)] == ["unchecked"]


@pytest.mark.parametrize(
    "text",
    [
        "法令遵守",
        "30条件",
        "（平7課法8-1により追加、平元.3直法2-1により改正）",
        "この方法3つのうち",
        "第3回の会議は2026-12-25",
        "（" * 50,
    ],
)
def test_ordinary_prose_yields_nothing(examples, text):
    assert verdicts(examples, text) == []


def test_a_provision_of_another_date_says_so(examples):
    (citation,) = examples.check_text(text="法法127の2", at="2021-12-01")["citations"]
    assert citation["status"] == "not_found"
    assert "2023-10-01" in citation["reason"]


def test_a_law_or_a_date_that_is_not_mirrored_is_unchecked(egov, crawl, tools):
    add_examples(egov)
    crawl("tax-laws")
    assert verdicts(tools, "民法第999条、法基通9-2-1") == [
        "unchecked 民法 999",
        "unchecked 法人税基本通達 9-2-1",
    ]
    assert verdicts(tools, "法法127の2", at="2021-12-01") == ["unchecked 法人税法 127の2"]


def test_a_text_past_the_limit_is_refused(examples):
    assert examples.error("check_text", text="あ" * 200_001)["code"] == "INVALID_ARGUMENT"
