import json
import socket
from base64 import b64encode

import pytest

from server.web import access
from tests.support.client import houki
from tests.support.pages import serving_pages

pytestmark = pytest.mark.xdist_group("pages")
PUBLIC = "https://houki.example"
PATHS = (
    "/",
    "/search?q=凧",
    "/read?cite=法法22",
    "/preview?cite=法法22",
    "/related",
    "/pdf",
    "/compare",
    "/check",
)
BEARER = {"Authorization": "Bearer sesame"}


@pytest.fixture(scope="module")
def guarded(example_store):
    with serving_pages(example_store, "sesame", PUBLIC) as pages:
        yield pages


def list_tools(site, headers):
    accepts = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
    message = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/list"})
    return site.send("POST", "/mcp", message, accepts | headers).status


def test_no_page_is_served_without_the_token(guarded):
    paths = (*PATHS, "/changes", "/changes.atom", "/status", "/nowhere", "/static/none.css", "/static/a/b")
    answers = [
        *map(guarded.get, paths),
        guarded.post("/check", text="法法22"),
        guarded.post("/login", token="é"),
    ]
    assert {(each.status, *each.texts("//form/@action")) for each in answers} == {(401, "/login")}
    assert guarded.get("/", {"Cookie": "houki_session=sesame"}).status == 401
    assert guarded.get("/changes.atom", BEARER).status == 200
    assert guarded.get("/static/base.css").status == 200


def basic(credentials):
    return {"Authorization": f"Basic {b64encode(credentials.encode()).decode()}"}


def test_a_feed_reader_gives_the_token_as_a_password(guarded):
    assert guarded.get("/changes.atom").headers["WWW-Authenticate"].startswith("Basic realm=")
    right = [basic("anyone:sesame"), basic(":sesame")]
    wrong = [basic("sesame:"), basic("sesame"), {"Authorization": "Basic é"}, {"Authorization": "Basic a"}]
    assert [guarded.get("/changes.atom", each).status for each in right + wrong] == [200] * 2 + [401] * 4
    assert (guarded.get("/changes", right[0]).status, list_tools(guarded, right[0])) == (401, 401)


@pytest.mark.parametrize("is_chunked", [False, True])
@pytest.mark.parametrize(
    ("line", "kind", "limit"),
    [
        ("POST /check", "application/x-www-form-urlencoded", access.MOST_ENCODED_BYTES),
        ("POST /check", "multipart/form-data; boundary=edge", 3 << 20),
        ("POST /login", "application/x-www-form-urlencoded", access.MOST_OTHER_BYTES),
        ("GET /check", "text/plain", access.MOST_OTHER_BYTES),
        ("POST /nowhere", "text/plain", access.MOST_OTHER_BYTES),
        ("POST /mcp", "application/json", 4 << 20),
    ],
)
def test_too_large_a_body_is_refused_before_its_end(pages, monkeypatch, line, kind, limit, is_chunked):
    monkeypatch.setattr(access, "MOST_UPLOAD_BYTES", 3 << 20)
    body = b'--edge\r\nContent-Disposition: form-data; name="text"\r\n\r\n'.ljust(limit + 1, b"a")
    rest = (
        b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%b\r\n" % (len(body), body)
        if is_chunked
        else b"Content-Length: %d\r\n\r\n" % len(body)
    )
    with socket.create_connection(("127.0.0.1", pages.port), timeout=30) as connection:
        connection.sendall(f"{line} HTTP/1.1\r\nHost: localhost\r\nContent-Type: {kind}\r\n".encode() + rest)
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_the_cookie_opens_the_pages_and_not_mcp(guarded):
    answer = guarded.post("/login", token="sesame", next="/status")
    cookie, *attributes = answer.headers["Set-Cookie"].split("; ")
    assert (answer.headers["Location"], "sesame" in cookie) == ("/status", False)
    assert {"HttpOnly", "SameSite=lax"} <= set(attributes)
    assert (guarded.get("/status", {"Cookie": cookie}).status, list_tools(guarded, {"Cookie": cookie})) == (
        200,
        401,
    )


@pytest.mark.parametrize("wanted", ["//elsewhere.example", "/\\elsewhere.example", PUBLIC, "/\r\nX: 1"])
def test_logging_in_leads_only_to_our_own_pages(guarded, wanted):
    assert guarded.post("/login", token="sesame", next=wanted).headers["Location"] == "/"


@pytest.mark.parametrize(
    ("path", "link"),
    [("/%2Felsewhere.example", "/elsewhere.example"), ("/%5Celsewhere.example", "/%5Celsewhere.example")],
)
def test_a_page_that_does_not_exist_links_only_to_our_own(pages, path, link):
    page = pages.send("GET", f"{path}?at=2021-06-01", None, {})
    assert (page.status, page.texts("//*[@class='as-of']/a/@href")) == (404, [link])


def test_a_tls_proxy_may_pass_its_own_host_and_origin(guarded):
    proxied = BEARER | {"Host": "houki.example", "Origin": PUBLIC}
    assert (list_tools(guarded, proxied), guarded.post("/check", proxied, text="法法22").status) == (200, 200)
    assert "Secure" in guarded.post("/login", proxied, token="sesame").headers["Set-Cookie"]
    assert f"{PUBLIC}/changes.atom" in guarded.get("/changes.atom", proxied).body.decode()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "elsewhere.example"}, 421),
        ({"Origin": "https://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_other_hosts_and_origins_are_refused(guarded, headers, status):
    assert guarded.post("/check", BEARER | headers, text="法法22").status == status
    assert list_tools(guarded, BEARER | headers) == status


def test_every_page_forbids_inline_script(pages):
    policies = {pages.get(path).headers["Content-Security-Policy"] for path in PATHS}
    assert ["script-src 'self';" in each and "unsafe" not in each for each in policies] == [True]


def test_a_public_address_with_a_path_is_refused(db, monkeypatch):
    monkeypatch.setenv("HOUKI_PUBLIC_URL", f"{PUBLIC}/law")
    ran = houki("serve", "--http", "0")
    assert (ran.status, "HOUKI_PUBLIC_URL" in ran.err) == (2, True)
