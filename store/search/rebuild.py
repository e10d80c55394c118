"""Indexing everything again, as a new folding requires."""

from store.ingest.spans import refresh_spans
from store.search.guidance_index import rebuild_guidance_index
from store.search.merging import postpone_merging
from store.search.statute_index import rebuild_statute_index
from store.writer import Transaction


def rebuild_search_indexes(tx: Transaction) -> None:
    postpone_merging(tx)
    rebuild_statute_index(tx)
    rebuild_guidance_index(tx)
    for law in tx.values("SELECT DISTINCT law FROM revisions"):
        refresh_spans(tx, law)
