"""`python -m tests.support.dying WORD N ARGUMENT…` is `houki`, dying at the Nth SQL statement that begins with WORD."""

import io
import multiprocessing
import os
import sys
from contextlib import contextmanager
from itertools import count

from cli.main import main
from store import writer

DYING = [sys.executable, "-m", "tests.support.dying"]
KILLED = 137


def die_at(word, nth):
    connect, seen = writer._connect, count(1)

    def die_if_due(statement):
        if statement.lstrip().startswith(word) and next(seen) == int(nth):
            os._exit(KILLED)  # as kill -9 does, it leaves nothing time to clean up

    def traced(location):
        connection = connect(location)
        connection.set_trace_callback(die_if_due)
        return connection

    writer._connect = traced


@contextmanager
def running(*argv, dies_at=None):
    """`houki` as a process, joined on leaving. It is forked with Scrapy loaded, which saves a second or two."""
    context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    context.set_forkserver_preload(
        [__name__, "cli.commands.crawl", "crawler.egov.laws", "crawler.nta.kaisei"]
    )
    process = context.Process(target=_run, args=(dict(os.environ), argv, dies_at))
    process.start()
    try:
        yield process
    finally:
        process.join()


def is_killed_at(word, nth, *argv):
    with running(*argv, dies_at=(word, nth)) as process:
        pass
    return process.exitcode == KILLED


def _run(environment, argv, dies_at):
    os.environ.clear()
    os.environ.update(environment)
    sys.stdout = sys.stderr = io.StringIO()
    if dies_at:
        die_at(*dies_at)
    sys.exit(main(list(argv)))


if __name__ == "__main__":
    die_at(*sys.argv[1:3])
    sys.exit(main(sys.argv[3:]))
