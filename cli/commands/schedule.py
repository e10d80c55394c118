import os
import socket
import subprocess
import zlib
from argparse import ArgumentParser, Namespace

from cli.schedulers import HOUR, DailyCrawl, SchedulerEntry, entry_for
from cli.terminal import CommandError, log, say
from legal.sources import HOSTS
from store.location import Location, program
from store.schedule import Scheduler, job_name, scheduled_by, system_scheduler

# A scheduled job has no shell, so it is given the settings by which this one reaches the sites.
_NETWORK_VARIABLES = (
    *(host.variable for host in HOSTS),
    *("HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "NO_PROXY", "no_proxy"),
    *("SSL_CERT_FILE", "HOUKI_FETCH_TIMEOUT"),
)


def add_options(command: ArgumentParser) -> None:
    command.add_argument("--remove", action="store_true", help="take the daily crawl away again")
    command.add_argument(
        "--print", action="store_true", help="show what would be written and run, and change nothing"
    )


def run(args: Namespace) -> int:
    location, scheduler = Location.choose(args.db_path), system_scheduler()
    crawl = DailyCrawl(
        job_name(location),
        [*program(), "crawl", "--db-path", os.fspath(location.path)],
        {} if args.remove else _variables(scheduler),
        minute=zlib.crc32(socket.gethostname().encode()) % 60,
        store=location.path,
    )
    entry = entry_for(scheduler, crawl)
    if args.print:
        _print(entry, is_removal=args.remove)
        return 0
    was_set = scheduled_by(location) is not None
    try:
        if was_set:
            _run(entry.disable)
        if args.remove:
            for path in entry.files:
                path.unlink(missing_ok=True)
        else:
            _install(entry, was_set=was_set)
    except OSError as error:
        raise CommandError(f"cannot change the schedule: {error}") from None
    if args.remove:
        say(f"{location.path} {'is no longer' if was_set else 'was not'} crawled daily")
    else:
        say(f"{scheduler} will crawl into {location.path} daily at {HOUR}:{crawl.minute:02}, as {crawl.name}")
        if scheduler is Scheduler.SYSTEMD:
            say("On a server, `loginctl enable-linger` keeps it running while you are logged out.")
    return 0


def _variables(scheduler: Scheduler) -> dict[str, str]:
    given = {name: value for name in _NETWORK_VARIABLES if (value := os.environ.get(name))}
    if scheduler is Scheduler.TASK_SCHEDULER:
        if given:
            log(f"houki: a task sees only your account's variables; set {', '.join(given)} there with setx")
        return {}
    for name, value in given.items():
        if "@" in value and name != "SSL_CERT_FILE":
            raise CommandError(
                f"{name} holds a password, which houki never stores. Set it in {scheduler}'s own environment,"
                " and run this again without it"
            )
    return given


def _print(entry: SchedulerEntry, *, is_removal: bool) -> None:
    if is_removal:
        say(*(f"# run: {subprocess.list2cmdline(command)}" for command in entry.disable))
        say(*(f"# delete: {path}" for path in entry.files))
        return
    for path, text in entry.files.items():
        say(f"# write: {path}", *text.split("\n"))
    say(*(f"# run: {subprocess.list2cmdline(command)}" for command in entry.enable))


def _install(entry: SchedulerEntry, *, was_set: bool) -> None:
    """If the scheduler refuses, the files and any earlier schedule are put back."""
    before = {path: path.read_bytes() for path in entry.files if path.exists()}
    try:
        for path, text in entry.files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, entry.encoding)
        _run(entry.enable)
    except (CommandError, OSError):
        for path in entry.files:
            if path in before:
                path.write_bytes(before[path])
            else:
                path.unlink(missing_ok=True)
        if was_set:
            _run(entry.enable)
        raise


def _run(commands: list[list[str]]) -> None:
    for command in commands:
        try:
            ran = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
            fault = (ran.stderr.strip() or f"exit status {ran.returncode}") if ran.returncode else ""
        except FileNotFoundError:
            fault = "there is no such program"
        if fault:
            raise CommandError(
                f"`{subprocess.list2cmdline(command)}` failed: {fault}. With another scheduler, such as cron,"
                " run the command that `houki schedule --print` shows"
            )
