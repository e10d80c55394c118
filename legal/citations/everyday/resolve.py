"""From what everyday text writes to places."""

from legal.citations.models import Bracket, StatuteCitation, Written
from legal.citations.resolve import Here, Resolver


class EverydayResolver(Resolver):
    def _quote_of(self, bracket: Bracket | None) -> Bracket | None:
        """Quotation marks are only emphasis."""
        return None

    def _inherits(self, written: Written, previous: StatuteCitation, here: Here) -> bool:
        return True
