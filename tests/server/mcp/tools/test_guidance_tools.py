"""The tools that get and search the 国税庁's documents. test_examples.py has each page's whole text."""

import pytest

from legal.sources import DocType
from research.guidance.documents import open_document
from research.mirror import Location, open_mirror
from server.mcp.compat.nta_lookup import status_fields
from tests.support.nta_examples import KIHON, LETTER_PDF
from tests.support.stores import sql


@pytest.mark.parametrize(
    ("name", "written", "number"),
    [
        ("法基通", "９－２－１の２", "9-2-1の2"),
        ("所得税基本通達", "23～35共−1", "23~35共-1"),
        ("評基通", "24-2", "24-2"),
        ("通基通", "第47条関係2", "47-2"),
        ("印基通", "第3条", "3"),
    ],
)
def test_each_numbering_scheme_is_addressed(guidance, name, written, number):
    assert (
        guidance.nta_get_tsutatsu(name=name, clause=written, format="json")["clause"]["clauseNumber"]
        == number
    )


@pytest.mark.parametrize(
    ("name", "clause", "code"),
    [
        ("消基通", "9-9-9", "ARTICLE_NOT_FOUND"),
        ("法基通", "9-2-99", "DOC_NOT_FOUND"),  # one of its pages is dead
        ("消法", "1", "OUT_OF_SCOPE"),
        ("凧基通", "1", "ABBREVIATION_NOT_FOUND"),
    ],
)
def test_only_a_whole_circular_proves_a_clause_absent(guidance, name, clause, code):
    assert guidance.error("nta_get_tsutatsu", name=name, clause=clause)["code"] == code


def test_a_note_joins_the_amendment_of_its_own_year(guidance):
    joined = {
        each["docId"]: each["issuedAt"][:4]
        for number in ("1-1-1", "1-1-2", "1-1-3", "1-1-4")
        for each in guidance.nta_get_tsutatsu(name="消基通", clause=number, format="json")["amended_by"]
        if "課消2-9" in each["number"] and "docId" in each
    }
    assert joined == {"230401": "2023", "990305": "1999"}


def test_an_amendment_lists_the_clauses_of_its_letter_and_its_table(guidance):
    amends = guidance.nta_get_kaisei_tsutatsu(docId="230401", format="json")["amends"]
    assert {each["tsutatsu"] for each in amends} == {"消費税法基本通達"}
    assert {"1-1-1", "1-1-2", "1-1-3", "1-1-5"} <= {each["clause"] for each in amends}


def test_a_shared_folder_gives_candidates(guidance):
    candidates = guidance.error("nta_get_kaisei_tsutatsu", docId="shared")["candidates"]
    assert {each["docId"] for each in candidates} == {"shohi-shared-01", "hojin-shared-01"}


def test_a_comparison_table_is_data(guidance):
    answer = guidance.nta_read_pdf(docType="kaisei", docId="230401")
    changed, added = answer["changes"]
    assert answer["url"] == f"https://www.nta.go.jp{LETTER_PDF}"
    assert (changed["clause"], changed["after_marked"], changed["before_marked"]) == (
        "1-1-1",
        ["連凧"],
        ["角凧"],
    )
    assert (added["clause"], added["before"]) == ("1-1-5", "（新設）")


def test_a_plain_pdf_is_text_by_page_and_a_picture_says_so(guidance):
    answer = guidance.nta_read_pdf(docType="kaisei", docId="2206xx", pages="２")
    assert (answer["pages"], "changes" in answer) == (
        [{"page": 2, "text": "竹ひごの評価損を認める。"}],
        False,
    )
    picture = guidance.nta_read_pdf(
        docType="kaisei", docId="2206xx", url=f"{KIHON}/hojin/kaisei/2206xx/pdf/02/01.pdf"
    )
    assert picture["pages"][0]["no_text"]
    assert (
        guidance.error("nta_read_pdf", docType="kaisei", docId="2206xx", pages=3)["code"]
        == "INVALID_ARGUMENT"
    )


@pytest.mark.parametrize(
    ("doc_type", "publisher"), [(DocType.KAISEI, "国税庁"), (DocType.SAIKETSU, "国税不服審判所")]
)
def test_a_removed_document_names_the_index_that_dropped_it(filled, doc_type, publisher):
    sql(filled, "UPDATE documents SET orphaned_at = '2026-01-01T00:00:00Z'")
    ((doc_id,),) = sql(filled, f"SELECT min(doc_id) FROM documents WHERE doc_type = '{doc_type}'")
    with open_mirror(Location(filled)) as mirror:
        assert f"{publisher}の索引" in status_fields(open_document(mirror, doc_type, doc_id))["notice"]


def test_saving_a_pdf_points_at_reading_it(guidance):
    document = {"docType": "kaisei", "docId": "230401"}
    assert guidance.nta_inspect_pdf_meta(**document)["attachedPdfs"][0]["kind"] == "comparison"
    assert (
        guidance.error("nta_inspect_pdf_meta", **document, save=True)["next_actions"][0]["action"]
        == "nta_read_pdf"
    )


@pytest.mark.parametrize("kind", ["tax_answer", "qa", "jimu_unei", "bunshokaitou"])
def test_what_a_search_finds_can_be_got(guidance, kind):
    results = [
        result
        for keyword in ("見本", "凧師", "連凧", "について")
        for result in getattr(guidance, f"nta_search_{kind}")(keyword=keyword)["results"]
    ]
    assert results
    for result in results:
        arguments = {
            "tax_answer": {"no": result["docId"]},
            "qa": dict(zip(("topic", "category", "id"), result["docId"].split("/"), strict=False)),
        }.get(kind, {"docId": result["docId"]})
        markdown = getattr(guidance, f"nta_get_{kind}")(**arguments)
        assert result["title"] in markdown
        assert result["sourceUrl"] in markdown


def test_a_circulars_name_narrows_a_search_and_a_number_finds_its_clause(guidance):
    first = guidance.nta_search_tsutatsu(keyword="消基通 １－１－２")["hits"][0]
    assert (first["abbr"], first["clauseNumber"]) == ("消基通", "1-1-2")
