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
