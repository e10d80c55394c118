"""The time, memory and size of mirroring the statutes, and how fast the tools then answer."""

import argparse
import os
import shutil
import time
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from lxml import etree

from benchmarks.jlawcite import measure_jlawcite
from benchmarks.stdio import session
from benchmarks.support import HOUKI, Figures, measured, replica, report
from benchmarks.workload import KEYWORDS, SHORT_KEYWORDS, citation_lists, some_articles
from store.location import Location

_CALLS = 200


def bare_parse(bulk: Path) -> Figures:
    start, size = time.perf_counter(), 0
    with zipfile.ZipFile(bulk) as archive:
        for member in archive.infolist():
            if member.filename.endswith(".xml"):
                etree.fromstring(archive.read(member))
                size += member.file_size
    return {"XML, MB": size / 1e6, "bare unzip and parse, s": time.perf_counter() - start}


def round_trips(store: Location) -> Figures:
    articles = some_articles(store, 10 * _CALLS)
    calls: dict[str, tuple[str, list[dict[str, object]]]] = {
        "resolve_abbreviation": ("resolve_abbreviation", [{"abbr": "消法"}] * _CALLS),
        "get_law": (
            "get_law",
            [{"law_name": title, "article": number} for title, number in articles[:_CALLS]],
        ),
        "verify_citations of 50": ("verify_citations", citation_lists(articles[_CALLS:])),
        "search": ("search_fulltext", [{"keyword": each} for each in KEYWORDS]),
        "two-character search": ("search_fulltext", [{"keyword": each} for each in SHORT_KEYWORDS]),
    }
    with session([*HOUKI, f"--db-path={store.path}"]) as server:
        medians = {name: server.median_ms(tool, each) for name, (tool, each) in calls.items()}
    base = medians.pop("resolve_abbreviation")
    figures = {"resolve_abbreviation, ms": base}
    for name, median in medians.items():
        figures |= {f"{name}, ms": median, f"{name}, times resolve_abbreviation": median / base}
    return figures


def measure(corpus: str, store: Location) -> tuple[Figures, Path]:
    with replica(corpus) as sites:
        _, bulk = sites.egov.bulk({"file_section": "1"})
        figures = bare_parse(bulk)
        crawl, env = [*HOUKI, "crawl", "laws", f"--db-path={store.path}"], os.environ | sites.env
        seconds, megabytes = measured(crawl, env)
        sites.requests.clear()
        figures |= {
            "import, s": seconds,
            "import, times the bare parse": seconds / figures["bare unzip and parse, s"],
            "import, s per 100 MB of XML": 100 * seconds / figures["XML, MB"],
            "largest process, MB": megabytes,
            "store, MB": store.path.stat().st_size / 1e6,
            "crawl with nothing new, s": measured(crawl, env)[0],
            "its bulk downloads": sum("file_section=1" in path for path, _ in sites.requests),
        }
    return figures | round_trips(store), bulk


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", choices=("core", "full"), default="full", help="full measures core too")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the stores here, as CORPUS.db")
    parser.add_argument("--jlawcite", default=shutil.which("jlawcite"), metavar="PROGRAM")
    args = parser.parse_args()
    columns = {}
    with TemporaryDirectory() as scratch:
        for corpus in dict.fromkeys(("core", args.corpus)):
            store = Location(Path(scratch) / f"{corpus}.db")
            columns[corpus], bulk = measure(corpus, store)
            if args.keep:
                shutil.copy(store.path, args.keep)
        if args.jlawcite:
            articles = some_articles(store, _CALLS)
            columns[f"jlawcite, {corpus}"] = measure_jlawcite(args.jlawcite, bulk, Path(scratch), articles)
    report("", *columns)
    for name in columns["core"]:
        report(name, *(f"{each[name]:,.1f}" if name in each else "" for each in columns.values()))


if __name__ == "__main__":
    main()
