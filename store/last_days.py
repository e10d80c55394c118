"""The provisions that end something in a window of days."""

from datetime import date
from typing import NamedTuple

from store.reader import Reader


class LastDay(NamedTuple):
    """A row of the table last_days, which explains the flags."""

    day: date
    law: int
    provision: int
    governs: bool
    is_final: bool
    ends_law: bool
    is_amended_first: bool  # an announced text replaces the provision by the day after


def last_days_between(
    reader: Reader, first: date, last: date, as_of: date, law: int | None = None
) -> list[LastDay]:
    """As the texts in force on `as_of` set them, by law and day."""
    rows = reader.rows(
        "SELECT day, law, source, governs, is_final, ends_law, until <= day + 1 FROM last_days"
        " CROSS JOIN provisions ON provisions.id = source"
        " WHERE day BETWEEN ?1 AND ?2 AND since <= ?3 AND until > ?3 AND (?4 IS NULL OR law = ?4) ORDER BY law, day",
        first.toordinal(),
        last.toordinal(),
        as_of.toordinal(),
        law,
    )
    return [LastDay(date.fromordinal(row[0]), row[1], row[2], *map(bool, row[3:])) for row in rows]


def sets_last_day_from(reader: Reader, provision: int, first: date, as_of: date) -> bool:
    """Whether it sets one on or after `first`, meaningful or not. The table starts with HISTORY_STARTS."""
    query = "SELECT 1 FROM last_days WHERE source = ?1 AND +day >= ?2 AND since <= ?3 AND until > ?3"
    return bool(reader.value(query, provision, first.toordinal(), as_of.toordinal()))
