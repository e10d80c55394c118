"""Asking `research` from a command, and its refusals as the command's failure."""

from collections.abc import Iterator
from contextlib import contextmanager

from cli.states import explain
from cli.terminal import CommandError, UsageError
from research.errors import Problem, Refusal
from research.mirror import Location, Mirror, StoreUnavailable, open_mirror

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
