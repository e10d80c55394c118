from argparse import ArgumentParser, Namespace
from pathlib import Path

from cli.asking import explain
from cli.terminal import CommandError, say
from store.location import Location
from store.reader import StoreUnavailable
from store.snapshot import SnapshotError, write_snapshot


def add_options(command: ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE", type=Path, help="the copy; replaced in one step")


def run(args: Namespace) -> int:
    location, target = Location.choose(args.db_path), args.file.expanduser().absolute()
    try:
        write_snapshot(location, target)
    except StoreUnavailable as unavailable:
        raise CommandError(explain(location, unavailable.state, unavailable.cause)) from None
    except SnapshotError as error:
        raise CommandError(f"cannot write {target}: {error}") from None
    say(f"{target}: {target.stat().st_size / 1e6:,.1f} MB")
    return 0
