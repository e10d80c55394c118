"""Is the answer still the same document? If a wrong one was believed, it is taken back."""

import sqlite3
from contextlib import closing

import pytest

from crawler.guidance import fetching, page_history
from tests.support.client import houki
from tests.support.nta_examples import CLAUSES, KIHON, LETTER_PDF, clause_page, edit, page_saying
from tests.support.pdfs import text_pdf
from tests.support.site import Reply
from tests.support.stores import sql

NOW = ("--older-than", "0")
ACCEPT = "--accept-doubted"
CONTENTS = f"{KIHON}/shohi/01.htm"
NEIGHBOUR = f"{KIHON}/hojin/09/09_02.htm"
MENU = Reply(302, headers={"Location": "/law/tsutatsu/menu.htm"})
WHOLE = clause_page(1, 2, 3, 4, 5, 6)
ANSWERS = "/taxes/shiraberu/taxanswer"
# A page of each source, with the source's index and another of its pages.
PAGES = {
    "tsutatsu": (CLAUSES, CONTENTS, NEIGHBOUR),
    "tax-answer": (f"{ANSWERS}/hojin/5001.htm", f"{ANSWERS}/code/index.htm", f"{ANSWERS}/hojin/5002.htm"),
    "jimu-unei": (
        "/law/jimu-unei/hojin/010601/02.htm",
        "/law/jimu-unei/jimu.htm",
        "/law/jimu-unei/hojin/010601/00.htm",
    ),
}


@pytest.fixture(autouse=True)
def long_page(nta):
    nta.pages[CLAUSES] = WHOLE


def garbled(page):
    is_shift_jis = b"shift_jis" in page.lower()
    return page.decode("cp932").encode() if is_shift_jis else page.decode().encode("cp932", "replace")


def wrong_answers(nta, source):
    path, index, neighbour = PAGES[source]
    return {
        "contents": nta.pages[index],
        "neighbour": nta.pages[neighbour],
        "redirect": MENU,
        "garbled": garbled(nta.pages[path]),
    }


def texts(db):
    return [
        sql(db, "SELECT url, body FROM site_files ORDER BY url"),
        sql(db, "SELECT path, digest, seen_on, orphaned_at FROM documents ORDER BY id"),
        sql(db, "SELECT * FROM past_versions"),
        sql(db, "SELECT * FROM document_changes"),
    ]


def status(tools, number):
    return tools.check_text(text=f"消基通{number}")["citations"][0]["status"]


def withdrawn(tools):
    return "1-1-6" in str(tools.list_changes(since="2020-01-01", kinds=["withdrawn"]))


@pytest.mark.parametrize("source", PAGES)
def test_a_wrong_page_is_doubted_and_the_text_stays(nta, crawl, db, source):
    crawl(source)
    before, path = texts(db), PAGES[source][0]
    for kind, answer in wrong_answers(nta, source).items():
        nta.pages[path] = answer
        for _ in range(3 if source == "tsutatsu" else 1):
            assert crawl("--refresh", status=1)[source]["failures"][0]["what"].endswith(path), kind
        assert texts(db) == before, kind


def test_another_contents_page_withdraws_nothing(nta, crawl, db):
    crawl("tsutatsu")
    before = texts(db)
    nta.pages[CONTENTS] = nta.pages[f"{KIHON}/hojin/01.htm"]
    assert "another page" in crawl(status=1)["tsutatsu"]["failures"][0]["why"]
    assert texts(db) == before


@pytest.mark.parametrize("kind", ["contents", "neighbour", "redirect"])
def test_a_wrong_page_in_a_first_crawl_proves_no_absence(nta, crawl, db, tools, kind):
    nta.pages[CLAUSES] = wrong_answers(nta, "tsutatsu")[kind]
    crawl("tsutatsu", status=1)
    assert status(tools, "1-1-6") == "unchecked"
    nta.pages[CLAUSES] = WHOLE
    crawl()
    assert (status(tools, "1-1-6"), sql(db, "SELECT * FROM document_changes")) == ("found", [])


def test_the_flag_takes_only_what_was_reported_and_the_sites_recovery_undoes_it(nta, crawl, db, tools):
    crawl("tsutatsu")
    before = texts(db)
    nta.pages[CLAUSES] = nta.pages[NEIGHBOUR]
    assert ACCEPT in crawl(*NOW, ACCEPT, status=1)["tsutatsu"]["failures"][0]["why"]
    crawl(ACCEPT)
    assert (status(tools, "1-1-6"), withdrawn(tools)) == ("not_found", True)
    nta.pages[CLAUSES] = WHOLE
    crawl(*NOW)
    assert texts(db) == before


@pytest.mark.parametrize("answer", [WHOLE[:-300], WHOLE[:-300] + b"</body></html>"], ids=["open", "closed"])
def test_nothing_makes_a_cut_page_believed(nta, crawl, db, answer):
    crawl("tsutatsu")
    before = texts(db)
    nta.pages[CLAUSES] = answer
    for _ in range(3):
        assert ACCEPT not in crawl("--refresh", ACCEPT, status=1)["tsutatsu"]["failures"][0]["why"]
    assert texts(db) == before


def test_a_lost_last_clause_is_unchecked_until_a_later_crawl_confirms_it(nta, crawl, tools):
    crawl("tsutatsu")
    shorter = nta.pages[CLAUSES] = clause_page(1, 2, 3, 4, 5)
    crawl(*NOW)
    nta.pages[CLAUSES] = Reply(503)
    crawl(status=1)
    assert (status(tools, "1-1-6"), status(tools, "1-1-99"), withdrawn(tools)) == (
        "unchecked",
        "not_found",
        False,
    )
    nta.pages[CLAUSES] = shorter
    crawl()
    assert (status(tools, "1-1-6"), withdrawn(tools)) == ("not_found", True)


def test_a_last_clause_that_returns_was_never_gone(nta, crawl, db):
    crawl("tsutatsu")
    before = texts(db)
    nta.pages[CLAUSES] = clause_page(1, 2, 3, 4, 5)
    crawl(*NOW)
    nta.pages[CLAUSES] = WHOLE
    crawl()
    assert texts(db) == before


def test_real_edits_are_believed_at_once(nta, crawl, db):
    crawl("tsutatsu")
    edit(nta, CLAUSES, "第1節　凧", "第2款　空に揚げる玩具")
    for old, new in [("竹で作る", "布で作る"), ("よく乾かしてから組む", "湿らせたうえで曲げて結ぶ")]:
        edit(nta, CLAUSES, old, new)
        crawl(*NOW)
    assert sql(db, "SELECT count(*) FROM document_changes") == [(2,)]


def test_one_letter_at_two_addresses_is_edited_at_both(nta, crawl, db):
    paths = [f"{KIHON}/{tax}/kaisei/shared/01.htm" for tax in ("shohi", "hojin")]
    for word in ("角凧", "連凧"):
        nta.pages |= dict.fromkeys(
            paths, page_saying(f"{word}の課否は、{'その骨の数と紙の質とにより判定する。' * 20}")
        )
        crawl("kaisei", *NOW)
    assert sql(db, "SELECT count(*) FROM past_versions") == [(2,)]


def test_another_pdf_is_doubted_and_taken_back(nta, crawl, db):
    kites, tops = (
        text_pdf(*(words.format(n) for n in range(9)))
        for words in ("第{}の凧は、竹と紙で作るものとする。", "独楽{}個を回すときは、紐を巻くこと。")
    )
    nta.pages[LETTER_PDF] = kites
    crawl("kaisei")
    before = texts(db)
    nta.pages[LETTER_PDF] = tops
    crawl(*NOW, status=1)
    assert crawl(ACCEPT)["kaisei"]["counts"]["revised"] == 1
    nta.pages[LETTER_PDF] = kites
    crawl(*NOW)
    assert texts(db) == before


@pytest.fixture
def crawl_unguarded(crawl, db, monkeypatch):
    """As the last release crawled, leaving the store due for the repair that its migration asks for."""

    def crawl_as_released(*argv):
        with monkeypatch.context() as patch:
            patch.setattr(fetching.Fetcher, "_judge_page", lambda *_: None)
            patch.setattr(fetching.Fetcher, "_judge_index", lambda *_: None)
            patch.setattr(fetching.Answer, "is_damaged", False)
            patch.setattr(page_history.HeldPages, "history", lambda *_: [])
            crawl(*argv, *NOW)
        with closing(sqlite3.connect(db)) as connection:
            connection.executescript(
                "UPDATE sources SET checkpoint = json_set(checkpoint, '$.needs_repair', json('true'));"
                "UPDATE derivations SET version = 0 WHERE name = 'document_bodies'; DELETE FROM unconfirmed_files"
            )

    return crawl_as_released


@pytest.mark.parametrize("kind", ["contents", "neighbour", "redirect", "garbled", "cut"])
def test_migrate_takes_back_a_wrong_page_and_keeps_the_real_edit_before_it(
    nta, crawl, crawl_unguarded, db, kind
):
    crawl("tsutatsu")
    edit(nta, CLAUSES, "竹で作る", "布で作る")
    crawl(*NOW)
    before = texts(db)
    nta.pages[CLAUSES] = wrong_answers(nta, "tsutatsu").get(kind, nta.pages[CLAUSES][:-300])
    crawl_unguarded()
    assert texts(db) != before
    nta.requests.clear()
    assert houki("migrate").status == 0
    assert (texts(db), nta.requests) == (before, [])


@pytest.mark.parametrize("kind", ["contents", "neighbour", "cut"])
def test_migrate_leaves_unchecked_what_was_wrong_from_the_first_crawl(
    nta, crawl, crawl_unguarded, db, tools, kind
):
    nta.pages[CLAUSES] = wrong_answers(nta, "tsutatsu").get(kind, WHOLE[:-600])
    crawl_unguarded("tsutatsu")
    houki("migrate")
    assert status(tools, "1-1-6") == "unchecked"
    nta.pages[CLAUSES] = WHOLE
    crawl()
    assert (status(tools, "1-1-6"), status(tools, "1-1-99")) == ("found", "not_found")
    assert sql(db, "SELECT * FROM document_changes") == []


def test_migrate_takes_back_the_withdrawals_of_a_wrong_index(nta, crawl, crawl_unguarded, db):
    crawl("tsutatsu")
    before = texts(db)
    nta.pages[CONTENTS] = nta.pages[f"{KIHON}/hojin/01.htm"].replace(
        b'href="09', f'href="{KIHON}/hojin/09'.encode()
    )
    crawl_unguarded()
    assert sql(db, "SELECT 1 FROM documents WHERE orphaned_at IS NOT NULL")
    houki("migrate")
    assert sql(db, "SELECT 1 FROM documents WHERE orphaned_at IS NOT NULL") == []
    assert texts(db)[3] == before[3]
