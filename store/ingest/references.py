"""Keeping the tables of incoming references in step with the text and the catalogue."""

from collections.abc import Sequence

from legal.family import ORDER, RULE, act_title
from legal.search.folding import fold
from store.citations.derive import Row, guidance_rows
from store.laws import NameKind
from store.search.expressions import phrase
from store.tables.references import guidance_references, statute_references
from store.writer import Transaction

_MOST_SEARCHES = 500  # beyond this many new names, reading every law again is quicker


def mark_stale(tx: Transaction, law: int) -> None:
    tx.run("INSERT INTO reference_states VALUES (?, 1, 0) ON CONFLICT DO UPDATE SET stale = 1", law)


def stale_laws(tx: Transaction) -> list[int]:
    """Those whose text changed, and those that mention a law whose names or standing have."""
    renamed = tx.rows(
        "SELECT laws.id, 2 * count(*) + (repealed_on IS NOT NULL) AS now FROM laws JOIN law_names ON law_names.law = laws.id"
        " LEFT JOIN reference_states ON reference_states.law = laws.id GROUP BY laws.id HAVING now IS NOT names"
    )
    if len(renamed) > _MOST_SEARCHES:
        tx.run("UPDATE reference_states SET stale = 1 WHERE law IN (SELECT law FROM revisions)")
    elif tx.value("SELECT 1 FROM reference_states WHERE NOT stale"):
        for row in renamed:
            _mark_those_naming(tx, row["id"])
    tx.connection.executemany(
        "INSERT INTO reference_states VALUES (?1, 0, ?2) ON CONFLICT DO UPDATE SET names = ?2", renamed
    )
    return tx.values("SELECT law FROM reference_states WHERE stale ORDER BY law")


def _mark_those_naming(tx: Transaction, law: int) -> None:
    titles = tx.values("SELECT name FROM law_names WHERE law = ? AND kind = ?", law, NameKind.TITLE)
    if words := [phrase(word) for title in titles if (word := fold(title).strip())]:
        tx.run(
            "UPDATE reference_states SET stale = 1 WHERE law IN (SELECT law FROM provision_index"
            " JOIN provisions ON provisions.id = provision_index.rowid WHERE provision_index MATCH ?)",
            " OR ".join(words),
        )
    # An order calls its Act only 法, and its sibling only 令.
    for title in titles:
        tx.run(
            "UPDATE reference_states SET stale = 1 WHERE law IN (SELECT law FROM law_names WHERE name IN (?, ?))",
            title + ORDER,
            act_title(title) + RULE,
        )


def save_statute_references(tx: Transaction, law: int, rows: Sequence[Row]) -> None:
    tx.run("DELETE FROM statute_references WHERE source IN (SELECT id FROM provisions WHERE law = ?)", law)
    tx.insert_many(statute_references, rows)
    tx.run("UPDATE reference_states SET stale = 0 WHERE law = ?", law)


def save_guidance_references(tx: Transaction, document: int) -> None:
    tx.insert_many(guidance_references, guidance_rows(tx, document))


def forget_references(tx: Transaction) -> None:
    """Leaves every document and every law for `store.ingest.citing` to read again."""
    tx.run("DELETE FROM guidance_references")
    for law in tx.values("SELECT DISTINCT law FROM revisions"):
        mark_stale(tx, law)
