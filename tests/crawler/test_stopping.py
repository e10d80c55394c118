"""Ctrl-C, and processes that are killed."""

import multiprocessing
import signal
import subprocess
import tempfile
import threading

import pytest

from cli import writing
from tests.support.client import HOUKI, houki
from tests.support.dying import DYING, KILLED
from tests.support.law_xml import article
from tests.support.processes import posix_only
from tests.support.stores import assert_sound, sql


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    """A shell starts a background job with SIGINT ignored, and its children would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def laws(egov):
    return [egov.add(title, article(1, "趣旨", "文言")) for title in [f"見本{n}税法" for n in range(12)]]


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def runs(db):
    return sql(db, "SELECT source, outcome, finished_at IS NOT NULL FROM runs")


@posix_only
@pytest.mark.parametrize("waiting_for", ["robots.txt", "file_section"])
def test_one_ctrl_c_stops_a_crawl_of_four_sources(db, egov, nta, laws, temporary, waiting_for):
    asked = threading.Event()
    egov.before_reply = lambda path: waiting_for in path and (asked.set() or egov.closing.wait())
    command = [*HOUKI, "crawl", "laws", "history", "kaisei", "qa"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        asked.wait()
        process.send_signal(signal.SIGINT)
        said = [line for line in process.stderr.read().splitlines() if " laws: " not in line]
    assert (process.returncode, said) == (1, ["houki: interrupted"])
    assert (runs(db), nta.requests, list(temporary.iterdir())) == ([("laws", "interrupted", 1)], [], [])


@pytest.mark.parametrize("batch_bytes", [1, 10**9], ids=["in workers", "never awaiting"])
@pytest.mark.usefixtures("crawl")  # so that the first progress is the import's, not a migration's
def test_ctrl_c_during_an_import(db, laws, temporary, monkeypatch, batch_bytes):
    monkeypatch.setattr("crawler.egov.importing._BATCH_BYTES", batch_bytes)
    with monkeypatch.context() as patch:
        patch.setattr(writing._Lines, "advance", lambda self, steps: signal.raise_signal(signal.SIGINT))
        assert houki("crawl", "laws", "history").status == 1
    assert (runs(db), list(temporary.iterdir())) == ([("laws", "interrupted", 1)], [])
    assert multiprocessing.active_children() == []
    assert_sound(db)


def test_a_killed_worker_gives_a_line(laws, temporary, monkeypatch, caplog):
    monkeypatch.setattr("crawler.egov.importing._BATCH_BYTES", 1)

    def kill_workers(self, steps):
        for worker in multiprocessing.active_children():
            worker.kill()

    monkeypatch.setattr(writing._Lines, "advance", kill_workers)
    ran = houki("crawl", "laws")
    assert (ran.status, "a worker process was killed" in ran.out) == (1, True)
    assert (caplog.text, list(temporary.iterdir())) == ("", [])


def test_the_next_crawl_removes_the_folder_of_a_killed_one(db, laws, nta, temporary, crawl):
    killed = subprocess.run(
        [*DYING, "INSERT OR IGNORE INTO placements", "1", "crawl", "laws"], capture_output=True
    )
    assert (killed.returncode, len(list(temporary.glob("*/laws.zip")))) == (KILLED, 1)
    (temporary / "somebody else's").mkdir()
    crawl("qa")
    assert [path.name for path in temporary.iterdir()] == ["somebody else's"]
