"""The FTS5 index of provisions. It is contentless, so removing a row takes the tokens that added it."""

import sqlite3
from collections.abc import Iterable, Sequence

from store.codec import decompress
from store.reader import Reader
from store.search.plain_text import searchable_text
from store.search.tokens import tokens_of

Tokens = tuple[bytes, bytes, bytes]  # body, caption, headings

_STORED = "SELECT id, xml, caption, headings FROM provisions"


def provision_tokens(provisions: Sequence[tuple[bytes, str, str]]) -> list[Tokens]:
    """Each provision is its XML, caption and headings."""
    texts = [
        text for xml, caption, headings in provisions for text in (searchable_text(xml), caption, headings)
    ]
    tokens = tokens_of(texts)
    return list(zip(tokens[::3], tokens[1::3], tokens[2::3], strict=True))


def index_provisions(tx: Reader, rows: Iterable[tuple[int, Tokens]]) -> None:
    tx.connection.executemany(
        "INSERT INTO provision_index(rowid, body, caption, headings) VALUES (?, ?, ?, ?)",
        ((key, *tokens) for key, tokens in rows),
    )


def unindex_provisions(tx: Reader, keys: Iterable[int]) -> None:
    for key in keys:
        body, caption, headings = _stored_tokens(tx.rows(f"{_STORED} WHERE id = ?", key))[0]
        tx.run(
            "INSERT INTO provision_index(provision_index, rowid, body, caption, headings)"
            " VALUES ('delete', ?, ?, ?, ?)",
            key,
            body,
            caption,
            headings,
        )


def rebuild_statute_index(tx: Reader) -> None:
    tx.run("INSERT INTO provision_index(provision_index) VALUES ('delete-all')")
    last = 0
    while rows := tx.rows(f"{_STORED} WHERE id > ? ORDER BY id LIMIT 500", last):
        index_provisions(tx, zip((row["id"] for row in rows), _stored_tokens(rows), strict=True))
        last = rows[-1]["id"]


def _stored_tokens(rows: Sequence[sqlite3.Row]) -> list[Tokens]:
    return provision_tokens([(decompress(row["xml"]), row["caption"], row["headings"]) for row in rows])
