"""Why a store cannot be used, and what to do about it, in the command line's words."""

from store.location import Location
from store.reader import State


def explain(location: Location, state: State, cause: str = "") -> str:
    path, why = location.path, f" ({cause})" if cause else ""
    match state:
        case State.MISSING:
            return f"there is no store at {path}; `{location.command('crawl')}` creates it"
        case State.OLD:
            return f"{path} is in an older format{why}; `{location.command('migrate')}` upgrades it in place"
        case State.NEWER:
            return f"{path} was written by a newer houki{why} and is left untouched; upgrade houki"
        case State.FOREIGN:
            return f"{path} is another program's database and is left untouched; choose another --db-path"
        case State.UNOPENABLE:
            return (
                f"{path} is unopenable{why}. Check that this user may read it. If it is damaged, move it aside"
                " with its -wal and -shm files, then copy a snapshot into its place or run"
                f" `{location.command('crawl')}` with the sources that it held"
            )
        case _:
            return f"nothing is mirrored in {path} yet; `{location.command('crawl')}` fills it"
