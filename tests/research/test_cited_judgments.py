"""Judgments as they are cited, searched for, checked and traced, through the tools and the pages."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from legal.sources import DocType
from research.searching.fusing import _with_judgments_spaced
from store.search.guidance import PassageMatch
from tests.support.builder import build_store
from tests.support.client import connect, houki
from tests.support.egov import Egov
from tests.support.law_xml import article
from tests.support.nta_examples import SOSHO, example_pages, judgment_pdf
from tests.support.pages import serving_pages
from tests.support.site import NtaSite

KITES = "最高裁第三小法廷昭和60年3月5日判決・民集39巻2号10頁"
TOPS = "最高裁第一小法廷昭和60年3月5日判決・民集39巻2号80頁"
BY_KITES = "最高裁昭和●●年（○○）第●●号同６０年３月５日第三小法廷判決・民集３９巻２号１０頁"
# By 順号: the court, the day, the result, what a party argues, and the court's reasons.
JUDGMENTS = {
    10001: ("東京地方", "平成20年3月7日", "棄却", "", f"法人税法第７条第６項による（{BY_KITES}参照）。"),
    10002: (
        "大阪地方",
        "令和5年2月1日",
        "一部認容",
        "",
        f"竹馬は損金となる（{BY_KITES}）。法人税法第７条をみよ。",
    ),
    10003: ("大阪地方", "令和5年3月1日", "棄却", "竹馬は損金である。", f"独楽は回る（{TOPS}）。"),
    10004: ("東京高等", "令和5年3月2日", "認容", "", "凧は揚がる（最判平成2年6月1日・判時1300号5頁）。"),
}


def judgment(serial, court, day, result, argued, reasons):
    return (
        f"税務訴訟資料 第２７３号（順号{serial}）\n{court}裁判所 令和●●年（○○）第●●号 法人税更正処分取消請求事件\n"
        f"国側当事者・国\n{day}{result}\n判 決\n主 文\n別紙のとおりとする。\n事実及び理由\n"
        f"第１ 当事者の主張\n（原告の主張）\n{argued or '処分は違法である。'}\n第２ 当裁判所の判断\n"
        + "\n".join(reasons[at : at + 40] for at in range(0, len(reasons), 40))
    )


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    rows = "".join(
        f'<tr><td><a href="pdf/{serial}.pdf">{serial}</a><td>{court}<td>法人税更正処分取消請求事件<td>{day}<td>{result}<td>'
        for serial, (court, day, result, *_) in JUDGMENTS.items()
    )
    titles = "<tr><th>順号<th>裁判所<th>事件名<th>判決日<th>結果<th>上訴"
    index = f'<meta charset="utf-8"><div id="bodyArea"><h1>第273号</h1><table>{titles}{rows}</table></div>'
    with Egov() as egov, NtaSite() as site:
        egov.add("法人税法", article(7, "凧の特例", "凧は、損金とする。"))
        site.pages = example_pages() | {f"{SOSHO}/2023/index.htm": index.encode()}
        for serial, facts in JUDGMENTS.items():
            site.pages[f"{SOSHO}/2023/pdf/{serial}.pdf"] = judgment_pdf(judgment(serial, *facts))
        return build_store(
            tmp_path_factory.mktemp("cited") / "houki.db", "laws", "sosho", egov=egov, nta=site
        )


@pytest.fixture(scope="module")
def tools(store):
    with connect(store) as connected:
        yield connected


@pytest.fixture(scope="module")
def pages(store):
    with serving_pages(store) as served:
        yield served


def serials(entries):
    return [int(each["cite"][-5:]) for each in entries]


@pytest.mark.parametrize(
    "cite", ["最三小判昭60.3.5", "民集39巻2号10頁", "最判昭和60年3月5日民集39巻2号12頁", KITES]
)
def test_a_judgment_that_is_not_held_is_read_second_hand(tools, cite):
    answer = tools.read(cite=cite)
    assert (answer["cite"], answer["reporter"], answer["cited_by_count"]) == (KITES, "民集39巻2号10頁", 2)
    assert answer["second_hand"]
    assert "孫引き" in answer["notices"][0]["message"]
    assert sorted(serials(answer["cited_by"])) == [10001, 10002]
    assert "竹馬は損金となる" in answer["text"]
    assert "独楽" not in answer["text"]


@pytest.mark.parametrize("cite", ["最判昭和60年3月5日", "最高裁昭和60年判決"])
def test_two_judgments_of_one_day_are_candidates(tools, cite):
    error = tools.error("read", cite=cite)
    assert [each["cite"] for each in error["candidates"]] == [KITES, TOPS]


def test_the_command_and_the_page_read_it_too(store, pages):
    assert "2 件の文書" in houki("read", KITES, "--db-path", store).out
    page = pages.get("/read", cite="最三小判昭和60年3月5日")
    assert (page.status, page.texts("//h1")) == (200, [KITES])
    assert "孫引き" in pages.get("/preview", cite=KITES).text


@pytest.mark.parametrize(
    ("text", "expected", "right"),
    [
        (
            "大阪地判令和5年2月1日",
            {"status": "found", "cite": "税資273号順号10002", "outcome": "一部認容"},
            None,
        ),
        (KITES, {"status": "unchecked", "cited_by_count": 2}, None),
        ("最判昭和61年3月5日", {"status": "unchecked", "cited_by_count": 0}, None),
        ("最判昭和60年3月5日民集39巻2号900頁", {"status": "unchecked", "cited_by_count": 0}, None),
        ("最判昭和60年3月6日民集39巻2号10頁", {"status": "unchecked"}, KITES),
        ("最判昭和60年3月6日民集39巻2号80頁", {"status": "unchecked"}, None),  # one document is not enough
        ("東京地判令和5年2月1日税資273号順号10002", {}, "大阪地裁令和5年2月1日判決・税資273号順号10002"),
        ("大阪地判令和5年2月2日税資273号順号10002", {}, "大阪地裁令和5年2月1日判決・税資273号順号10002"),
    ],
)
def test_a_citation_is_checked(tools, text, expected, right):
    (checked,) = tools.check_text(text=f"この点は{text}による。")["citations"]
    assert {key: checked.get(key) for key in expected} == expected
    findings = [(each["kind"], each["expected"]) for each in checked.get("findings", ())]
    assert findings == ([("mismatch", right)] if right else [])


def test_a_refusal_of_leave_is_not_the_precedent_of_its_day(examples):
    checked = examples.check_text(text="最判令和5年9月8日と最決令和5年9月8日")["citations"]
    assert [each["status"] for each in checked] == ["unchecked", "found"]


def test_a_reversed_judgment_is_a_problem(examples):
    (checked,) = examples.check_text(text="岡山地判令和4年2月9日", only_problems=True)["citations"]
    assert "reversed" in [each["kind"] for each in checked["notices"]]


def test_a_typed_citation_finds_what_cites_it_and_no_statute(tools):
    answer = tools.search(query="最高裁昭和60年3月5日第三小法廷判決")
    assert (answer["provisions"], sorted(serials(answer["guidance"]))) == ([], [10001, 10002])
    assert tools.search(query="最高裁昭和61年3月5日判決")["provisions"] == []


def test_the_courts_reasons_outrank_a_partys_words(tools):
    hits = tools.search(query="竹馬")["guidance"]
    assert [(each["outcome"], each["section"]) for each in hits] == [
        ("一部認容", "裁判所の判断"),
        ("棄却", "当事者の主張"),
    ]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"outcome": "認容"}, [10002, 10004, 20001]),
        ({"outcome": "全部認容", "since": "令和5年1月1日"}, [10004]),
        ({"until": "2010-01-01", "tax": "法人税"}, [10001]),
        ({"tax": "相続税"}, []),
    ],
)
def test_cases_are_filtered(tools, filters, expected):
    answer = tools.search(query="更正処分", **filters)
    assert (answer["provisions"], sorted(serials(answer["guidance"]))) == ([], expected)


@pytest.mark.parametrize(
    "filters",
    [
        {"outcome": "勝ち"},
        {"tax": "凧税"},
        {"since": "2023-01-02", "until": "2023-01-01"},
        {"outcome": "棄却", "kinds": ["statute"]},
    ],
)
def test_a_bad_filter_is_refused(tools, filters):
    assert tools.error("search", query="凧", **filters)["code"] == "INVALID_ARGUMENT"


def test_judgments_leave_most_of_a_page_to_other_guidance():
    kinds = [DocType.HANKETSU] * 5 + [DocType.TSUTATSU] * 6
    hits = [PassageMatch(key, key, kind, None, None, None, "", 1) for key, kind in enumerate(kinds)]
    assert [each.passage for each in _with_judgments_spaced(hits, 3)] == [5, 6, 7, 0, 8, 9, 10, 1, 2, 3, 4]


def test_the_search_page_filters_and_shows_outcomes(pages):
    page = pages.get("/search", q="竹馬", outcome="認容")
    assert page.texts("//li//span[@class='badge']") == ["税務訴訟資料", "一部認容"]
    assert page.texts("//option[@selected]") == ["認容"]


def test_a_provision_lists_its_judgments_and_doubts_the_old_numbers(tools):
    listed = tools.trace_article(cite="法法7")["guidance"]
    assert [(each["outcome"], each.get("number_may_have_moved")) for each in listed] == [
        ("一部認容", None),
        ("棄却", True),
    ]


def test_an_old_judgments_citation_is_not_said_to_be_absent(tools, pages):
    (reference,) = tools.trace_article(cite="税資273号順号10001")["references"]
    assert "番号が移り" in reference["unresolved"]
    links = pages.get("/read", cite="税資273号順号10001").texts("//a[@class='ref']/@href")
    statute, precedent = list(dict.fromkeys(links))[-2:]
    assert dict(parse_qsl(urlsplit(precedent).query)) == {"cite": KITES}
    link = dict(parse_qsl(urlsplit(statute).query))
    absent = pages.get("/read", **link)
    assert (absent.status, "番号が移った可能性" in absent.text) == (503, True)
    assert "番号が移り" in pages.get("/read", **link | {"cite": "法法7"}).text
