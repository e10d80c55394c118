"""After each fault the store is sound, still serves what it held, and the next crawl ends as a clean one."""

import io
import threading
import zipfile
from queue import SimpleQueue
from unittest.mock import patch

import pytest

from store import writer
from tests.support.client import crawl_into, houki
from tests.support.dying import is_killed_at, running
from tests.support.law_xml import article
from tests.support.nta_examples import LETTER
from tests.support.processes import posix_only
from tests.support.site import STALL, Reply, Site
from tests.support.stores import assert_sound, contents

BULK = "file_section=1"
MAX_MEMBER_BYTES = 2**20  # in place of the real limit, which takes seconds to exceed


def articles(words):
    return [article(num, None, f"見本税法第一条の{words}は、第{num}の例による。") for num in range(1, 41)]


@pytest.fixture
def held(egov, crawl):
    """A store of three laws, which e-Gov has since amended."""
    laws = [egov.add(title, *articles("旧文言")) for title in ("見本税法", "甲税法", "乙税法")]
    crawl("laws")
    for law in laws:
        law.amend("2026-12-01", *articles("新文言"))
    return laws


@pytest.fixture
def recovers(db, tools, tmp_path):
    def check(*sources):
        assert_sound(db)
        for title in ("見本税法", "甲税法", "乙税法"):
            text = tools.get_law_range(law_name=title, path="MainProvision", at="2026-11-30")["markdown"]
            assert text.count("旧文言") == 40
        crawl_into(db, "laws", *sources)
        clean = tmp_path / "clean.db"
        crawl_into(clean, "laws", "history", *sources)
        assert contents(db) == contents(clean)

    return check


def rezipped(whole, change):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(whole)) as old,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for index, name in enumerate(old.namelist()):
            new.writestr(name, change(old.read(name)) if index == 1 else old.read(name))
    return packed.getvalue()


@pytest.mark.parametrize(
    "fault",
    [Reply(503), Reply(429), STALL, Reply(200, b"<html>busy</html>")],
    ids=["503", "429", "stall", "html"],
)
def test_a_passing_fault_is_retried(egov, crawl, fault):
    egov.add("見本税法", *articles("文言"))
    egov.faults[BULK] = [fault] if fault.body else []
    egov.faults["/api/2/laws"] = [] if fault.body else [fault]
    assert crawl("laws", HOUKI_FETCH_TIMEOUT="1")["laws"]["counts"] == {"stored": 1}


def test_retry_after_is_waited_for(egov, crawl):
    egov.add("見本税法", *articles("文言"))
    egov.faults["/api/2/laws"] = [Reply(429, headers={"Retry-After": "120"})]
    with patch("crawler.connection.asyncio", autospec=True) as asyncio:
        crawl("laws")
    asyncio.sleep.assert_awaited_once_with(120)


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda whole: Reply(503), "HTTP 503"),
        (lambda whole: whole[: len(whole) // 2], "not a whole zip"),
        (lambda whole: b"<html>maintenance</html>", "not a whole zip"),
        (lambda whole: rezipped(whole, lambda xml: b" " * (MAX_MEMBER_BYTES + 1)), "the limit is"),
        (
            lambda whole: rezipped(
                whole, lambda xml: xml.replace(b"<Law>", b'<!DOCTYPE Law [<!ENTITY a "b">]><Law>&a;')
            ),
            "DOCTYPE",
        ),
    ],
    ids=["503", "cut", "html", "expanding", "entities"],
)
def test_a_lasting_fault_in_the_zip_is_named_and_loses_nothing(
    egov, held, crawl, recovers, monkeypatch, spoil, why
):
    monkeypatch.setattr("crawler.egov.archive.MAX_MEMBER_BYTES", MAX_MEMBER_BYTES)
    egov.faults[BULK] = [spoil(egov.bulk_zip())] * 20
    assert why in crawl("laws", "--refresh", status=1)["laws"]["failures"][0]["why"]
    egov.faults.clear()
    recovers()


def test_a_redirect_to_another_host_is_not_followed(nta, crawl):
    with Site() as elsewhere:
        nta.pages[LETTER] = Reply(302, headers={"Location": f"{elsewhere.url}/page.htm"})
        assert "another host" in crawl("kaisei", status=1)["kaisei"]["failures"][0]["why"]
        assert elsewhere.requests == []


def test_a_full_disk(db, nta, held, recovers):
    def with_no_room(location, connect=writer._connect):
        connection = connect(location)
        connection.execute("PRAGMA max_page_count = 1")  # SQLite takes it as the present size
        return connection

    with patch.object(writer, "_connect", with_no_room):
        ran = houki("crawl", "laws", "kaisei")
    assert (ran.status, "disk is full" in ran.err) == (1, True)
    recovers("kaisei")


@posix_only
def test_kill_9_again_and_again(db, egov, nta, held, recovers):
    """Each crawl is killed at a later request than the one before."""
    for site, nth in [(egov, 3), (egov, 6), (nta, 6), (nta, 10)]:
        asked, started = [], SimpleQueue()
        site.before_reply = lambda path, asked=asked, nth=nth, started=started: (
            asked.append(path) or (len(asked) == nth and started.get().kill())
        )
        with running("crawl", "laws", "kaisei") as process:
            started.put(process)
        site.before_reply = None
        assert process.exitcode not in (0, 1), asked
        assert_sound(db)
    assert "interrupted" in houki("status", "--check").err
    recovers("kaisei")


@pytest.mark.parametrize("nth", [3, 5, 7, 9])
def test_kill_9_before_a_commit(held, recovers, nth):
    assert is_killed_at("COMMIT", nth, "crawl", "laws", "--refresh")
    recovers()


def test_readers_get_whole_answers_throughout_a_crawl(held, tools):
    def wordings():
        text = tools.get_law_range(law_name="甲税法", path="MainProvision")["markdown"]
        return text.count("旧文言"), text.count("新文言")

    seen = {wordings()}
    with running("crawl", "laws", "--refresh") as process:
        while process.is_alive():
            seen.add(wordings())
    seen.add(wordings())
    assert (process.exitcode, seen) == (0, {(40, 0), (0, 40)})


@posix_only  # on Windows a virtual environment's python is a launcher, with another process id
def test_a_second_crawl_stops_and_names_the_first(egov, held):
    asked, released = threading.Event(), threading.Event()
    egov.before_reply = lambda path: asked.set() or released.wait()
    with running("crawl") as first:
        asked.wait()
        second = houki("crawl")
        released.set()
    assert (first.exitcode, second.status, f"process {first.pid}" in second.err) == (0, 1, True)
