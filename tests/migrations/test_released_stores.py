"""A store as a release wrote it is migrated, and then read through the tools.

Each file in tests/examples/stores was written in an export of its release, from that release's own example
laws and pages, and then compressed with `xz -9`. Never make one anew with later code: that the release wrote
it is what is tested.

- 0004.db.xz, by commit 9357471: one crawl of `everything` and `history`, with HOUKI_TODAY=2026-12-25.
- 0007.db.xz, by commit 51936c6: the same crawl on 2026-12-20; another on 2026-12-25, after 百メートル in the
  table of 消基通1-1-3 had become 二百メートル; then `houki snapshot`.
"""

import lzma
from pathlib import Path

import pytest

from formats.pdf.reading import PDF_PARSER_VERSION
from tests.support.client import connect, houki
from tests.support.stores import assert_sound, sql

STORES = Path(__file__).parents[1] / "examples" / "stores"
# As the release's own `status` gave them.
COUNTS = {
    "laws": {"laws": 13, "revisions": 16, "provisions": 57},
    "history": {"laws": 6, "revisions": 9},
    "kaisei": {"documents": 7},
    "tsutatsu": {"tsutatsu": 6, "clauses": 14, "documents": 6},
    "qa": {"documents": 1},
    "tax-answer": {"documents": 2},
    "jimu-unei": {"documents": 1},
    "bunshokaitou": {"documents": 1},
}
ADDED_BY_0007 = {
    "kobetsu": {"tsutatsu": 1, "clauses": 3, "documents": 11},
    "kokuji": {"documents": 3},
    "joho": {"documents": 4},
    "saiketsu": {"documents": 3},
}


@pytest.fixture(scope="module", params=["0004", "0007"])
def store_format(request):
    return request.param


@pytest.fixture(scope="module")
def migrated(store_format, tmp_path_factory):
    path = tmp_path_factory.mktemp("released") / "houki.db"
    path.write_bytes(lzma.decompress((STORES / f"{store_format}.db.xz").read_bytes()))
    ran = houki("migrate", "--db-path", path)
    assert ran.status == 0, ran.err
    assert_sound(path)
    with connect(path) as tools:
        yield tools


def test_nothing_is_lost(migrated, store_format):
    status = migrated.mirror_status()
    assert status["state"] == "ready"
    for source, counts in (COUNTS | (ADDED_BY_0007 if store_format == "0007" else {})).items():
        held = status["sources"][source]["counts"]
        assert {name: held[name] for name in counts} == counts, source


@pytest.mark.parametrize(
    ("when", "penalty", "revision"),
    [
        ({}, "拘禁刑", "20231001_507AC0000000001"),
        ({"at": "2022-01-01"}, "懲役", "20200401_000000000000000"),
        ({"at": "2027-04-01"}, "罰金", "20270401_507AC0000000002"),
    ],
)
def test_a_law_is_read_at_each_date(migrated, when, penalty, revision):
    answer = migrated.get_law(law_name="法人税法", article="159", **when)
    assert f"偽つた者は、{penalty}に処する。" in answer["markdown"]
    assert answer["meta"]["law_revision_id"] == f"340AC0000000034_{revision}"


def test_a_supplement_and_an_appendix_are_read(migrated):
    supplement = migrated.get_law(law_name="法法", article="1", suppl_index=2)
    assert "罰則は、なお従前の例による。" in supplement["markdown"]
    assert "百分の十" in migrated.get_law(law_name="法法", appendix="別表第一")["markdown"]


def test_statutes_and_guidance_are_searched(migrated):
    hits = migrated.search_fulltext(keyword="寄付金")["hits"]
    assert [(hit["law_title"], hit["article_num"]) for hit in hits] == [("法人税法", "22")]
    in_a_pdf = migrated.nta_search_kaisei_tsutatsu(keyword="竹ひご")["results"]
    assert [hit["docId"] for hit in in_a_pdf] == ["2206xx"]


def test_an_article_is_traced(migrated):
    trace = migrated.trace_article(law_name="法人税法", article="22")
    assert [(each["law_name"], each["article"]) for each in trace["delegated_to"]] == [
        ("法人税法施行令", "18")
    ]
    assert [(each["law_name"], each["article"]) for each in trace["cited_by"]] == [
        ("租税特別措置法", "61"),
        ("法人税法施行令", "18"),
    ]


def test_a_clause_is_read_with_its_amendment(migrated):
    answer = migrated.nta_get_tsutatsu(name="消基通", clause="1-1-1", format="json")
    assert answer["clause"]["fullText"] == (
        "凧の意義\n法第2条第1項第8号《定義》の凧には、連凧を含む。（令５課消２－９により改正）"
    )
    assert [(each["number"], each["docId"]) for each in answer["amended_by"]] == [("令5課消2-9", "230401")]


def test_an_amending_letter_is_read_with_the_rows_of_its_pdf(migrated):
    letter = migrated.nta_get_kaisei_tsutatsu(docId="230401", format="json")
    assert letter["document"]["title"] == "消費税法基本通達の一部改正について（法令解釈通達）"
    assert [each["clause"] for each in letter["amends"]] == ["1-1-1", "1-1-2", "1-1-3", "1-1-5"]
    rows = migrated.nta_read_pdf(docType="kaisei", docId="230401")["changes"]
    assert [(row["after"], row["before"], row["before_marked"]) for row in rows] == [
        ("1-1-1　凧には、連凧を含む。", "1-1-1　凧には、角凧を含む。", ["角凧"]),
        ("1-1-5　電飾を付けた凧も同様とする。", "（新設）", []),
    ]


def test_a_question_is_read_with_its_answer(migrated):
    qa = migrated.nta_get_qa(topic="shohi", category="16a", id="01", format="json")["qa"]
    assert qa["question"] == ["連凧を貸すと課税されますか。"]
    assert qa["answer"] == ["課税されます。"]
    assert qa["relatedLaws"] == ["消費税法第2条第1項第8号、消費税法基本通達1-1-1"]


def test_a_table_keeps_its_rows_and_merged_cells(migrated):
    assert "| 凧師 | 親方 | 15％ |\n| 凧師 | 見習い | 23.2％ |" in migrated.nta_get_tax_answer(no="5001")


def test_a_clause_keeps_each_wording_that_was_seen(migrated, store_format):
    text = migrated.read(cite="消基通1-1-3")["text"]
    versions = migrated.provision_history(cite="消基通1-1-3")["versions"]
    if store_format == "0004":
        assert ("百メートル" in text, len(versions)) == (True, 1)
        return
    assert "二百メートル" in text
    assert [(each["since"], each.get("until")) for each in versions] == [
        ("2026-12-25", None),
        ("2026-12-20", "2026-12-24"),
    ]
    assert "~~百~~**二百**メートル" in versions[0]["diff"]
    assert len(migrated.provision_history(cite="消基通1-1-1")["versions"]) == 1  # on the same page, unchanged


def test_the_next_crawl_reads_the_kept_pdfs_again_and_reports_no_change(nta, build, db, tools):
    db.write_bytes(lzma.decompress((STORES / "0007.db.xz").read_bytes()))
    assert houki("migrate").status == 0
    before = tools.list_changes(since="2026-12-01")["changes"]
    build("kaisei")
    assert sql(db, "SELECT DISTINCT parser_version FROM pdfs WHERE url LIKE '%/kaisei/%'") == [
        (PDF_PARSER_VERSION,)
    ]
    assert tools.list_changes(since="2026-12-01")["changes"] == before
