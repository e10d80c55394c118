import asyncio
import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from cli.commands.crawl import mirror
from cli.demo.site import fictional_site
from cli.demo.tour import take_tour
from cli.runs import run_lines
from cli.terminal import say
from crawler.job import Options
from crawler.sites import SITES
from store.location import Location
from store.sources import Outcome


def run(args: Namespace) -> int:
    say(
        "Everything below is fictional, addresses included: there is no tax on kites. Nothing leaves this machine."
    )
    with TemporaryDirectory(prefix="houki-") as folder:
        store = Path(folder) / "demo.db"
        with fictional_site() as origin, _fetching_from(origin):
            runs = mirror(Location(store), ["tax-laws", "history", "kaisei"], Options())
        say(*(line for run in runs for line in run_lines(run)))
        if any(run.outcome is not Outcome.DONE for run in runs) or not asyncio.run(take_tour(store)):
            return 1
    say("", "`houki crawl` mirrors the real tax laws and 改正通達; `houki` then serves them.")
    return 0


@contextmanager
def _fetching_from(origin: str) -> Iterator[None]:
    before = {site.variable: os.environ.get(site.variable, "") for site in SITES.values()}
    os.environ.update(dict.fromkeys(before, origin))
    try:
        yield
    finally:
        os.environ.update(before)
