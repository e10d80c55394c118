"""An upgrade cannot be undone, so the store is copied first."""

import lzma
import shutil
from pathlib import Path

import pytest

from tests.support.client import houki
from tests.support.dying import is_killed_at
from tests.support.stores import sql

FORMAT = "SELECT version_num FROM alembic_version"


@pytest.fixture
def backup(db):
    """Where the copy of this test's store goes. The store is of the last release."""
    db.write_bytes(lzma.decompress((Path(__file__).parents[1] / "examples/stores/0007.db.xz").read_bytes()))
    return db.with_name("houki.db.before-upgrade")


@pytest.mark.parametrize("command", [["migrate"], ["crawl", "qa"]], ids=["migrate", "crawl"])
def test_one_copy_is_kept_and_named(db, backup, nta, command):
    pages = sql(db, "SELECT * FROM site_files")
    assert str(backup) in houki(*command).err
    assert str(backup) not in houki(*command).err
    assert (sql(backup, FORMAT), sql(backup, "SELECT * FROM site_files")) == ([("0007",)], pages)


@pytest.mark.parametrize("command", ["migrate", "crawl"])
def test_nothing_is_changed_without_room(db, backup, monkeypatch, command):
    usage = shutil.disk_usage(db.parent)._replace(free=db.stat().st_size)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    ran = houki(command)
    assert (ran.status, "MB are free" in ran.err) == (1, True)
    assert (sql(db, FORMAT), backup.exists()) == ([("0007",)], False)


def test_a_file_of_the_users_is_not_overwritten(db, backup):
    backup.write_text("mine")
    assert (houki("migrate").status, backup.read_text(), sql(db, FORMAT)) == (1, "mine", [("0007",)])


def test_a_resumed_upgrade_keeps_the_first_copy(db, backup):
    assert is_killed_at("DELETE FROM pending_derivations", 1, "migrate")
    assert sql(db, FORMAT) != [("0007",)]
    assert str(backup) in houki("migrate").err
    assert sql(backup, FORMAT) == [("0007",)]
