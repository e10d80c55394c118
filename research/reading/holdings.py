"""Whether there is anything to read at all."""

from research.mirror import Mirror, State, StoreUnavailable
from store.laws import has_laws
from store.sources import held_sources


def require_content(mirror: Mirror) -> None:
    if not has_laws(mirror.store) and not held_sources(mirror.store):
        raise StoreUnavailable(State.NOT_LOADED)
