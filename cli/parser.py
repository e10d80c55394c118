"""The commands and their options."""

import argparse
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from cli.terminal import UsageError
from legal.text import fold_name
from store.sources import GUIDANCE_SOURCES, STATUTE_SOURCES

EVERYTHING = "everything"
SOURCES = (*STATUTE_SOURCES, *GUIDANCE_SOURCES, EVERYTHING)
COMMANDS = {
    "serve": "serve MCP from the store (the default command)",
    "crawl": "mirror sources into the store, or bring it up to date",
    "status": "show what the store holds and how fresh it is",
    "migrate": "upgrade the store in place",
    "call": "call one tool and print its result",
    "check": "check every citation in a text or Markdown file",
    "snapshot": "write a compact copy of the store for read-only servers",
    "demo": "try it on a small fictional site, with no network",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="houki",
        description="An offline mirror of Japan's statutes and tax circulars, served over MCP.",
        epilog="The flags of houki-egov-mcp and houki-nta-mcp, such as --status and --sync, work too.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "-v", "--version", action="version", version=f"houki-mirror v{version('houki-mirror')}"
    )
    db_path = "the store (default: HOUKI_DB_PATH, else the user's data folder)"
    parser.add_argument("--db-path", metavar="FILE", help=db_path)
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    commands = {
        name: subparsers.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        for name, summary in COMMANDS.items()
    }
    _serve(commands["serve"])
    _crawl(commands["crawl"])
    _status(commands["status"])
    _call(commands["call"])
    _check(commands["check"])
    commands["snapshot"].add_argument(
        "file", metavar="FILE", type=Path, help="the copy; replaced in one step"
    )
    for name, command in commands.items():
        if name != "demo":
            command.add_argument("--db-path", metavar="FILE", default=argparse.SUPPRESS, help=db_path)
    return parser


def _profile(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--profile",
        choices=("all", "nta", "egov"),
        default="all",
        help="every tool (the default), or those of houki-nta-mcp or houki-egov-mcp",
    )


def _serve(command: argparse.ArgumentParser) -> None:
    _profile(command)
    command.add_argument(
        "--http",
        metavar="[HOST:]PORT",
        nargs="?",
        const="8765",
        help="serve streamable HTTP (default 127.0.0.1:8765); beyond loopback it needs HOUKI_HTTP_TOKEN",
    )


def _crawl(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add(
        "sources",
        metavar="SOURCE",
        nargs="*",
        help=f"{', '.join(SOURCES)} (default: what the store holds; on a new store, tax-laws kaisei)",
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


def _status(command: argparse.ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print what the tool mirror_status returns")
    command.add_argument(
        "--check", action="store_true", help="exit 1 if a source is outdated or its last run failed"
    )


def _call(command: argparse.ArgumentParser) -> None:
    command.add_argument("tool", metavar="TOOL", help="its name, such as get_law")
    command.add_argument(
        "json", metavar="JSON", nargs="?", default="{}", help="its arguments; - reads standard input"
    )
    _profile(command)


def _check(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("file", metavar="FILE", help="text or Markdown; - reads standard input")
    add("--at", type=day, metavar="DATE", help="judge by the law of that day (default: today)")
    add("--encoding", default="utf-8-sig", help="of FILE (default: UTF-8, with or without a BOM)")
    add("--json", action="store_true", help="print check_text's result, with lines and columns")


def day(text: str) -> date:
    try:
        return date.fromisoformat(fold_name(text))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a date (YYYY-MM-DD or YYYYMMDD)") from None


def days(text: str) -> int:
    if not text.isdecimal() or len(text) > 5:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of days")
    return int(text)
