"""Two facts about a law that every tool must pass on: a repeal that left it in effect, and its oldest text."""

import pytest

from store.laws import REMAINS_IN_FORCE
from tests.support.builder import built
from tests.support.egov import Egov
from tests.support.law_xml import article

LAW, CITE = "暫定税法", "暫定税法第1条"
OLDEST, BEFORE_IT = "2019-10-01", "2018-01-01"
DATED_CALLS = {
    "get_law": {"law_name": LAW, "article": "1"},
    "get_toc": {"law_name": LAW},
    "get_law_range": {"law_name": LAW, "path": "MainProvision"},
    "get_article_references": {"law_name": LAW, "article": "2"},
    "list_attachments": {"law_name": LAW},
    "verify_citations": {"citations": [{"law_name": LAW, "article": "1"}]},
    "check_text": {"text": CITE},
    "trace_article": {"law_name": LAW, "article": "1"},
    "read": {"cite": CITE},
    "define": {"term": "風車", "within": CITE},
}
OTHER_CALLS = {
    "get_law_file": {"law_name": LAW, "file_type": "xml"},
    "get_law_revisions": {"law_name": LAW},
    "get_related_laws": {"law_name": f"{LAW}施行令"},
    "search_law": {"keyword": LAW},
    "search_fulltext": {"keyword": "風車"},
    "search": {"query": "風車"},
    "compare_law": {"law_name": LAW, "from": "2020-01-01"},
    "provision_history": {"cite": CITE},
    "list_changes": {"since": "2022-01-01"},
}


def articles(rate):
    return (
        article(1, "定義", f"この法律において「風車」とは、風で回る羽根をいう。税率は、百分の{rate}とする。"),
        article(2, "委任", "第一条の細目は、政令で定める。"),
    )


@pytest.fixture(scope="module")
def held(tmp_path_factory):
    with Egov() as egov:
        law = egov.add(LAW, *articles("一"), day=OLDEST, num="平成二十年法律第二十五号")
        law.amend("2022-03-01", *articles("二"))
        law.promulgated, law.repealed, law.remains_in_force = "2008-04-30", "2022-04-01", True
        egov.add(f"{LAW}施行令", article(1, "細目", "暫定税法第二条の細目は、別に定める。"))
        with built(tmp_path_factory.mktemp("standing"), "laws", "history", egov=egov) as tools:
            yield tools


def answer_of(tools, tool, arguments):
    return tools.result(tool, **arguments).content[0].text


@pytest.mark.parametrize(("tool", "arguments"), [*DATED_CALLS.items(), *OTHER_CALLS.items()])
def test_a_repeal_that_left_the_law_in_effect_is_shown(held, tool, arguments):
    assert REMAINS_IN_FORCE in answer_of(held, tool, arguments)


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        *((tool, arguments | {"at": BEFORE_IT}) for tool, arguments in DATED_CALLS.items()),
        ("compare_law", {"law_name": LAW, "from": BEFORE_IT}),
    ],
)
def test_a_day_before_the_oldest_text_names_it_and_offers_no_crawl(held, tool, arguments):
    answer = answer_of(held, tool, arguments)
    assert OLDEST in answer
    assert "houki crawl" not in answer
