"""The FTS5 index of the 国税庁's text. It is contentless, so removing a row takes the tokens that added it."""

from store.codec import decompress
from store.reader import Reader
from store.search.expressions import kind_token
from store.search.tokens import tokens_of

_ADD = "INSERT INTO passage_index(rowid, body, title, kind) VALUES (?, ?, ?, ?)"
_REMOVE = "INSERT INTO passage_index(passage_index, rowid, body, title, kind) VALUES ('delete', ?, ?, ?, ?)"


def index_passages(tx: Reader, document: int) -> None:
    tx.connection.executemany(_ADD, _rows(tx, document))


def unindex_passages(tx: Reader, document: int) -> None:
    tx.connection.executemany(_REMOVE, _rows(tx, document))


def rebuild_guidance_index(tx: Reader) -> None:
    tx.run("INSERT INTO passage_index(passage_index) VALUES ('delete-all')")
    for document in tx.values("SELECT id FROM documents"):
        index_passages(tx, document)


def _rows(tx: Reader, document: int) -> list[tuple[int, bytes, bytes, str]]:
    held = tx.rows("SELECT id, doc_type, title, text FROM passages WHERE document = ?", document)
    # The title is in the body too, so that words split between the two still match one column.
    bodies = tokens_of([f"{row['title']}\n{decompress(row['text']).decode()}" for row in held])
    titles = tokens_of([row["title"] for row in held])
    return [
        (row["id"], body, title, kind_token(row["doc_type"]))
        for row, body, title in zip(held, bodies, titles, strict=True)
    ]
