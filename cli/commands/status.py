from argparse import ArgumentParser, Namespace
from importlib.metadata import version

from cli.asking import explain
from cli.terminal import log, say, say_json
from render.status import counts_line, problems, status_report
from research.status import SourceStatus, StoreStatus, status_of
from store.location import Location
from store.reader import State

_NOT_YET_FILLED = (State.MISSING, State.EMPTY, State.NOT_LOADED)
_FAILURES_LISTED = 5


def add_options(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print what the tool mirror_status returns")
    command.add_argument(
        "--check",
        action="store_true",
        help="exit 1 if the file is damaged, a source is outdated or its last run failed",
    )


def run(args: Namespace) -> int:
    status = status_of(Location.choose(args.db_path), thorough=args.check)
    if args.json:
        say_json(status_report(status))
    else:
        _print(status)
    if not args.check:
        return 0 if status.state in (State.READY, *_NOT_YET_FILLED) else 1
    for problem in problems(status):
        log(f"houki: {problem}")
    if args.json and status.state is not State.READY:
        log(f"houki: {explain(status.location, status.state, status.cause)}")
    return 1 if status.alerts else 0


def _print(status: StoreStatus) -> None:
    say(
        f"[status] houki-mirror v{version('houki-mirror')}",
        f"  DB: {status.location.path}",
        f"  chosen by: {status.location.setting}",
        f"  state: {status.state}",
    )
    if status.state is not State.READY:
        say(f"  {explain(status.location, status.state, status.cause)}")
    unset = f"none; `{status.location.command('schedule')}` sets up a daily crawl"
    say(f"  schedule: {f'daily, by {by}' if (by := status.scheduled_by) else unset}")
    if not status.schema:
        return
    say(f"  schema: {status.schema}, {status.size_in_bytes / 1e6:,.1f} MB")
    for source in status.sources:
        _print_source(source)
    if status.not_loaded:
        say(f"  not_loaded: {', '.join(source.name for source in status.not_loaded)}")
    if status.sources:
        for problem in problems(status):
            say(f"  [WARN] {problem}")


def _print_source(status: SourceStatus) -> None:
    held = {what: count for what, count in status.counts.items() if count}
    say(f"  {status.source.name}: {counts_line(held) or 'nothing held'}")
    if status.oldest_fetched_at:
        say(f"    fetched_at: {status.oldest_fetched_at} to {status.newest_fetched_at}")
    if status.staleness:
        partial = "; not complete" if status.is_partial else ""
        say(f"    {status.staleness}: {status.days_since_sync} days since the last sync{partial}")
    if lack := status.shortfall:
        documents = (
            f"{lack.missing:,} of {lack.listed:,} listed documents are not held" if lack.missing else ""
        )
        indexes = f"{lack.unread_indexes:,} of its indexes could not be read" if lack.unread_indexes else ""
        say(f"    partial: {'; '.join(filter(None, (documents, indexes)))}")
    if last := status.last_run:
        say(f"    last run: {last.outcome} at {last.finished_at or last.started_at}")
        for failure in last.failures[:_FAILURES_LISTED]:
            say(f"      failed: {failure['what']}: {failure['why']}")
        if last.dead_links:
            say(f"      {len(last.dead_links):,} dead links")
