import pytest

from render.answers import as_text
from tests.support.law_xml import article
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


def test_a_law_or_a_date_that_is_not_mirrored_is_unchecked(egov, build, tools):
    add_examples(egov)
    build("tax-laws")
    assert verdicts(tools, "民法第999条、法基通9-2-1") == [
        "unchecked 民法 999",
        "unchecked 法人税基本通達 9-2-1",
    ]
    assert verdicts(tools, "法法127の2", at="2021-12-01") == ["unchecked 法人税法 127の2"]


def test_a_text_past_the_limit_is_refused(examples):
    assert examples.error("check_text", text="あ" * 200_001)["code"] == "INVALID_ARGUMENT"


def only(tools, text, **more):
    (citation,) = tools.check_text(text=text, **more)["citations"]
    return citation


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("タックスアンサーNo.5001", {"status": "found", "docType": "tax-answer", "docId": "5001"}),
        ("昭和60年6月5日付直法2-58", {"status": "found", "docType": "kobetsu"}),
        ("令和6年国税庁告示第15号", {"status": "found", "docType": "kokuji"}),
        ("平成12年3月8日裁決", {"status": "found", "docType": "saiketsu"}),
        ("令和6年4月11日裁決", {"status": "found", "docType": "saiketsu"}),
        ("平成12年3月9日裁決", {"status": "unchecked", "kind": "saiketsu"}),
        ("平成12年2月30日裁決", {"status": "not_found", "docType": "saiketsu"}),
        ("直法2-58", {"status": "unchecked", "kind": "document"}),
        ("最判平成16年12月16日", {"status": "unchecked", "kind": "judgment"}),
        ("東京都税条例第22条", {"status": "unchecked", "kind": "ordinance", "article": "22"}),
        ("法法 令7改正法附則1", {"status": "found", "law_name": "法人税法", "suppl_index": 2}),
        ("令和7年改正法附則第1条第2項", {"status": "not_found", "law_name": "法人税法"}),
        ("令和3年改正法附則第9条", {"status": "unchecked", "kind": "amending_law"}),
        ("法法 令9876改正法附則1", {"status": "unchecked"}),
        ("法人税法は益金を定める（22条2項）。", {"status": "found", "inferred": True, "article": "22"}),
        ("法人税法は益金を定める（99条）。", {"status": "unchecked", "inferred": True, "article": "99"}),
        ("法人税法第1\n27条", {"status": "found", "article": "127"}),
    ],
)
def test_each_kind_of_citation_has_its_verdict(examples, text, expected):
    citation = only(examples, text)
    assert {key: citation.get(key) for key in expected} == expected
    assert text[citation["start"] : citation["end"]] == citation["raw"]


def test_a_wrong_date_is_shown_the_document_of_that_number(examples):
    citation = only(examples, "昭和60年6月6日付直法2-58")
    assert citation["status"] == "unchecked"
    assert [each["cite"] for each in citation["candidates"]] == ["昭和60年6月5日付直法2-58"]


@pytest.mark.parametrize(
    ("amendment", "number", "status", "judged_on"),
    [
        ("令和7年法律第1号", "127条の2", "not_found", "2023-09-30"),
        ("令和7年法律第1号", "159条", "found", "2023-09-30"),
        ("平成10年法律第5号", "159条", "unchecked", None),
    ],
)
def test_an_earlier_text_is_never_judged_by_todays(examples, amendment, number, status, judged_on):
    citation = only(examples, f"法人税法（{amendment}による改正前のもの）{number}")
    assert (citation["status"], citation.get("judged_on")) == (status, judged_on)


def test_a_text_refers_to_its_own_articles(examples):
    answer = examples.check_text(text="第1条（目的）\n第2条と第5条による。\n第2条（範囲）\n別表1のとおり。")
    (citation,) = answer["citations"]
    assert (citation["raw"], [each["kind"] for each in citation["findings"]]) == ("第5条", ["own_article"])
    assert (answer["summary"]["own_references"], answer["summary"]["findings"]) == (3, 1)


def test_a_text_with_no_citation_says_so(examples):
    assert "1 件も" in examples.check_text(text="凧を揚げた。")["note"]


def test_only_problems_keeps_what_changed_since_a_day(examples):
    text = "法法34①、法法159、法法999"
    answer = examples.check_text(text=text, only_problems=True, since="令和5年1月1日")
    assert [each["raw"] for each in answer["citations"]] == ["法法159", "法法999"]
    assert answer["citations"][0]["notices"][0]["kind"] == "changed"
    assert answer["summary"]["total"] == 3
    assert [each["raw"] for each in examples.check_text(text=text, only_problems=True)["citations"]] == [
        "法法999"
    ]


def test_a_long_answer_goes_on_from_its_cursor(examples):
    text = "、".join(f"法人税法第{number}条" for number in range(500, 540))
    pages = [examples.check_text(text=text, max_chars=3000)]
    while "next_cursor" in pages[-1]:
        pages.append(examples.check_text(text=text, max_chars=3000, cursor=pages[-1]["next_cursor"]))
    assert len(pages) > 1
    assert all(len(as_text(page)) <= 3000 for page in pages)
    assert [each for page in pages for each in page["citations"]] == examples.check_text(text=text)[
        "citations"
    ]


def test_a_law_that_keeps_effect_after_its_repeal_says_so(egov, build, tools):
    law = egov.add("凧税法", article(1, "趣旨", "凧に課税する。"))
    law.repealed, law.remains_in_force = "2022-04-01", True
    egov.add("糸税法", article(1, "趣旨", "糸に課税する。"))
    build("tax-laws", "history")
    citation = only(tools, "凧税法第1条", only_problems=True)
    assert "なお効力を有する" in citation["reason"]
    assert (citation["status"], citation["notices"][0]["kind"]) == ("found", "withdrawn")


def test_a_page_that_came_garbled_is_not_taken_for_the_document(egov, nta, build, tools):
    add_examples(egov)
    path = "/taxes/shiraberu/taxanswer/hojin/5002.htm"
    words = "指定されたページを表示できませんでした".encode("cp932").decode(errors="replace")
    nta.pages[path] = (
        f'<meta charset="utf-8"><div id="bodyArea"><h1>{words}</h1><p>{words}</p></div>'.encode()
    )
    build("tax-laws", "tax-answer")
    citations = tools.check_text(text="タックスアンサーNo.5001、タックスアンサーNo.5002")["citations"]
    assert [each["status"] for each in citations] == ["found", "unchecked"]
    assert tools.error("read", cite="タックスアンサーNo.5002")["code"] == "DOC_NOT_FOUND"


def test_claims_are_paged_with_the_citations_and_the_period_is_named(examples):
    text, seen, cursor = "限度額は年600万円である。\n法法22②による。\n" * 40, [], None
    while True:
        answer = examples.check_text(
            text=text, period="2026年3月期", max_chars=4000, **({"cursor": cursor} if cursor else {})
        )
        seen += [each["start"] for each in answer["claims"] if each["kind"] == "figure"]
        if not (cursor := answer.get("next_cursor")):
            break
    assert seen == [at for at in range(len(text)) if text.startswith("600万円", at)]
    assert answer["summary"]["period"] == "令和8年3月期"
