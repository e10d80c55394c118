"""Tracing and defining on the real laws and guidance."""

import pytest

pytestmark = pytest.mark.xdist_group("corpus")


@pytest.mark.parametrize(
    ("cite", "by"), [("法法66②", "租税特別措置法第42条の3の2"), ("会社法356", "会社法第365条")]
)
def test_the_nearest_override_comes_first(corpus, cite, by):
    assert (
        next(each["cite"] for each in corpus.read(cite=cite)["notices"] if each["kind"] == "overridden") == by
    )


def test_every_kind_of_guidance_is_traced(corpus):
    guidance = corpus.trace_article(cite="国税通則法68", limit=500)["guidance"]
    assert any(each["docType"] == "jimu-unei" and "法人税の重加算税" in each["title"] for each in guidance)
    assert "saiketsu" in {each["docType"] for each in guidance[:20]}


def test_guidance_on_the_order_is_included_and_abolished_guidance_comes_last(corpus):
    guidance = corpus.trace_article(cite="法法34", limit=500)["guidance"]
    assert {each["cite"]: each.get("via") for each in guidance}["法基通9-2-13"] == "法人税法施行令第69条"
    withdrawn = ["abolished" in each or "orphaned_at" in each for each in guidance]
    assert withdrawn == sorted(withdrawn) and withdrawn[-1]


def test_a_borrowed_definition_says_that_its_order_is_lacking(corpus):
    first = corpus.define(term="中小企業者", within="措法67の5")["definitions"][0]
    assert (first["cite"], "租税特別措置法施行令" in first["note"]) == (
        "租税特別措置法第42条の4第19項第7号",
        True,
    )


@pytest.mark.parametrize(
    ("term", "within", "cite"),
    [
        ("平均賃金", "労基法20", "労働基準法第12条第1項"),
        ("不動産", "民法177", "民法第86条第1項"),
        ("親族", "民法877", "民法第725条第1項"),
    ],
)
def test_older_laws_define_without_quotation_marks(corpus, term, within, cite):
    first = corpus.define(term=term, within=within)["definitions"][0]
    assert (first["cite"], first["role"]) == (cite, "governs")


def test_another_acts_order_does_not_hide_that_ours_is_lacking(corpus):
    assert "会社法施行規則" in "".join(corpus.trace_article(cite="会社法2")["coverage"])


def test_a_table_leads_to_its_special_measure(corpus):
    notices = corpus.read(cite="印紙税法別表第一")["notices"]
    assert next(each["cite"] for each in notices if each["kind"] == "overridden") == "租税特別措置法第91条"
