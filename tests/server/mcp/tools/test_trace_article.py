import pytest

from tests.support.law_xml import article
from tests.support.statute_examples import add_examples


def named(provisions):
    return [
        "/".join(str(each[key]) for key in ("law_name", "article", "paragraph") if key in each)
        for each in provisions
    ]


def test_references_are_resolved_in_text_order(examples):
    references = examples.trace_article(law_name="法法", article="22")["references"]
    assert [(each["raw"], named(each["targets"])) for each in references][:7] == [
        ("前項", ["法人税法/22/1"]),
        ("第二項", ["法人税法/22/2"]),
        ("同項", ["法人税法/22/2"]),
        ("民法第一条", ["民法/1"]),
        ("前二項", ["法人税法/22/2", "法人税法/22/3"]),
        ("第三十四条第一項", ["法人税法/34/1"]),
        ("第二項", ["法人税法/34/2"]),
    ]


def test_a_quoted_paragraph_that_does_not_exist_stays_unresolved(examples):
    last = examples.trace_article(law_name="法法", article="22", paragraph=4)["references"][-1]
    assert (last["raw"], last["targets"], bool(last["unresolved"])) == ("第三項", [], True)


def test_delegation_goes_down_to_the_article_and_special_measures_come_first(examples):
    answer = examples.trace_article(law_name="法法", article="22")
    assert [(each["law_name"], each["article"]) for each in answer["delegated_to"]] == [
        ("法人税法施行令", "18")
    ]
    assert (answer["cited_by"][0]["law_name"], answer["cited_by"][0]["article"]) == ("租税特別措置法", "61")
    assert examples.trace_article(law_name="法法", article="22", paragraph=1)["delegated_to"] == []


def test_guidance_that_cites_it(examples):
    guidance = examples.trace_article(law_name="法法", article="34")["guidance"]
    assert ("tax-answer", "5001") in [(each["docType"], each.get("docId")) for each in guidance]


@pytest.mark.parametrize("order", [("tax-answer", "tax-laws", "laws"), ("laws", "tax-answer")])
def test_the_order_of_crawls_does_not_matter(egov, nta, crawl, tools, order):
    add_examples(egov)
    for source in order:
        crawl(source)
    assert [each["law_name"] for each in tools.trace_article(law_name="民法", article="1")["cited_by"]] == [
        "法人税法"
    ]
    assert [each["docId"] for each in tools.trace_article(law_name="法法", article="34")["guidance"]] == [
        "5001"
    ]


def test_incoming_references_follow_a_revision_into_force_and_a_daily_sync(egov, crawl, tools, move_to):
    def citing(number):
        return [each["law_name"] for each in tools.trace_article(law_name="凧法", article=number)["cited_by"]]

    egov.add("凧法", *(article(n, "見本", "凧を揚げる。") for n in (1, 2, 3)))
    other = egov.add("糸法", article(1, "見本", "凧法第一条の例による。"))
    other.amend("2026-12-27", article(1, "見本", "凧法第二条の例による。"))
    crawl("laws")
    assert (citing("1"), citing("2")) == (["糸法"], [])
    move_to("2026-12-28")
    assert (citing("1"), citing("2")) == ([], ["糸法"])
    other.amend("2026-12-28", article(1, "見本", "凧法第三条の例による。"))
    crawl()
    assert (citing("2"), citing("3")) == ([], ["糸法"])
