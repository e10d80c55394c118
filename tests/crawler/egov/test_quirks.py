"""Where the real e-Gov contradicts itself, lags, or sends something unreadable."""

import pytest

from tests.support.law_xml import article
from tests.support.site import Reply

UNDATED = "政令で定める日"


def text(words):
    return article(1, "趣旨", words)


@pytest.fixture
def get(tools):
    return lambda **more: tools.get_law(law_name="見本税法", article="1", **more)


def pending(answer):
    return [each["law_revision_id"] for each in answer["meta"]["pending_amendments"]]


def name_in_catalogue(egov, revision):
    egov.edit_catalogue = lambda rows: rows[0]["revision_info"].update(law_revision_id=revision.id)


@pytest.mark.parametrize("list_fails", [False, True])
def test_a_lagging_catalogue_never_takes_a_law_back(egov, law, crawl, get, list_fails):
    law.amend("2026-06-01", text("次の文言"))
    crawl("laws", "history")
    name_in_catalogue(egov, law.revisions[0])
    egov.faults["law_revisions"] = [Reply(503)] * 6 if list_fails else []
    meanwhile = []
    egov.before_reply = lambda path: meanwhile.append("次の文言" in get()["markdown"])
    crawl("laws", status=1 if list_fails else 0)
    assert egov.paths("law_revisions")
    assert set(meanwhile) == {True}
    assert "次の文言" in get()["markdown"]


def test_a_new_revision_and_its_text_arrive_together(egov, law, crawl, get):
    crawl("laws")
    law.amend("2026-06-01", text("次の文言"))
    meanwhile = []
    egov.before_reply = lambda path: meanwhile.append("初めの文言" in get()["markdown"])
    crawl()
    assert (set(meanwhile), "次の文言" in get()["markdown"]) == ({True}, True)


def test_a_text_that_the_catalogue_shows_superseded_is_not_served(egov, law, crawl, tools):
    crawl("laws")
    law.amend("2026-06-01", text("次の文言"))
    egov.faults["law_revisions"] = [Reply(503)] * 6
    crawl(status=1)
    assert tools.error("get_law", law_name="見本税法", article="1")["detail"]["state"] == "not_mirrored"


def test_a_catalogue_ahead_of_the_list_is_followed(egov, law, crawl, get):
    crawl("laws")
    egov.faults["law_revisions"] = [egov.answer(f"/api/2/law_revisions/{law.id}")]
    law.amend("2026-06-01", text("次の文言"))
    crawl()
    assert "次の文言" in get()["markdown"]


@pytest.mark.parametrize("list_fails", [False, True])
@pytest.mark.parametrize("comment", [UNDATED, None])
def test_a_redated_placeholder_is_pending_once(egov, law, crawl, get, move_to, comment, list_fails):
    announced = law.amend("2027-06-20", text("次の文言"), comment=UNDATED)
    crawl("laws")
    announced.day, announced.comment, announced.published = "2027-04-01", comment, {"2026-12-26"}
    move_to("2026-12-26")
    egov.faults["law_revisions"] = [Reply(503)] * 6 if list_fails else []
    crawl(status=1 if list_fails else 0)
    assert pending(get()) == [announced.id]


def test_a_further_stage_of_an_amendment_leaves_its_placeholder(egov, law, crawl, get, move_to):
    last = law.amend("2027-06-20", text("最後の文言"), number=7, comment=UNDATED)
    crawl("laws")
    first = law.amend("2027-04-01", text("次の文言"), number=7, published={"2026-12-26"})
    move_to("2026-12-26")
    egov.faults["law_revisions"] = [Reply(503)] * 6
    crawl(status=1)
    crawl()
    assert pending(get()) == [first.id, last.id]
    egov.requests.clear()
    crawl()
    assert egov.paths("law_revisions") == []


def test_after_months_an_overtaken_placeholder_no_longer_warns(law, crawl, get, move_to):
    announced = law.amend("2027-02-01", text("次の文言"), comment=UNDATED)
    crawl("laws")
    announced.day, announced.comment = "2027-01-15", None
    law.amend("2027-04-01", text("最後の文言"))
    move_to("2027-07-01")
    assert any("可能性" in warning for warning in get()["meta"]["warnings"])
    crawl()
    answer = get()
    assert ("最後の文言" in answer["markdown"], answer["meta"].get("warnings"), pending(answer)) == (
        True,
        None,
        [],
    )


@pytest.mark.parametrize(
    ("spoil", "absence"),
    [
        (lambda row: row["revision_info"].update(law_revision_id="?"), "LAW_NOT_FOUND"),
        (lambda row: row["law_info"].update(law_num=None), "DOC_NOT_FOUND"),
        (lambda row: row["law_info"].update(promulgation_date="0000-00-00"), "DOC_NOT_FOUND"),
        (lambda row: row.update(revision_info=None), "DOC_NOT_FOUND"),
        (lambda row: row.clear(), "DOC_NOT_FOUND"),
    ],
)
def test_a_bad_row_in_the_catalogue_is_reported_and_the_rest_go_in(
    egov, law, crawl, get, tools, spoil, absence
):
    egov.add("別の法", text("文言"), tax=False)
    egov.edit_catalogue = lambda rows: spoil(rows[1])
    run = crawl("tax-laws", status=1)["tax-laws"]
    assert (run["outcome"], len(run["failures"])) == ("incomplete", 1)
    assert "初めの文言" in get()["markdown"]
    assert tools.error("get_law", law_name="存在しない法", article="1")["code"] == absence


def test_a_catalogue_of_bad_rows_is_a_failure(egov, law, crawl):
    egov.add("別の法", text("文言"))
    egov.edit_catalogue = lambda rows: [row.clear() for row in rows]
    assert crawl("laws", status=1)["laws"]["outcome"] == "failed"


def test_a_daily_zip_with_no_rows_is_reported_once_and_later_days_go_in(egov, law, crawl, get, move_to):
    crawl("laws")
    law.amend("2028-04-01", text("将来の文言"), published={"2026-12-27"})
    move_to("2026-12-28")
    egov.faults["20261226"] = [egov.empty_zip("2026-12-26")] * 9
    failures = crawl(status=1)["laws"]["failures"]
    assert failures == [{"what": "the zip of 2026-12-26", "why": "it holds no laws"}]
    assert "将来の文言" in get(at="2028-04-01")["markdown"]
    crawl()


def test_the_bulk_zip_gets_past_a_daily_zip_that_stays_broken(egov, law, crawl, tools, move_to):
    crawl("laws")
    move_to("2026-12-28")
    egov.faults["20261226"] = [b"<html></html>"] * 99
    assert crawl(status=1)["laws"]["outcome"] == "failed"
    assert crawl("--refresh", status=1)["laws"]["outcome"] == "incomplete"
    assert tools.mirror_status()["sources"]["laws"]["last_sync_date"] == "2026-12-28"


def test_a_law_that_only_the_bulk_zip_lacks_is_still_in_force_tomorrow(egov, law, crawl, get, move_to):
    other = egov.add("別の法", text("文言"))
    crawl("laws")
    egov.laws = [other]
    egov.faults["file_section=1"] = [egov.bulk_zip()]
    egov.laws = [law, other]
    crawl("--refresh")
    move_to("2026-12-26")
    assert "初めの文言" in get()["markdown"]


def test_a_repealed_law_that_keeps_its_effect_stays_searchable(law, egov, crawl, get, tools, move_to):
    egov.add("別の法", text("文言"))
    crawl("laws")
    law.repealed, law.remains_in_force = "2026-12-26", True
    move_to("2026-12-27")
    crawl("--refresh")
    move_to("2026-12-28")
    assert "初めの文言" in get()["markdown"]
    assert tools.search_fulltext(keyword="初めの文言")["total"] == 1
