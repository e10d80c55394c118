import logging
import os
import signal
import time
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from cli.parser import day, days
from cli.terminal import UsageError, log, positive_number, say, say_json
from cli.writing import back_up_if_old, showing_progress, writing
from crawler.connection import Obstacle
from crawler.runner import crawl
from crawler.sites import SITES
from crawler.spider import Job, Options
from legal.sources import ALL_LAWS, GUIDANCE_BY_NAME, HISTORY, SOURCES, TAX_LAWS, DocType
from legal.text.folding import fold_name
from migrations.upgrade import upgrade
from render.status import run_lines
from store.location import Location
from store.lock import remove_abandoned, scratch_folder
from store.reader import Reader
from store.sources import Run, RunOutcome, held_sources, tried_sources, unfinished_sources

EVERYTHING = "everything"
SOURCE_NAMES = (*SOURCES, EVERYTHING)
_FIRST_CRAWL = [TAX_LAWS.name, DocType.KAISEI.source.name, HISTORY.name]
_ALL = [ALL_LAWS.name, *GUIDANCE_BY_NAME]


def add_options(command: ArgumentParser) -> None:
    add = command.add_argument
    add(
        "sources",
        metavar="SOURCE",
        nargs="*",
        help=f"{', '.join(SOURCE_NAMES)} (default: what the store holds; on a new store, tax-laws kaisei history)",
    )
    add("--refresh", action="store_true", help="fetch everything again, however recently it was checked")
    add(
        "--accept-doubted",
        action="store_true",
        help="store the pages that the last crawl doubted, if they come again and do not break off",
    )
    add("--from", dest="from_zip", metavar="ZIP", type=Path, help="import an e-Gov zip, with no network")
    add(
        "--law",
        dest="laws",
        metavar="NAME",
        action="append",
        default=[],
        help="history: this law (repeatable)",
    )
    add("--day", type=day, metavar="DATE", help="laws: apply that day's zip alone")
    add(
        "--only",
        metavar="SOURCE=A,B",
        action="append",
        default=[],
        help="narrow a 国税庁 source to these taxes or 通達, or the judgments to year=2023 (repeatable)",
    )
    add(
        "--older-than",
        type=days,
        metavar="DAYS",
        help="revalidate documents checked this long ago (default 5)",
    )
    add(
        "--health-check",
        action="store_true",
        help="parse each source's indexes and a few pages; store nothing",
    )
    add("--json", action="store_true", help="print the summary as JSON")
    add("--progress-json", action="store_true", help="write the progress to stderr as lines of JSON")


def run(args: Namespace) -> int:
    sources, options = _sources(args), _options(args)
    _check_combination(sources, options)
    if args.progress_json:
        # `houki web` stops its crawl as Ctrl-C does, which a job that a shell put in the background ignores.
        signal.signal(signal.SIGINT, signal.default_int_handler)
    started = time.monotonic()
    if options.health_check:
        # A scratch store, so that a check neither waits for a running crawl nor counts as one.
        with scratch_folder() as folder:
            runs = mirror(Location(folder / "scratch.db"), sources or _ALL, options)
    else:
        runs = mirror(Location.choose(args.db_path), sources, options, progress_as_json=args.progress_json)
    seconds = round(time.monotonic() - started, 1)
    ok = all(run.outcome is RunOutcome.DONE for run in runs)
    if args.json:
        summary = {"ok": ok, "seconds": seconds, "runs": [asdict(run) for run in runs]}
        say_json(summary)
    else:
        say(*(line for run in runs for line in run_lines(run)), f"{seconds:g} s")
        if options.health_check:
            say("This was a health check: what it stored was in a temporary store, now deleted.")
    if any(failure["why"].startswith(Obstacle.NETWORK) for run in runs for failure in run.failures):
        log(
            "With no network, `houki crawl --from ZIP` imports an e-Gov zip, and `houki demo` shows the tools."
        )
    return 0 if ok else 1


def mirror(
    location: Location, sources: list[str], options: Options, *, progress_as_json: bool = False
) -> list[Run]:
    if not os.environ.get("DEBUG"):  # the summary reports each failure once, in our own words
        logging.getLogger("scrapy").setLevel(logging.CRITICAL)
    with writing(location) as writer, showing_progress(as_json=progress_as_json) as progress:
        remove_abandoned()
        back_up_if_old(writer)
        upgrade(writer, progress)
        held = held_sources(writer.reader)
        if not sources and (options.from_zip or options.day):
            sources = [TAX_LAWS.name if TAX_LAWS.name in held else ALL_LAWS.name]
        return crawl(sources or _routine(writer.reader), Job(writer, options, progress))


def _routine(reader: Reader) -> list[str]:
    """What the store holds; or the first crawl, also when that failed or was interrupted."""
    held = held_sources(reader)
    first = set(_FIRST_CRAWL)
    # An unfinished `history` is held already, unless it failed on the name of a law.
    unfinished = set(unfinished_sources(reader)) - {HISTORY.name}
    is_begun = TAX_LAWS.name in tried_sources(reader) and set(held) <= first and first & unfinished
    return _FIRST_CRAWL if not held or is_begun else held


def _sources(args: Namespace) -> list[str]:
    named = {fold_name(source) for source in args.sources}
    if unknown := sorted(named - set(SOURCE_NAMES)):
        raise UsageError(f"no such source: {', '.join(unknown)}; choose from {', '.join(SOURCE_NAMES)}")
    if EVERYTHING in named:
        named |= set(_ALL)
    if args.laws and not named:
        named = {HISTORY.name}
    if ALL_LAWS.name in named:
        named.discard(TAX_LAWS.name)
    return [source for source in SOURCES if source in named]


def _options(args: Namespace) -> Options:
    for site in SITES.values():
        if not site.has_usable_origin:
            fault = (
                ", with any password in it percent-encoded" if "@" in site.given else f", not {site.given!r}"
            )
            raise UsageError(f"{site.variable} must be an http(s) address{fault}")
    return Options(
        refresh=args.refresh,
        accept_doubted=args.accept_doubted,
        routine=not args.sources and not args.laws,
        health_check=args.health_check,
        from_zip=args.from_zip,
        laws=tuple(args.laws),
        day=args.day,
        only=_narrowings(args.only),
        revalidate_after_days=Options.revalidate_after_days if args.older_than is None else args.older_than,
        timeout_seconds=positive_number("HOUKI_FETCH_TIMEOUT", Options.timeout_seconds),
        zip_attempts=positive_number("HOUKI_EGOV_BULK_RETRY", Options.zip_attempts),
        max_daily_gap=positive_number("HOUKI_EGOV_INCREMENTAL_LIMIT_DAYS", Options.max_daily_gap),
    )


def _narrowings(written: list[str]) -> dict[str, tuple[str, ...]]:
    only: dict[str, tuple[str, ...]] = {}
    for narrowing in written:
        source, _, listed = fold_name(narrowing).partition("=")
        source = next(
            (name for name, each in GUIDANCE_BY_NAME.items() if source and each.narrowed_by == source), source
        )
        values = tuple(filter(None, map(str.strip, listed.split(","))))
        if source not in GUIDANCE_BY_NAME or not values:
            raise UsageError(
                f"--only takes SOURCE=A,B with one of {', '.join(GUIDANCE_BY_NAME)}, not {narrowing!r}"
            )
        only[source] = only.get(source, ()) + values
    return only


def _check_combination(sources: list[str], options: Options) -> None:
    if options.laws and HISTORY.name not in sources:
        raise UsageError("--law goes with the source `history`")
    if options.from_zip and options.day:
        raise UsageError("--from and --day cannot be combined")
    if (options.from_zip or options.day) and (
        options.health_check or set(sources) - {ALL_LAWS.name, TAX_LAWS.name}
    ):
        raise UsageError("--from and --day go with `laws` or `tax-laws` alone")
    if unnamed := [source for source in options.only if source not in sources]:
        raise UsageError(f"--only narrows {', '.join(unnamed)}, which is not among the sources named")
