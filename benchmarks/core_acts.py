"""The 本則 of the core corpus's Acts in force, whatever else a store holds."""

from collections.abc import Iterator
from datetime import date

from benchmarks.support import replica
from research.addresses import FoundStatute
from research.tracing.edition_cache import EditionCache
from store.editions import Edition, edition_on
from store.laws import mirrored_laws
from store.reader import Reader


def core_acts(reader: Reader, day: date) -> Iterator[Edition]:
    core = replica().egov.laws
    for law in sorted(mirrored_laws(reader), key=lambda law: law.law_id):
        if law.law_id in core and law.law_type == "Act" and not law.is_repealed(day):
            yield edition_on(reader, law, day)


def core_articles(editions: EditionCache) -> Iterator[list[FoundStatute]]:
    """One Act at a time."""
    for edition in core_acts(editions.store, editions.day):
        yield [
            FoundStatute(editions.address(edition, each), edition, each, edition.element(each))
            for each in edition.main_articles
        ]
