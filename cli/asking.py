"""Opening the store for a command that reads it, and wording why it or `research` could not answer."""

from collections.abc import Iterator
from contextlib import contextmanager

from cli.terminal import CommandError, UsageError
from research.errors import Problem, Refusal
from research.mirror import Location, Mirror, State, StoreUnavailable, open_mirror

_LEADS = {
    Problem.INVALID: "cannot read that",
    Problem.AMBIGUOUS: "ambiguous",
    Problem.NOT_HELD: "could not look",
}
_MOST_CANDIDATES = 10


@contextmanager
def asking(db_path: str | None) -> Iterator[Mirror]:
    location = Location.choose(db_path)
    try:
        with open_mirror(location) as mirror:
            yield mirror
    except StoreUnavailable as unavailable:
        raise CommandError(explain(location, unavailable.state, unavailable.cause)) from None
    except Refusal as refusal:
        failure = UsageError if refusal.problem is Problem.INVALID else CommandError
        raise failure(describe(location, refusal)) from None


def describe(location: Location, refusal: Refusal) -> str:
    parts = [f"{_LEADS.get(refusal.problem, 'not found')}: {refusal.message}", refusal.hint]
    if refusal.candidates:
        parts.append(f"try {', '.join(each.cite for each in refusal.candidates[:_MOST_CANDIDATES])}")
    if refusal.remedy:
        parts.append(f"`{location.command(*refusal.remedy)}` fetches it")
    return "; ".join(filter(None, parts))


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
