"""The wording for a period, through the tools."""

import pytest

from tests.support.client import connect, houki
from tests.support.law_xml import article, supplement
from tests.support.pages import serving_pages
from tests.support.period_examples import DECEMBER, FIRST, period_store


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return period_store(tmp_path_factory.mktemp("periods"))


@pytest.fixture(scope="module")
def tools(store):
    with connect(store) as client:
        yield client


@pytest.mark.parametrize(
    ("cite", "period", "words", "certain"),
    [
        ("所法1", "令和7年分", "五十八万円", True),
        ("所法1", "2025-06-01", "五十八万円", True),  # before it came into force
        ("所法1", "Ｒ６年分", "四十八万円", True),
        ("所法2", "令和7年分", "電子", False),  # no rule, and a change in the year
        ("所法2", "2025-11-30", "書面", True),
        ("所法2", "令和8年分", "電子", True),
        ("所法3", "令和7年分", "百分の十五", True),  # the return is due in the next year
        ("所法3", "令和6年分", "百分の十と", True),
        ("法法1", "令和7年12月期", "紙で作る", True),  # the act's 原則
        ("法法1", "令和8年3月期", "紙又は布", True),
        ("法法1", "2025-06-01", "紙又は布", False),  # the start of the year is not given
        ("法法3①", "令和7年12月期", "二十万円", False),  # its own rule beats the 原則
        ("法法3②", "令和7年12月期", "三月以内", True),  # which still governs its other 項
        ("法法3①", "令和7年3月期", "十万円未満", True),
        ("法法2", "令和8年3月期", "~~百分の三十~~**百分の二十五**", True),
        ("法法2", "令和10年3月期", "税率は、百分の三十と", True),
        ("法法2", "令和7年12月期", "百分の二十と", True),
        ("法法5", "令和7年12月期", "期限までに", True),  # since renumbered
        ("法法4", "令和7年12月期", "連凧", True),  # since deleted
        ("措法1", "令和8年3月期", "百分の五", True),
        ("措法1", "令和7年12月期", "百分の五", False),
    ],
)
def test_the_wording_that_governs(tools, cite, period, words, certain):
    answer = tools.read(cite=cite, period=period)
    assert (words in answer["text"], answer["governs"]["certain"]) == (True, certain)


def test_an_open_answer_quotes_its_rule_and_gives_the_other_wording(tools):
    governs = tools.read(cite="法法3①", period="令和7年12月期")["governs"]
    assert governs["since"] == "2025-04-01"
    assert governs["basis"] == [
        {
            "cite": "法人税法附則（令和7年法律第1号）第3条",
            "text": "新法第三条（第一項に係る部分に限る。）の規定は、施行日［令和7年4月1日］以後に取得する凧について適用する。",
        }
    ]
    (other,) = governs["alternatives"]
    assert "令和7年4月1日以後に取得する凧" in other["when"]
    assert (other["since"], "~~二十万円~~**十万円**" in other["diff"]) == ("2020-04-01", True)


def test_an_older_wording_that_is_not_held_is_told_with_its_rule(tools):
    notice = tools.read(cite="措法1", period="令和7年12月期")["notices"][0]
    assert notice["kind"] == "not_held"
    assert (
        "「令和7年4月1日以後に開始する事業年度」で、令和7年12月期には改正前の文言が適用されます"
        in notice["message"]
    )


def test_a_number_from_todays_text_leads_to_that_of_the_time(tools):
    notices = tools.read(cite="法法4", period="令和7年12月期")["notices"]
    assert "法人税法第5条" in [each.get("cite") for each in notices]


def test_a_provision_that_does_not_yet_apply_is_refused_with_its_rule(tools):
    error = tools.error("read", cite="法法6", period="令和7年12月期")
    assert "令和7年12月期に適用される本文にはありません" in error["error"]
    assert "令和7年4月1日以後に開始する事業年度" in error["hint"]


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("read", {"cite": "所法1"}),
        ("search", {"query": "控除"}),
        ("define", {"term": "凧"}),
        ("trace_article", {"cite": "所法1"}),
    ],
)
def test_a_bad_period_and_one_with_a_date_are_refused(tools, tool, arguments):
    both = tools.error(tool, **arguments, period="令和7年分", at="2025-06-01")
    unreadable = tools.error(tool, **arguments, period="去年")
    assert (both["code"], unreadable["code"]) == ("INVALID_ARGUMENT", "INVALID_ARGUMENT")
    assert "令和8年3月期" in unreadable["error"]


@pytest.mark.parametrize(
    ("query", "period", "cites"),
    [
        ("連凧", "令和7年12月期", ["法人税法第4条"]),
        ("連凧", "令和8年3月期", []),
        ("糸の費用", "令和7年12月期", []),
        ("五十八万円", "2025-06-01", ["所得税法第1条"]),
    ],
)
def test_a_search_finds_the_governing_wording(tools, query, period, cites):
    hits = tools.search(query=query, period=period, kinds=["statute"])["provisions"]
    assert [each["cite"] for each in hits] == cites


@pytest.mark.parametrize("within", [{}, {"within": "法法3"}])
def test_a_definition_is_the_one_that_governs(tools, within):
    (definition,) = tools.define(term="凧", period="令和7年12月期", **within)["definitions"]
    assert "紙で作る" in definition["text"]


def test_a_trace_is_of_the_governing_wording(tools):
    answer = tools.trace_article(cite="法法4", period="令和7年12月期")
    assert (answer["caption"], answer["governs"]["certain"]) == ("（連凧）", True)


def test_the_terminal_shows_the_rule_and_the_alternative(store):
    out = houki("read", "法法3①", "--for", "令和7年12月期", "--db-path", str(store)).out
    assert "For 令和7年12月期: NOT CERTAIN" in out
    assert "Basis: 法人税法附則（令和7年法律第1号）第3条" in out
    assert "Alternative, since 2020-04-01" in out


def test_a_rule_is_shown_only_for_the_lines_that_it_names(tools):
    history = tools.provision_history(cite="所法9")
    assert history["versions"][0]["applies"] == "令和7年分以後（第1項）"
    assert [each["values"][-1].get("applies") for each in history["figures"]] == ["令和7年分以後", None]
    assert "applies" not in tools.provision_history(cite="所法9②")["versions"][0]


def test_a_briefing_leads_with_figures_and_tells_a_moved_article_from_a_new_one(store):
    with serving_pages(store) as pages:
        briefing = pages.get("/changes", act="令和7年法律第1号")
    assert "100分の20 → 100分の30" in briefing.texts("//*[@id='moved']//td/b")
    assert briefing.texts("//*[@id='added']//a") == ["第6条（糸）"]
    assert briefing.texts("//*[@id='removed']") == []
    assert "旧第5条からの移動" in briefing.texts("//*[@id='law1']")[0]


def test_a_link_to_what_the_period_lacks_opens_the_text_that_it_came_from(store):
    with serving_pages(store) as pages:
        source = pages.get("/read", cite="法法4", **{"for": "2025-06-01"})
        linked = {"cite": "法法6", "for": "令和5年分", "text_on": "2025-06-01"}
        opened = [pages.get(path, **linked) for path in ("/read", "/preview")]
        typed = pages.get("/read", **linked | {"text_on": ""})
    assert "&text_on=2025-" in source.texts("//a[@rel='prev']/@href")[0]
    for each in opened:
        assert (each.status, "糸の費用" in each.text) == (200, True)
        assert "令和5年分に適用される本文にはありません。示したのは、リンク元と同じ" in each.text
    assert typed.status == 404


def test_a_paragraph_added_and_removed_on_one_day_is_never_given_as_certain(egov, build, db):
    kept = "凧の額を控除する。"
    rule = "改正後の所得税法第一条の規定は、令和七年分以後の所得税について適用する。"
    opening = article(1, "施行期日", "この法律は、令和七年十二月一日から施行する。")
    adding = supplement(opening, article(2, "経過措置", rule), amend="令和七年三月三一日法律第一号")
    removing = supplement(opening, amend="令和七年六月一日法律第二号")
    law = egov.add("所得税法", article(1, "凧控除", kept), day=FIRST)
    law.amend(DECEMBER, article(1, "凧控除", kept, "糸の額も控除する。"), adding, number=1)
    law.amend(DECEMBER, article(1, "凧控除", kept), adding, removing, number=2)
    build("laws", "history")
    with connect(db) as tools:
        for cite in ("所法1", "所法1②"):
            answer = tools.read(cite=cite, period="2025-06-01")
            assert not answer["governs"]["certain"]
            assert "1 日も施行されておらず" in answer["notices"][0]["message"]
        assert "糸" not in tools.read(cite="所法1", period="2025-06-01")["text"]
        assert tools.read(cite="所法1①", period="2025-06-01")["governs"]["certain"]
        assert "同じ日に削除" in str(tools.error("read", cite="所法1②", period="令和6年分"))
