import asyncio
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from cli.commands.crawl import mirror
from cli.commands.web import add_listening, listen
from cli.demo.site import EXAMPLES, fictional_site
from cli.demo.tour import take_tour, visit_pages
from cli.terminal import UsageError, say
from crawler.sites import SITES
from crawler.spider import Options
from render.status import run_lines
from server.mcp.dispatch import Dispatcher
from store.location import Location
from store.lock import scratch_folder
from store.sources import RunOutcome

SOURCES = ("tax-laws", "history", "kaisei", "qa", "saiketsu")


def add_options(command: ArgumentParser) -> None:
    command.add_argument("--web", action="store_true", help="open the pages in place of the tour of tools")
    add_listening(command)


def run(args: Namespace) -> int:
    if not args.web and (args.http or args.no_browser):
        raise UsageError("--http and --no-browser go with --web")
    say(
        "Everything below is fictional, addresses included: there is no tax on kites. Nothing leaves this machine."
    )
    with scratch_folder() as folder:
        location = Location(folder / "demo.db")
        with fictional_site() as origin, _fetching_from(origin):
            runs = mirror(location, list(SOURCES), Options())
        say(*(line for run in runs for line in run_lines(run)))
        if any(run.outcome is not RunOutcome.DONE for run in runs):
            return 1
        if args.web:
            with suppress(KeyboardInterrupt):  # the usual way to stop it
                listen(Dispatcher(location), args.http, opens_browser=not args.no_browser, examples=EXAMPLES)
            return 0
        if not asyncio.run(take_tour(location.path)) or not visit_pages(location):
            return 1
    say(
        "",
        "`houki demo --web` opens those pages in your browser.",
        "For the real law, run `houki web`, which offers to start mirroring, or `houki crawl`.",
    )
    return 0


@contextmanager
def _fetching_from(origin: str) -> Iterator[None]:
    before = {site.variable: os.environ.get(site.variable, "") for site in SITES.values()}
    os.environ.update(dict.fromkeys(before, origin))
    try:
        yield
    finally:
        os.environ.update(before)
