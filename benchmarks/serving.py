"""Many HTTP clients during a crawl, the time from start to the first list of tools, and that of `houki read`."""

import http.client
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.stdio import session
from benchmarks.support import HOUKI, measured, replica, report, store_parser
from benchmarks.workload import KEYWORDS, some_articles
from store.location import Location

CLIENTS = 32
_HEADERS = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
_EMPTY_SERVER = """
import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

async def list_tools(context, params):
    return types.ListToolsResult(tools=[])

async def serve():
    server = Server("empty", on_list_tools=list_tools)
    async with stdio_server() as streams:
        await server.run(*streams, server.create_initialization_options())

anyio.run(serve)
"""
Call = tuple[str, dict[str, str]]


def start_up(command: list[str]) -> tuple[float, int]:
    start = time.perf_counter()
    with session(command) as server:
        listed = server.request("tools/list", {})
        return time.perf_counter() - start, len(
            json.dumps(listed, ensure_ascii=False, separators=(",", ":")).encode()
        )


def measure_start_up(store: Location) -> None:
    commands = ([*HOUKI, f"--db-path={store.path}"], [sys.executable, "-c", _EMPTY_SERVER])
    runs = [[start_up(command) for command in commands] for _ in range(11)]
    ours, empty = (statistics.median(run[n][0] for run in runs) for n in range(2))
    report("start to tools/list, s: ours, empty, ratio", f"{ours:.2f}", f"{empty:.2f}", f"{ours / empty:.2f}")
    report("tools/list, bytes", runs[0][0][1])


def measure_read(store: Location, earlier: str | None) -> None:
    """The whole process, by turns with an earlier release's."""
    commands = {"ours": [*HOUKI, f"--db-path={store.path}"]} | (
        {"earlier": shlex.split(earlier)} if earlier else {}
    )
    runs = [
        {name: measured([*each, "read", "民法709"], os.environ) for name, each in commands.items()}
        for _ in range(11)
    ]
    medians = {name: statistics.median(run[name].cpu_seconds for run in runs) for name in commands}
    report(f"houki read 民法709, CPU s: {', '.join(medians)}", *(f"{each:.2f}" for each in medians.values()))
    if earlier:
        report("… ratio", f"{medians['ours'] / medians['earlier']:.2f}")


def client(port: int, calls: list[Call], crawl: subprocess.Popen[bytes]) -> list[tuple[float, bool]]:
    """Each call's seconds, and whether it succeeded."""
    connection, results = http.client.HTTPConnection("127.0.0.1", port), []
    for tool, arguments in cycle(calls):
        if crawl.poll() is not None:
            break
        message = {
            "jsonrpc": "2.0",
            "id": 1,
            "method": "tools/call",
            "params": {"name": tool, "arguments": arguments},
        }
        start = time.perf_counter()
        connection.request("POST", "/mcp", json.dumps(message), _HEADERS)
        answer = json.loads(connection.getresponse().read())
        results.append(
            (time.perf_counter() - start, "result" in answer and not answer["result"].get("isError"))
        )
    return results


def measure_load(store: Location) -> None:
    """Four calls in five read an article, and the fifth is a search."""
    calls: list[Call] = [
        ("get_law", {"law_name": title, "article": number})
        if n % 5
        else ("search_fulltext", {"keyword": KEYWORDS[n // 5 % len(KEYWORDS)]})
        for n, (title, number) in enumerate(some_articles(store, 50 * CLIENTS))
    ]
    houki = [*HOUKI, f"--db-path={store.path}"]
    with (
        replica() as sites,
        subprocess.Popen([*houki, "serve", "--http=0"], stderr=subprocess.PIPE) as server,
    ):
        assert server.stderr
        port = int(server.stderr.readline().rpartition(b":")[2].split(b"/")[0])
        start, quiet = time.perf_counter(), subprocess.DEVNULL
        command = [*houki, "crawl", "tsutatsu", "tax-answer", "--refresh"]
        crawl = subprocess.Popen(command, env=os.environ | sites.env, stdout=quiet, stderr=quiet)
        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = [pool.submit(client, port, calls[n::CLIENTS], crawl) for n in range(CLIENTS)]
        seconds = time.perf_counter() - start
        server.terminate()
    results = [result for each in clients for result in each.result()]
    centiles = statistics.quantiles((took * 1000 for took, _ in results), n=100)
    report("crawl: seconds, exit status", f"{seconds:.0f}", crawl.returncode)
    report(
        "calls, per second, errors",
        len(results),
        f"{len(results) / seconds:.0f}",
        sum(not ok for _, ok in results),
    )
    report("ms: median, p99", f"{centiles[49]:.0f}", f"{centiles[98]:.0f}")


def main() -> None:
    parser = store_parser(__doc__)
    parser.add_argument("--only", choices=("start", "read", "load"))
    parser.add_argument("--earlier", metavar="COMMAND", help="an earlier release's houki, with its --db-path")
    args = parser.parse_args()
    if args.only in (None, "start"):
        measure_start_up(args.store)
    if args.only in (None, "read"):
        measure_read(args.store, args.earlier)
    if args.only in (None, "load"):
        with TemporaryDirectory() as scratch:
            measure_load(Location(Path(shutil.copy(args.store.path, scratch))))


if __name__ == "__main__":
    main()
