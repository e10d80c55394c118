"""The list of commands, and the kinds of option that several of them take."""

import argparse
from datetime import date
from importlib import import_module
from typing import Any, NoReturn

from cli.terminal import UsageError, say
from legal.text.dates import parse_day
from legal.text.periods import PERIOD_FORMS, Period, parse_period

# Each has a module of its name in cli.commands.
COMMANDS = {
    "call": "call one tool and print its result",
    "changes": "list amendments, coming changes, last days and new guidance",
    "check": "check every citation, quotation and figure in Word, PDF, Excel, text or Markdown files",
    "crawl": "mirror sources into the store, or bring it up to date",
    "demo": "try it on a small fictional site, with no network",
    "migrate": "upgrade the store in place",
    "read": "print a provision, a clause or a document",
    "schedule": "have the system's scheduler run a crawl every day",
    "search": "search the statutes and the guidance by words, a citation or a question",
    "serve": "serve MCP from the store (the default command)",
    "snapshot": "write a compact copy of the store for read-only servers",
    "status": "show what the store holds and how fresh it is",
    "web": "serve the pages, and open them in the browser",
}
_DB_PATH = "the store (default: HOUKI_DB_PATH, else the user's data folder)"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")


class _CommandParser(_Parser):
    """Imports its command only once it is chosen, so that `houki read` never loads Scrapy."""

    def parse_known_args(self, *args: Any, **kwargs: Any) -> Any:
        if not self.get_default("run"):
            add_command(self, self.prog.split()[-1])
        return super().parse_known_args(*args, **kwargs)


class _Version(argparse.Action):
    """Looks the version up only when asked, since that takes as long as reading a provision."""

    def __call__(self, parser: argparse.ArgumentParser, *args: Any, **kwargs: Any) -> None:
        say(f"houki-mirror v{import_module('importlib.metadata').version('houki-mirror')}")
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="houki",
        description="An offline mirror of Japan's statutes and tax circulars, served over MCP.",
        epilog="The flags of houki-egov-mcp and houki-nta-mcp, such as --status and --sync, work too.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "-v", "--version", action=_Version, nargs=0, help="show program's version number and exit"
    )
    parser.add_argument("--db-path", metavar="FILE", help=_DB_PATH)
    subparsers = parser.add_subparsers(
        dest="command", required=True, metavar="COMMAND", parser_class=_CommandParser
    )
    for name, summary in COMMANDS.items():
        subparsers.add_parser(name, help=summary, description=summary, allow_abbrev=False)
    return parser


def add_command(parser: argparse.ArgumentParser, name: str) -> None:
    module = import_module(f"cli.commands.{name}")
    module.add_options(parser)
    parser.set_defaults(run=module.run)
    if name != "demo":
        parser.add_argument("--db-path", metavar="FILE", default=argparse.SUPPRESS, help=_DB_PATH)


def day(text: str) -> date:
    if parsed := parse_day(text):
        return parsed
    raise argparse.ArgumentTypeError(f"{text!r} is not a date (YYYY-MM-DD, YYYYMMDD or 令和8年4月1日)")


def period(text: str) -> Period:
    if parsed := parse_period(text):
        return parsed
    raise argparse.ArgumentTypeError(f"{text!r} is not a period ({PERIOD_FORMS.replace('、', ', ')})")


def add_when(
    command: argparse.ArgumentParser, at_help: str = "the text of that day (default: today)"
) -> None:
    """`--at` or `--for`, as `when`. It is None if neither is given."""
    group = command.add_mutually_exclusive_group()
    group.add_argument("--at", dest="when", type=day, metavar="DATE", help=at_help)
    group.add_argument(
        "--for",
        dest="when",
        type=period,
        metavar="PERIOD",
        help="the law that governs a period: 令和7年分, 令和8年3月期, FIRST/LAST, or the date of an event",
    )


def days(text: str) -> int:
    if not text.isdecimal() or len(text) > 5:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of days")
    return int(text)


def add_profile(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--profile",
        choices=("all", "research", "nta", "egov"),
        default="all",
        help="every tool (the default), the ten for research, or those of houki-nta-mcp or houki-egov-mcp",
    )
