"""Merging the FTS5 indexes' segments once the writing is done.

A query looks each token up in every segment, so an index in one piece answers several times sooner.
"""

from store.reader import Reader

_INDEXES = ("provision_index", "passage_index")
_PAGES_A_STEP = 2_000  # 8 MB: the file grows by this much before the old pages are free
_MOST_SCATTERED = 0.1  # the share outside the largest segment; past it, that one is rewritten too
_SETTINGS = {"automerge": 0, "crisismerge": 32, "usermerge": 2}


def postpone_merging(tx: Reader) -> None:
    """The index remembers this. Merging while it grows would rewrite each page once more."""
    for index in _INDEXES:
        for name, value in _SETTINGS.items():
            tx.run(f"INSERT INTO {index}({index}, rank) VALUES (?, ?)", name, value)


def merge_step(tx: Reader) -> bool:
    """Whether it found work. Call it, in a transaction each time, until it finds none."""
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
