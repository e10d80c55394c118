"""A site's bad moment never replaces what is held."""

import lzma
import sqlite3
from contextlib import closing

import pytest

from crawler.guidance.page import parse_page
from crawler.guidance.response_checks import Answer, page_fault
from crawler.sites import NTA
from store.codec import compress
from store.site_files import SiteFile
from tests.support.client import houki
from tests.support.nta_examples import (
    CLAUSES,
    EXAMPLES,
    KIHON,
    LETTER,
    LETTER_PDF,
    clause_page,
    edit,
    page_saying,
)
from tests.support.pdfs import picture_pdf
from tests.support.site import Reply
from tests.support.stores import sql

NOTICE = page_saying("ただいまメンテナンス中です。しばらくしてから再度アクセスしてください。")
OTHER_WORDS = page_saying("本日は都合により、お休みをいただいております。")
REDIRECT = Reply(302, headers={"Location": "/error/404.htm"})
WHOLE = clause_page(1, 2, 3, 4)
NOW = ("--older-than", "0")
SUB_PAGE = "/law/jimu-unei/hojin/010601/02.htm"


def clause(tools, number):
    return tools.nta_get_tsutatsu(name="消基通", clause=number, format="json")


def held(db):
    """Everything of the site's that a bad answer could harm."""
    return [
        sql(db, "SELECT url, etag, body FROM site_files ORDER BY url"),
        sql(db, "SELECT path, digest, orphaned_at FROM documents ORDER BY id"),
        sql(db, "SELECT name, synced_on, fully_loaded_at FROM sources"),
        sql(db, "SELECT * FROM document_changes"),
    ]


def clause_pages(nta):
    return [
        path for path in nta.pages if (EXAMPLES / path[1:]).with_suffix(".json").exists() and KIHON in path
    ]


@pytest.mark.parametrize("answer", [NOTICE, OTHER_WORDS, REDIRECT], ids=["notice", "other words", "redirect"])
def test_the_same_bad_answer_for_every_page_is_never_believed(nta, crawl, db, answer):
    crawl("tsutatsu")
    before, good = held(db), dict(nta.pages)
    checked = sql(db, "SELECT fetched_at FROM documents")
    nta.pages |= dict.fromkeys(clause_pages(nta), answer)
    for options in (NOW, (), (), ("--refresh", "--accept-doubted")):
        crawl(*options, status=1)
        assert (held(db), sql(db, "SELECT fetched_at FROM documents")) == (before, checked)
    nta.pages, nta.requests = good, []
    crawl()
    assert nta.paths(CLAUSES) and not sql(db, "SELECT * FROM doubts")


@pytest.mark.parametrize(
    ("source", "path", "answer"),
    [
        ("tsutatsu", CLAUSES, NOTICE),
        ("tsutatsu", CLAUSES, OTHER_WORDS),
        ("tsutatsu", CLAUSES, WHOLE[:-60]),
        ("tsutatsu", f"{KIHON}/shohi/01.htm", NOTICE),
        ("jimu-unei", SUB_PAGE, NOTICE),
        ("kaisei", LETTER_PDF, NOTICE),
        ("kaisei", LETTER_PDF, picture_pdf()),
        ("qa", "/law/shitsugi/shohi/16a/01.htm", page_saying("回答のない頁です。" * 50)),
        ("saiketsu", "/service/JP/135/01/index.html", NOTICE.replace(b"bodyArea", b"main")),
    ],
    ids=["notice", "other words", "cut", "index", "sub-page", "PDF", "blank PDF", "unreadable", "審判所"],
)
def test_one_bad_answer_fails_the_source_and_is_asked_for_again(nta, crawl, db, source, path, answer):
    nta.pages[CLAUSES] = WHOLE
    crawl(source)
    before, good = held(db), nta.pages[path]
    nta.pages[path] = answer
    assert crawl(*NOW, status=1)[source]["failures"][0]["what"].endswith(path)
    assert held(db) == before
    nta.pages[path], nta.requests = good, []
    crawl()
    assert nta.paths(path) and not sql(db, "SELECT * FROM doubts")


@pytest.mark.parametrize(
    "confirmations", [[("--refresh",), ()], [("--accept-doubted",)]], ids=["later crawls", "flag"]
)
def test_a_page_that_really_shrank_is_believed_in_the_end(nta, crawl, tools, confirmations):
    nta.pages[CLAUSES] = WHOLE
    crawl("tsutatsu")
    nta.pages[CLAUSES] = clause_page(1, 3)
    crawl(*NOW, status=1)
    for options in confirmations[:-1]:
        crawl(*options, status=1)
    assert clause(tools, "1-1-4")["clause"]["title"] == "第4の凧"
    crawl(*confirmations[-1])
    assert tools.result("nta_get_tsutatsu", name="消基通", clause="1-1-4").is_error


@pytest.mark.parametrize("answer", [NOTICE, OTHER_WORDS, REDIRECT], ids=["notice", "other words", "redirect"])
def test_a_first_crawl_that_meets_a_notice_stores_nothing(nta, crawl, db, tools, answer):
    good = dict(nta.pages)
    nta.pages |= dict.fromkeys(clause_pages(nta), answer)
    crawl("tsutatsu", status=1)
    assert not sql(db, "SELECT * FROM documents")
    nta.pages = good
    crawl()
    assert clause(tools, "1-1-1")["clause"]["title"] == "凧の意義"
    assert not sql(db, "SELECT * FROM document_changes")


def test_a_first_crawl_takes_no_lone_notice_for_a_page_of_clauses(nta, crawl, tools):
    nta.pages[CLAUSES] = OTHER_WORDS
    crawl("tsutatsu", status=1)
    assert tools.check_text(text="消基通1-1-1")["citations"][0]["status"] == "unchecked"


def test_one_dead_page_is_no_failure_however_often_it_is_asked_for(nta, crawl):
    crawl("kaisei")
    nta.pages[LETTER] = REDIRECT
    for _ in range(2):
        assert crawl(*NOW)["kaisei"]["counts"]["dead"] == 2


def test_a_notice_that_the_release_stored_proves_nothing_and_is_no_version(nta, crawl, db, tools):
    db.write_bytes(lzma.decompress((EXAMPLES.parent / "stores" / "0004.db.xz").read_bytes()))
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("UPDATE nta_files SET body = ? WHERE path = ?", (compress(NOTICE), CLAUSES))
    assert houki("migrate").status == 0

    def verdict():
        return tools.check_text(text="消基通1-1-99")["citations"][0]["status"]

    assert verdict() == "unchecked"
    crawl("tsutatsu")
    assert (CLAUSES, 200) in nta.requests and verdict() == "not_found"
    assert not sql(db, "SELECT * FROM past_versions") and not sql(db, "SELECT * FROM doubts")


def test_a_short_letter_published_in_three_places_is_no_notice(nta, crawl):
    for folder in ("230401/index.htm", "990305/01.htm", "shared/01.htm"):
        nta.pages[f"{KIHON}/shohi/kaisei/{folder}"] = page_saying("照会のとおりで差し支えないと回答した。")
    links = "".join(f'<li><a href="dead/{number}.htm">通達</a>' for number in range(4))
    edit(nta, f"{KIHON}/shohi/kaisei/kaisei_a.htm", "</ul>", f"{links}</ul>")
    assert crawl("kaisei")["kaisei"]["counts"]["stored"] == 7
    crawl("--refresh")


def parsed(body):
    return Answer(SiteFile(CLAUSES, None, None, "", body), parse_page(NTA, CLAUSES, body))


def closed_before(page, words):
    return page[: page.rindex(words.encode())] + b"</div></body></html>"


LONG = clause_page(*range(1, 10))


@pytest.mark.parametrize(
    ("answer", "is_believed"),
    [
        (closed_before(LONG, "から組む"), False),
        (closed_before(LONG, "<p><strong>1－1－9"), False),
        (closed_before(LONG, "<h2>（第8"), False),
        (LONG[: LONG.rindex("凧の骨".encode()) + 1] + b"</body></html>", False),
        (closed_before(LONG, "凧の骨は"), True),
        (closed_before(LONG, "<h2>（第9"), True),
    ],
    ids=["in a sentence", "after a caption", "two clauses", "in a character", "last sentence", "last clause"],
)
def test_a_closed_page_that_lacks_its_end_is_believed_only_as_an_edit(answer, is_believed):
    fault = page_fault(parsed(LONG), parsed(answer))
    assert (fault and (fault.why, fault.yields_to_flag)) == (
        None if is_believed else ("its text breaks off", False)
    )


@pytest.mark.parametrize("repeats", [1, 30], ids=["short", "long"])
def test_a_notice_under_each_pages_own_headings_is_never_believed(nta, crawl, db, repeats):
    paths = [CLAUSES, f"{KIHON}/hojin/09/09_02.htm", f"{KIHON}/shotoku/04/01.htm"]
    nta.pages |= {path: clause_page(number, 8, 9) for number, path in enumerate(paths, 1)}
    crawl("tsutatsu")
    before = held(db)
    for minute, path in enumerate(paths):
        notice = f"<p>{'本日は都合により、お休みをいただいております。' * repeats}9時{minute}分</p></div>"
        nta.pages[path] = closed_before(nta.pages[path], f"<p><strong>1－1－{minute + 1}").replace(
            b"</div>", notice.encode()
        )
    crawl("--refresh", status=1)
    assert held(db) == before


def test_a_closed_index_that_lacks_its_end_withdraws_nothing(nta, crawl, db):
    index = "/taxes/shiraberu/taxanswer/code/index.htm"
    links = [f'<a href="../hojin/{number}.htm">答え</a><br>' for number in (*range(4001, 4020), 5001, 5002)]
    nta.pages[index] = page_saying("".join(links))
    crawl("tax-answer")
    before = held(db)
    nta.pages[index] = page_saying("".join(links[:14]))
    assert "breaks off" in crawl(status=1)["tax-answer"]["failures"][0]["why"]
    assert held(db) == before
