"""Today's date in Japan, and timestamps as the store keeps them."""

import os
from datetime import UTC, date, datetime, time

from legal.text.dates import JST


def today() -> date:
    fixed = os.environ.get("HOUKI_TODAY")
    return date.fromisoformat(fixed) if fixed else datetime.now(JST).date()


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def days_since(stamp: str) -> int:
    """Whole 24-hour periods. A HOUKI_TODAY in the future ages the data too."""
    now = max(datetime.now(UTC), datetime.combine(today(), time(), JST))
    return max(0, (now - datetime.fromisoformat(stamp).astimezone(UTC)).days)


def as_date(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None
