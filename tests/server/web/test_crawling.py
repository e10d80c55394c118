import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from starlette.requests import Request

from cli import background_crawl
from cli.demo.site import fictional_site
from server.web.crawling import CrawlState, crawl_address, start_crawl
from store.location import Location, program
from tests.support.client import HOUKI
from tests.support.pages import Pages, serving_pages
from tests.support.stores import sql


@contextmanager
def running(*command, **variables):
    argv = [*HOUKI, *command, "--http=0"]
    with subprocess.Popen(argv, stderr=subprocess.PIPE, text=True, env=os.environ | variables) as server:
        try:
            yield Pages(int(re.search(r":(\d+)/mcp", server.stderr.readline())[1]))
        finally:
            server.terminate()


def once_crawled(pages):
    while (status := pages.get("/status")).tree.xpath("//*[@data-crawling]"):
        time.sleep(0.1)
    return status


def test_houki_web_fills_an_empty_store_at_a_click(db):
    with fictional_site() as origin:
        sites = dict.fromkeys(("HOUKI_EGOV_URL", "HOUKI_NTA_URL", "HOUKI_KFS_URL"), origin)
        with running("web", "--no-browser", **sites) as pages:
            assert "取り込みを始める" in pages.get("/").texts("//form[@action='/crawl']/button")
            assert pages.post("/crawl", {"Origin": "https://elsewhere.example"}).status == 403
            assert (pages.get("/crawl").status, db.exists()) == (405, False)
            assert pages.post("/crawl", {"Origin": pages.url}).headers["Location"] == "/status"
            assert pages.get("/status").texts("//progress/ancestor::section/h2") == ["取り込んでいます"]
            assert "今すぐ更新" in once_crawled(pages).texts("//button")
            assert pages.get("/read", cite="架空凧税法3").status == 200

            lacking = pages.get("/read", cite="法基通9-2-13")
            assert lacking.texts("//form[button='足りない資料を取り込む']/@action") == [
                "/crawl?source=tsutatsu"
            ]


def test_a_crawl_that_fails_says_why_and_can_be_tried_again(db):
    with running("web", "--no-browser") as pages:
        pages.post("/crawl")
        status = once_crawled(pages)
    assert "国税の法令：e-Gov: cannot reach" in status.text
    assert "SSLContext" not in status.text
    assert "取り込みを始める" in status.texts("//button")


def ended_crawl(monkeypatch, db, script, *crawls):
    """The state after `script` has stood in for `houki`."""
    monkeypatch.setattr(
        background_crawl, "program", lambda: [sys.executable, "-c", f"import os, sys; {script}"]
    )
    crawler = background_crawl.BackgroundCrawl(Location(db))
    crawler.start(*crawls)
    while crawler.state.is_running:
        time.sleep(0.01)
    return crawler.state


@pytest.mark.parametrize(
    ("script", "failures"),
    [
        ("""print('{"runs": []}'); print("failed: only a log line", file=sys.stderr)""", []),
        (
            """print('{"runs": [{"source": "qa", "failures": [{"what": "a", "why": "b"}]}]}')""",
            [("qa", "a: b")],
        ),
        ("sys.exit('the disk is full')", [("", "the disk is full")]),
        ("""sys.exit('{"source": "qa", "stage": "", "total": 1, "done": 0}')""", [("", "exit status 1")]),
        pytest.param(
            "os.kill(os.getpid(), 9)",
            [("", "killed by signal 9")],
            marks=pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals"),
        ),
    ],
)
def test_failures_come_from_the_summary_or_else_from_how_the_crawl_ended(monkeypatch, db, script, failures):
    assert list(ended_crawl(monkeypatch, db, script, [], ["everything"]).failures) == failures


def test_a_crawl_stops_as_interrupted_when_its_server_has_gone(db):
    unread, progress = os.pipe()
    os.close(unread)
    subprocess.run([*HOUKI, "crawl", "--progress-json"], stderr=progress, check=False)
    os.close(progress)
    assert sql(db, "SELECT source, outcome FROM runs") == [("tax-laws", "interrupted")]


@pytest.mark.parametrize(
    ("remedy", "crawls"),
    [
        (["crawl"], [[]]),
        (["crawl", "qa", "tsutatsu"], [["qa", "tsutatsu"]]),
        (["crawl", "history", "--law", "民法 & --refresh"], [["history", "--law=民法 & --refresh"]]),
        (["crawl", "everything"], [[], ["everything"]]),
        (["crawl", "--refresh"], []),
        (["crawl", "history", "--law", "\0"], []),
    ],
)
def test_a_button_runs_the_crawl_that_a_refusal_names_and_no_other_option(remedy, crawls):
    started = []
    crawler = SimpleNamespace(start=lambda *each: started.extend(each))
    request = Request({"type": "http", "query_string": crawl_address(remedy).partition("?")[2].encode()})
    assert (start_crawl(crawler, request).status_code, started) == (303 if crawls else 400, crawls)


@pytest.mark.parametrize(
    ("source", "stage", "label"),
    [
        ("tax-laws", "reading citations", "国税の法令：索引を作成中"),
        ("qa", "reading indexes", "質疑応答事例：一覧を確認中"),
        ("qa", "something new", "質疑応答事例：整理中"),
        ("migrate", "compacting the file", "準備中"),
    ],
)
def test_progress_says_what_is_being_done(source, stage, label):
    assert CrawlState(True, source, stage).label == label


def test_only_houki_web_on_this_machine_can_start_a_crawl(db):
    for command, variables in (
        (["serve"], {}),
        (["web", "--no-browser"], {"HOUKI_PUBLIC_URL": "https://houki.example"}),
    ):
        with running(*command, **variables) as pages:
            assert (pages.post("/crawl").status, pages.get("/").texts("//form[@action='/crawl']")) == (
                404,
                [],
            )
    assert not db.exists()


def configuration_on(pages):
    return json.loads(pages.get("/status").texts("//pre/code")[-1])["mcpServers"]["houki"]


def test_the_status_page_gives_the_mcp_configuration_of_this_install(pages, example_store):
    server = configuration_on(pages)
    served = ["serve", "--profile", "research", "--db-path", str(example_store)]
    assert [server["command"], *server["args"]] == [*program(), *served]


def test_an_office_server_gives_its_address_and_not_its_paths(example_store):
    with serving_pages(example_store, public_origin="https://houki.example") as pages:
        assert configuration_on(pages) == {"type": "http", "url": "https://houki.example/mcp"}
