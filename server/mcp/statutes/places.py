"""A cited provision as the tracing tools give it."""

from legal.address import StatuteAddress
from render.answers import Json, parts_of, present


def provision_of(place: StatuteAddress) -> Json:
    """With the arguments that get_law takes."""
    return present(
        {"law_id": place.law.law_id or None} | parts_of(place) | {"division": place.division or None}
    )
