"""The main paths in Chromium, which visits only our own server on loopback."""

import shutil
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from cli.demo.site import EXAMPLES
from server.web.crawling import CrawlState
from tests.support.pages import MARKUP, serving_pages
from tests.support.period_examples import period_store

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="no chromium on the PATH"),
    pytest.mark.xdist_group("pages"),
]
_QUIET = (
    "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"
)
RATE = "/read?cite=架空凧税法3"
QUESTION = "https://www.nta.go.jp/law/shitsugi/tako/01/01.htm"
expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def amended_store(tmp_path_factory):
    return period_store(tmp_path_factory.mktemp("amended"))


@pytest.fixture(scope="module")
def browser(kite_store, amended_store):
    """After the stores, which cannot be built while Playwright's event loop runs."""
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET.split())
        yield chromium
        chromium.close()


@contextmanager
def tab(browser, site, **options):
    """Fails on a script's error, on anything that the policy blocks, and on a request to anywhere else."""
    faults = []
    with browser.new_context(base_url=site.url, **options) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(site.url) or faults.append(request.url))
        yield page
    assert faults == []


def shown(page):
    return page.locator("#p-1 > p").inner_text()


@pytest.mark.parametrize("scripts", [True, False])
def test_search_read_and_check_work_with_scripts_on_and_off(browser, kites, scripts):
    with tab(browser, kites, java_script_enabled=scripts) as page:
        page.goto("/")
        page.get_by_role("searchbox").fill("凧 税率")
        page.keyboard.press("Enter")
        page.get_by_role("link", name="架空凧税法第3条").click()
        page.get_by_label("括弧書きをたたむ", exact=True).check()
        assert shown(page) == "凧税の税率は、凧（）一枚につき百五十円とする。"
        page.locator(".choice summary").click()
        page.get_by_label("この日に施行中の条文").fill("2021-06-01")
        page.get_by_label("この日に施行中の条文").press("Enter")
        expect(page.locator("#p-1")).to_contain_text("一枚につき百円")
        page.get_by_role("link", name="政令で定める").click()
        expect(page.locator("h1")).to_contain_text("施行令 第2条")
        page.get_by_role("link", name="引用チェック").click()
        page.get_by_label("文章を貼り付け").fill(EXAMPLES.memo)
        page.get_by_role("button", name="チェックする").click()
        expect(page.locator("#card1 .provision mark")).to_have_text("百円")
        with page.expect_download() as saving:
            page.get_by_role("link", name="HTML で保存").click()
        assert "数字が違う" in saving.value.path().read_text(encoding="utf-8")


def test_a_reference_and_a_term_open_in_place(browser, kites):
    with tab(browser, kites) as page:
        page.goto(RATE)
        page.get_by_role("link", name="政令で定める").hover()
        expect(page.get_by_role("tooltip")).to_contain_text("連凧十枚までごとに")
        page.locator("a.term").first.focus()
        expect(page.get_by_role("tooltip")).to_contain_text("二枚以上の凧を一本の糸に連ねたもの")
        page.keyboard.press("Escape")
        expect(page.get_by_role("tooltip")).to_be_hidden()


def test_brackets_fold_one_at_a_time_and_copying_gives_the_official_text(browser, kites):
    with tab(browser, kites, permissions=["clipboard-read", "clipboard-write"]) as page:
        page.goto(RATE)
        official = shown(page)
        page.locator(".depth2 > .handle").press("Enter")
        page.get_by_label("算用数字").check()
        assert (
            shown(page)
            == "凧税の税率は、凧（屋内で揚げるもの（）を除く。次項において同じ。）1枚につき150円とする。"
        )
        page.locator("#p-1 > p").select_text()
        page.keyboard.press("ControlOrMeta+c")
        assert page.evaluate("navigator.clipboard.readText()") == official
        page.locator("#p-2 .copy").click()
        expect(page.get_by_role("status")).to_contain_text("コピーしました")
        assert page.evaluate("navigator.clipboard.readText()") == "架空凧税法第3条第2項"


def test_back_shows_the_pages_own_period_and_a_rewording_copies_as_its_result(browser, amended_store):
    permissions = ["clipboard-read", "clipboard-write"]
    with serving_pages(amended_store) as site, tab(browser, site, permissions=permissions) as page:
        page.goto("/read?cite=法法2&at=2021-06-01")
        page.locator(".choice summary").click()
        page.get_by_label("この日に施行中の条文").fill("2025-06-01")
        page.locator("[list=years]").fill("令和8年3月期")
        page.locator("[list=years]").press("Enter")
        expect(page.locator("#text del")).to_have_text("百分の三十")
        page.locator("#p-1 > p").select_text()
        page.keyboard.press("ControlOrMeta+c")
        assert page.evaluate("navigator.clipboard.readText()") == "税率は、百分の二十五とする。"
        page.go_back()
        expect(page.locator(".choice summary")).to_contain_text("令和3年6月1日")
        expect(page.locator(".choice [name=at]")).to_have_value("2021-06-01")
        expect(page.locator("[list=years]")).to_have_value("")


def test_a_dropped_file_is_checked_and_next_walks_its_problems(browser, kites):
    drop = """(memo) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([memo], "memo.txt"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    with tab(browser, kites) as page:
        page.goto("/")
        page.evaluate(drop, EXAMPLES.memo)
        page.wait_for_url("**/check")
        page.locator("#card1 [rel=next]").press("Enter")
        page.keyboard.press("Enter")
        expect(page.locator(".cited.current")).to_contain_text("同法第3条第9項")


def test_markup_in_a_query_a_crawled_page_a_memo_and_a_file_name_stays_text(browser, kites):
    def expect_text(selector):
        expect(page.locator(selector).first).to_contain_text(MARKUP)
        assert page.locator("body img, body script").count() == 0

    with tab(browser, kites) as page:
        page.goto(f"/search?q={MARKUP}")
        expect(page.get_by_role("searchbox")).to_have_value(MARKUP)
        page.goto(f"/read?cite={MARKUP}")
        expect_text(".trouble")
        page.goto(f"/preview?cite={QUESTION}")
        expect_text(".law")
        page.goto("/search?q=onerror")
        page.get_by_role("link", name="onerror").click()
        expect_text("h1")
        expect_text("#text")
        page.goto("/check")
        memo = f"{MARKUP}架空凧税法9条".encode()
        page.set_input_files(
            "[name=file]", {"name": "<img src=x>.txt", "mimeType": "text/plain", "buffer": memo}
        )
        page.get_by_role("button", name="チェックする").click()
        expect_text(".memo")
        expect(page.locator(".documents h2")).to_have_text("<img src=x>.txt")


def test_the_token_is_asked_for_once(browser, kite_store):
    with serving_pages(kite_store, token="sesame") as site, tab(browser, site) as page:
        page.goto(RATE)
        assert "税率" not in page.locator("body").inner_text()
        assert Axe().run(page).response["violations"] == []
        page.get_by_label("アクセストークン").fill("sesame")
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("架空凧税法 第3条（税率）")
        assert (page.goto("/status").status, page.evaluate("document.cookie")) == (200, "")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1440), ("dark", 360)])
def test_the_pages_pass_axe_and_fit_the_screen(browser, kites, scheme, width):
    def faults():
        found = [(each["id"], each["nodes"][0]["html"]) for each in Axe().run(page).response["violations"]]
        return (
            found if page.evaluate("document.documentElement.scrollWidth") <= width else [*found, "too wide"]
        )

    paths = ["/", "/search?q=凧", RATE, "/read?cite=架空凧税法別表第一", "/read?cite=令和6年4月1日付課消9-99"]
    paths += [
        "/read?cite=架空凧税法9",
        "/compare?cite=架空凧税法3",
        "/changes?watch=架空凧税法",
        "/status",
        "/check",
    ]
    with tab(browser, kites, color_scheme=scheme, viewport={"width": width, "height": 800}) as page:
        for path in paths:
            page.goto(path)
            assert faults() == [], path
        page.get_by_role("button", name="見本のメモで試す").click()
        page.wait_for_selector(".report")
        assert faults() == []


@pytest.mark.parametrize("scripts", [True, False])
def test_back_from_the_reader_shows_the_report_which_can_be_corrected(browser, kites, scripts):
    with tab(browser, kites, java_script_enabled=scripts) as page:
        page.goto("/check")
        page.get_by_label("文章を貼り付け").fill(EXAMPLES.memo)
        page.get_by_label("基準日").fill("2021-06-01")
        page.locator("[name=file]").set_input_files(
            {"name": "a.txt", "mimeType": "text/plain", "buffer": b"a"}
        )
        page.get_by_role("button", name="チェックする").click()
        page.locator("#card1 .preview-title a").first.click()
        page.wait_for_url("**/read?*")
        page.go_back()
        page.get_by_text("直して、もう一度チェック").click()
        page.get_by_label("文章を貼り付け").fill("架空凧税法3条")
        page.get_by_role("button", name="チェックする").click()
        expect(page.locator(".empty")).to_contain_text("指摘はありません")
        expect(page.locator(".about")).to_contain_text("令和3年6月1日時点")


def test_a_dropped_folder_is_checked_and_back_forgets_its_files(browser, kites, tmp_path):
    for name in ("甲.txt", "下/乙.md", "写真.png", "~$甲.docx"):
        path = tmp_path / "案件" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("架空凧税法3条", encoding="utf-8")
    with tab(browser, kites) as page:
        page.goto("/check")
        devtools = page.context.new_cdp_session(page)
        data = {"items": [], "files": [str(tmp_path / "案件")], "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            devtools.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 120, "data": data})
        expect(page.locator(".about b")).to_have_text(["案件/下/乙.md", "案件/甲.txt"])
        page.go_back()
        page.locator("[name=file]").set_input_files(tmp_path / "案件" / "甲.txt")
        page.get_by_role("button", name="チェックする").click()
        expect(page.locator(".about b")).to_have_text(["甲.txt"])
        page.go_back()
        page.get_by_label("文章を貼り付け").fill("架空凧税法3条")
        page.get_by_role("button", name="チェックする").click()
        expect(page.locator(".about b")).to_have_text(["貼り付けた文章"])


def test_a_crawls_progress_moves_without_losing_a_selection_and_ends_in_the_button(browser, kite_store):
    crawler = SimpleNamespace(state=CrawlState(True, "qa", "fetching documents", 1, 9))
    with serving_pages(kite_store, crawler=crawler) as site, tab(browser, site) as page:
        page.clock.install()
        page.goto("/status#main")
        page.locator("pre").last.click()
        crawler.state = crawler.state._replace(done=5)
        page.clock.run_for(3000)
        expect(page.locator("#crawl")).to_contain_text("5 / 9")
        assert "mcpServers" in page.evaluate("String(getSelection())")
        crawler.state = CrawlState()
        page.clock.run_for(3000)
        expect(page.get_by_role("button", name="今すぐ更新")).to_be_visible()
