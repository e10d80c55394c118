"""The FTS5 index of provisions. It is contentless, so removing a row takes the tokens that added it."""

from collections.abc import Iterable, Sequence

from store.codec import decompress
from store.reader import Reader
from store.search.plain_text import searchable_text
from store.search.tokens import tokens_of

Tokens = tuple[bytes, bytes, bytes]  # body, caption, headings

_STORED = "SELECT id, xml, caption, headings FROM provisions"


def provision_tokens(provisions: Sequence[tuple[bytes, str, str]]) -> list[Tokens]:
    """Each provision is its XML, caption and headings."""
    texts = [text for xml, *labels in provisions for text in (searchable_text(xml), *labels)]
    tokens = tokens_of(texts)
    return list(zip(tokens[::3], tokens[1::3], tokens[2::3], strict=True))


def index_provisions(tx: Reader, rows: Iterable[tuple[int, Tokens]]) -> None:
    tx.connection.executemany(
        "INSERT INTO provision_index(rowid, body, caption, headings) VALUES (?, ?, ?, ?)",
        ((key, *tokens) for key, tokens in rows),
    )


def unindex_provisions(tx: Reader, keys: Iterable[int]) -> None:
    for key in keys:
        _, xml, caption, headings = tx.row(f"{_STORED} WHERE id = ?", key)
        tx.run(
            "INSERT INTO provision_index(provision_index, rowid, body, caption, headings)"
            " VALUES ('delete', ?, ?, ?, ?)",
            *(key, *provision_tokens([(decompress(xml), caption, headings)])[0]),
        )


def rebuild_statute_index(tx: Reader) -> None:
    tx.run("INSERT INTO provision_index(provision_index) VALUES ('delete-all')")
    stored = tx.connection.execute(_STORED)
    while rows := stored.fetchmany(500):
        tokens = provision_tokens(
            [(decompress(xml), caption, headings) for _, xml, caption, headings in rows]
        )
        index_provisions(tx, zip((row[0] for row in rows), tokens, strict=True))
