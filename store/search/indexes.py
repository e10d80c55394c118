"""Writing the two FTS5 indexes, of provisions and of passages of guidance.

FTS5's own trigrams cannot find two-character words (相殺, 控除), so the tokens are bigrams: each character of the
folded text with the next. A word's last character stands alone, so that a prefix query finds one-character words.
The indexes are contentless: removing a row takes the very tokens that added it.
"""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from legal.search.folding import COMMONEST, OKURIGANA, fold_character, token_character
from store.codec import decompress
from store.reader import Reader
from store.search.expressions import kind_token
from store.search.plain_text import searchable_text

_BETWEEN_TEXTS = "\0"
_TABLE_SIZE = 0x30000  # through the CJK extensions that statutes use
_Cells = NDArray[np.uint32]  # each is a character in UTF-8, padded to four bytes with spaces
_BLANK = 0x20202020


class _Tables(NamedTuple):
    """By code point. A first and a second character stand with their padding outwards, and so make one token."""

    as_first: _Cells
    as_second: _Cells
    okurigana: _Cells  # as a second character


@cache
def _tables() -> _Tables:
    def cells(characters: Iterable[str], pad: Callable[[bytes, int], bytes]) -> _Cells:
        return np.frombuffer(b"".join([pad(each.encode(), 4) for each in characters]), "<u4")

    folded = [_BETWEEN_TEXTS, *(token_character(fold_character(chr(code))) for code in range(1, _TABLE_SIZE))]
    okurigana = (OKURIGANA.get(each, "＊") for each in folded)  # no character folds to ＊
    return _Tables(cells(folded, bytes.rjust), cells(folded, bytes.ljust), cells(okurigana, bytes.ljust))


def tokens_of(texts: Sequence[str]) -> list[bytes]:
    """Many texts at once and in arrays: a loop in Python would take longer than the rest of an import."""
    as_first, as_second, okurigana = _tables()
    joined = f" {_BETWEEN_TEXTS} ".join(["", *(text.replace(_BETWEEN_TEXTS, " ") for text in texts)]) + " "
    codes = np.frombuffer(joined.encode("utf-32-le", "replace"), "<u4").astype(np.intp)
    firsts, seconds = as_first.take(codes[1:], mode="clip"), as_second.take(codes[1:], mode="clip")
    is_kept = seconds != okurigana.take(codes[:-1], mode="clip")
    firsts, seconds = firsts[is_kept], seconds[is_kept]
    starts = firsts[:-1] != _BLANK
    # A character of four bytes leaves no padding to part its token from the next.
    width = 2 if (seconds >> 24 == ord(" ")).all() else 3
    tokens = np.full((np.count_nonzero(starts), width), _BLANK, "<u4")
    tokens[:, 0], tokens[:, 1] = firsts[:-1][starts], seconds[1:][starts]
    of_texts = tokens.tobytes().split(_BETWEEN_TEXTS.encode())[1:]
    return [each + _commonest_in(text) for each, text in zip(of_texts, texts, strict=True)]


def _commonest_in(text: str) -> bytes:
    return "".join([f" {token}" for character, token in COMMONEST.items() if character in text]).encode()


Tokens = tuple[bytes, bytes, bytes]  # body, caption, headings

_STORED = "SELECT id, xml, caption, headings FROM provisions"


def provision_tokens(provisions: Sequence[tuple[bytes, str, str]]) -> list[Tokens]:
    """Each provision is its XML, caption and headings."""
    labels = list({label for _, caption, headings in provisions for label in (caption, headings)})
    tokens = tokens_of([*(searchable_text(xml) for xml, _, _ in provisions), *labels])
    of_label = dict(zip(labels, tokens[len(provisions) :], strict=True))
    return [
        (body, of_label[caption], of_label[headings])
        for body, (_, caption, headings) in zip(tokens, provisions, strict=False)
    ]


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
# Each transaction adds a segment. Up to `crisismerge` of them wait, and so a first import merges its own only once.
_SETTINGS = {"automerge": 0, "crisismerge": 150, "usermerge": 2}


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
