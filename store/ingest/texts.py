"""Writing the text of revisions."""

from collections.abc import Mapping

from store.clock import timestamp
from store.ingest.catalogue import add_names
from store.ingest.deriving import forget_provisions
from store.ingest.prepare import PreparedText
from store.laws import NameKind
from store.reader import Reader
from store.search.indexes import index_provisions
from store.tables.statutes import placements, provisions
from store.writer import Transaction


def provision_ids(reader: Reader, law: int) -> dict[bytes, int]:
    return {
        row["digest"]: row["id"]
        for row in reader.rows("SELECT digest, id FROM provisions WHERE law = ?", law)
    }


def text_digests(reader: Reader, law: int) -> dict[str, bytes]:
    """The digest of each held revision's XML, by stamp."""
    rows = reader.rows("SELECT stamp, digest FROM revisions WHERE law = ? AND digest IS NOT NULL", law)
    return {row["stamp"]: row["digest"] for row in rows}


def save_texts(tx: Transaction, law: int, texts: Mapping[str, PreparedText]) -> None:
    """`texts` are by stamp, in the order prepared; their revisions are saved. The caller refreshes the spans."""
    ids = provision_ids(tx, law)
    replaced = False
    for stamp, text in texts.items():
        held = tx.row("SELECT id, digest FROM revisions WHERE law = ? AND stamp = ?", law, stamp)
        revision = held["id"]
        if held["digest"]:
            replaced = True
            tx.run("DELETE FROM placements WHERE revision = ?", revision)
        first = tx.value("SELECT coalesce(max(id), 0) + 1 FROM provisions")
        ids.update((row[0], key) for key, row in enumerate(text.new, start=first))
        tx.insert_many(provisions, [(key, law, *row) for key, row in enumerate(text.new, start=first)])
        index_provisions(tx, enumerate(text.tokens, start=first))
        rows = [
            (revision, kind, num, suppl_index, position, ids[digest])
            for position, (kind, num, suppl_index, digest) in enumerate(text.placements)
        ]
        tx.insert_many(placements, sorted(rows))
        tx.run(
            "UPDATE revisions SET digest = ?, outline = ? WHERE id = ?", text.digest, text.outline, revision
        )
        mark_fetched(tx, law, stamp)
        add_names(tx, law, NameKind.ABBREVIATION, text.abbreviations)
    if replaced:
        _drop_unplaced(tx, law)


def mark_fetched(tx: Transaction, law: int, stamp: str, updated: str | None = None) -> None:
    tx.run(
        "UPDATE revisions SET fetched_at = ?, updated = ? WHERE law = ? AND stamp = ?",
        timestamp(),
        updated,
        law,
        stamp,
    )


def _drop_unplaced(tx: Transaction, law: int) -> None:
    """e-Gov corrects a revision under its old id; the wording that it replaced was never the law."""
    unplaced = tx.values(
        "SELECT id FROM provisions WHERE law = ?1 AND id NOT IN"
        " (SELECT provision FROM placements WHERE revision IN (SELECT id FROM revisions WHERE law = ?1))",
        law,
    )
    forget_provisions(tx, unplaced)
    for provision in unplaced:
        tx.run("DELETE FROM provision_spans WHERE provision = ?", provision)
        tx.run("DELETE FROM provisions WHERE id = ?", provision)
