from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from lxml import etree

from tests.support.nta_examples import LETTER, LETTER_PDF, example_pages
from tests.support.pages import serving_pages

pytestmark = pytest.mark.xdist_group("pages")
PAGES = ("/", "/search?q=凧", "/read?cite=法法22", "/compare?cite=法法159", "/check", "/changes", "/status")


def links_in(answer, path):
    return {
        a.text_content(): parse_qs(urlsplit(a.get("href")).query)["cite"][0] for a in answer.tree.xpath(path)
    }


def test_references_and_terms_are_links(kites):
    page = kites.get("/read", cite="架空凧税法3")
    assert links_in(page, "//a[@class='ref']") == {
        "次項": "架空凧税法第3条第2項",
        "前項": "架空凧税法第3条第1項",
        "政令で定める": "架空凧税法施行令第2条",
        "第一項": "架空凧税法第3条第1項",
        "別表第一": "架空凧税法別表第一",
    }
    assert links_in(page, "//a[@class='term']")["連凧"] == "架空凧税法第2条第1項第1号"
    assert page.texts("//*[@class='bracket depth3']") == ["（出力が五百ワット以下のものに限る。）"]


def test_what_stands_above_and_beside_a_provision(kites):
    page = kites.get("/read", cite="架空凧税法3")
    assert page.texts("//article//*[@class='label']") == ["改正予定", "特例あり"]
    assert page.texts("//*[@class='timeline']//small") == ["新設", "改正・表示中", "未施行"]
    assert page.texts("//aside//summary")[:2] == ["政令・省令 1", "読み替える 1"]
    assert "施行日：令和6年4月1日" in page.texts("//aside")[0]
    assert "https://laws.e-gov.go.jp/law/502AC0000000999#Mp-At_3" in page.texts("//a/@href")
    applied = kites.get(page.texts("//a[.='読替え後の文を見る']/@href")[0])
    assert (applied.texts("//*[@id='text']//del"), applied.texts("//*[@id='text']//ins")) == (
        ["百五十円"],
        ["五十円"],
    )


def test_each_part_has_an_address_that_reads_as_that_part(pages):
    page = pages.get("/read", cite="法法2")
    assert page.texts("//*[@id='text']//button/@data-copy")[1:] == [
        "法人税法第2条第1号",
        "法人税法第2条第2号",
        "法人税法第2条第2号イ",
    ]
    part = pages.get(page.texts("//a[@class='number']/@href")[-1])
    assert part.texts("//*[@id='text']/div[@id]/p") == ["凧を作る者"]


def test_a_table_keeps_merged_cells_and_ruby(kites):
    page = kites.get("/read", cite="架空凧税法別表第一")
    assert (page.texts("//td[@rowspan='2']"), page.texts("//rt")) == (["角凧"], ["やつこ"])
    assert page.texts("//td//@data-figure") == ["1,000円", "1,500円", "800円"]
    assert "調べていません" in page.texts("//aside")[0]


def test_a_date_moves_the_text_and_stays_in_the_links(kites):
    page = kites.get("/read", cite="架空凧税法3", at="令和3年6月1日")
    assert "一枚につき百円" in page.text
    own = page.texts(
        "//a[starts-with(@href, '/')][not(ancestor::*[@class='timeline' or @class='as-of' or @id='transitional'])]/@href"
    )
    assert [each for each in own if "at=2021-06-01" not in each] == []


@pytest.mark.parametrize("store", ["pages", "kites"])
def test_no_link_leads_nowhere_and_no_page_talks_shop(store, request):
    site, waiting, seen = (
        request.getfixturevalue(store),
        ["/", "/changes?since=2020-04-01", "/search?q=凧"],
        set(),
    )
    while waiting and len(seen) < 100:
        page = site.get(path := waiting.pop(0))
        assert page.status in (200, 303, 404, 503), unquote(path)
        if page.status == 200 and "html" in page.headers["Content-Type"]:
            assert [
                word for word in ("ローカル DB", "`", "nta_", "_000000000000000", "None") if word in page.text
            ] == []
            found = {each.partition("#")[0] for each in page.texts("//a[starts-with(@href, '/')]/@href")}
            waiting += sorted(found - seen)
            seen |= found
    assert len(seen) > 40


def test_an_amendment_shows_its_table_and_its_pdf(pages):
    page = pages.get("/read", cite=f"https://www.nta.go.jp{LETTER}")
    assert page.texts("//thead//th") == ["改正後", "改正前"]
    assert (page.texts("//td[1]/ins")[0], page.texts("//td[2]/del")) == ("連凧", ["角凧"])
    pdf = pages.get(page.texts("//a[starts-with(@href, '/pdf')]/@href")[0])
    assert (pdf.body, pdf.headers["Content-Type"]) == (example_pages()[LETTER_PDF], "application/pdf")
    assert pdf.headers["X-Content-Type-Options"] == "nosniff"
    clause = pages.get("/read", cite="消基通1-1-1")
    assert page.texts("//h1")[0] in clause.texts("//details[starts-with(summary, '改正通達')]")[0]


def test_search_groups_its_hits_and_sends_a_citation_to_its_text(kites):
    page = kites.get("/search", q="凧")
    assert page.texts("//section/h2") == ["法律", "政省令", "通達", "Q&A", "裁決"]
    assert set(page.texts("//mark")) == {"凧"}
    assert kites.get("/search", q="凧", kind="裁決").texts("//section/h2") == ["裁決"]
    cited = kites.get("/search", q="架空凧税法３条１項", at="2021-06-01")
    assert unquote(cited.headers["Location"]) == "/read?cite=架空凧税法第3条第1項&at=2021-06-01"


def test_a_comparison_has_the_later_text_on_the_left(kites):
    page = kites.get("/compare?cite=架空凧税法3&from=2021-06-01&to=2025-01-01")
    assert (page.texts("//td[1]/ins"), page.texts("//td[2]/del")) == (["百五十円"], ["百円"])
    assert kites.get("/compare", cite="架空凧税法3").texts("//del") == ["百円"]


def test_changes_and_their_feed_follow_the_address(kites):
    page = kites.get("/changes", watch="架空凧税法3\n架空凧揚げ振興法\n架空凧税法99")
    assert page.texts("//ul[@class='changes']/li/span[2]") == ["期限", "施行予定"]
    assert "架空凧税法99" in page.texts("//*[@class='notices']")[0]
    feed = etree.fromstring(kites.get(page.texts("//link[@rel='alternate']/@href")[0]).body)
    links = [each.get("href") for each in feed.iterfind("{*}entry/{*}link")]
    assert [each.startswith(f"{kites.url}/read?cite=") for each in links] == [True, True]


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/read?cite=法法999", 404, "存在しません"),
        ("/read?cite=最高裁平成9年3月25日判決", 503, "確認できませんでした"),
        ("/read?cite=令和6年4月11日裁決", 200, "どれをお探しですか"),
        ("/read?cite=法法22&at=2月30日", 400, "日付として読めません"),
        ("/read", 400, "引用で指定"),
        ("/search?q=凧&page=0", 400, "番号が正しくありません"),
        ("/search?q=凧&kind=噂", 400, "入力を確かめて"),
        ("/compare?cite=法法22&from=2025-01-01&to=2024-01-01", 400, "前にしてください"),
        ("/changes?since=2025-01-01&until=2024-01-01", 400, "開始日"),
        ("/pdf?cite=法法22", 404, "添付 PDF はありません"),
        ("/static/none.css", 404, "ページはありません"),
    ],
)
def test_a_page_with_no_answer_says_why(pages, path, status, words):
    page = pages.get(path)
    assert (page.status, words in page.text) == (status, True)


def test_with_no_store_every_page_says_what_to_run(db):
    with serving_pages(db) as site:
        answers = [*map(site.get, PAGES), site.post("/check", text="法法22")]
    assert {(each.status, "houki crawl" in each.text) for each in answers} == {(503, True)}
    assert not db.exists()
