"""Every notice on a text, the gravest first."""

from datetime import date

from research.addresses import Found, FoundStatute
from research.history.notices import history_notices
from research.mirror import Mirror
from research.notices import Notice
from research.reading.standing import withdrawal
from research.tracing.edition_cache import EditionCache
from research.tracing.notices import not_held, overridden


def notices_on(mirror: Mirror, found: Found, day: date, editions: EditionCache | None = None) -> list[Notice]:
    """For many texts, pass one editions, so that each law is opened once."""
    notices = [*withdrawal(mirror, found, day), *history_notices(mirror, found, day)]
    if isinstance(found, FoundStatute) and found.provision:
        editions = editions or EditionCache(mirror, day)
        notices += [*overridden(mirror, found, editions), *not_held(mirror, found, editions)]
    return notices
