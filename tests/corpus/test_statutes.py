"""Values that other tools get wrong, on the recorded statutes."""

import pytest

pytestmark = pytest.mark.xdist_group("corpus")


def cited(provisions):
    return [(each["law_name"], each["article"], each.get("paragraph")) for each in provisions]


def test_a_name_is_matched_whole(corpus):
    assert corpus.get_toc(law_name="保険法", depth=1)["meta"]["law_id"] == "420AC0000000056"
    (partial,) = corpus.verify_citations(citations=[{"law_name": "所得税法施行", "article": "1"}])["results"]
    assert {"所得税法施行令", "所得税法施行規則"} <= {each["title"] for each in partial["candidates"]}
    assert corpus.search_fulltext(keyword="法法2条")["hits"][0]["law_title"] == "法人税法"


def test_an_article_of_a_supplement_is_offered_and_not_given(corpus):
    error = corpus.error("get_law", law_name="消費税法", article="100")
    assert 27 in [step["example"].get("suppl_index") for step in error["next_actions"]]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"law_name": "民法", "article": "534"}, "第534条及び第535条"),
        ({"law_name": "相続税法", "article": "16"}, "| 六億円を超える金額 | 百分の五十五 |"),
        ({"law_name": "所得税法", "article": "89"}, "| 四千万円を超える金額 | 百分の四十五 |"),
        ({"law_name": "消費税法", "article": "2", "paragraph": 1, "item": 8}, "八 資産の譲渡等　事業として"),
        ({"law_name": "刑法", "article": "235", "at": "2021-12-01"}, "十年以下の懲役"),
        ({"law_name": "刑法", "article": "235"}, "十年以下の拘禁刑"),
    ],
)
def test_texts(corpus, arguments, words):
    assert words in corpus.get_law(**arguments)["markdown"]


def test_absent_at_a_date_is_told_from_not_held_at_it(corpus):
    assert (
        corpus.error("get_law", law_name="消法", article="57の2", at="2021-12-01")["code"]
        == "ARTICLE_NOT_FOUND"
    )
    assert (
        corpus.error("get_law", law_name="民法", article="1", at="2021-12-01")["detail"]["state"]
        == "not_mirrored"
    )


@pytest.mark.parametrize(
    ("keyword", "law", "article"),
    [("失踪", "民法", "30"), ("青色申告 取消", "法人税法", "127"), ("解雇予告", "労働基準法", "20")],
)
def test_search(corpus, keyword, law, article):
    hits = corpus.search_fulltext(keyword=keyword, limit=3)["hits"]
    assert (law, article) in [(hit["law_title"], hit["article_num"]) for hit in hits]


def test_a_law_with_no_articles_is_searched(corpus):
    assert corpus.search_fulltext(keyword="今般改暦ノ儀")["hits"][0]["law_id"] == "105DF0000000337"


def test_the_same_paragraph_is_the_one_last_cited(corpus):
    references = corpus.trace_article(law_name="消費税法", article="30", paragraph=4)["references"]
    same = next(each for each in references if each["raw"].startswith("同項"))
    assert cited(same["targets"]) == [("消費税法", "30", 2)]


def test_delegation_and_special_measures(corpus):
    delegated = cited(corpus.trace_article(law_name="所得税法", article="57の2")["delegated_to"])
    assert {("所得税法施行令", "167の3"), ("所得税法施行規則", "36の5")} <= {each[:2] for each in delegated}
    citing = cited(corpus.trace_article(law_name="所得税法", article="86")["cited_by"])
    assert ("租税特別措置法", "41の16の2") in [each[:2] for each in citing]


def test_a_list_of_grounds(corpus):
    citations = corpus.check_text(text="法法34、54、54の2、法令69、法規22の3、法基通9-2-13")["citations"]
    assert [(each.get("law_name"), each.get("article") or each["clause"]) for each in citations] == [
        *(("法人税法", number) for number in ("34", "54", "54の2")),
        ("法人税法施行令", "69"),
        ("法人税法施行規則", "22の3"),
        (None, "9-2-13"),
    ]
    assert [each["status"] for each in citations] == ["found"] * 6
