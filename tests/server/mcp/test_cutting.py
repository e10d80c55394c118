"""The released tools' answers stay within `max_chars`, and their pages add up to the whole."""

import json

import pytest

from server.mcp import cutting

LONG = {"law_name": "長文法"}


def pages(tools, tool, **arguments):
    cursor = {}
    while True:
        text = tools.result(tool, **arguments, **cursor).content[0].text
        answer = json.loads(text)
        yield len(text), answer
        if "next_cursor" not in answer:
            return
        cursor = {"cursor": answer["next_cursor"]}


def sentences(node):
    return (
        [node] if isinstance(node, str) else [text for child in node["children"] for text in sentences(child)]
    )


@pytest.mark.parametrize(
    ("tool", "arguments", "entries_of"),
    [
        ("get_toc", LONG, lambda answer: answer["toc"]),
        (
            "get_law",
            LONG | {"article": "1", "format": "json"},
            lambda answer: sentences(answer["data"]["node"]),
        ),
        (
            "get_law",
            LONG | {"article": "1"},
            lambda answer: [line for line in answer["markdown"].split("\n") if "凧" in line],
        ),
    ],
)
def test_pages_fit_and_add_up(examples, tool, arguments, entries_of):
    ((_, whole),) = pages(examples, tool, **arguments)
    sizes, answers = zip(*pages(examples, tool, **arguments, max_chars=2500), strict=True)
    assert len(sizes) > 1
    assert max(sizes) <= 2500
    assert [entry for answer in answers for entry in entries_of(answer)] == entries_of(whole)


def test_the_ceiling_holds_whatever_is_asked(examples, monkeypatch):
    monkeypatch.setattr(cutting, "MOST_CHARS", 3000)
    sizes = [
        size for size, _ in pages(examples, "get_law", **LONG, article="1", format="json", max_chars=10**9)
    ]
    assert len(sizes) > 1
    assert max(sizes) <= 3000


@pytest.mark.parametrize("argument", ["item", "appendix", "paragraph"])
def test_a_huge_number_is_the_callers_fault(examples, argument):
    assert examples.error("get_law", law_name="法法", **{argument: 10**400})["code"] == "INVALID_ARGUMENT"


def test_every_property_has_one_type(examples):
    def types(schema):
        yield schema["type"]
        for child in [*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])]:
            yield from types(child)

    assert all(isinstance(each, str) for tool in examples.listed() for each in types(tool.input_schema))


def test_a_hit_in_a_supplement_is_accepted_by_the_readers(examples):
    assert "従前の例" in examples.get_law(law_name="法法", article="附則(1) 300")["markdown"]
    (result,) = examples.verify_citations(citations=[{"law_name": "法法", "article": "附則(1) 300"}])[
        "results"
    ]
    assert (result["status"], result["article"]["suppl_index"]) == ("found", 1)
