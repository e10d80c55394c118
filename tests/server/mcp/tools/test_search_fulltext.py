import pytest


def places(answer):
    return [f"{hit['law_title']} {hit['article_num']}" for hit in answer["hits"]]


@pytest.mark.parametrize(
    ("keyword", "first"),
    [
        ("失踪", "法人税法 1"),
        ("青色申告 取消", "法人税法 127"),
        ("青色申告承認", "法人税法 127"),
        ("10万円", "法人税法 22"),
        ("１０万円　寄付金", "法人税法 22"),
        ("法法22②", "法人税法 22"),
        ("法人税法第百二十七条の二", "法人税法 127の2"),
        ("措法 凧", "租税特別措置法 61"),
        ("今般凧揚ノ儀", "凧揚げの日を定める法律 本則"),
        ("小凧", "法人税法 別表(1)"),
        ("従前の例 罰則", "法人税法 附則(2) 1"),
        ("青色申告", "法人税法 127"),
    ],
)
def test_what_comes_first(examples, keyword, first):
    assert places(examples.search_fulltext(keyword=keyword))[0] == first


def test_a_trade_word_goes_through_the_glossary_and_says_so(examples):
    answer = examples.search_fulltext(keyword="役員報酬")
    assert places(answer) == ["法人税法 34"]
    assert "役員給与" in answer["search_notes"][0]


@pytest.mark.parametrize("keyword", ["科料", "罰金", "凧に課税", "そう"])
def test_announced_and_repealed_text_and_ruby_are_not_searched(examples, keyword):
    assert examples.search_fulltext(keyword=keyword)["total"] == 0


def test_a_leading_kana_counts_unless_it_is_okurigana(examples):
    assert examples.search_fulltext(keyword="き損")["total"] == 0
    assert "法人税法 127" in places(examples.search_fulltext(keyword="り消す"))


def test_the_cursor_gives_every_hit_once(examples):
    answer, seen = {"next_actions": [{"example": {"keyword": "凧", "limit": 7}}]}, []
    while "next_actions" in answer:
        answer = examples.search_fulltext(**answer["next_actions"][0]["example"])
        seen += places(answer)
    assert len(set(seen)) == len(seen) == answer["total"] > 30


@pytest.mark.parametrize(
    ("tool", "keyword", "fewer"),
    [
        ("search_fulltext", "法法 青色申告 風車", "法法 青色申告"),
        ("nta_search_kaisei_tsutatsu", "風車 竹ひご", "竹ひご"),
        ("nta_search_tsutatsu", "消基通 連凧 風車", "消基通 連凧"),
    ],
)
def test_no_hits_names_the_term_that_is_in_the_way(examples, tool, keyword, fewer):
    answer = getattr(examples, tool)(keyword=keyword)
    assert (answer["total"], [step["example"] for step in answer["next_actions"]]) == (
        0,
        [{"keyword": fewer}],
    )


def test_law_type_filters(examples):
    assert places(examples.search_fulltext(keyword="代金", law_type="CabinetOrder")) == ["法人税法施行令 18"]


def test_too_many_terms_are_refused(examples):
    keyword = " ".join(f"語{n}" for n in range(13))
    assert examples.error("search_fulltext", keyword=keyword)["code"] == "INVALID_ARGUMENT"


def test_more_matches_than_are_scored_are_all_counted_and_listed(examples, monkeypatch):
    def every_hit():
        answers = [examples.search_fulltext(keyword="凧", limit=30)]
        while cursor := answers[-1].get("next_cursor"):
            answers.append(examples.search_fulltext(keyword="凧", limit=30, cursor=cursor))
        return answers[0]["total"], sorted(hit["cite"] for answer in answers for hit in answer["hits"])

    scored = every_hit()
    for name in ("_MOST_SCORED", "_BY_BM25", "_BY_CAPTION"):
        monkeypatch.setattr(f"store.search.statutes.{name}", 3)
    monkeypatch.setattr("store.search.statutes._LEAST_SCORED", 2)
    assert every_hit() == scored


@pytest.mark.parametrize("keyword", ["法法127条 青色申告", "法人税法 127条 取消"])
def test_a_citation_among_words_comes_first_and_once(examples, keyword):
    found = places(examples.search_fulltext(keyword=keyword))
    assert (found[0], found.count(found[0])) == ("法人税法 127", 1)


@pytest.mark.parametrize("keyword", ["従前の例", "小凧", "今般凧揚ノ儀", "法人税法"])
def test_a_hit_has_a_cite_that_reads_its_words(examples, keyword):
    for hit in examples.search_fulltext(keyword=keyword)["hits"]:
        reading = examples.read(cite=hit["cite"])
        assert reading["law_name"] == hit["law_title"]
        assert hit["match_type"] == "law_meta" or keyword in reading["text"]


@pytest.mark.parametrize("keyword", ["凧", "青色申告", "科料", "罰金"])
def test_the_table_for_common_words_gives_the_same_hits(examples, monkeypatch, keyword):
    looked_up = examples.search_fulltext(keyword=keyword)
    monkeypatch.setattr("store.search.provisions._MOST_LOOKED_UP", 0)
    assert examples.search_fulltext(keyword=keyword) == looked_up
