"""Every notice on a text, the gravest first."""

from datetime import date

from research.addresses import Found, FoundStatute
from research.history.notices import history_notices
from research.mirror import Mirror
from research.notices import Notice
from research.reading.standing import withdrawal
from research.tracing.notices import not_held, overridden
from research.tracing.shelf import Shelf


def notices_on(mirror: Mirror, found: Found, day: date, shelf: Shelf | None = None) -> list[Notice]:
    """For many texts, pass one shelf, so that each law is opened once."""
    notices = [*withdrawal(mirror, found, day), *history_notices(mirror, found, day)]
    if isinstance(found, FoundStatute) and found.provision:
        shelf = shelf or Shelf(mirror, day)
        notices += [*overridden(mirror, found, shelf), *not_held(mirror, found, shelf)]
    return notices
