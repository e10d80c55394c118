"""A topic's page and answer, the list by tax, and the ways into a text."""

import pytest

from legal.topics import Topic, topics
from tests.support.client import connect
from tests.support.pages import MARKUP, serving_pages

KITES = Topic("連凧の特例", "凧税", ("連凧",), (), ("架空凧税法3", "架空凧税法99", "所法9"), (), ("9999",))


@pytest.fixture
def kite_topic(monkeypatch):
    """It answers to any name, so only what wins over a topic is read as itself."""
    monkeypatch.setattr("research.topics.topic_named", lambda text: KITES)


def test_a_topic_gathers_what_is_on_its_provisions(kites, kite_topic):
    page = kites.get("/read", cite="連凧の特例")
    assert page.status == 200
    assert "言語モデルが書いた" in page.text
    assert "架空凧税法施行令" in page.texts("//h2[@id='orders']/following-sibling::ul[1]//a")[0]
    assert any(each.startswith("推移：100円 → ") for each in page.texts("//summary"))
    assert {
        kites.get(each).status for each in page.texts("//main//a[starts-with(@href, '/read')]/@href")
    } == {200}


@pytest.mark.parametrize(
    ("name", "sharing", "leading"),
    [("役員の報酬", 1, ["凧師の給与"]), ("役員の報酬", 2, []), ("凧師の給与", 2, ["凧師の給与"])],
)
def test_guidance_on_a_shared_provision_must_speak_of_the_topic(pages, monkeypatch, name, sharing, leading):
    topic = Topic(name, "法人税", (), (), ("法法34",), (), ())
    monkeypatch.setattr("research.topics.topic_named", lambda text: topic)
    monkeypatch.setattr("research.topics.topics", lambda: (topic,) * sharing)
    page = pages.get("/read", cite=name)
    assert page.texts("//h2[@id='tax-answer']/following-sibling::ul[1]//a") == leading
    rest = page.texts("//a[contains(@href, 'group=tax-answer')]/@href")
    assert [pages.get(each).texts("//main/ul[1]//a") for each in rest] == (
        [] if leading else [["凧師の給与"]]
    )


def test_a_topic_tells_what_is_absent_from_what_it_could_not_read(kites, kite_topic):
    page = kites.get("/read", cite="連凧の特例")
    assert [each.partition("：")[0] for each in page.texts("//p[@class='trouble']")] == ["架空凧税法99"]
    assert [each.partition("：")[0] for each in page.texts("//p[@class='trouble unknown']")] == ["所法9"]
    assert any(each.startswith("タックスアンサーNo.9999") for each in page.texts("//ul[@class='remarks']/li"))


def test_a_topics_figures_are_those_of_the_day(kites, kite_topic):
    def figures(**when):
        return kites.get("/read", cite="連凧の特例", **when).texts("//ul[@class='entries stated']/li/b")

    assert "100円" in figures(at="2021-06-01")
    assert "100円" not in figures()


def test_a_citation_or_a_law_wins_over_a_topic(kites, kite_topic):
    assert kites.get("/read", cite="架空凧税法").texts("//h1") == ["架空凧税法"]
    assert kites.get("/read", cite="架空凧税法99").status == 404


def test_the_tool_reads_a_topic_for_a_period(kite_store, kite_topic):
    with connect(kite_store) as tools:
        answer = tools.read(cite="連凧の特例", period="令和3年分")
    assert (answer["cite"], answer["period"], answer["topic"]["model_written"]) == (
        KITES.name,
        "令和3年分",
        True,
    )
    assert [each["cite"] for each in answer["contents"]] == ["架空凧税法第3条"]
    assert "架空凧税法第3条第1項：100円" in answer["text"]


def test_browse_lists_every_topic_and_only_texts_that_open(pages):
    page = pages.get("/browse")
    assert page.texts("//ul[@class='entries topics']//a") == [each.name for each in topics()]
    assert "法人税法" in page.texts("//section[@id='法人税']/div//a")
    assert "消費税法基本通達" in page.texts("//section[@id='消費税']/div//a")
    assert {pages.get(each).status for each in set(page.texts("//section/div//a/@href"))} == {200}


def test_a_hit_in_a_table_opens_at_its_row(kites):
    link = kites.get("/search", q="布製").texts("//h3/a[contains(@href, 'row=')]/@href")[0]
    path, _, row = link.partition("#")
    assert kites.get(path).texts(f"//tr[@id='{row}'][@class='matched']/td") == ["布製のもの", "千五百円"]


def test_a_filter_does_not_hide_a_citation(kites):
    page = kites.get("/search", q="架空凧税法3", kind="裁決")
    assert page.texts("//p[contains(@class, 'trouble')]/a") == ["架空凧税法第3条"]


def test_an_error_page_gives_back_what_was_typed(kites):
    page = kites.get("/read", cite=MARKUP, at="あした")
    assert (page.status, page.texts("//main//form[@action='/read']//input/@value")) == (
        400,
        [MARKUP, "あした"],
    )


def test_the_side_list_is_a_skip_link_away(kites):
    page = kites.get("/read", cite="架空凧税法3")
    assert page.texts("//a[@class='skip']/@href") == ["#main", "#around", "#siblings"]
    assert len(page.texts("//*[@id='around' or @id='siblings']")) == 2


def test_a_session_can_be_ended(kites, kite_store):
    assert not kites.get("/").texts("//form[@action='/logout']")
    with serving_pages(kite_store, token="sesame") as guarded:
        cookie = {"Cookie": guarded.post("/login", token="sesame").headers["Set-Cookie"].partition(";")[0]}
        assert guarded.get("/", cookie).texts("//form[@action='/logout']") == ["ログアウト"]
        ended = guarded.post("/logout", cookie)
    assert ended.status == 303
    assert {'houki_session=""', "Max-Age=0"} <= set(ended.headers["Set-Cookie"].split("; "))
