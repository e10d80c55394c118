"""The logic that only Windows uses, tried on any system."""

import sqlite3
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from store.location import Location
from tests.support.client import connect, houki
from tests.support.processes import posix_only
from tests.support.stores import assert_sound, sql


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("file:////nas/share/houki.db", PureWindowsPath(r"\\nas\share\houki.db")),
        ("file:///C:/a%20b/%E7%A8%8E%23%25.db", PureWindowsPath(r"C:\a b\税#%.db")),
        ("file:////%3F/C:/long/houki.db", PureWindowsPath(r"\\?\C:\long\houki.db")),
        ("file:///srv/a%3Fb.db", PurePosixPath("/srv/a?b.db")),
    ],
)
def test_the_uri_never_has_a_host(uri, path):
    assert Location(path).uri == uri


@posix_only
def test_sqlite_opens_a_path_that_begins_with_two_slashes(filled):
    assert houki("status", "--json", "--db-path", f"/{filled}").json["state"] == "ready"


@pytest.mark.parametrize(
    ("command", "path", "setting"),
    [
        ("houki crawl", r"C:\Users\taro\AppData\Local\houki.db", "default"),
        (r'houki crawl --db-path "D:\a b\houki.db"', r"D:\a b\houki.db", "--db-path"),
        (r'houki crawl --db-path "D:\R&D\houki.db"', r"D:\R&D\houki.db", "HOUKI_DB_PATH"),
        ('houki crawl --db-path "~/税務/houki.db"', r"C:\Users\taro\税務\houki.db", "HOUKI_DB_PATH"),
        (r'houki crawl --db-path "\\nas\c$\houki.db"', r"\\nas\c$\houki.db", "--db-path"),
        (r'houki --% crawl --db-path "D:\$old\houki.db"', r"D:\$old\houki.db", "--db-path"),
    ],
)
def test_a_suggested_command_suits_both_cmd_and_powershell(monkeypatch, command, path, setting):
    monkeypatch.setattr(Path, "home", lambda: PureWindowsPath(r"C:\Users\taro"))
    assert Location(PureWindowsPath(path), setting).command("crawl") == command


@pytest.mark.parametrize(
    ("command", "word"),
    [
        ("houki 民法", "民法"),
        ('houki "--only=qa=a,b"', "--only=qa=a,b"),
        ('houki "it\'s; (x) | y"', "it's; (x) | y"),
        ('houki --% "a"" & b"', 'a" & b'),
        ('houki --% "$(x)`“"', "$(x)`“"),
        ('houki "a b\\\\"', "a\nb\\"),
    ],
)
def test_an_argument_stays_text(command, word):
    assert Location(PureWindowsPath(r"C:\houki.db"), "default").command(word) == command


def test_the_token_that_cmd_hands_on_is_dropped(filled):
    assert houki("--%", "status", "--json").json["state"] == "ready"


@pytest.fixture
def held_open(filled, tmp_path, monkeypatch):
    """A snapshot that cannot be renamed over, as on Windows while a server has it open."""
    target = tmp_path / "served.db"
    assert houki("snapshot", target).status == 0

    def refuse(source, destination):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "replace", refuse)
    monkeypatch.setattr("store.snapshot._SECONDS_BETWEEN_RENAMES", 0)
    sql(filled, "DELETE FROM sources WHERE name = 'history'")
    sql(filled, "DELETE FROM runs WHERE source = 'history'")
    return target


def test_a_snapshot_is_replaced_under_a_reader_that_holds_it(held_open):
    with connect(held_open) as tools:
        assert "history" in tools.mirror_status()["sources"]
        assert houki("snapshot", held_open).status == 0
        assert "history" not in tools.mirror_status()["sources"]
    assert sql(held_open, "PRAGMA journal_mode") == [("delete",)]
    assert_sound(held_open)


def test_a_reader_that_never_lets_go_is_named(held_open, monkeypatch):
    monkeypatch.setattr("store.snapshot._SECONDS_FOR_READERS", 0.01)
    with closing(sqlite3.connect(held_open, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT 1 FROM laws").fetchall()
        ran = houki("snapshot", held_open)
    assert (ran.status, "keeps it open" in ran.err) == (1, True)
    assert_sound(held_open)
