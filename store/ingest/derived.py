"""Rebuilding what was derived from the stored text under another version of the code."""

from collections.abc import Callable

from store.ingest.references import rebuild_references
from store.search.rebuild import rebuild_search_indexes
from store.tables.bookkeeping import derivations
from store.versions import DERIVATIONS
from store.writer import Transaction

_REBUILDERS: dict[str, Callable[[Transaction], None]] = {
    "folding": rebuild_search_indexes,
    "grammar": rebuild_references,
}


def rebuild_derived(tx: Transaction) -> list[str]:
    """Returns the names of the derivations that were out of date."""
    recorded = dict(tx.rows("SELECT name, version FROM derivations"))
    outdated = [name for name, version in DERIVATIONS.items() if recorded.get(name) != version]
    for name in outdated:
        _REBUILDERS[name](tx)
        tx.upsert(derivations, [{"name": name, "version": DERIVATIONS[name]}])
    return outdated
