import json
import os
import re
import subprocess
import time
from contextlib import contextmanager

from cli.demo.site import fictional_site
from store.location import program
from tests.support.client import HOUKI
from tests.support.pages import Pages, serving_pages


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


def test_a_crawl_that_fails_says_why_and_can_be_tried_again(db):
    with running("web", "--no-browser") as pages:
        pages.post("/crawl")
        status = once_crawled(pages)
    assert "cannot reach" in status.text
    assert "取り込みを始める" in status.texts("//button")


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
