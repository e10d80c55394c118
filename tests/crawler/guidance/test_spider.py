"""What the spiders of guidance share, shown on 改正通達."""

import pytest

from crawler.guidance import updating
from crawler.guidance.page import PageBlock
from crawler.guidance.structure import blocks_from
from legal.guidance.documents import Section
from legal.sources import GUIDANCE_BY_NAME
from tests.support.nta_examples import INDEX, KIHON, LETTER, LETTER_PDF, edit
from tests.support.pdfs import cut_pdf
from tests.support.site import Reply


def letter(tools, doc_id="230401"):
    return tools.nta_get_kaisei_tsutatsu(docId=doc_id, format="json")


def test_every_link_is_accounted_for(nta, crawl):
    runs = crawl(*GUIDANCE_BY_NAME)
    for run in runs.values():
        counts = run["counts"]
        outcomes = [
            n for what, n in counts.items() if what in ("stored", "dead") or what.startswith("skipped")
        ]
        assert sum(outcomes) == counts["links"], run
    assert runs["kaisei"]["dead_links"] == [f"https://www.nta.go.jp{KIHON}/shohi/kaisei/gone/01.htm"]
    assert not nta.paths("withdrawn") and not nta.paths("20230930")


def test_the_newest_comes_first(nta, crawl):
    crawl("kaisei")
    assert next(path for path in nta.paths("/kaisei/") if "kaisei_a" not in path) == LETTER


def test_a_routine_crawl_reads_only_the_indexes_until_documents_are_due(nta, crawl):
    crawl("kaisei")
    nta.requests.clear()
    crawl()
    assert (INDEX, 304) in nta.requests and not nta.paths(LETTER)
    assert crawl("--older-than", "0")["kaisei"]["counts"]["unchanged"] == 7
    assert {(LETTER, 304), (LETTER_PDF, 304)} <= set(nta.requests)


def test_a_changed_page_replaces_its_words_in_the_index(nta, crawl, tools):
    crawl("kaisei")
    edit(nta, LETTER, "ＮＩＳＡ", "電子記録")
    crawl("--older-than", "0")
    assert [tools.nta_search_kaisei_tsutatsu(keyword=word)["total"] for word in ("NISA", "電子記録")] == [
        0,
        1,
    ]


def test_a_better_parser_reads_the_stored_pages_again(nta, crawl, tools, monkeypatch):
    crawl("kaisei")
    monkeypatch.setattr(updating, "PARSER_VERSION", updating.PARSER_VERSION + 1)
    monkeypatch.setattr(
        "crawler.guidance.text.sections_of",
        lambda pages: [Section(blocks_from([PageBlock("読み直した本文")]))],
    )
    nta.requests.clear()
    crawl()
    assert letter(tools)["document"]["fullText"] == "読み直した本文"
    assert not nta.paths(LETTER) and not nta.paths(".pdf")


def test_a_document_that_leaves_the_index_is_marked_and_kept(nta, crawl, tools):
    crawl("kaisei")
    edit(nta, INDEX, "230401/index.htm", "gone/01.htm")
    crawl()
    assert letter(tools)["index_status"] == "removed_from_index"


def test_an_id_stays_when_another_document_takes_the_same_folder_name(nta, crawl, tools):
    crawl("kaisei")
    edit(nta, f"{KIHON}/hojin/kaisei/kaisei_a.htm", "</ul>", '<li><a href="230401/01.htm">後の通達</a></ul>')
    nta.pages[f"{KIHON}/hojin/kaisei/230401/01.htm"] = nta.pages[f"{KIHON}/hojin/kaisei/shared/01.htm"]
    crawl()
    answer = letter(tools)
    assert answer["document"]["sourceUrl"].endswith(LETTER)
    assert [each["docId"] for each in answer["same_folder"]] == ["hojin-230401-01"]


@pytest.mark.parametrize(
    "page",
    [b"", b"<html>maintenance</html>", b'<div id="bodyArea"><p><a href="230401/index.htm">one</a></div>'],
)
def test_an_index_that_is_empty_or_far_shorter_fails_and_removes_nothing(nta, crawl, tools, page):
    crawl("kaisei")
    nta.pages[INDEX] = page
    assert crawl(status=1)["kaisei"]["failures"][0]["what"].endswith(INDEX)
    assert letter(tools, "990305")["index_status"] is None


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        (Reply(302, headers={"Location": "/error/404.htm"}), 0),
        (Reply(200, b"<html>maintenance</html>"), 1),
        (Reply(503), 1),
    ],
)
def test_a_bad_answer_replaces_nothing_and_claims_no_fetch(nta, crawl, tools, reply, status):
    crawl("kaisei")
    before = letter(tools)
    nta.pages[LETTER] = reply
    crawl("--older-than", "0", status=status)
    assert letter(tools) == before


@pytest.mark.parametrize("bad", [b"<html>maintenance</html>", cut_pdf()], ids=["html", "cut"])
def test_a_bad_pdf_is_recorded_then_mended_and_never_replaces_a_good_one(nta, crawl, tools, bad):
    good, nta.pages[LETTER_PDF] = nta.pages[LETTER_PDF], bad
    crawl("kaisei")
    assert tools.error("nta_read_pdf", docType="kaisei", docId="230401")["detail"]["state"] == "broken"
    nta.pages[LETTER_PDF] = good
    crawl()
    nta.pages[LETTER_PDF] = bad
    crawl("--older-than", "0", status=1)
    assert len(tools.nta_read_pdf(docType="kaisei", docId="230401")["changes"]) == 2


def test_robots_txt_is_obeyed(nta, crawl):
    nta.pages["/robots.txt"] = f"User-agent: *\nDisallow: {LETTER}\n".encode()
    crawl("kaisei", status=1)
    assert not nta.paths(LETTER)


def test_only_narrows_and_a_routine_crawl_keeps_to_it(nta, crawl, tools):
    crawl("tsutatsu", "--only", "tsutatsu=消基通")
    crawl()
    assert list(tools.mirror_status()["sources"]["tsutatsu"]["tsutatsu"]) == ["消基通"]
