"""Opening the store for a command that writes to it, and copying it before an upgrade."""

from collections.abc import Iterator
from contextlib import contextmanager

from cli.asking import explain
from cli.terminal import CommandError, log
from migrations.upgrade import is_half_upgraded
from store.damage import check_whole
from store.location import Location
from store.lock import StoreBusy
from store.reader import State, StoreUnavailable, state_of
from store.snapshot import SnapshotError, backup_path, write_backup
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


def back_up_if_old(writer: Writer) -> None:
    """An upgrade cannot be undone, and past versions of guidance cannot be fetched again."""
    location, backup = writer.location, backup_path(writer.location)
    if state_of(location)[0] is not State.OLD:
        return
    if not (is_half_upgraded(writer.reader) and backup.exists()):
        try:
            write_backup(location)
        except SnapshotError as error:
            raise CommandError(
                f"{location.path} must be upgraded, but cannot first be copied to {backup}: {error}."
                " Nothing was changed"
            ) from None
    log(f"A copy of the store before this upgrade is at {backup}. Delete it once all is well.")
