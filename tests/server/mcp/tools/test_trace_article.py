import json

import pytest

from tests.support.client import connect
from tests.support.law_xml import article
from tests.support.statute_examples import add_examples
from tests.support.tracing_examples import tracing_store


@pytest.fixture(scope="module")
def tracing(tmp_path_factory):
    with connect(tracing_store(tmp_path_factory.getbasetemp())) as tools:
        yield tools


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
def test_the_order_of_crawls_does_not_matter(egov, nta, build, tools, order):
    add_examples(egov)
    for source in order:
        build(source)
    assert [each["law_name"] for each in tools.trace_article(law_name="民法", article="1")["cited_by"]] == [
        "法人税法"
    ]
    assert [each["docId"] for each in tools.trace_article(law_name="法法", article="34")["guidance"]] == [
        "5001"
    ]


def test_incoming_references_follow_a_revision_into_force_and_a_daily_sync(egov, build, tools, move_to):
    def citing(number):
        return [each["law_name"] for each in tools.trace_article(law_name="凧法", article=number)["cited_by"]]

    egov.add("凧法", *(article(n, "見本", "凧を揚げる。") for n in (1, 2, 3)))
    other = egov.add("糸法", article(1, "見本", "凧法第一条の例による。"))
    other.amend("2026-12-27", article(1, "見本", "凧法第二条の例による。"))
    build("laws")
    assert (citing("1"), citing("2")) == (["糸法"], [])
    move_to("2026-12-28")
    assert (citing("1"), citing("2")) == ([], ["糸法"])
    other.amend("2026-12-28", article(1, "見本", "凧法第三条の例による。"))
    build()
    assert (citing("2"), citing("3")) == ([], ["糸法"])


def relations(answer):
    return {each["cite"]: each["relation"] for each in answer["cited_by"]}


def test_each_citing_provision_says_what_it_does(tracing):
    assert relations(tracing.trace_article(cite="法法3")) == {
        "租税特別措置法第2条": "overrides",
        "法人税法第6条": "applies",
        "法人税法第7条": "rewrites",
    }
    assert relations(tracing.trace_article(cite="法法4②")) == {
        "租税特別措置法第1条": "rewrites",
        "法人税法第8条": "mentions",
    }


def test_a_cite_and_a_name_with_numbers_are_the_same_question(tracing):
    by_cite, by_name = (
        tracing.trace_article(cite="法法3②"),
        tracing.trace_article(law_name="法法", article="3", paragraph=2),
    )
    assert by_cite | {"meta": None} == by_name | {"meta": None}


def test_an_article_of_an_amending_law_is_traced_into_the_order(tracing):
    answer = tracing.trace_article(cite="法法 令3改正法附則52")
    order = "法人税法施行令附則（令和3年政令第39号）第4条"
    assert relations(answer) == {"法人税法附則（令和3年法律第11号）第60条": "overrides", order: "mentions"}
    assert [each["cite"] for each in answer["delegated_to"]] == [order]
    (reference,) = tracing.trace_article(cite="法法 令3改正法附則60")["references"]
    assert reference["targets"][0]["cite"] == answer["cite"]


def test_coverage_names_the_order_and_the_sources_that_are_lacking(tracing):
    lacking = "".join(tracing.trace_article(cite="措法2")["coverage"])
    assert ("租税特別措置法施行令" in lacking, "saiketsu" in lacking) == (True, True)
    assert "施行令" not in "".join(tracing.trace_article(cite="法法2")["coverage"])


def test_a_clause_is_traced_to_the_guidance_that_cites_it(examples):
    assert "タックスアンサーNo.5001" in [
        each["cite"] for each in examples.trace_article(cite="法基通9-2-1")["guidance"]
    ]


def test_every_cite_reads_back(examples):
    answer = examples.trace_article(cite="法法22")
    targets = [
        target for each in answer["references"] for target in each["targets"] if "not_mirrored" not in target
    ]
    for each in (*targets, *answer["cited_by"], *examples.trace_article(cite="法法34")["guidance"]):
        assert examples.read(cite=each["cite"])["cite"] == each["cite"]


@pytest.mark.parametrize(
    ("arguments", "path"),
    [
        ({}, "law_name"),
        ({"law_name": "法法"}, "article"),
        ({"cite": "法法3", "article": "3"}, "cite"),
        ({"cite": "法法"}, "cite"),
        ({"cite": "法法3①", "paragraph": 2}, "paragraph"),
    ],
)
def test_a_provision_must_be_named_once(tracing, arguments, path):
    error = tracing.error("trace_article", **arguments)
    assert (error["code"], error["detail"]["issues"][0]["path"]) == ("INVALID_ARGUMENT", path)


@pytest.mark.parametrize("profile", ["all", "research"])
def test_it_pages_by_size_and_loses_nothing(egov, build, db, profile):
    egov.add(
        "凧法",
        article(1, "見本", "凧を揚げる。"),
        *(article(n, "見本", "第一条の例による。") for n in range(2, 402)),
    )
    build("laws")
    cites, more = [], {}
    with connect(db, profile) as tools:
        while more is not None:
            text = tools.result("trace_article", cite="凧法1", **more).content[0].text
            assert len(text) <= 20_000
            answer = json.loads(text)
            cites += relations(answer)
            more = {"cursor": answer["next_cursor"]} if "next_cursor" in answer else None
    assert cites == [f"凧法第{n}条" for n in range(2, 402)]
