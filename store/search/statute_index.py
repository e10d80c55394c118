"""The FTS5 index of provisions. It is contentless, so removing a row takes the tokens that added it."""

import re
from collections.abc import Iterable

from legal.search_text import bigrams
from store.codec import decompress
from store.reader import Reader

Tokens = tuple[str, str, str]  # caption, headings, body

_INLINE_MARKUP = re.compile(r"<Rt>[^<]*</Rt>\s*|</?(?:Ruby|Line|Sup|Sub)\b[^>]*>")
_BLOCK_MARKUP = re.compile(r"(?:<[^>]*>)+")
_STORED = "SELECT id, caption, headings, xml FROM provisions"


def provision_tokens(caption: str, headings: str, xml: bytes) -> Tokens:
    body = _BLOCK_MARKUP.sub(" ", _INLINE_MARKUP.sub("", xml.decode()))
    return bigrams(caption), bigrams(headings), bigrams(body)


def index_provisions(tx: Reader, rows: Iterable[tuple[int, Tokens]]) -> None:
    tx.connection.executemany(
        "INSERT INTO provision_index(rowid, caption, headings, body) VALUES (?, ?, ?, ?)",
        ((key, *tokens) for key, tokens in rows),
    )


def unindex_provisions(tx: Reader, keys: Iterable[int]) -> None:
    for key in keys:
        _, caption, headings, xml = tx.row(f"{_STORED} WHERE id = ?", key)
        tx.rows(
            "INSERT INTO provision_index(provision_index, rowid, caption, headings, body)"
            " VALUES ('delete', ?, ?, ?, ?)",
            *(key, *provision_tokens(caption, headings, decompress(xml))),
        )


def rebuild_statute_index(tx: Reader) -> None:
    tx.rows("INSERT INTO provision_index(provision_index) VALUES ('delete-all')")
    stored = tx.connection.execute(_STORED)
    index_provisions(
        tx,
        (
            (key, provision_tokens(caption, headings, decompress(xml)))
            for key, caption, headings, xml in stored
        ),
    )
