"""Writing the two FTS5 indexes, of provisions and of passages of guidance.

FTS5's own trigrams cannot find two-character words (相殺, 控除), so the tokens are bigrams: each character of the
folded text with the next. A word's last character stands alone, so that a prefix query finds one-character words.
The indexes are contentless: removing a row takes the very tokens that added it.
"""

import sqlite3
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from legal.search.folding import COMMONEST, OKURIGANA, fold_character, token_character
from store.codec import decompress
from store.reader import Reader
from store.search.expressions import kind_token
from store.search.plain_text import searchable_text

_SPACE, _BETWEEN_TEXTS = ord(" "), 0
_TABLE_SIZE = 0x30000  # through the CJK extensions that statutes use


@cache
def _tables() -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    folded = np.array(
        [ord(token_character(fold_character(chr(code)))) for code in range(_TABLE_SIZE)], np.uint32
    )
    folded[_BETWEEN_TEXTS] = _BETWEEN_TEXTS
    okurigana = np.full(_TABLE_SIZE, _TABLE_SIZE, np.uint32)
    okurigana[list(map(ord, OKURIGANA))] = list(map(ord, OKURIGANA.values()))
    return folded, okurigana


def tokens_of(texts: Sequence[str]) -> list[bytes]:
    """Many texts at once and in arrays: a loop in Python would take longer than the rest of an import."""
    folded, okurigana = _tables()
    joined = "".join(f"{text.replace(chr(_BETWEEN_TEXTS), ' ')} \0" for text in texts)
    codes = folded.take(np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32), mode="clip")
    codes = codes[codes != okurigana.take(np.roll(codes, 1))]
    starts = np.flatnonzero(codes != _SPACE)
    tokens = np.full((len(starts), 3), _SPACE, np.uint32)
    tokens[:, 0] = codes[starts]
    tokens[:, 1] = codes.take(starts + 1, mode="clip")
    tokens[tokens[:, 0] == _BETWEEN_TEXTS, 1] = _SPACE
    return [_with_commonest(each) for each in tokens.tobytes().decode("utf-32-le").split("\0")[:-1]]


def _with_commonest(tokens: str) -> bytes:
    held = [token for character, token in COMMONEST.items() if character in tokens]
    return " ".join([tokens, *held]).encode()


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


def rebuild_provision_index(tx: Reader) -> None:
    _clear(tx, "provision_index")
    last = 0
    while rows := tx.rows(f"{_STORED} WHERE id > ? ORDER BY id LIMIT 500", last):
        index_provisions(tx, zip((row["id"] for row in rows), _stored_tokens(rows), strict=True))
        last = rows[-1]["id"]


def _stored_tokens(rows: Sequence[sqlite3.Row]) -> list[Tokens]:
    return provision_tokens([(decompress(row["xml"]), row["caption"], row["headings"]) for row in rows])


_ADD_PASSAGE = "INSERT INTO passage_index(rowid, body, title, kind) VALUES (?, ?, ?, ?)"
_REMOVE_PASSAGE = (
    "INSERT INTO passage_index(passage_index, rowid, body, title, kind) VALUES ('delete', ?, ?, ?, ?)"
)


def index_passages(tx: Reader, document: int) -> None:
    tx.connection.executemany(_ADD_PASSAGE, _passage_rows(tx, document))


def unindex_passages(tx: Reader, document: int) -> None:
    tx.connection.executemany(_REMOVE_PASSAGE, _passage_rows(tx, document))


def rebuild_passage_index(tx: Reader) -> None:
    _clear(tx, "passage_index")
    for document in tx.values("SELECT id FROM documents"):
        index_passages(tx, document)


def _passage_rows(tx: Reader, document: int) -> list[tuple[int, bytes, bytes, str]]:
    held = tx.rows("SELECT id, doc_type, title, text FROM passages WHERE document = ?", document)
    # The title is in the body too, so that words split between the two still match one column.
    bodies = tokens_of([f"{row['title']}\n{decompress(row['text']).decode()}" for row in held])
    titles = tokens_of([row["title"] for row in held])
    return [
        (row["id"], body, title, kind_token(row["doc_type"]))
        for row, body, title in zip(held, bodies, titles, strict=True)
    ]


_INDEXES = ("provision_index", "passage_index")
_PAGES_A_STEP = 2_000  # 8 MB: the file grows by this much before the old pages are free
_MOST_SCATTERED = 0.1  # the share outside the largest segment; past it, that one is rewritten too
_SETTINGS = {"automerge": 0, "crisismerge": 32, "usermerge": 2}


def _clear(tx: Reader, index: str) -> None:
    """Also turns off automatic merging, for good: merging while it grows would rewrite each page once more."""
    tx.run(f"INSERT INTO {index}({index}) VALUES ('delete-all')")
    for name, value in _SETTINGS.items():
        tx.run(f"INSERT INTO {index}({index}, rank) VALUES (?, ?)", name, value)


def merge_step(tx: Reader) -> bool:
    """Merges some segments, since a query looks each token up in all of them. False once there is no more to do."""
    return any(_merged_some(tx, index) for index in _INDEXES)


def _merged_some(tx: Reader, index: str) -> bool:
    sizes = tx.values(f"SELECT count(*) FROM {index}_idx GROUP BY segid")
    if len(sizes) < 2:
        return False
    is_scattered = max(sizes) < (1 - _MOST_SCATTERED) * sum(sizes)
    before = tx.connection.total_changes
    # With a negative count FTS5 merges all the segments; otherwise, only those of like size.
    pages = -_PAGES_A_STEP if is_scattered else _PAGES_A_STEP
    tx.run(f"INSERT INTO {index}({index}, rank) VALUES ('merge', ?)", pages)
    return tx.connection.total_changes - before > 1
