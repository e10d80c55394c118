"""A day between two held texts, when the 附則 show amendments that have no revision."""

from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.builder import build_store
from tests.support.client import connect
from tests.support.egov import Egov
from tests.support.law_xml import article, supplement
from tests.support.nta_examples import CLAUSES, clause_page
from tests.support.pages import serving_pages

FIRST, EARLY, AMENDED, LATER = "2020-04-01", "2023-06-01", "2024-01-01", "2026-04-01"
STEADY = article(2, "定義", "凧とは、揚げるものをいう。")


def act(number, commences, *articles):
    opening = article(1, "施行期日", f"この法律は、{commences}から施行する。")
    return supplement(opening, *articles, amend=f"令和五年三月三一日法律第{number}号")


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    path = tmp_path_factory.mktemp("gaps") / "houki.db"
    with Egov() as egov:
        egov.add(
            "相続税法",
            article(1, "加算", "三年以内に贈られた凧を加算する。"),
            STEADY,
            article(3, "", "削除"),
            article(4, "申告", "申告する。"),
        ).amend(
            LATER,
            article(1, "加算", "七年以内に贈られた凧を加算する。"),
            STEADY,
            article(3, "独楽", "独楽に課する。"),
            article(4, "申告", "申告する。", "糸を添える。"),
            article("4_2", "納付", "納付する。"),
            act(
                "三",
                "令和六年一月一日",
                article(
                    19, "加算に関する経過措置", "新相続税法第一条の規定は、施行日以後の贈与について適用する。"
                ),
            ),
            act("四", "令和五年四月一日"),
        )
        # e-Gov adds the 附則 of old acts when it re-keys a law.
        old = supplement(
            article(1, "", "この法律は、公布の日から施行する。"), amend="平成三〇年三月三一日法律第七号"
        )
        egov.add("法人税法", STEADY).amend(LATER, STEADY, article(3, "独楽", "独楽に課する。"), old)
        egov.add("消費税法", STEADY).promulgated = "1988-12-30"  # long before its only text
        orders = egov.add("相続税法施行令", STEADY)
        orders.amend(LATER, STEADY, act("三", "令和六年一月一日"))
        orders.amend(LATER, STEADY, article(3, "独楽", "独楽に課する。"), act("三", "令和六年一月一日"))
        build_store(path, "laws", "history", egov=egov)
    return path


@pytest.fixture(scope="module")
def ask(store):
    with connect(store) as tools:
        yield tools


@pytest.fixture(scope="module")
def site(store):
    with serving_pages(store) as pages:
        yield pages


@pytest.mark.parametrize(
    ("cite", "numbers"), [("相法4の2", {"article": "4の2"}), ("相法4②", {"article": "4", "paragraph": 2})]
)
def test_what_the_later_text_has_is_never_absent(ask, site, cite, numbers):
    named = {"law_name": "相法", **numbers}
    errors = [
        ask.error("read", cite=cite, at=AMENDED),
        ask.error("trace_article", cite=cite, at=AMENDED),
        ask.error("verify_citations", citations=[named], at=AMENDED),
        *(
            ask.error(tool, **named, at=AMENDED)
            for tool in ("get_law", "trace_article", "get_article_references")
        ),
    ]
    assert {(each["code"], each["detail"]["state"]) for each in errors} == {("DOC_NOT_FOUND", "not_mirrored")}
    assert ask.check_text(text=cite, at=AMENDED)["citations"][0]["status"] == "unchecked"
    assert site.get("/read", cite=cite, at=AMENDED).status == 503


@pytest.mark.parametrize(
    ("cite", "at"), [("相法4の2", "2023-03-31"), ("相法99", AMENDED), ("相法2②", AMENDED), ("法法3", AMENDED)]
)
def test_absence_is_still_told_where_the_texts_show_it(ask, cite, at):
    assert ask.error("read", cite=cite, at=at)["code"] == "ARTICLE_NOT_FOUND"
    assert ask.check_text(text=cite, at=at)["citations"][0]["status"] == "not_found"


def test_a_gap_ends_with_the_last_text_of_its_day(ask):
    assert ask.error("read", cite="相令3", at=AMENDED)["code"] == "DOC_NOT_FOUND"
    assert "amended_by" not in ask.provision_history(cite="相令3")["versions"][0]


def test_a_deleted_article_may_have_come_back(ask):
    statuses = [ask.check_text(text="相法3", at=at)["citations"][0]["status"] for at in (FIRST, AMENDED)]
    assert statuses == ["deleted", "unchecked"]
    error = ask.error("verify_citations", citations=[{"law_name": "相法", "article": "3"}], at=AMENDED)
    assert error["code"] == "DOC_NOT_FOUND"


def test_words_that_may_be_out_of_date_say_so(ask):
    def warnings(number, at):
        return ask.get_law(law_name="相法", article=number, at=at)["meta"].get("warnings", [])

    assert "この文言だったかは確認できません" in warnings("1", EARLY)[0]
    assert (
        "の文言ではありません。附則によれば、令和5年法律第3号（2024-01-01 施行）" in warnings("1", AMENDED)[0]
    )
    assert warnings("2", AMENDED) == warnings("1", FIRST) == []


def test_a_figure_is_not_held_against_words_known_to_be_replaced(ask):
    def findings(at):
        text = "相続税法第1条により、七年以内に贈られた凧を加算します。"
        return len(ask.check_text(text=text, at=at)["citations"][0].get("findings", []))

    assert (findings(FIRST), findings(AMENDED)) == (1, 0)


def test_a_comparison_inside_a_gap_is_never_no_difference(ask, site):
    days = {"from": "2023-12-31", "to": AMENDED}
    error = ask.error("compare_law", law_name="相法", article="1", **days)
    assert (error["code"], "令和5年法律第3号" in error["error"]) == ("DOC_NOT_FOUND", True)
    assert ask.error("compare_law", law_name="相法", **days)["code"] == "DOC_NOT_FOUND"
    assert "違いがないとは言えません" in ask.compare_law(law_name="相法", article="2", **days)["note"]
    for cite in ("相法1", "相法2", "相続税法"):
        text = site.get("/compare", cite=cite, **days).text
        assert ("比べられません" in text, "違いはありません" in text) == (True, False)
    assert "違いはありません" in site.get("/compare", cite="相法2", to=LATER, **{"from": FIRST}).text


def test_one_held_text_has_nothing_to_be_compared_with(site):
    page = site.get("/compare", cite="消法2")
    assert (page.status, "直近の改正を比べられません" in page.text) == (503, True)


def test_a_comparison_across_a_gap_lists_the_acts_that_have_no_revision(ask, site):
    amendments = ask.compare_law(law_name="相法", article="1", **{"from": FIRST})["amendments"]
    assert [
        (each["amendment_law_num"], each["amendment_enforcement_date"], each["suppl_index"])
        for each in amendments
    ] == [
        ("令和五年法律第四号", "2023-04-01", 2),
        ("令和五年法律第三号", AMENDED, 1),
        ("令和七年法律第一号", LATER, None),
    ]
    assert "附則によれば、令和5年法律第3号" in site.get("/compare", cite="相法1").text


def test_only_a_supplement_credits_an_act_across_a_gap(ask):
    credited = [
        ask.provision_history(cite=cite)["versions"][0].get("amended_by") for cite in ("相法1", "相法4")
    ]
    assert credited == [{"law_num": "令和五年法律第三号"}, None]
    assert ask.list_changes(watch=["相法4"], since=LATER)["changes"][0]["summary"].startswith(
        "いずれかの改正法"
    )


def test_a_provision_has_one_history_whatever_the_day(site):
    early, late = (site.get("/read", cite="相法1", at=at) for at in (EARLY, LATER))
    for part in ("//*[@class='versions']//small", "//*[@id='transitional']//small"):
        assert early.texts(part) == late.texts(part) != []
    assert early.texts("//*[@class='timeline']//small") == ["新設・表示中", "この日までに改正"]
    assert late.texts("//*[@class='timeline']//small") == ["新設", "この日までに改正・表示中"]
    (link,) = late.texts("//*[@class='versions']//a/@href")
    assert parse_qs(urlsplit(link).query)["from"] == ["2023-03-31"]


def test_two_versions_of_a_clause_are_compared_on_the_page(nta, build, db, monkeypatch):
    for day, word in (("2027-01-10", "竹"), ("2027-02-10", "布")):
        nta.pages[CLAUSES] = clause_page(1, 2, word=word)
        monkeypatch.setenv("HOUKI_TODAY", day)
        build("tsutatsu", "--older-than", "0")
    with serving_pages(db) as pages:
        page = pages.get("/compare", cite="消基通1-1-1")
    assert page.status == 200
    assert ["布で作る" in each for each in page.texts("//table//td")] == [True, False]


@pytest.mark.parametrize(
    ("cite", "period", "certain"),
    [
        ("相法1", "令和6年分", False),
        ("相法4①", "令和6年分", True),
        ("相法1", "令和3年分", True),
        ("相法1", "令和9年分", True),
    ],
)
def test_a_wording_that_changed_in_a_gap_is_not_certain_for_a_period_in_it(ask, cite, period, certain):
    assert ask.read(cite=cite, period=period)["governs"]["certain"] is certain


def test_an_act_that_only_rewords_a_changed_article_for_a_time_is_named_as_possible(egov, build, tools):
    meanwhile = (
        "施行日から令和七年三月三十一日までの間における新相続税法第一条の規定の適用については、"
        "同条中「大凧」とあるのは、「凧」とする。"
    )
    egov.add("相続税法", article(1, "加算", "凧を加算する。")).amend(
        LATER,
        article(1, "加算", "大凧を加算する。"),
        act("三", "令和六年一月一日", article(2, "", meanwhile)),
    )
    build("laws", "history")
    version = tools.provision_history(cite="相法1")["versions"][0]
    assert "令和5年法律第3号（2024-01-01 施行）の経過措置" in version["note"]
    assert "amended_by" not in version
