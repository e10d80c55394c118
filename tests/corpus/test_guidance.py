"""Values that other tools get wrong, on the recorded pages of the 国税庁."""

import csv

import pytest

from tests.support.corpus import SHARED

pytestmark = pytest.mark.xdist_group("corpus")


@pytest.mark.parametrize(
    ("source", "least"), [("kaisei", 580), ("qa", 1800), ("tax-answer", 745), ("jimu-unei", 45)]
)
def test_each_kind_is_whole(corpus, source, least):
    assert corpus.mirror_status()["sources"][source]["counts"]["documents"] >= least


def test_the_clauses_that_another_parser_finds(corpus):
    with (SHARED / "cases" / "clause-numbers.tsv").open(encoding="utf-8") as file:
        expected = list(csv.reader(file, delimiter="\t"))[1::5]
    missing = [
        row for row in expected if corpus.result("nta_get_tsutatsu", name=row[0], clause=row[1]).is_error
    ]
    assert len(missing) <= len(expected) * 0.01, missing


@pytest.mark.parametrize(
    ("name", "written", "number"),
    [
        ("所基通", "23～35共-1", "23~35共-1"),
        ("所基通", "181〜223共−1", "181~223共-1"),
        ("所基通", "36・37共-1", "36・37共-1"),
        ("相基通", "1の3・1の4共-1", "1の3・1の4共-1"),
        ("法基通", "1-3の2-1", "1-3の2-1"),
        ("法基通", "12の2-1-1", "12の2-1-1"),
        ("評基通", "20-6", "20-6"),
        ("評基通", "193-3", "193-3"),
    ],
)
def test_awkward_clause_numbers(corpus, name, written, number):
    clause = corpus.nta_get_tsutatsu(name=name, clause=written, format="json")["clause"]
    assert (clause["clauseNumber"], bool(clause["title"])) == (number, True)


def test_the_tables_of_hyoka_stand_apart_from_its_clauses(corpus):
    assert "補正率" not in corpus.read(cite="評基通6")["text"]
    assert "same_number" not in corpus.nta_get_tsutatsu(name="評基通", clause="6", format="json")
    table = corpus.read(cite="評基通付表1")
    assert "奥行価格補正率表" in table["title"]
    assert "|4未満|0.80、0.90、0.90、0.90、0.90、0.85、0.85|" in table["text"]
    assert any("表の区切り" in notice["message"] for notice in table["notices"])
    assert "|10％以上|0.99|0.99|1.00|0.98|0.99|0.99|" in corpus.read(cite="評基通 付表５")["text"]
    assert "耕作権割合" in corpus.read(cite="評基通別表1")["title"]
    hits = corpus.search(query="間口狭小補正率表")["guidance"]
    assert "評基通「付表6」" in [hit["cite"] for hit in hits[:3]]


def test_superseded_pages_are_not_the_circular(corpus):
    answer = corpus.nta_get_tsutatsu(name="消基通", clause="1-4-1", format="json")
    assert ("20230930" in answer["sourceUrl"], "same_number" in answer) == (False, False)


def test_a_folder_name_is_not_a_date_and_chapters_are_loaded(corpus):
    def document(doc_id):
        return corpus.nta_get_jimu_unei(docId=doc_id, format="json")["document"]

    assert document("shotoku/shinkoku/170331")["issuedAt"] == "2017-03-31"
    assert len(document("hojin/010601")["fullText"]) > 10_000


def test_tax_answers(corpus):
    assert corpus.nta_search_tax_answer(keyword="医療費控除")["results"][0]["docId"] == "1120"
    assert any(
        line.startswith("|") and "23.2" in line for line in corpus.nta_get_tax_answer(no="5759").split("\n")
    )


def test_a_document_number_matches_at_any_width(corpus):
    half, full = (
        corpus.nta_search_kaisei_tsutatsu(keyword=each)["results"] for each in ("課消2-11", "課消２－11")
    )
    assert half == full != []
