"""A damaged store passes no check, and nothing is written to it."""

import os

import pytest

from research.status import health_of
from store.location import Location
from tests.support.client import houki
from tests.support.processes import posix_only
from tests.support.stores import sql


def zero_root_page(path, name):
    ((page,),) = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", name)
    ((size,),) = sql(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def change_a_byte_of_text(path):
    ((stored,),) = sql(path, "SELECT xml FROM provisions WHERE id = 2")
    sql(
        path,
        "UPDATE provisions SET xml = ? WHERE id = 2",
        stored[:-6] + bytes([stored[-6] ^ 1]) + stored[-5:],
    )


@pytest.mark.parametrize("name", ["provisions", "placements", "provision_index_data", "ix_provisions_law"])
def test_a_lost_page_fails_even_the_cheap_checks(filled, tools, name):
    assert health_of(Location(filled)) == "ready"
    zero_root_page(filled, name)
    assert (health_of(Location(filled)), tools.mirror_status()["state"]) == ("unopenable", "unopenable")


@pytest.mark.parametrize("damage", [lambda path: zero_root_page(path, "provisions"), change_a_byte_of_text])
@pytest.mark.parametrize(
    "command", ["status --check", "crawl", "crawl --refresh", "migrate", "snapshot copy.db"]
)
def test_every_command_names_the_damage_and_the_remedy(filled, monkeypatch, damage, command):
    monkeypatch.chdir(filled.parent)
    damage(filled)
    before = filled.read_bytes()
    ran = houki(*command.split())
    said = ran.out + ran.err
    assert (ran.status, "unopenable" in said, "move it aside" in said) == (1, True, True)
    assert (filled.read_bytes() == before, filled.with_name("copy.db").exists()) == (True, False)


def test_damage_met_in_mid_crawl_is_named_too(filled, egov, monkeypatch, caplog):
    monkeypatch.setattr("cli.writing.check_whole", lambda reader: None)
    egov.add("見本税法")
    sql(filled, "DELETE FROM sources")
    zero_root_page(filled, "provisions")
    ran = houki("crawl", "laws", "kaisei")
    assert (ran.status, "unopenable" in ran.err, caplog.text) == (1, True, "")


@pytest.fixture
def once_read_only(filled, monkeypatch):
    """A reader has left its two files read-only. Permissions are made to bind even root."""
    monkeypatch.setattr(os, "access", lambda path, mode: bool(os.stat(path).st_mode & 0o200))  # noqa: PTH116
    filled.chmod(0o444)
    assert houki("status").status == 0
    assert "read-only" in houki("migrate").err
    filled.chmod(0o644)
    logs = [filled.with_name(f"{filled.name}-{suffix}") for suffix in ("shm", "wal")]
    for log in logs:
        log.chmod(0o444)
    return logs


@posix_only
def test_a_store_that_was_once_read_only_can_be_written_again(once_read_only):
    assert houki("migrate").status == 0


@posix_only
def test_logs_that_are_another_users_are_named(once_read_only, monkeypatch):
    def refuse(source, target):
        raise PermissionError

    monkeypatch.setattr("shutil.copymode", refuse)
    ran = houki("migrate")
    assert (ran.status, "houki.db-shm and houki.db-wal" in ran.err) == (1, True)
