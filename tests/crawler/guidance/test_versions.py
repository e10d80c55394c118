"""Every wording is kept, dated as seen, and only a change of wording is a change."""

import lzma
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

import pytest

from crawler.guidance import updating
from crawler.nta import clauses
from legal.guidance.tsutatsu import tsutatsu_by_key
from legal.sources import DocType
from store.documents import find_document
from store.guidance_versions import clause_changes, clause_versions, document_changes, document_versions
from store.location import Location
from store.reader import open_reader
from tests.support.nta_examples import CLAUSES, EXAMPLES, INDEX, KIHON, LETTER, LETTER_PDF, clause_page, edit
from tests.support.pdfs import text_pdf

NOW = ("--older-than", "0")
SINCE, UNTIL = date(2027, 1, 1), date(2027, 12, 31)


@pytest.fixture
def crawl_on(crawl, monkeypatch):
    def crawl_that_day(day, *argv):
        monkeypatch.setenv("HOUKI_TODAY", day)
        return crawl(*argv, *NOW)

    return crawl_that_day


@contextmanager
def reading(db):
    with open_reader(Location(db)) as reader:
        yield reader


def versions(db, number):
    with reading(db) as reader:
        found = clause_versions(reader, tsutatsu_by_key("shohi"), number)
    return [(str(each.since), each.until and str(each.until), each.clause.text[:11]) for each in found]


def changes(db):
    with reading(db) as reader:
        of_clauses = [(str(c.day), c.kind, c.number) for c in clause_changes(reader, SINCE, UNTIL)]
        of_documents = [
            (str(c.day), c.kind, c.document.doc_id) for c in document_changes(reader, SINCE, UNTIL)
        ]
    return sorted(of_clauses + of_documents)


def test_each_clause_has_its_own_versions(nta, crawl_on, db):
    nta.pages[CLAUSES] = clause_page(1, 2, 3)
    crawl_on("2027-01-10", "tsutatsu")
    assert changes(db) == []
    nta.pages[CLAUSES] = clause_page(1, 2, 4, word="布")
    crawl_on("2027-02-10")
    nta.pages[CLAUSES] = clause_page(1, 2, 4)
    crawl_on("2027-03-10")
    assert versions(db, "1-1-1") == [
        ("2027-01-10", "2027-02-10", "第1の凧は、竹で作る。"),
        ("2027-02-10", "2027-03-10", "第1の凧は、布で作る。"),
        ("2027-03-10", None, "第1の凧は、竹で作る。"),
    ]
    assert versions(db, "1-1-2") == [("2027-01-10", None, "第2の凧は、紙で作る。")]
    assert changes(db) == [
        ("2027-02-10", "published", "1-1-4"),
        ("2027-02-10", "revised", "1-1-1"),
        ("2027-02-10", "withdrawn", "1-1-3"),
        ("2027-03-10", "revised", "1-1-1"),
    ]


def test_markup_and_a_move_to_another_page_change_nothing(nta, crawl_on, db):
    nta.pages[CLAUSES] = clause_page(1, 2)
    crawl_on("2027-01-10", "tsutatsu")
    edit(nta, CLAUSES, "で作る。", "で<em>作る。</em></p>\n<p class='indent2'>")
    crawl_on("2027-02-10")
    nta.pages[f"{KIHON}/shohi/01/moved.htm"] = nta.pages.pop(CLAUSES)
    edit(nta, f"{KIHON}/shohi/01.htm", '"01/01.htm', '"01/moved.htm')
    crawl_on("2027-03-10")
    assert (versions(db, "1-1-1"), changes(db)) == ([("2027-01-10", None, "第1の凧は、竹で作る。")], [])


def test_a_better_parser_reads_every_version_again_and_adds_none(nta, crawl_on, db, monkeypatch):
    nta.pages[CLAUSES] = clause_page(1, 2)
    crawl_on("2027-01-10", "tsutatsu")
    nta.pages[CLAUSES] = clause_page(1, 2, word="布")
    crawl_on("2027-02-10")
    monkeypatch.setattr(updating, "PARSER_VERSION", updating.PARSER_VERSION + 1)
    monkeypatch.setattr(
        clauses, "_first_paragraph", lambda block, text: replace(block, text=text.replace("凧", "鳶"))
    )
    nta.pages[CLAUSES] = clause_page(1, 2, word="絹")
    crawl_on("2027-03-10")
    assert [text for _, _, text in versions(db, "1-1-1")] == [
        f"第1の鳶は、{word}で作る。" for word in "竹布絹"
    ]
    assert versions(db, "1-1-2") == [("2027-01-10", None, "第2の鳶は、紙で作る。")]


def test_a_changed_pdf_is_a_version_of_its_letter(nta, crawl_on, db):
    nta.pages[LETTER_PDF] = text_pdf("角凧を含む。")
    crawl_on("2027-01-10", "kaisei")
    nta.pages[LETTER_PDF] += b"\n"
    crawl_on("2027-02-10")
    nta.pages[LETTER_PDF] = text_pdf("連凧を含む。")
    crawl_on("2027-03-10")
    with reading(db) as reader:
        kept = document_versions(reader, find_document(reader, DocType.KAISEI, "230401"))
    assert [(str(each.since), each.text[-6:]) for each in kept] == [
        ("2027-01-10", "角凧を含む。"),
        ("2027-03-10", "連凧を含む。"),
    ]


def test_documents_are_published_on_their_own_dates_and_withdrawn_as_seen(nta, crawl_on, db):
    crawl_on("2027-01-10", "kaisei", "tax-answer")
    nta.pages[f"{KIHON}/shohi/kaisei/270201/01.htm"] = nta.pages[LETTER]
    edit(nta, f"{KIHON}/shohi/kaisei/270201/01.htm", "令和５年", "令和９年")
    edit(nta, INDEX, "230401/index.htm", "270201/01.htm")
    answers = "/taxes/shiraberu/taxanswer"
    nta.pages[f"{answers}/hojin/5003.htm"] = nta.pages[f"{answers}/hojin/5001.htm"]
    edit(nta, f"{answers}/code/index.htm", "</ul>", '<li><a href="../hojin/5003.htm">5003</a></ul>')
    crawl_on("2027-05-10")
    assert changes(db) == [
        ("2027-04-03", "published", "270201"),
        ("2027-05-10", "published", "5003"),
        ("2027-05-10", "withdrawn", "230401"),
    ]


def test_what_the_release_held_is_the_first_version(nta, crawl_on, db):
    db.write_bytes(lzma.decompress((EXAMPLES.parent / "stores" / "0004.db.xz").read_bytes()))
    edit(nta, CLAUSES, "連凧を含む", "角凧を含む")
    crawl_on("2099-02-10", "tsutatsu", "kaisei")
    with reading(db) as reader:
        first, second = clause_versions(reader, tsutatsu_by_key("shohi"), "1-1-1")
        assert reader.value("SELECT count(*) FROM document_changes") == 1
    assert ("連凧" in first.clause.text, "角凧" in second.clause.text) == (True, True)
    assert first.until == second.since == date(2099, 2, 10)


def test_a_clause_that_comes_back_is_published_again(nta, crawl_on, db):
    for day, numbers in (("2027-01-10", (1, 2, 3)), ("2027-02-10", (1, 3)), ("2027-03-10", (1, 2, 3))):
        nta.pages[CLAUSES] = clause_page(*numbers)
        crawl_on(day, "tsutatsu")
    assert changes(db) == [("2027-02-10", "withdrawn", "1-1-2"), ("2027-03-10", "published", "1-1-2")]
