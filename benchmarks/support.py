"""What the benchmarks share: the recorded sites, a store's tools, and a table of results."""

import argparse
import csv
import http.client
import importlib
import json
import random
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from research.mirror import Mirror, today
from research.reading.read import read
from server.mcp.dispatch import Dispatcher
from store.location import Location

SHARED = Path(__file__).absolute().parents[2] / "shared"
DATA = Path(__file__).with_name("data")
HOUKI = [sys.executable, "-m", "cli"]
# A process of its own, since a child's peak memory starts from its parent's. Linux counts it in KiB.
_WATCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""
Figures = dict[str, float]


def replica(corpus: str = "core") -> Any:
    if not (SHARED / "replica").exists():
        sys.exit("the recorded sites are not at ../shared")
    sys.path.append(str(SHARED / "replica"))
    return importlib.import_module("replica").Replica(corpus)


def store_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("store", type=lambda path: Location(Path(path).absolute()), help="a crawled store")
    return parser


def drawing_parser(description: str | None, size: int) -> argparse.ArgumentParser:
    """For a benchmark that scores labelled samples, and can print a new one."""
    parser = store_parser(description)
    parser.add_argument("--draw", type=int, metavar="SEED", help="print a random sample to label blind")
    parser.add_argument("--size", type=int, default=size, help="of that sample")
    return parser


def ask(store: Location, tool: str, **arguments: object) -> Any:
    """The answer, or the error's body, which has `code`."""
    return json.loads(_dispatcher(store).call(tool, arguments).text)


def random_leaf(mirror: Mirror, wholes: Sequence[str], choose: random.Random) -> str:
    """The cite of a provision or a clause, reached by a random walk down the contents of one of these."""
    cite = choose.choice(wholes)
    while contents := read(mirror, cite, today()).contents:
        cite = choose.choice(contents).cite
    return cite


@contextmanager
def served(houki: list[str], env: Mapping[str, str] | None = None) -> Iterator[http.client.HTTPConnection]:
    """A connection to a server of the pages, on a free port of loopback."""
    with subprocess.Popen([*houki, "serve", "--http=0"], stderr=subprocess.PIPE, env=env) as server:
        assert server.stderr
        port = int(server.stderr.readline().rpartition(b":")[2].split(b"/")[0])
        try:
            with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
                yield connection
        finally:
            server.terminate()


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # of its largest process


def measured(command: list[str], env: Mapping[str, str]) -> Cost:
    start = time.perf_counter()
    ran = subprocess.run([sys.executable, "-c", _WATCHER, *command], env=env, capture_output=True, text=True)
    if ran.returncode:
        sys.exit(ran.stderr)
    cpu_seconds, kibibytes = map(float, ran.stdout.split())
    return Cost(time.perf_counter() - start, cpu_seconds, kibibytes * 1024 / 1e6)


def rows_of(path: Path) -> list[list[str]]:
    """A tab-separated file without its header."""
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]


def share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} ({part / max(whole, 1):.1%})"


def report(name: str, *values: object, listed: Iterable[object] = ()) -> None:
    print(f"{name:<52}", *(f"{value!s:<24}" for value in values), flush=True)
    for each in listed:
        print(f"    {each}")


_dispatcher = cache(Dispatcher)  # one for each store, so that its caches stay warm as a server's do
