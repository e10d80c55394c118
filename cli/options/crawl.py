import argparse
from pathlib import Path

from cli.option_types import day, days
from legal.sources import SOURCES

SUMMARY = "mirror sources into the store, or bring it up to date"
EVERYTHING = "everything"
SOURCE_NAMES = (*SOURCES, EVERYTHING)


def add_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add(
        "sources",
        metavar="SOURCE",
        nargs="*",
        help=f"{', '.join(SOURCE_NAMES)} (default: what the store holds; on a new store, tax-laws kaisei)",
    )
    add("--refresh", action="store_true", help="fetch everything again, however recently it was checked")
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
        help="narrow a 国税庁 source to these taxes or 通達 (repeatable)",
    )
    add(
        "--older-than",
        type=days,
        metavar="DAYS",
        help="revalidate documents checked this long ago (default 5)",
    )
    add("--health-check", action="store_true", help="parse a few fixed pages of each source; store nothing")
    add("--json", action="store_true", help="print the summary as JSON")
