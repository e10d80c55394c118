"""The pages' URLs."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from urllib.parse import quote, urlencode

from legal.layout.blocks import Position


def page_url(path: str, /, **parameters: object) -> str:
    """Empty parameters are left out, and a list repeats its name."""
    query = urlencode(
        {name: value for name, value in parameters.items() if value}, doseq=True, quote_via=quote
    )
    return f"{path}?{query}" if query else path


@dataclass(frozen=True)
class Links:
    """Builds a page's links, which all keep its `at` date or its period."""

    at: date | None = None
    period: str = ""  # as `for` takes it
    text_on: date | None = None  # with a period, the day of the text that the page shows for it

    def to(self, path: str, **parameters: object) -> str:
        return page_url(path, **(parameters | {"at": self.at, "for": self.period}))

    def rows(self, cite: str, places: Sequence[tuple[int, int]]) -> str:
        """The text, opened at the first of some rows of its tables, with all of them marked."""
        rows = [f"{table}-{row}" for table, row in places]
        return f"{self.to('/read', cite=cite, row=rows)}#row{rows[0]}" if rows else self.read(cite)

    def read(self, cite: str) -> str:
        return _read(cite, self)


@lru_cache(maxsize=8192)
def _read(cite: str, links: Links) -> str:
    return page_url("/read", cite=cite, at=links.at, **{"for": links.period}, text_on=links.text_on)


def anchor(position: Position) -> str:
    return "-".join(["p", *filter(None, position)])
