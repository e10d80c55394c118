"""get_toc, get_law_range, and the tools that describe a law without its text."""

import pytest

from tests.support.statute_examples import ACT_ID


def test_a_path_from_the_contents_reads_that_chapter(examples):
    contents = examples.get_toc(law_name="法人税法", with_amend_titles=True)
    by_path = examples.get_law_range(law_name="法人税法", path=contents["toc"][0]["path"])
    assert [each["num"] for each in by_path["articles"]] == ["1", "2"]
    assert by_path["range"] == examples.get_law_range(law_name="法人税法", chapter="第一章")["range"]
    assert [each.get("amend_law_title") for each in contents["suppl_provisions"]] == [
        None,
        "見本の一部を改正する法律",
    ]


def test_depth_says_that_it_cut(examples):
    contents = examples.get_toc(law_name="法人税法", depth=1)
    assert (contents["node_count"], contents["truncated"]) == (2, True)


def test_a_long_range_is_cut_between_articles_and_continues(examples):
    arguments, seen = {"law_name": "長文法", "path": "MainProvision"}, []
    while arguments:
        answer = examples.get_law_range(**arguments)
        assert answer["range"]["body_chars"] <= 30_000
        seen += [each["num"] for each in answer["articles"]]
        arguments = answer["range"]["truncated"] and answer["range"]["next_actions"][0]["example"]
    assert seen == [str(n) for n in range(1, 31)]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"chapter": 9}, "RANGE_NOT_FOUND"),
        ({}, "INVALID_ARGUMENT"),
        ({"chapter": 1, "suppl_index": 1}, "INVALID_ARGUMENT"),
    ],
)
def test_a_range_must_be_one_that_exists(examples, arguments, code):
    assert examples.error("get_law_range", law_name="法人税法", **arguments)["code"] == code


def test_titles_are_ranked_and_a_repeal_is_shown(examples):
    titles = [each["title"] for each in examples.search_law(keyword="法人税法")["results"]]
    assert titles == ["法人税法", "法人税法施行令", "法人税法施行規則"]
    (repealed,) = examples.search_law(keyword="凧税")["results"]
    assert (repealed["repealed"], repealed["repealed_on"]) == (True, "2022-04-01")


def test_revisions_come_newest_first(examples):
    answer = examples.get_law_revisions(law_name="法法")
    statuses = [each["current_revision_status"] for each in answer["revisions"]]
    assert statuses == ["UnEnforced", "UnEnforced", "CurrentEnforced", "PreviousEnforced"]
    assert answer["complete"]
    assert not examples.get_law_revisions(law_name="民法")["complete"]


def test_related_laws(examples):
    related = examples.get_related_laws(law_name="法人税法施行令")["related"]
    assert [each["title"] for each in related] == ["法人税法", "法人税法施行規則"]
    assert len(examples.get_related_laws(law_name="民法")["not_found"]) == 2


def test_a_circular_binds_no_citizen(examples):
    binds = [examples.explain_law_type(name=name)["info"]["binds_citizens"] for name in ("政令", "通達")]
    assert binds == [True, False]
    assert examples.explain_law_type(name="凧")["found"] is False


def test_files_are_addresses_on_the_real_site(examples):
    (listed,) = examples.list_attachments(law_name="法人税法")["attachments"]
    assert listed["url"].startswith(f"https://laws.e-gov.go.jp/api/2/attachment/{ACT_ID}_20231001_")
    assert examples.get_attachment(law_name="法人税法", src="tako.pdf")["url"] == listed["url"]
    whole = examples.get_law_file(law_name="法人税法", file_type="xml", at="2024-01-01")
    assert whole["url"] == f"https://laws.e-gov.go.jp/api/2/law_file/xml/{ACT_ID}?asof=2024-01-01"


@pytest.mark.parametrize(("tool", "more"), [("get_attachment", {}), ("get_law_file", {"file_type": "xml"})])
def test_nothing_is_ever_saved(examples, tool, more):
    error = examples.error(tool, law_name="法人税法", save=True, **more)
    assert (error["code"], error["detail"]["issues"][0]["path"]) == ("INVALID_ARGUMENT", "save")
