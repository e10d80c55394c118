"""Indexing everything again, as a new folding requires."""

from store.reader import Reader
from store.search.statute_index import rebuild_statute_index


def rebuild_search_indexes(tx: Reader) -> None:
    rebuild_statute_index(tx)
