import pytest

from tests.support.statute_examples import ACT_ID, ANNOUNCED_FOR


@pytest.fixture
def read(examples):
    return lambda law_name="法人税法", **arguments: examples.get_law(law_name=law_name, **arguments)[
        "markdown"
    ]


@pytest.mark.parametrize(
    "written", ["127の2", "第127条の2", "127条の2", "第百二十七条の二", "１２７の２", "127_2"]
)
@pytest.mark.parametrize("name", ["法法", ACT_ID])
def test_every_spelling_gives_the_same_article(read, name, written):
    assert read(name, article=written).startswith("# 法人税法 第127条の2\n（適格請求書発行事業者の登録）")


def test_a_paragraph_or_an_item_comes_alone(read):
    assert "前項の益金" in read(article="22", paragraph=2)
    assert "損金を控除" not in read(article="22", paragraph=2)
    assert "一 凧　糸で揚げる物をいう。" in read(article="2", item=1)
    assert "凧師" not in read(article="2", item=1)


def test_lists_tables_and_ruby_are_kept_readable(read):
    assert "糸の長さ" in read(article="127")
    assert "失踪した凧" in read(article="1")
    assert "| 小凧 | 百分の五 |" in read(appendix="別表第一")
    assert all("| 大凧 |" in read(appendix=written) for written in (1, "別表第１", "別表(1)"))


def test_a_law_with_no_articles_gives_its_text(read):
    assert "今般凧揚ノ儀ハ元日トス" in read("凧揚げの日を定める法律")


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"article": "999"}, "ARTICLE_NOT_FOUND"),
        ({"article": "22", "paragraph": 99}, "ARTICLE_NOT_FOUND"),
        ({"article": "2", "item": 3}, "ARTICLE_NOT_FOUND"),
        ({"article": "22", "item": 1}, "INVALID_ARGUMENT"),
        ({"article": "三十二十"}, "INVALID_ARTICLE_NUM"),
        ({"law_name": "法人税法施行"}, "LAW_NOT_FOUND"),
        ({"law_name": "法基通"}, "OUT_OF_SCOPE"),
    ],
)
def test_a_near_miss_is_an_error_and_not_the_nearest_text(examples, arguments, code):
    assert examples.error("get_law", **{"law_name": "法人税法"} | arguments)["code"] == code


def test_an_article_only_in_a_supplement_is_offered_there(examples):
    error = examples.error("get_law", law_name="法人税法", article="300")
    offered = next(step["example"] for step in error["next_actions"] if step["action"] == "get_law")
    assert examples.get_law(**offered)["markdown"].startswith("# 法人税法 附則(1) 第300条")


@pytest.mark.parametrize(
    ("at", "penalty"),
    [("2023-09-30", "懲役"), ("2023-10-01", "拘禁刑"), (ANNOUNCED_FOR, "罰金"), ("2031-01-01", "罰金")],
)
def test_at_chooses_the_text(read, at, penalty):
    assert f"{penalty}に処する" in read(article="159", at=at)


def test_a_revision_with_no_date_yet_is_read_by_its_id(examples):
    dated, undated = examples.get_law(law_name="法人税法", article="159")["meta"]["pending_amendments"]
    assert (dated["date_is_placeholder"], undated["date_is_placeholder"]) == (False, True)
    answer = examples.get_law(law_name=undated["law_revision_id"], article="159")
    assert "科料に処する" in answer["markdown"]
    assert "施行されている本文ではありません" in answer["meta"]["warnings"][0]
    refused = examples.error("get_law", law_name=undated["law_revision_id"], at="2024-01-01")
    assert refused["code"] == "INVALID_ARGUMENT"


def test_json_is_the_xml_as_a_tree(examples):
    data = examples.get_law(law_name="法人税法", article="22", paragraph=2, format="json")["data"]
    assert (data["article_num"], data["node"]["tag"], data["node"]["attr"]) == (
        "22",
        "Paragraph",
        {"Num": "2"},
    )
