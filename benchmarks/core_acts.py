"""The 本則 of the core corpus's Acts in force, whatever else a store holds."""

from collections.abc import Iterator

from benchmarks.support import replica
from legal.law_tree import ProvisionKind
from research.addresses import FoundStatute
from research.tracing.edition_cache import EditionCache
from store.laws import mirrored_laws


def core_articles(editions: EditionCache) -> Iterator[list[FoundStatute]]:
    """One Act at a time."""
    core = replica().egov.laws
    for law in sorted(mirrored_laws(editions.store), key=lambda law: law.law_id):
        if law.law_id in core and law.law_type == "Act" and not law.is_repealed(editions.day):
            edition = editions.edition(law.id)
            yield [
                FoundStatute(editions.address(edition, each), edition, each, edition.element(each))
                for each in edition.of_kind(ProvisionKind.ARTICLE)
                if not each.suppl_index
            ]
