"""How much the store holds."""

import json
from dataclasses import dataclass

from store.documents import Extent
from store.reader import Reader


@dataclass(frozen=True)
class StatuteExtent:
    laws: int
    revisions: int
    oldest_fetched_at: str | None
    newest_fetched_at: str | None


def statute_extent(reader: Reader, *, history_only: bool) -> StatuteExtent:
    narrowed = "AND law IN (SELECT id FROM laws WHERE keeps_history)" if history_only else ""
    row = reader.row(
        "SELECT count(DISTINCT law) AS laws, count(*) AS revisions,"
        " min(fetched_at) AS oldest_fetched_at, max(fetched_at) AS newest_fetched_at"
        f" FROM revisions WHERE fetched_at IS NOT NULL AND NOT withdrawn {narrowed}"
    )
    return StatuteExtent(**row)


def guidance_extents(reader: Reader) -> dict[str, Extent]:
    """By the source that lists them: one source may hold several kinds, and one document have several sources."""
    listed = "FILTER (WHERE orphaned_at IS NULL)"
    groups = reader.rows(
        f"SELECT sources, count(*) AS count, count(orphaned_at) AS orphaned, min(fetched_at) {listed} AS oldest,"
        f" max(fetched_at) {listed} AS newest FROM documents GROUP BY sources"
    )
    extents = {}
    for name in {name for group in groups for name in json.loads(group["sources"])}:
        own = [group for group in groups if name in json.loads(group["sources"])]
        extents[name] = Extent(
            count=sum(group["count"] for group in own),
            orphaned=sum(group["orphaned"] for group in own),
            oldest_fetched_at=min((group["oldest"] for group in own if group["oldest"]), default=None),
            newest_fetched_at=max((group["newest"] for group in own if group["newest"]), default=None),
        )
    return extents


def count_all_provisions(reader: Reader) -> int:
    return int(reader.value("SELECT count(*) FROM provisions"))


def count_catalogued_laws(reader: Reader) -> int:
    return int(reader.value("SELECT count(*) FROM laws"))
