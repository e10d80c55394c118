"""Looking at a store as a whole."""

import sqlite3
from contextlib import closing

from store.codec import decompress


def sql(path, statement, *parameters):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, parameters).fetchall()


def assert_sound(path):
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]
    for (index,) in sql(path, "SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL TABLE%'"):
        sql(path, f"INSERT INTO {index}({index}) VALUES ('integrity-check')")


def contents(path):
    """What a store says, without the keys and times that differ from one crawl to another."""
    queries = [
        "SELECT law_id, stamp, revisions.fetched_at IS NULL FROM revisions JOIN laws ON laws.id = law",
        "SELECT law_id, digest FROM provisions JOIN laws ON laws.id = law",
        "SELECT law_id, article, paragraph, digest FROM statute_references AS cited"
        " JOIN laws ON laws.id = cited.law JOIN provisions ON provisions.id = source",
        "SELECT doc_type, doc_id, title, whole, orphaned_at IS NULL FROM documents",
        "SELECT tsutatsu, number FROM clauses",
        "SELECT count(*) FROM provision_index",
    ]
    passages = sorted(decompress(text) for (text,) in sql(path, "SELECT text FROM passages"))
    return [*(sorted(sql(path, query)) for query in queries), passages]
