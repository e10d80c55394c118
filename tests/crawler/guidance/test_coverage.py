"""What the indexes omit or link in vain is never reported as absent, or as held."""

from tests.support.client import houki
from tests.support.nta_examples import edit, page_saying
from tests.support.pages import serving_pages

ANSWERS = "/taxes/shiraberu/taxanswer"


def test_a_tax_answer_that_only_another_links_is_crawled_or_left_unchecked(nta, crawl, tools):
    links = '<a href="5001-2.htm">次</a><a href="5001-3.htm">その次</a><a href="5002.htm">隣</a>'
    edit(nta, f"{ANSWERS}/hojin/5001.htm", "</h1>", f"</h1><p>{links}</p>")
    nta.pages[f"{ANSWERS}/hojin/5001-2.htm"] = page_saying(
        "</p><h1>No.5001-2 連凧</h1><p>連凧は一枚と数えます。"
    )
    for _ in range(2):
        crawl("tax-answer", "tsutatsu")
    answer = tools.nta_get_tax_answer(no="5001-2", format="json")
    assert (answer["taxAnswer"]["title"], answer["index_status"]) == ("連凧", None)
    cites = "。".join(f"タックスアンサーNo.{number}" for number in ("5001-2", "5001-3", "5001-4", "5999"))
    statuses = [each["status"] for each in tools.check_text(text=cites)["citations"]]
    assert statuses == ["found", "unchecked", "unchecked", "not_found"]


def test_a_tax_answer_that_leaves_the_index_is_withdrawn_although_another_links_it(nta, crawl, tools):
    edit(nta, f"{ANSWERS}/hojin/5001.htm", "</h1>", '</h1><p><a href="5002.htm">隣</a></p>')
    crawl("tax-answer")
    edit(nta, f"{ANSWERS}/code/index.htm", "5002.htm", "5001.htm")
    crawl()
    assert tools.nta_get_tax_answer(no="5002", format="json")["index_status"] == "removed_from_index"


def test_a_source_with_dead_links_is_partial(nta, crawl, db, tools):
    crawl("kaisei", "qa")
    sources = tools.mirror_status()["sources"]
    assert [sources["kaisei"][key] for key in ("partial", "missing", "listed")] == [True, 1, 8]
    assert not sources["qa"]["partial"]
    assert "partial: 1 of 8 listed documents are not held" in houki("status").out
    assert "改正通達（8 件のうち 1 件が未取得）" in str(tools.list_changes()["gaps"])
    with serving_pages(db) as pages:
        states = [" ".join(each.split()) for each in pages.get("/status").texts("//tbody/tr/td[1]")]
    assert states == ["一部のみ 8 件のうち 1 件が未取得", "最新"]
