"""Upkeep of what is derived from the stored text: rebuilding it for new code, and merging the indexes."""

import asyncio

from store.ingest.citing import resume_guidance_references, update_references
from store.ingest.progress import Progress
from store.ingest.references import forget_references
from store.reader import Reader, recorded_derivations
from store.search.merging import merge_step
from store.search.rebuild import rebuild_search_indexes
from store.tables.bookkeeping import derivations
from store.versions import DERIVATIONS
from store.writer import Transaction, Writer

SUBJECT = "migrate"
_FOLDING, _GRAMMAR = "folding", "grammar"
# Recorded while the citations are being read again: readers see an old store, and the next writer carries on.
_GRAMMAR_BEGUN = -DERIVATIONS[_GRAMMAR]


def outdated_derivations(reader: Reader) -> list[str]:
    recorded = recorded_derivations(reader)
    return [name for name, version in DERIVATIONS.items() if recorded.get(name) != version]


def begin_rebuilding(tx: Transaction, progress: Progress) -> None:
    """Rebuilds the search indexes. The references take longer, and are left for `finish_rebuilding`."""
    recorded = recorded_derivations(tx)
    if recorded.get(_FOLDING) != DERIVATIONS[_FOLDING]:
        if recorded:  # a new store has nothing to wait for
            progress.stage(SUBJECT, "rebuilding the search indexes", None)
        rebuild_search_indexes(tx)
        _record(tx, _FOLDING, DERIVATIONS[_FOLDING])
    if recorded.get(_GRAMMAR) not in (DERIVATIONS[_GRAMMAR], _GRAMMAR_BEGUN):
        forget_references(tx)
        _record(tx, _GRAMMAR, _GRAMMAR_BEGUN)


def finish_rebuilding(writer: Writer, progress: Progress) -> None:
    """Commits as it goes."""
    if _GRAMMAR in outdated_derivations(writer.reader):
        asyncio.run(resume_guidance_references(writer, progress, SUBJECT))
        asyncio.run(update_references(writer, progress, SUBJECT))
        with writer.transaction() as tx:
            _record(tx, _GRAMMAR, DERIVATIONS[_GRAMMAR])


def merge_search_indexes(writer: Writer) -> None:
    """Due after any writing, since the indexes do not merge their pieces as they grow."""
    has_more = True
    while has_more:
        with writer.transaction() as tx:
            has_more = merge_step(tx)


def _record(tx: Transaction, name: str, version: int) -> None:
    tx.upsert(derivations, [{"name": name, "version": version}])
