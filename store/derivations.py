"""The registry of everything that the store derives from its texts.

The store records each derivation's version. A reader refuses a store whose versions differ, and
`houki migrate` rebuilds those that moved. tests/store/test_derivations.py pins each version to its output.
"""

from collections.abc import Callable
from enum import Enum, auto
from pkgutil import resolve_name
from typing import Any, NamedTuple


class DerivedFrom(Enum):
    """What a derivation's function is given, and what it must do."""

    # Takes a store.ingest.derived_rows.ParsedProvision and returns its rows. The table has three more columns,
    # which are filled for it: `source` (the provision, indexed), and the days `since` and `until`.
    PROVISION = auto()
    # Takes a Reader and a document's key, and returns whole rows. The table has a column `passage`.
    DOCUMENT = auto()
    # Takes a Transaction and fills the table anew. Between migrations, the code that saves a text updates it.
    STORE = auto()
    # Takes a Reader and returns rows that may depend on any law as it stands today. They only spare a question its
    # work, so they are dropped when any text changes, and made again at the end of the crawl. The table ends with
    # `since` and `until`, which are filled for it: today, and the next day on which any law changes.
    TODAY = auto()


class Derivation(NamedTuple):
    name: str  # of the table that it fills
    version: int  # raise it when the same texts would give other rows
    build: str  # "module:function", so that a reader can check the versions without importing the builders
    derived_from: DerivedFrom = DerivedFrom.PROVISION

    @property
    def function(self) -> Callable[..., Any]:
        function: Callable[..., Any] = resolve_name(self.build)
        return function


DERIVATIONS = [
    Derivation("provision_index", 3, "store.search.indexes:rebuild_provision_index", DerivedFrom.STORE),
    Derivation("passage_index", 3, "store.search.indexes:rebuild_passage_index", DerivedFrom.STORE),
    Derivation("provision_spans", 3, "store.ingest.deriving:rebuild_spans", DerivedFrom.STORE),
    # The version of the page parsers. It follows the search indexes, since saving a document updates them.
    Derivation("document_bodies", 6, "crawler.guidance.rereading:reread_documents", DerivedFrom.STORE),
    Derivation("cases", 1, "store.ingest.cases:rebuild_cases", DerivedFrom.STORE),
    Derivation(
        "guidance_references", 3, "store.citations.reference_rows:guidance_rows", DerivedFrom.DOCUMENT
    ),
    Derivation("judgment_citations", 1, "store.citations.reference_rows:judgment_rows", DerivedFrom.DOCUMENT),
    Derivation("letter_references", 1, "store.citations.reference_rows:letter_rows", DerivedFrom.DOCUMENT),
    Derivation("statute_references", 3, "store.citations.reference_rows:statute_rows"),
    Derivation("transitional_rules", 2, "research.periods.deriving:rule_rows"),
    Derivation("last_days", 1, "research.history.changes.expiries:last_day_rows"),
    Derivation("defined_terms", 1, "research.defining.finding:term_rows"),
    Derivation("wording_digests", 1, "research.history.digests:digest_rows"),
    Derivation("act_stages", 2, "research.history.stages:stage_rows", DerivedFrom.TODAY),
    Derivation("order_answers", 1, "research.tracing.answers:answer_rows", DerivedFrom.TODAY),
]


def derivations_from(source: DerivedFrom) -> list[Derivation]:
    return [each for each in DERIVATIONS if each.derived_from is source]


def current_versions() -> dict[str, int]:
    return {each.name: each.version for each in DERIVATIONS}
