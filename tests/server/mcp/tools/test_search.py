import json

import pytest

from tests.support.builder import built
from tests.support.client import houki
from tests.support.egov import Egov
from tests.support.law_xml import appendix, article, columns, item, paragraph, table

DEFINITIONS = paragraph(
    1,
    "この法律において、次の各号に掲げる用語の意義は、当該各号に定めるところによる。",
    item(1, columns("凧師", "連凧を作る者をいう。")),
    item(2, columns("連凧", "二以上の凧をつないだものをいう。")),
)
LIVES = table(
    ("種類", "細目", "耐用年数"),
    ("器具及び備品", "パーソナルコンピュータ", "四"),
    ("", "複写機", "五"),
    ("車両", "タクシーの小型車", "三"),
    ("", "その他の小型車", "四"),
    ("", "貨物自動車（小型車を除く。）", "五"),
)


@pytest.fixture(scope="module")
def statutes(tmp_path_factory):
    """Laws, and no guidance."""
    with Egov() as egov:
        egov.add(
            "凧法",
            article(1, "目的", "この法律は、凧の安全を図る。"),
            article(2, "定義", DEFINITIONS),
            article(3, "役員給与の損金不算入", "役員に支給する給与は、損金の額に算入しない。"),
            article(4, "糸の検査", "凧師は、糸の検査を受けなければならない。"),
        )
        egov.add(
            "凧の耐用年数に関する法律", article(1, "耐用年数", "耐用年数は、別表による。"), appendix(1, LIVES)
        )
        with built(tmp_path_factory.mktemp("search"), "laws", egov=egov) as tools:
            yield tools


def cites(entries):
    return [entry["cite"] for entry in entries]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("糸 検査", "凧法第4条"),
        ("凧法4条", "凧法第4条"),
        ("凧法3条 検査", "凧法第3条"),
        ("凧法3条はいつから適用されますか", "凧法第3条"),
        ("凧師は糸の検査を受けなければなりませんか。", "凧法第4条"),
        ("社長の給料は経費になる？", "凧法第3条"),
        ("連凧", "凧法第2条第1項第2号"),
        ("連凧とは何ですか", "凧法第2条第1項第2号"),
        ("凧法", "凧法"),
    ],
)
def test_what_comes_first(statutes, query, first):
    assert cites(statutes.search(query=query)["provisions"])[0] == first


@pytest.mark.parametrize("query", ["パソコン 耐用年数", "ﾊﾟｿｺﾝの耐用年数は何年ですか"])
def test_a_hit_in_a_table_names_its_row(statutes, query):
    rows = {hit["cite"]: hit.get("row") for hit in statutes.search(query=query)["provisions"][:2]}
    assert rows["凧の耐用年数に関する法律別表第一"] == "器具及び備品 › パーソナルコンピュータ › 四"


def test_no_one_of_several_rows_passes_for_the_answer(statutes):
    hit = statutes.search(query="軽自動車 耐用年数")["provisions"][0]
    assert "row" not in hit
    assert hit["rows"] == ["車両 › タクシーの小型車 › 三", "車両 › その他の小型車 › 四"]


def test_a_topic_is_listed_though_its_law_is_not_held(statutes):
    assert statutes.search(query="所得拡大促進税制")["topics"] == [
        {"name": "賃上げ促進税制", "cite": "賃上げ促進税制"}
    ]


def test_it_says_when_no_topic_fits_and_offers_the_nearest(statutes):
    answer = statutes.search(query="凧師が凧糸を検査する旅行は経費ですか")
    assert "topics" not in answer
    assert any(
        note.startswith("よく合うトピックはありません。近い税務の用語は「") for note in answer["notes"]
    )


def test_a_hyphen_is_read_as_what_exists(statutes):
    assert cites(statutes.search(query="凧法2-1")["provisions"])[0].startswith("凧法第2条")


@pytest.mark.parametrize("terms", [["糸の検査"], "糸の検査"])
def test_terms_lead_where_the_question_does_not(statutes, terms):
    query = "ひもは誰かにみてもらうのですか"
    assert "凧法第4条" not in cites(statutes.search(query=query)["provisions"])
    assert cites(statutes.search(query=query, terms=terms)["provisions"])[0] == "凧法第4条"


def test_a_source_that_is_not_held_is_named(statutes):
    (notice,) = statutes.search(query="糸")["notices"]
    assert notice["kind"] == "not_held"
    assert "質疑応答事例" in notice["message"] and "houki crawl" in notice["message"]
    assert "notices" not in statutes.search(query="糸", kinds=["statute"])
    assert statutes.error("search", query="糸", kinds=["qa"])["detail"]["state"] == "not_loaded"


def test_guidance_is_searched_without_statutes(guidance):
    answer = guidance.search(query="竹ひご")
    assert answer["guidance"] and not answer["provisions"]
    assert answer["notices"][0]["message"].startswith("法令は未収録")


def test_a_citation_that_leads_nowhere_says_so(statutes):
    answer = statutes.search(query="凧法99条", kinds=["statute"])
    assert (answer["provisions"], answer["notices"][0]["message"]) == ([], "凧法に第99条はありません")


def test_keywords_that_nothing_holds_together_are_marked_as_near(statutes):
    answer = statutes.search(query="検査 風鈴")
    assert cites(answer["provisions"]) == ["凧法第4条"]
    assert "すべての語を含むものは無かった" in answer["notes"][0]


@pytest.mark.parametrize("query", ["凧", "独楽", "連凧を売ったら消費税はかかりますか"])
def test_every_cite_reads_back(examples, query):
    answer = examples.search(query=query, limit=20)
    found = cites(answer["provisions"] + answer["guidance"])
    assert found and [examples.read(cite=cite)["cite"] for cite in found] == found


def test_the_cursor_gives_each_list_once(examples):
    whole = examples.search(query="凧", law="法法", limit=50)
    arguments, provisions, guidance = {}, [], []
    while arguments.get("cursor", True):
        answer = examples.search(query="凧", law="法法", limit=2, **arguments)
        provisions += cites(answer["provisions"])
        guidance += cites(answer["guidance"])
        arguments = {"cursor": answer.get("next_cursor")}
    assert (provisions, guidance) == (cites(whole["provisions"]), cites(whole["guidance"]))
    assert {hit["law_name"] for hit in whole["provisions"]} == {"法人税法"} and len(provisions) > 2


@pytest.mark.parametrize("query", ["独楽", "独楽の譲渡はどう扱われますか"])
def test_kinds_narrow_both_lists(examples, query):
    answer = examples.search(query=query, kinds=["saiketsu"])
    assert ({hit["docType"] for hit in answer["guidance"]}, answer["provisions"]) == ({"saiketsu"}, [])


def test_at_searches_the_text_of_that_day(examples):
    assert not examples.search(query="罰金", kinds=["statute"])["provisions"]
    assert examples.search(query="罰金", kinds=["statute"], at="令和20年1月1日")["provisions"]


def test_an_answer_is_cut_to_size(examples):
    result = examples.result("search", query="凧", limit=50)
    assert len(result.content[0].text) <= 20_000
    assert result.structured_content == json.loads(result.content[0].text)


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"query": "、。"}, "INVALID_ARGUMENT"),
        ({"query": "凧" * 2001}, "INVALID_ARGUMENT"),
        ({"query": "凧", "kinds": ["kites"]}, "INVALID_ARGUMENT"),
        ({"query": "凧", "cursor": "9999"}, "INVALID_ARGUMENT"),
        ({"query": "凧", "law": "存在しない法"}, "LAW_NOT_FOUND"),
    ],
)
def test_bad_arguments_are_refused(examples, arguments, code):
    assert examples.error("search", **arguments)["code"] == code


@pytest.mark.parametrize("query", ['"凧" OR * NEAR(糸)', "凧" * 2000, "第1条、" * 400, "body : 凧 ですか?"])
def test_any_text_is_only_text(examples, query):
    assert "provisions" in examples.search(query=query)


def test_the_command_prints_text_or_the_tools_json(example_store, examples):
    ran = houki("search", "青色申告", "取消", "--db-path", example_store)
    assert ran.out.splitlines()[1].startswith("  法人税法第127条") and "【青色申告】" in ran.out
    as_json = houki("search", "青色申告", "取消", "--json", "--db-path", example_store).json
    assert as_json == examples.search(query="青色申告 取消")
