import re
from unittest.mock import patch

import pytest

from research import laws as module
from tests.support.builder import built
from tests.support.egov import Egov
from tests.support.law_xml import article, item, paragraph, supplement
from tests.support.specs import issues, steps, verify

INCOME = "340AC0000000033"
TOC = [("get_toc", {"law_name": "所得税法"})]
NINE = article(9, "非課税", paragraph(1, "次のものには課さない。", item(1, "甲"), item(2, "乙")))


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    with Egov() as egov:
        egov.add("所得税法", NINE, law_id=INCOME, num="昭和四十年法律第三十三号").amend(
            "2024-04-01",
            NINE,
            article(30, "退職", "本文"),
            article("30_2", None, "本文"),
            article(31, None, "削除"),
            article("57_2", "特定支出", "本文", paragraph(2, "次のもの", item(1, "甲"), item(2, "乙"))),
            supplement(article(1, "施行期日", "本文")),
            supplement(article(100, "経過措置", "本文"), amend="令和七年三月三一日法律第一号"),
        )
        merged = '<Article Num="534:535"><ArticleTitle>第五百三十四条及び第五百三十五条</ArticleTitle>'
        egov.add("民法", f"{merged}{paragraph(1, '削除')}</Article>", law_id="129AC0000000089")
        egov.add("旧称法", NINE).amend("2025-04-01", NINE, title="新称法")
        egov.add("後発法", NINE, day="2025-04-01", law_id="507AC0000000900")
        egov.add("未収録法", NINE, tax=False)
        egov.add("製造物責任法", NINE, law_id="406AC0000000085")
        numbered = [f"検証用テスト法第{n}" for n in range(1, 8)]
        others = ["所得税法施行令", "所得税法施行規則", "同名法", "同名法", "保険法"]
        for title in [*numbered, *(f"第{n}種保険法" for n in range(60)), *others]:
            egov.add(title, NINE)
        egov.add("電子計算機を使用して作成する国税関係帳簿書類の保存方法等の特例に関する法律", NINE)
        with built(
            tmp_path_factory.mktemp("verify"), "tax-laws", "history", egov=egov, profile="egov"
        ) as tools:
            yield tools


@pytest.fixture
def check(tools):
    def one(law_name="所得税法", article="9", at=None, **more):
        citation = {"article": article, **more} | ({"law_name": law_name} if law_name else {})
        return tools.verify_citations(citations=[citation], **({"at": at} if at else {}))["results"][0]

    return one


def refusal(tools, *citations, **more):
    error = tools.error("verify_citations", citations=list(citations), **more)
    assert "results" not in error
    return error


def cite(law_name="所得税法", article="9", **more):
    return {"law_name": law_name, "article": article, **more}


def verdict(result):
    return result["status"], result.get("code")


@verify(1)
def test_the_schema_is_closed_and_takes_fifty(tools):
    schema = next(tool.input_schema for tool in tools.listed() if tool.name == "verify_citations")
    citations = schema["properties"]["citations"]
    assert schema["additionalProperties"] is citations["items"]["additionalProperties"] is False
    assert citations["maxItems"] == 50
    assert issues(refusal(tools, cite(note="x")))[0][0] == "citations.0.note"
    assert issues(refusal(tools, *[cite()] * 51))[0][0] == "citations"


@verify(2)
def test_no_citations_is_an_error(tools):
    error = refusal(tools)
    assert error["code"] == "INVALID_ARGUMENT"
    assert all(word in error["hint"] for word in ("law_name", "law_id", "article", "1 件以上"))


@verify(3, 32)
def test_a_citation_must_name_its_law(tools, check):
    error = refusal(tools, cite(), {"article": "1"}, cite(" ", law_id="　"))
    assert error["code"] == "INVALID_ARGUMENT"
    assert error["error"] == "law_name と law_id のどちらも無い引用があります: citations[1], citations[2]"
    assert check(law_id=" ")["resolved_by"] == "abbreviation"


@verify(4, 16)
def test_each_citation_has_its_own_verdict(tools):
    citations = [cite(label="表示"), cite(article="999"), cite("所得税法施行")]
    answer = tools.verify_citations(citations=citations)
    assert [(each["index"], each["input"], each["status"]) for each in answer["results"]] == [
        (0, citations[0], "found"),
        (1, citations[1], "not_found"),
        (2, citations[2], "ambiguous"),
    ]
    assert answer["summary"] == {"total": 3, "found": 1, "not_found": 1, "ambiguous": 1, "all_found": False}
    assert answer["method"] == "per_citation_lookup"
    assert tools.verify_citations(citations=[cite()])["summary"]["all_found"] is True


@verify(5, 6)
def test_what_a_found_citation_carries(check):
    result = check("所法", "57の2", paragraph=2, item=1)
    assert result["law"] == {
        "law_id": INCOME,
        "title": "所得税法",
        "law_num": "昭和四十年法律第三十三号",
        "law_type": "Act",
        "url": f"https://laws.e-gov.go.jp/law/{INCOME}",
    }
    assert result["article"] == {
        "num": "57_2",
        "label": "第57条の2",
        "caption": "（特定支出）",
        "suppl_index": None,
    }
    assert (result["resolved_by"], result["paragraph"], result["item"]) == ("abbreviation", 2, "1")
    assert "next_actions" not in result


@verify(7, 31)
def test_the_id_decides_the_law(check):
    for result in (check(None, law_id=INCOME), check("民法", law_id=INCOME)):
        assert (result["status"], result["resolved_by"], result["law"]["title"]) == (
            "found",
            "law_id",
            "所得税法",
        )


@verify(8)
def test_an_item_of_a_lone_paragraph_needs_no_paragraph(check):
    result = check(item=2)
    assert (result["status"], result["paragraph"], result["item"]) == ("found", 1, "2")


@verify(9, 29)
def test_an_item_of_one_of_several_paragraphs_is_ambiguous(check):
    result = check(None, "57の2", law_id=INCOME, item=1)
    assert (*verdict(result), result["article"]["num"]) == ("ambiguous", "INVALID_ARGUMENT", "57_2")
    assert result["reason"] == "所得税法第57条の2は項が 2 個あるため、号だけではどの項の号か決まりません"
    assert steps(result) == [("add_paragraph", {"law_name": "所得税法", "article": "57の2", "paragraph": 1})]


@verify(10, 11, 23, 25)
@pytest.mark.parametrize(
    ("cited", "kept", "reason"),
    [
        ({"article": "999"}, [], "所得税法に第999条はありません"),
        ({"article": "57の2", "paragraph": 5}, ["article"], "第5項はありません"),
        ({"item": 5}, ["article", "paragraph"], "所得税法第9条第1項に第5号はありません（号は 2 個）"),
    ],
)
def test_the_parts_that_exist_are_kept(check, cited, kept, reason):
    result = check(**cited)
    assert verdict(result) == ("not_found", "ARTICLE_NOT_FOUND")
    assert [part for part in ("article", "paragraph", "item") if part in result] == kept
    assert reason in result["reason"]
    assert steps(result) == TOC


@verify(12, 26)
def test_an_unknown_name(check):
    result = check("架空法")
    assert verdict(result) == ("not_found", "LAW_NOT_FOUND")
    assert result["reason"] == "e-Gov に「架空法」という法令名はありません"
    assert steps(result) == [
        ("resolve_abbreviation", {"abbr": "架空法"}),
        ("search_law", {"keyword": "架空法"}),
    ]


@verify(13, 27)
def test_part_of_a_title_gives_candidates(check):
    result = check("所得税法施行")
    assert verdict(result) == ("ambiguous", None)
    assert [each["title"] for each in result["candidates"]] == ["所得税法施行令", "所得税法施行規則"]
    assert steps(result) == [("search_law", {"keyword": "所得税法施行"})]


def test_a_title_of_two_laws_is_ambiguous(check):
    result = check("同名法")
    assert (result["status"], len({each["law_id"] for each in result["candidates"]})) == ("ambiguous", 2)


@verify(30)
def test_five_candidates_are_given_and_all_are_counted(check):
    result = check("検証用テスト法")
    assert [each["title"] for each in result["candidates"]] == [f"検証用テスト法第{n}" for n in range(1, 6)]
    assert (
        result["reason"] == "「検証用テスト法」に完全一致する法令名が e-Gov に無く、部分一致が 7 件ありました"
    )


@verify(14, 28)
def test_a_circular_is_out_of_scope(check):
    result = check("消基通")
    assert verdict(result) == ("not_found", "OUT_OF_SCOPE")
    assert (
        result["reason"]
        == "「消費税法基本通達」は houki-nta の管轄です（houki-egov-mcp は法律・政令・省令の本文のみを扱います）"
    )
    assert steps(result) == [("delegate_to_mcp", {"mcp": "houki-nta"})]


@verify(15, 27)
def test_a_law_that_e_gov_does_not_have(check):
    unknown = check(None, law_id="999AC0000000999")
    assert unknown["reason"] == "e-Gov に law_id 999AC0000000999 の法令がありません"
    assert steps(unknown) == [("search_law", {"keyword": "999AC0000000999"})]
    early = check(None, law_id="507AC0000000900", at="2021-01-01")
    assert early["reason"] == "507AC0000000900 は 2021-01-01 の時点の e-Gov に収録されていません"
    assert verdict(unknown) == verdict(early) == ("not_found", "LAW_NOT_FOUND")
    assert [name for name, _ in steps(check("後発法", at="2021-01-01"))] == [
        "get_law_revisions",
        "search_law",
    ]


@verify(17, 33)
def test_a_law_named_many_times_is_looked_up_once(tools):
    by_id = [{"law_id": INCOME, "article": num} for num in ("9", "30", "57の2")]
    with (
        patch.object(module, "look_up_law", wraps=module.look_up_law) as names,
        patch.object(module, "edition_on", wraps=module.edition_on) as texts,
    ):
        assert tools.verify_citations(citations=by_id + [cite("保険法")] * 3)["summary"]["found"] == 6
    assert (names.call_count, texts.call_count) == (1, 2)


@verify(18, 25)
@pytest.mark.parametrize("written", ["三〇", "三十二十", "534:", "条"])
def test_an_unreadable_article_number(check, written):
    result = check(article=written)
    assert (verdict(result), steps(result)) == (("not_found", "INVALID_ARTICLE_NUM"), TOC)


@verify(19, 34, 35, 36)
def test_what_the_store_cannot_say_fails_the_whole_call(tools):
    error = refusal(tools, cite(), cite("未収録法"))
    assert (error["code"], error["detail"]) == ("DOC_NOT_FOUND", {"state": "not_mirrored", "citations": [1]})
    assert "citations[1]" in error["error"]
    assert steps(error)[-1] == ("verify_citations", {"citations": [cite()]})


@verify(20)
def test_the_note_states_what_was_checked(tools):
    notes = {tools.verify_citations(citations=[cite(name)])["note"] for name in ("所得税法", "架空法")}
    (note,) = notes
    assert all(
        words in note
        for words in ("主張を支えるかどうかは判定していません", "最大 5 件", "code は付きません", "SOURCE_*")
    )


@verify(21)
@pytest.mark.parametrize("given", [{}, {"at": "2024-04-01"}])
def test_meta(tools, given):
    meta = tools.verify_citations(citations=[cite()], **given)["meta"]
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", meta.pop("retrieved_at"))
    assert meta == {"at": given.get("at")}


@verify(22)
def test_at_chooses_the_text(check):
    assert check(article="57の2", at="2024-03-31")["reason"] == "所得税法に第57条の2はありません"
    assert check(article="57の2", at="2024-04-01")["status"] == check(at="2024-03-31")["status"] == "found"


@verify(24, 25)
@pytest.mark.parametrize(
    ("written", "reason"),
    [
        (0, "号番号は 1 以上の整数で指定してください: 0"),
        (1.5, "号番号は 1 以上の整数で指定してください: 1.5"),
        ("abc", "号番号の形式が不正です"),
    ],
)
def test_an_unreadable_item_number(check, written, reason):
    result = check(item=written)
    assert verdict(result) == ("not_found", "INVALID_ARTICLE_NUM")
    assert (result["article"]["num"], result["paragraph"], "item" in result) == ("9", 1, False)
    assert reason in result["reason"]
    assert steps(result) == TOC


@verify(37)
def test_articles_deleted_together(check):
    assert (
        check("民法", "534:535")["article"].items()
        >= {"num": "534:535", "label": "第534条及び第535条"}.items()
    )
    one = check("民法", "534")
    assert (one["reason"], one["deleted_range"]["num"]) == ("民法に第534条はありません", "534:535")


def test_a_deleted_article_is_flagged(check):
    assert (check(article="31")["deleted"], "deleted" in check(article="30")) == (True, False)


@verify(38)
@pytest.mark.parametrize(
    ("written", "num"),
    [
        ("第三十条の二", "30_2"),
        ("30の2", "30_2"),
        ("30条の2", "30_2"),
        ("３０", "30"),
        ("第30条", "30"),
        ("三十", "30"),
    ],
)
def test_article_numbers_as_people_write_them(check, written, num):
    assert check(article=written)["article"]["num"] == num


@verify(39)
@pytest.mark.parametrize("name", ["電子帳簿保存法", "所得税法施行令"])
def test_a_name_with_no_id_in_the_dictionary_goes_by_title(check, name):
    assert check(name).items() >= {"status": "found", "resolved_by": "exact_title"}.items()


@verify(40)
@pytest.mark.parametrize(
    ("at", "message"),
    [
        *[(at, "YYYY-MM-DD の形で指定してください") for at in ("2024/04/01", "20240401", "2024-4-1")],
        ("2026-02-30", "暦に無い日付です"),
    ],
)
def test_a_bad_date(tools, at, message):
    assert issues(refusal(tools, cite(), at=at)) == [("at", message)]


@verify(41, 47)
@pytest.mark.parametrize("name", ["paragraph", "suppl_index"])
@pytest.mark.parametrize(
    ("value", "message"), [(0, "1 以上で指定してください"), (1.5, "整数で指定してください")]
)
def test_counts_start_at_one(tools, name, value, message):
    assert issues(refusal(tools, cite(), cite(**{name: value}))) == [(f"citations.1.{name}", message)]


@verify(42)
def test_an_empty_article(tools):
    assert issues(refusal(tools, cite(article=""))) == [("citations.0.article", "空文字は指定できません")]
    error = refusal(tools, cite(), cite(article=" "))
    assert error["error"] == "citations[1].article が空です"
    assert issues(error) == [("citations.1.article", "空白だけは指定できません")]


@verify(43)
def test_our_own_fault_is_an_internal_error(tools):
    with patch.object(module, "edition_on", side_effect=RuntimeError("boom")):
        error = refusal(tools, cite())
    assert (error["code"], error["error"]) == ("INTERNAL_ERROR", "内部エラーが発生しました: boom")
    assert error["detail"] == {"cause": "boom"}


@verify(44)
@pytest.mark.parametrize(("typed", "title"), [("ＰＬ法", "製造物責任法"), ("所法　", "所得税法")])
def test_full_width_names(check, typed, title):
    assert check(typed)["law"]["title"] == title


@verify(45)
def test_the_exact_title_wins_among_any_number_and_is_that_of_the_date(check):
    assert check("保険法")["law"]["title"] == "保険法"
    assert check("旧称法", at="2021-01-01")["law"]["title"] == "旧称法"
    assert check("新称法")["law"]["title"] == "新称法"


@verify(46)
def test_an_article_only_in_a_supplement_is_not_found(check):
    result = check(article="100")
    assert verdict(result) == ("not_found", "ARTICLE_NOT_FOUND")
    assert (
        result["reason"]
        == "所得税法の本則に第100条はありません。附則に同じ番号の条があります: 附則(2) 令和七年三月三一日法律第一号"
    )
    assert steps(result) == [("get_law", {"law_name": "所得税法", "article": "100", "suppl_index": 2}), *TOC]
    assert check(article="1")["reason"].endswith("附則(1) 制定時")


@verify(47)
def test_suppl_index_looks_in_that_supplement(check):
    found = check(article="100", suppl_index=2)["article"]
    assert found == {"num": "100", "label": "附則(2) 第100条", "caption": "（経過措置）", "suppl_index": 2}
    assert check(suppl_index=999)["reason"] == "所得税法に附則(999)はありません（附則は 2 本）"
    assert check(suppl_index=2)["reason"] == "所得税法の附則(2)に第9条はありません"


@verify(48)
def test_a_date_before_e_govs_records(tools):
    assert issues(refusal(tools, cite(), at="2000-01-01")) == [("at", "e-Gov が受け付ける時点の範囲の外です")]
