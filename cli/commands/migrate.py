from argparse import ArgumentParser, Namespace

from cli.asking import explain
from cli.terminal import CommandError, say
from cli.writing import back_up_if_old, showing_progress, writing
from migrations.upgrade import upgrade
from store.location import Location
from store.reader import SCHEMA_REVISION, State, state_of


def add_options(command: ArgumentParser) -> None:
    """It has none of its own."""


def run(args: Namespace) -> int:
    location = Location.choose(args.db_path)
    state, _ = state_of(location)
    if state is State.MISSING:  # most likely a mistyped path, where a new empty store would only mislead
        raise CommandError(explain(location, state))
    with writing(location) as writer, showing_progress() as progress:
        back_up_if_old(writer)
        rebuilt = upgrade(writer, progress)
    outcome = "is up to date" if state is State.READY else "was upgraded"
    indexes = f"; rebuilt: {', '.join(rebuilt)}" if rebuilt and state is State.OLD else ""
    say(f"{location.path} {outcome} (schema {SCHEMA_REVISION}{indexes})")
    return 0
