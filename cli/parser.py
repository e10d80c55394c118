"""The commands and their options."""

import argparse
from importlib import import_module
from importlib.metadata import version
from pkgutil import iter_modules
from typing import NoReturn

from cli import options
from cli.terminal import UsageError

COMMANDS = {
    module.name: import_module(f"cli.options.{module.name}") for module in iter_modules(options.__path__)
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
    for name, module in COMMANDS.items():
        command = subparsers.add_parser(
            name, help=module.SUMMARY, description=module.SUMMARY, allow_abbrev=False
        )
        module.add_options(command)
        if name != "demo":
            command.add_argument("--db-path", metavar="FILE", default=argparse.SUPPRESS, help=db_path)
    return parser
