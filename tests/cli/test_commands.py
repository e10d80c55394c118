import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.client import houki
from tests.support.nta_examples import INDEX
from tests.support.statute_examples import add_examples
from tests.support.stores import assert_sound, contents, sql


def test_a_first_crawl_takes_the_tax_laws_and_the_amendments(egov, nta, crawl):
    add_examples(egov)
    assert list(crawl()) == ["tax-laws", "kaisei", "history"]
    crawl("qa")
    held = ["tax-laws", "history", "kaisei", "qa"]
    assert list(crawl()) == list(houki("status", "--json").json["sources"]) == held


def test_an_interrupted_first_crawl_goes_on_to_its_end(egov, nta, crawl, db):
    add_examples(egov)
    crawl("tax-laws")
    assert list(crawl()) == ["tax-laws"]
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("UPDATE runs SET outcome = 'interrupted'")
    assert list(crawl()) == ["tax-laws", "kaisei", "history"]


def test_a_first_crawl_that_could_not_reach_egov_takes_the_laws_next_time(egov, nta, crawl, monkeypatch):
    add_examples(egov)
    with monkeypatch.context() as offline:
        offline.setenv("HOUKI_EGOV_URL", "http://127.0.0.1:9")
        assert houki("crawl").status == 1
    assert list(crawl()) == ["tax-laws", "kaisei", "history"]


def test_unreachable_sites_fail_with_the_ways_round(db):
    ran = houki("crawl")
    assert (ran.status, "cannot reach" in ran.out) == (1, True)
    assert ("--from" in ran.err, "houki demo" in ran.err, "Traceback" in ran.err) == (True, True, False)
    assert "the last run of kaisei failed" in houki("status", "--check").err


def test_a_health_check_shows_a_redesign_and_writes_nothing(nta, db):
    checked = houki("crawl", "kaisei", "--health-check")
    assert (checked.status, "temporary store" in checked.out) == (0, True)
    for path in [path for path in nta.pages if path.endswith(INDEX.rpartition("/")[2])]:
        nta.pages[path] = b"<html><body>redesigned</body></html>"
    assert houki("crawl", "kaisei", "--health-check").status == 1
    assert not db.exists()


def test_status_json_is_the_tools_answer(filled, tools):
    assert houki("status", "--json", "--db-path", filled).json == tools.mirror_status()


def test_call_prints_the_result_and_fails_with_it(filled):
    found = houki("call", "get_law", '{"law_name": "法法", "article": "34"}')
    absent = houki("call", "get_law", '{"law_name": "法法", "article": "999"}')
    assert (found.status, found.json["meta"]["title"]) == (0, "法人税法")
    assert (absent.status, absent.json["code"]) == (1, "ARTICLE_NOT_FOUND")


@pytest.mark.parametrize(
    ("argv", "why"),
    [
        ("crawl law", "no such source: law"),
        ("crawl kaisei --law 民法", "--law goes with"),
        ("crawl --day 2026-13-01", "is not a date"),
        ("call get_law {", "not JSON"),
        ("--nonsense", "--nonsense"),
        ("--status --sync", "cannot be combined"),
        ("--refresh-stale=30", "houki status"),
        ("--bulk-download-qa --db-path=:memory:", "--health-check"),
    ],
)
def test_bad_usage_exits_2_and_names_the_cause(db, argv, why):
    ran = houki(*argv.split())
    assert (ran.status, why in ran.err, db.exists()) == (2, True, False)


def test_a_snapshot_is_whole_and_needs_no_file_beside_it(filled, tmp_path):
    copy = tmp_path / "out" / "copy.db"
    copy.parent.mkdir()
    assert houki("snapshot", copy).status == 0
    assert houki("call", "search_fulltext", '{"keyword": "失踪"}', "--db-path", copy).json["total"] == 1
    assert (sql(copy, "PRAGMA journal_mode"), list(copy.parent.iterdir())) == ([("delete",)], [copy])
    assert contents(copy) == contents(filled)
    assert_sound(copy)


def test_a_snapshot_overwrites_neither_the_store_nor_another_file(filled, tmp_path):
    memo = tmp_path / "memo.txt"
    memo.write_text("mine")
    assert [houki("snapshot", target).status for target in (filled, memo, tmp_path / "no" / "folder.db")] == [
        1,
        1,
        1,
    ]
    assert memo.read_text() == "mine"


def test_the_demo_runs_with_no_network_and_leaves_no_store(db):
    ran = houki("demo")
    assert (ran.status, "check_text" in ran.out, db.exists()) == (0, True, False)


@pytest.mark.parametrize("encoding", ["no-such-encoding", "hex"])
@pytest.mark.parametrize("command", [("check",), ("changes", "--watch-file")])
def test_an_unknown_encoding_is_named(db, tmp_path, command, encoding):
    (tmp_path / "memo.txt").write_text("法法22", encoding="utf-8")
    ran = houki(*command, tmp_path / "memo.txt", "--encoding", encoding)
    assert (ran.status, ran.err) == (2, f"houki: no such text encoding: {encoding}\n")


def test_reading_a_plain_cite_loads_nothing_slow(example_store):
    slow = ["legal.citations.prose", "mcp", "numpy", "pydantic", "scrapy", "sqlalchemy", "w3lib"]
    script = (
        f"import sys, cli.main; assert not cli.main.main(sys.argv[1:]); print(set({slow}) & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, "read", "法人税法127", f"--db-path={example_store}"]
    assert subprocess.run(command, capture_output=True, check=True).stdout.splitlines()[-1] == b"set()"
