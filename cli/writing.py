"""Opening the store for a command that writes to it."""

from collections.abc import Iterator
from contextlib import contextmanager

from cli.asking import explain
from cli.terminal import CommandError
from store.damage import check_whole
from store.location import Location
from store.lock import StoreBusy
from store.reader import StoreUnavailable
from store.writer import StoreWriteError, Writer, open_writer
from workers.process import WorkerLost


@contextmanager
def writing(location: Location) -> Iterator[Writer]:
    """The store is first read whole: writing to a damaged one would hide the damage, and may spread it."""
    try:
        with open_writer(location) as writer:
            check_whole(writer.reader)
            yield writer
    except StoreUnavailable as unavailable:
        raise CommandError(explain(location, unavailable.state, unavailable.cause)) from None
    except WorkerLost as lost:
        raise CommandError(str(lost)) from None
    except StoreBusy as busy:
        raise CommandError(f"{location.path} is being written by {busy}") from None
    except StoreWriteError as error:
        raise CommandError(f"cannot write to {location.path}: {error}; what it held is intact") from None
