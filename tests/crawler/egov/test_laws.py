"""The first crawl, and staying current."""

import pytest

from tests.support.client import houki
from tests.support.law_xml import article
from tests.support.site import Reply

BULK = "file_section=1"


def text(words):
    return article(1, "趣旨", words)


@pytest.fixture
def read(tools):
    return lambda law_name="見本税法", **more: tools.get_law(law_name=law_name, article="1", **more)[
        "markdown"
    ]


def test_a_first_crawl_reads_the_catalogue_and_the_bulk_zip(egov, law, crawl, read):
    assert crawl("laws")["laws"]["counts"] == {"stored": 1}
    assert egov.paths() == [
        "/robots.txt",
        "/api/2/laws?limit=1000&offset=0",
        "/bulkdownload?file_section=1&only_xml_flag=true",
    ]
    assert "初めの文言" in read()


def test_one_unreadable_file_is_reported_and_the_rest_go_in(egov, law, crawl, read, tools):
    broken = egov.add("壊れた法", text("文言"))
    broken.revisions[0].xml = b"<Law><LawBody>"
    run = crawl("laws", status=1)["laws"]
    assert (run["outcome"], run["failures"][0]["what"]) == ("incomplete", broken.revisions[0].id)
    assert "初めの文言" in read()
    assert tools.error("get_law", law_name="壊れた法", article="1")["detail"]["state"] == "not_mirrored"


def test_a_zip_is_imported_with_no_network_and_proves_no_absence(egov, law, crawl, read, tools, tmp_path):
    (tmp_path / "all.zip").write_bytes(egov.bulk_zip())
    crawl("--from", tmp_path / "all.zip")
    assert "初めの文言" in read()
    assert tools.error("get_law", law_name="別の法", article="1")["code"] == "DOC_NOT_FOUND"
    assert egov.requests == []


def test_a_file_that_is_no_zip_is_named(db, tmp_path):
    (tmp_path / "all.zip").write_text("<html>")
    ran = houki("crawl", "--from", tmp_path / "all.zip")
    assert (ran.status, "not a whole zip" in ran.out) == (1, True)


def test_a_later_crawl_applies_each_day_and_keeps_the_old_text(egov, law, crawl, read, move_to):
    crawl("laws")
    law.amend("2026-12-27", text("次の文言"))
    move_to("2026-12-28")
    crawl()
    assert [path[41:49] for path in egov.paths("update_date")] == [
        "20261225",
        "20261226",
        "20261227",
        "20261228",
    ]
    assert not egov.paths(BULK)
    assert "次の文言" in read()
    assert "初めの文言" in read(at="2026-12-26")


def test_a_500_is_no_updates_only_while_the_site_is_up(egov, law, crawl, tools, move_to):
    crawl("laws")
    move_to("2026-12-26")
    egov.faults["/bulkdownload"] = [Reply(500)] * 50
    crawl(status=1)
    assert tools.mirror_status()["sources"]["laws"]["last_sync_date"] == "2026-12-25"


def test_the_catalogue_shows_what_the_daily_zips_missed(egov, law, crawl, read):
    crawl("laws")
    law.amend("2026-11-01", text("遡った文言"))
    crawl()
    assert "遡った文言" in read()
    corrected = law.revisions[-1]
    corrected.xml = corrected.xml.replace("遡った".encode(), "訂正した".encode())
    corrected.updated = "2026-12-25T23:59:00+09:00"
    crawl()
    assert "訂正した文言" in read()


def test_a_recent_empty_day_is_asked_for_again(law, crawl, read, move_to):
    crawl("laws")
    move_to("2026-12-28")
    crawl()
    law.amend("2027-04-01", text("将来の文言"), published={"2026-12-26"})
    crawl()
    assert "将来の文言" in read(at="2027-04-01")


@pytest.mark.parametrize(("day", "dailies"), [("2027-01-25", True), ("2027-06-01", False)])
def test_the_bulk_zip_is_read_monthly_and_after_a_long_gap(egov, law, crawl, read, move_to, day, dailies):
    crawl("laws")
    law.amend("2028-04-01", text("将来の文言"))
    move_to(day)
    crawl()
    assert (len(egov.paths(BULK)), bool(egov.paths("update_date"))) == (1, dailies)
    assert "将来の文言" in read(at="2028-04-01")


def test_a_tax_store_stays_one(egov, law, crawl, tools, move_to):
    other = egov.add("見本民事法", text("文言"), tax=False)
    crawl("tax-laws")
    other.amend("2026-12-26", text("次の文言"))
    move_to("2026-12-26")
    assert list(crawl()) == ["tax-laws"]
    error = tools.error("get_law", law_name="見本民事法", article="1")
    assert error["detail"]["state"] == "not_mirrored"
    assert error["next_actions"][0]["example"]["command"].count("crawl laws") == 1


def test_a_repeal_is_followed(law, crawl, tools, move_to):
    crawl("laws")
    law.repealed = "2026-12-26"
    move_to("2026-12-27")
    crawl()
    assert tools.check_text(text="見本税法第1条")["citations"][0]["status"] == "repealed"
    assert tools.check_text(text="見本税法第1条", at="2026-12-25")["citations"][0]["status"] == "found"
    assert tools.search_fulltext(keyword="初めの文言")["hits"] == []


def test_a_new_title_is_followed_and_each_date_has_its_own(law, crawl, tools, move_to):
    crawl("laws")
    law.amend("2026-12-26", text("次の文言"), title="改称税法")
    move_to("2026-12-26")
    crawl()
    titles = [
        tools.get_law(law_name=name, article="1", at=at)["meta"]["title"]
        for name, at in (("見本税法", "2026-12-26"), ("改称税法", "2026-12-25"))
    ]
    assert titles == ["改称税法", "見本税法"]


def test_a_changed_law_id_is_followed(law, crawl, tools):
    crawl("laws")
    law.id = "502AC1000000001"
    crawl()
    assert [each["law_id"] for each in tools.search_law(keyword="見本税法")["results"]] == [law.id]
    assert tools.get_law(law_name="見本税法", article="1")["meta"]["law_id"] == law.id


def test_a_fixed_date_switches_the_text_with_no_crawl(law, crawl, read, move_to):
    law.amend("2027-01-01", text("次の文言"))
    crawl("laws")
    assert "初めの文言" in read()
    move_to("2027-01-01")
    assert "次の文言" in read()


@pytest.mark.parametrize(("day", "comment"), [("2027-01-01", "政令で定める日"), ("2117-12-31", None)])
def test_a_placeholder_date_never_switches_the_text(law, crawl, tools, day, comment):
    law.amend(day, text("次の文言"), comment=comment)
    crawl("laws")
    answer = tools.get_law(law_name="見本税法", article="1", at=day)
    assert "初めの文言" in answer["markdown"]
    assert answer["meta"]["warnings"]


def test_the_same_bytes_sent_on_their_day_come_into_force(law, crawl, read, move_to):
    announced = law.amend("2026-12-26", text("次の文言"), comment="政令で定める日")
    crawl("laws")
    announced.comment = None
    move_to("2026-12-26")
    crawl()
    assert "次の文言" in read()


def test_revisions_of_one_day_take_e_govs_order(law, crawl, read):
    law.amend("2027-04-01", text("先の文言"), number=9)
    law.amend("2027-04-01", text("後の文言"), number=2)
    crawl("laws")
    assert "後の文言" in read(at="2027-04-01")


def test_e_govs_own_abbreviation_resolves_when_it_is_unique(egov, crawl, read, tools):
    for title, abbrev in (("見本税法", "見税法"), ("甲法", "共通法"), ("乙法", "共通法")):
        egov.add(title, text(title), abbrev=abbrev)
    crawl("laws")
    assert "見本税法" in read("見税法")
    assert len(tools.error("get_law", law_name="共通法", article="1")["candidates"]) == 2
