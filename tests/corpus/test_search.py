import pytest

from legal.topics import topic_named

pytestmark = pytest.mark.xdist_group("corpus")


@pytest.mark.parametrize(
    ("keyword", "first"),
    [
        ("民法709条 損害", "民法第709条"),
        ("法法22② 益金", "法人税法第22条第2項"),
        ("法人税法 22条 益金", "法人税法第22条"),
        ("平成28年改正法附則52条", "消費税法附則（平成28年法律第15号）第52条"),
    ],
)
def test_a_cited_provision_comes_first(corpus, keyword, first):
    assert corpus.search_fulltext(keyword=keyword)["hits"][0]["cite"] == first


def test_a_cited_clause_comes_first(corpus):
    assert corpus.nta_search_tsutatsu(keyword="法基通9-2-9")["hits"][0]["cite"] == "法基通9-2-9"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("期の途中で役員報酬を減額したら損金になりますか", "法人税法第34条"),
        ("家なき子の要件を教えてください", "租税特別措置法第69条の4"),
        ("80%控除はいつまで使えますか", "消費税法附則（平成28年法律第15号）第52条"),
        ("少額特例", "消費税法附則（平成28年法律第15号）第53条の2"),
        ("総則6項", "評基通6"),
        ("パソコンの耐用年数は何年ですか", "減価償却資産の耐用年数等に関する省令別表第一"),
        ("3,000万円の建築請負契約書の印紙税はいくらですか", "租税特別措置法第91条"),
    ],
)
def test_a_professionals_question_leads_to_its_provision(corpus, query, expected):
    answer = corpus.search(query=query, limit=3)
    assert expected in [hit["cite"] for hit in answer["provisions"] + answer["guidance"]]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("社長に家を安く貸したい", ["タックスアンサーNo.2600", "所基通36-40"]),
        ("役員報酬を期の途中で減額できますか", ["法人税法第34条", "法人税法施行令第69条", "法基通9-2-13"]),
        (
            "免税事業者からの仕入れの経過措置はいつまで何%控除できますか",
            ["消費税法附則（平成28年法律第15号）第52条", "消費税法附則（平成28年法律第15号）第53条"],
        ),
        ("相続した実家を取り壊して売却 3000万円控除", ["租税特別措置法第35条", "タックスアンサーNo.3306"]),
        ("相續税 基礎控除", ["相続税法第15条"]),
        ("No.5211", ["タックスアンサーNo.5211"]),
        ("措法69-4", ["租税特別措置法第69条の4"]),
    ],
)
def test_a_clients_words_lead_to_the_measure(corpus, query, expected):
    answer = corpus.search(query=query, limit=3)
    assert set(expected) <= {hit["cite"] for hit in answer["provisions"] + answer["guidance"]}


@pytest.mark.parametrize(
    ("asset", "years"), [("軽自動車", "四"), ("サーバー", "五"), ("木造 アパート", "二二")]
)
def test_the_right_useful_life_is_among_the_rows(corpus, asset, years):
    hit = corpus.search(query=f"{asset} 耐用年数")["provisions"][0]
    assert years in [row.rpartition(" › ")[2] for row in hit.get("rows") or [hit["row"]]]


def test_a_topic_is_offered_though_its_law_is_not_held(corpus):
    first = corpus.search(query="償却資産申告 期限")["topics"][0]
    assert topic_named(first["name"]).provisions[0] == "地方税法383"


def test_a_topic_that_is_merely_near_does_not_outrank_guidance_with_every_keyword(corpus):
    answer = corpus.search(query="隠蔽 仮装 従業員", limit=5)
    assert "所得税法第36条" not in [hit["cite"] for hit in answer["provisions"]]
    assert {hit["docType"] for hit in answer["guidance"]} - {"hanketsu"} == {"saiketsu"}
