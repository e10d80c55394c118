"""A store of each earlier format opens whole after `houki migrate`."""

import json
import sqlite3
import subprocess
from contextlib import closing

import pytest
from alembic.script import ScriptDirectory

from migrations.upgrade import alembic_config, upgrade_schema
from store.derivations import DERIVATIONS
from store.location import Location
from store.writer import open_writer
from tests.support.client import houki
from tests.support.dying import DYING, KILLED, is_killed_at
from tests.support.stores import assert_sound, contents, sql

EARLIER = sorted(each.revision for each in ScriptDirectory.from_config(alembic_config()).walk_revisions())[
    :-1
]
FORMER_TABLES = {"nta_files": "site_files"}
FORMER_COLUMNS = {
    (table, "path"): "replace(url, 'https://www.nta.go.jp', '')" for table in ("nta_files", "pdfs")
} | {("reference_states", "stale"): "0", ("sources", "memo"): "checkpoint"}
# Flat text is left empty here. The stores that releases wrote test its conversion.
FORMER_COLUMNS |= {
    ("document_bodies", "content"): "'{}'",
    ("document_bodies", "text"): "''",
    ("clauses", "paragraphs"): "'[]'",
    ("past_clauses", "paragraphs"): "'[]'",
}


def make_earlier(path, revision, source):
    """That revision's tables, filled with whatever of `source` they have a place for."""
    with open_writer(Location(path)) as writer, writer.transaction() as tx:
        upgrade_schema(tx, revision)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("ATTACH ? AS source", [str(source)])
        tables = connection.execute(
            "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table'"
        )
        for (table,) in tables.fetchall():
            if table not in ("sqlite_schema", "alembic_version", "derivations"):
                names = [row[1] for row in connection.execute(f"PRAGMA main.table_info({table})")]
                values = [FORMER_COLUMNS.get((table, name), f"[{name}]") for name in names]
                connection.execute(
                    f"INSERT INTO main.{table} SELECT {', '.join(values)} FROM source.{FORMER_TABLES.get(table, table)}"
                )


def answers(tools):
    return [
        tools.get_law(law_name="法法", article="159", at="2021-12-01", format="json")["data"],
        tools.search_fulltext(keyword="青色申告")["hits"],
        tools.trace_article(law_name="法法", article="22")["cited_by"],
    ]


@pytest.mark.parametrize("revision", EARLIER)
def test_each_revision_is_upgraded_with_its_data(example_store, examples, db, tools, revision):
    make_earlier(db, revision, example_store)
    error = tools.error("get_law", law_name="法法")
    assert (error["detail"]["state"], "houki migrate" in error["hint"]) == ("old", True)
    assert "was upgraded" in houki("migrate").out
    assert answers(tools) == answers(examples)
    assert_sound(db)


@pytest.mark.parametrize("name", [each.name for each in DERIVATIONS])
def test_what_older_code_derived_is_rebuilt(filled, examples, tools, name):
    before = contents(filled)
    sql(filled, "UPDATE derivations SET version = version - 1 WHERE name = ?", name)
    assert tools.mirror_status()["state"] == "old"
    assert f"rebuilt: {name}" in houki("migrate").out
    assert (contents(filled), answers(tools)) == (before, answers(examples))
    assert tools.nta_search_kaisei_tsutatsu(keyword="竹ひご")["total"] == 1
    assert_sound(filled)


def test_kill_9_leaves_the_old_format_whole(example_store, examples, db, tools):
    make_earlier(db, EARLIER[0], example_store)
    schema = sql(db, "SELECT * FROM sqlite_master")
    for word, nth in [("CREATE", 1), ("CREATE", 12), ("UPDATE", 2), ("INSERT", 20), ("COMMIT", 1)]:
        assert is_killed_at(word, nth, "migrate")
        assert sql(db, "SELECT * FROM sqlite_master") == schema
        assert_sound(db)
    assert houki("migrate").status == 0
    assert answers(tools) == answers(examples)


def test_recorded_passwords_leave_the_file_free_pages_included(example_store, db):
    make_earlier(db, "0004", example_store)
    why = "cannot reach https://taro:hi mi/tsu@mirror.example: 407, url='http://jiro:aikotoba@proxy.example:8080'"
    failures = json.dumps([{"what": "e-Gov", "why": why}] * 200)
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("PRAGMA secure_delete = OFF")
        connection.execute("UPDATE runs SET failures = ?", [failures])
        connection.execute("DELETE FROM runs WHERE source != 'laws'")
    assert is_killed_at("VACUUM", 1, "migrate")
    assert houki("migrate").status == 0
    stored = b"".join(file.read_bytes() for file in db.parent.glob(f"{db.name}*"))
    assert [word for word in (b"taro", b"mi/tsu", b"jiro", b"aikotoba") if word in stored] == []
    failure = houki("status", "--json").json["sources"]["laws"]["last_run"]["failures"][0]
    assert (
        failure["why"] == "cannot reach https://***@mirror.example: 407, url='http://***@proxy.example:8080'"
    )


@pytest.mark.parametrize(
    "dies_at", ["INSERT OR IGNORE INTO guidance_references", "INSERT OR IGNORE INTO statute_references"]
)
def test_references_are_read_in_workers_and_a_kill_is_resumed(filled, examples, tools, monkeypatch, dies_at):
    in_guidance = "SELECT * FROM guidance_references"
    before = contents(filled), sql(filled, in_guidance)
    sql(filled, "UPDATE derivations SET version = version - 1 WHERE name LIKE '%references'")
    sql(filled, "DELETE FROM statute_references")
    killed = subprocess.run([*DYING, dies_at, "2", "migrate"], capture_output=True)
    assert (killed.returncode, tools.mirror_status()["state"]) == (KILLED, "old")
    assert b"reading citations in guidance (" in killed.stderr
    monkeypatch.setattr("store.ingest.deriving._BATCH_SIZE", 10)
    assert "migrate: reading citations (" in houki("migrate").err
    assert (contents(filled), sql(filled, in_guidance)) == before
    assert answers(tools) == answers(examples)
