"""Every notice on a text, the gravest first."""

from datetime import date

from research.addresses import Found
from research.mirror import Mirror
from research.notices import Notice
from research.reading.standing import withdrawal


def notices_on(mirror: Mirror, found: Found, day: date) -> list[Notice]:
    return withdrawal(mirror, found, day)
