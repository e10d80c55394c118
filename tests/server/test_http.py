import http.client
import json
import os
import subprocess
import sys
from contextlib import closing, contextmanager
from urllib.parse import quote, urlsplit

import pytest

from tests.support.client import HOUKI, connect_to, houki
from tests.support.law_xml import article

LIST = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/list"})


@contextmanager
def serving(path, **variables):
    command = [*HOUKI, "serve", "--http", "0", "--db-path", path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=os.environ | variables) as server:
        try:
            yield server.stderr.readline().split()[-1]
        finally:
            server.kill()


def status_of(url, path="/mcp", **headers):
    headers |= {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
    with closing(http.client.HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request(*(("POST", path, LIST) if path == "/mcp" else ("GET", path, None)), headers)
        return connection.getresponse().status


def test_it_serves_on_loopback_and_checks_host_and_origin(example_store):
    with serving(example_store) as url, connect_to(url) as tools:
        assert url.startswith("http://127.0.0.1:")
        assert "役員給与" in tools.get_law(law_name="法法", article="34")["markdown"]
        assert (status_of(url), status_of(url, "/health")) == (200, 200)
        assert status_of(url, Origin="http://localhost:3000") == 200
        assert status_of(url, Host="elsewhere.example") == 421
        assert status_of(url, Origin="http://elsewhere.example") == 403


def test_a_token_guards_all_but_the_health_endpoint(db):
    with serving(db, HOUKI_HTTP_TOKEN="sesame") as url:
        given = ["", "Bearer wrong", "Basic sesame", "Bearer é", "Bearer sesame"]
        assert [status_of(url, Authorization=each) for each in given] == [401, 401, 401, 401, 200]
        assert status_of(url, "/health") == 503


@pytest.mark.parametrize(("address", "why"), [("0.0.0.0:0", "HOUKI_HTTP_TOKEN"), ("port", "[HOST:]PORT")])
def test_an_open_or_unreadable_address_is_refused(db, address, why):
    ran = houki("serve", "--http", address)
    assert (ran.status, why in ran.err) == (2, True)


def test_a_snapshot_is_replaced_under_a_running_server(egov, build, tmp_path):
    copy = tmp_path / "served.db"
    egov.add("凧法", article(1, "見本", "凧を揚げる。"))
    build("laws")
    assert houki("snapshot", copy).status == 0
    with serving(copy) as url, connect_to(url) as tools:
        assert tools.error("get_law", law_name="糸法")["code"] == "LAW_NOT_FOUND"
        egov.add("糸法", article(1, "見本", "糸を巻く。"))
        build()
        assert houki("snapshot", copy).status == 0
        assert "糸を巻く" in tools.get_law(law_name="糸法", article="1")["markdown"]


def test_web_opens_the_browser_at_a_page_that_answers(example_store):
    program = "import sys, webbrowser; from cli.main import main; webbrowser.open = print; sys.exit(main())"
    command = [sys.executable, "-u", "-c", program, "web", "--http", "0", "--db-path", example_store]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert status_of(server.stdout.readline().strip(), "/") == 200
        finally:
            server.kill()


def test_stdio_does_not_load_the_pages():
    program = "import sys, cli.main, cli.commands.serve; sys.exit(bool({'jinja2', 'server.web'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_the_demo_serves_its_pages(tmp_path):
    command = [*HOUKI, "demo", "--web", "--http", "0", "--no-browser"]
    variables = os.environ | {"TMPDIR": str(tmp_path)}  # a killed demo leaves its folder
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", env=variables) as demo:
        try:
            url = next(line for line in demo.stderr if "the pages are at" in line).split()[-1]
            assert status_of(url, quote("/read?cite=架空凧税法3", safe="/?=")) == 200
        finally:
            demo.kill()
