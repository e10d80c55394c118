import pytest

from tests.support.law_xml import article
from tests.support.site import Reply


@pytest.fixture
def law(egov):
    law = egov.add("見本税法", article(1, None, "第一の文言"))
    law.amend("2022-04-01", article(1, None, "第二の文言"))
    law.amend("2024-04-01", article(1, None, "第三の文言"))
    return law


def on(tools, at):
    return tools.get_law(law_name="見本税法", article="1", at=at)["markdown"]


def state_on(tools, at):
    return tools.error("get_law", law_name="見本税法", article="1", at=at)["detail"]["state"]


def test_a_past_date_needs_history_and_the_error_says_so(law, crawl, tools):
    crawl("laws")
    error = tools.error("get_law", law_name="見本税法", article="1", at="2023-01-01")
    assert (error["code"], error["detail"]["state"]) == ("DOC_NOT_FOUND", "not_mirrored")
    assert "crawl history --law" in error["next_actions"][0]["example"]["command"]
    crawl("history")
    assert "第一の文言" in on(tools, "2022-03-31")
    assert "第二の文言" in on(tools, "2022-04-01")


def test_a_gap_is_never_filled_with_the_nearest_text_and_only_it_is_fetched_again(egov, law, crawl, tools):
    egov.faults[f"xml/{law.revisions[1].id}"] = [Reply(404)]
    crawl("laws", "history", status=1)
    assert state_on(tools, "2023-01-01") == "not_mirrored"
    assert "第一の文言" in on(tools, "2021-01-01")
    egov.requests.clear()
    crawl()
    assert egov.paths("law_file") == [f"/api/2/law_file/xml/{law.revisions[1].id}"]
    assert "第二の文言" in on(tools, "2023-01-01")


def test_a_law_existed_before_e_govs_oldest_revision(law, crawl, tools):
    del law.revisions[0]
    crawl("history")
    assert state_on(tools, "2021-01-01") == "not_mirrored"


def test_a_repealed_law_that_no_zip_holds_can_be_named(law, crawl, tools):
    law.repealed, law.tax = "2025-04-01", False
    crawl("history", "--law", "見本税法")
    assert "第二の文言" in on(tools, "2023-01-01")
    assert "廃止" in tools.get_law(law_name="見本税法", article="1")["meta"]["warnings"][0]


def test_an_unknown_name_fails_with_the_near_ones(law, crawl):
    (failure,) = crawl("history", "--law", "見本", status=1)["history"]["failures"]
    assert law.id in failure["why"]
