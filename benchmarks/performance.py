"""The time, memory and size of mirroring the statutes, and how fast the tools then answer."""

import argparse
import os
import shutil
import time
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from lxml import etree

from benchmarks.jlawcite import Jlawcite
from benchmarks.stdio import session
from benchmarks.support import HOUKI, Figures, measured, replica, report
from benchmarks.workload import jlawcite_workload, tool_workload
from store.location import Location

_BASE = "resolve_abbreviation"


def bare_parse(bulk: Path) -> Figures:
    start, size = time.perf_counter(), 0
    with zipfile.ZipFile(bulk) as archive:
        for member in archive.infolist():
            if member.filename.endswith(".xml"):
                etree.fromstring(archive.read(member))
                size += member.file_size
    return {"XML, MB": size / 1e6, "bare unzip and parse, s": time.perf_counter() - start}


def import_laws(corpus: str, store: Location) -> Figures:
    with replica(corpus) as sites:
        figures = bare_parse(sites.egov.bulk({"file_section": "1"})[1])
        crawl, env = [*HOUKI, "crawl", "laws", f"--db-path={store.path}"], os.environ | sites.env
        cost = measured(crawl, env)
        sites.requests.clear()
        return figures | {
            "import, s": cost.seconds,
            "import, CPU s": cost.cpu_seconds,
            "import, times the bare parse": cost.seconds / figures["bare unzip and parse, s"],
            "import, s per 100 MB of XML": 100 * cost.seconds / figures["XML, MB"],
            "largest process, MB": cost.megabytes,
            "store, MB": store.path.stat().st_size / 1e6,
            "crawl with nothing new, s": measured(crawl, env).seconds,
            "its bulk downloads": sum("file_section=1" in path for path, _ in sites.requests),
        }


def round_trips(store: Location) -> Figures:
    workload = tool_workload(store)
    with session([*HOUKI, f"--db-path={store.path}"]) as server:
        medians = {name: server.median_ms(tool, calls) for name, (tool, calls) in workload.items()}
    base = medians.pop(_BASE)
    figures = {f"{_BASE}, ms": base}
    for name, median in medians.items():
        figures |= {f"{name}, ms": median, f"{name}, times {_BASE}": median / base}
    return figures


def measure_jlawcite(peer: Jlawcite, corpus: str, store: Location) -> Figures:
    figures: Figures = {}
    if not peer.is_imported:
        with replica(corpus) as sites:
            figures = peer.import_from(sites.egov.bulk({"file_section": "1"})[1])
    with peer.serving() as server:
        for name, (tool, calls) in jlawcite_workload(store).items():
            figures[f"{name}, ms"] = server.median_ms(tool, calls)
    return figures | peer.size


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--corpus", choices=("core", "full"), default="full")
    add("--keep", type=Path, metavar="FOLDER", help="leave the imported store here, as CORPUS.db")
    add(
        "--store",
        type=Path,
        metavar="FILE",
        help="time the tools on this store, which should hold guidance too",
    )
    add("--no-import", action="store_true", help="only time the tools on --store")
    add("--jlawcite", default=shutil.which("jlawcite"), metavar="PROGRAM")
    add("--jlawcite-folder", type=Path, metavar="FOLDER", help="keep its import here, and use it again")
    args = parser.parse_args()
    if args.no_import and not args.store:
        parser.error("--no-import needs --store")
    return args


def main() -> None:
    args = _arguments()
    with TemporaryDirectory() as scratch:
        imported = Location((args.keep or Path(scratch)).absolute() / f"{args.corpus}.db")
        if not args.no_import and imported.path.exists():
            raise SystemExit(f"{imported.path} is there already")
        figures = {} if args.no_import else import_laws(args.corpus, imported)
        store = Location(args.store.absolute()) if args.store else imported
        columns = {"houki": figures | round_trips(store)}
        if args.jlawcite:
            peer = Jlawcite(args.jlawcite, (args.jlawcite_folder or Path(scratch)).absolute())
            columns["jlawcite"] = measure_jlawcite(peer, args.corpus, store)
    report("", *columns)
    for name in dict.fromkeys(name for column in columns.values() for name in column):
        report(name, *(f"{each[name]:,.1f}" if name in each else "" for each in columns.values()))


if __name__ == "__main__":
    main()
