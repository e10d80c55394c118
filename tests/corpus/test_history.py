import pytest

pytestmark = pytest.mark.xdist_group("corpus")


def test_the_eighty_percent_rule_ends_on_a_day_that_only_its_supplement_fixes(corpus):
    notices = corpus.read(cite="消法 平28改正法附則52")["notices"]
    assert [each["date"] for each in notices if each["kind"] == "expired"] == ["2026-09-30"]


def test_a_paragraph_has_the_last_day_of_the_one_that_it_builds_on(corpus):
    notices = corpus.read(cite="措法61の4②")["notices"]
    assert [each["date"] for each in notices if each["kind"] == "expiring"] == ["2027-03-31"]
    changes = corpus.list_changes(watch=["措法61の4②"], until="2027-12-31")["changes"]
    assert ("2027-03-31", "expiring") in [(each["date"], each["kind"]) for each in changes]


def test_the_lease_rule_applies_from_2025_and_older_supplements_are_doubted(corpus):
    latest, *older = corpus.provision_history(cite="法法53")["transitional"]
    assert (latest["law_num"], latest["article"], "note" in latest) == ("令和7年法律第13号", "14", False)
    assert "2025-04-01" in latest["text"]
    assert older
    assert all("別の規定" in each["note"] for each in older)


def test_next_april_leads_with_the_measures_that_run_out(corpus):
    first = corpus.list_changes(since="2027-03-31", until="2027-04-30")["changes"][0]
    assert (first["cite"], first["kind"]) == ("租税特別措置法", "expiring")
    assert "第42条の3の2" in first["summary"]


def test_an_answer_older_than_the_provision_it_rests_on_says_so(corpus):
    notices = corpus.read(cite="https://www.nta.go.jp/law/shitsugi/shotoku/06/54.htm")["notices"]
    changed = [(each["cite"], each["date"]) for each in notices if each["kind"] == "basis_changed"]
    assert ("租税特別措置法第41条第1項", "2026-04-01") in changed


@pytest.mark.parametrize(
    ("cite", "anchor"),
    [
        ("法法22②", "Mp-Pa_2-Ch_1-Se_1-Ss_2-At_22"),
        ("法法4の2", "Mp-Pa_1-Ch_2_2-At_4_2"),
        ("法法別表第一", ""),
        ("消法 平28改正法附則52", ""),
    ],
)
def test_the_link_to_egov_has_the_whole_path(corpus, cite, anchor):
    assert corpus.read(cite=cite)["url"].partition("#")[2] == anchor


@pytest.mark.parametrize(("cite", "at"), [("消法57の4", "2023-12-01"), ("消法59の2", "2023-06-01")])
def test_an_article_added_between_two_held_texts_is_not_called_absent(corpus, cite, at):
    assert corpus.error("read", cite=cite, at=at)["detail"]["state"] == "not_mirrored"


def test_the_lease_rule_is_credited_to_the_act_that_its_supplement_shows(corpus):
    assert (
        corpus.provision_history(cite="法法53")["versions"][0]["amended_by"]["law_num"]
        == "令和七年法律第十三号"
    )
