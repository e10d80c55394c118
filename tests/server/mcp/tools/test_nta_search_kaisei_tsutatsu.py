import pytest

from tests.support.client import connect
from tests.support.nta_examples import LETTER_PDF
from tests.support.processes import posix_only
from tests.support.specs import issues, kaisei, steps

TOOL = "nta_search_kaisei_tsutatsu"


def ids(answer):
    return [result["docId"] for result in answer["results"]]


@kaisei(1)
@posix_only
def test_a_missing_store_is_not_a_search_with_no_hits(db):
    with connect(db, "nta", "HOUKI_NTA_DB_PATH") as tools:
        error = tools.error(TOOL, keyword="改正")
    command = f"HOUKI_NTA_DB_PATH='{db}' houki --bulk-download-kaisei"
    assert (error["code"], error["tool"], error["detail"]) == ("DOC_NOT_FOUND", TOOL, {"state": "missing"})
    assert error["error"] == (
        "ローカル DB に改正通達が 1 件も無いため、検索できません（「該当なし」という結果ではありません）"
    )
    assert error["hint"].startswith(f"HOUKI_NTA_DB_PATH が指すファイル（{db}）がありません。")
    assert steps(error) == [("cli_bulk_download", {"command": command})]
    assert "results" not in error


@kaisei(1)
def test_other_kinds_of_document_do_not_stand_in(nta, build, tools):
    build("qa")
    assert tools.error(TOOL, keyword="改正")["detail"] == {"state": "not_loaded"}


@kaisei(2)
def test_an_unknown_taxonomy_lists_those_held(guidance):
    answer = guidance.nta_search_kaisei_tsutatsu(keyword="改正", taxonomy="sisan/sozoku", hasPdf=True)
    assert answer["hint"] == (
        'DB の改正通達 7 件のうち、taxonomy="sisan/sozoku" の文書はありません。'
        "taxonomy を外すか、available_taxonomies の値を指定してください。"
    )
    assert (answer["results"], answer["available_taxonomies"]) == ([], ["hojin", "shohi"])
    assert {"keyword", "freshness", "legal_status"} < set(answer)


@kaisei(3)
def test_has_pdf_can_exclude_everything(nta, build, tools):
    for path in [path for path in nta.pages if "/shohi/kaisei/" in path and "230401" not in path]:
        if not path.endswith("kaisei_a.htm"):
            del nta.pages[path]
    build("kaisei", "--only", "kaisei=shohi")
    answer = tools.nta_search_kaisei_tsutatsu(keyword="凧", taxonomy="shohi", hasPdf=False)
    assert answer["results"] == []
    assert answer["hint"].startswith('DB の改正通達（taxonomy="shohi"）')
    assert answer["hint"].endswith("件に、PDF 無しの文書はありません。hasPdf を外して検索してください")


@kaisei(4)
def test_no_hits_counts_what_was_searched(guidance):
    answer = guidance.nta_search_kaisei_tsutatsu(keyword="電子帳簿保存", hasPdf=True)
    assert answer["hint"] == (
        "該当なし。DB の改正通達（hasPdf=true）4 件に「電子帳簿保存」に合う文書はありません。"
        "別のキーワードで試してください"
    )
    assert (answer["results"], answer["freshness"]["staleness"]) == ([], "fresh")
    binds = [answer["legal_status"][f"binds_{whom}"] for whom in ("citizens", "courts", "tax_office")]
    assert binds == [False, False, True]


@kaisei(5)
@pytest.mark.parametrize(
    ("limit", "message"),
    [
        (0, "1 以上で指定してください"),
        (100, "50 以下で指定してください"),
        (2.5, "整数で指定してください"),
        ("10", "整数で指定してください"),
    ],
)
def test_a_limit_is_never_rounded(tools, limit, message):
    assert issues(tools.error(TOOL, keyword="電子帳簿", limit=limit)) == [("limit", message)]


@kaisei(6)
def test_an_empty_keyword_is_refused_before_the_store_is_opened(tools):
    assert issues(tools.error(TOOL, keyword="")) == [("keyword", "空文字は指定できません")]
    for blank in ("　", " \n"):
        error = tools.error(TOOL, keyword=blank)
        assert error["error"] == "keyword が空です"
        assert issues(error) == [("keyword", "空白だけは指定できません")]


def test_a_hit_in_a_pdf_names_its_page(guidance):
    (hit,) = guidance.nta_search_kaisei_tsutatsu(keyword="竹ひご")["results"]
    assert (hit["docId"], hit["pdf"]["page"]) == ("2206xx", 2)
    (hit,) = guidance.nta_search_kaisei_tsutatsu(keyword="連凧")["results"]
    assert hit["pdf"] == {"url": f"https://www.nta.go.jp{LETTER_PDF}", "page": 1}


@pytest.mark.parametrize("keyword", ["NISA", "ｎｉｓａ", "ＮＩＳＡ 課消2-9", "NISA　課消２－９"])
def test_width_and_dashes_do_not_matter(guidance, keyword):
    assert ids(guidance.nta_search_kaisei_tsutatsu(keyword=keyword)) == ["230401"]


@pytest.mark.parametrize("keyword", ['"改正', "改正 OR 見本*", "NEAR(改正)", "%%", "'; DROP TABLE documents"])
def test_query_syntax_is_only_text(guidance, keyword):
    assert guidance.nta_search_kaisei_tsutatsu(keyword=keyword)["keyword"] == keyword


def test_the_cursor_gives_every_hit_once_and_each_id_can_be_got(guidance):
    found, answer = [], guidance.nta_search_kaisei_tsutatsu(keyword="改正", limit=2)
    while True:
        found += ids(answer)
        if "next_cursor" not in answer:
            break
        answer = guidance.nta_search_kaisei_tsutatsu(keyword="改正", limit=2, cursor=answer["next_cursor"])
    assert len(set(found)) == len(found) == answer["total"] > 2
    assert [
        guidance.nta_get_kaisei_tsutatsu(docId=each, format="json")["document"]["docId"] for each in found
    ] == found
