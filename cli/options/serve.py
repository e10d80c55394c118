import argparse

from cli.option_types import add_profile

SUMMARY = "serve MCP from the store (the default command)"


def add_options(command: argparse.ArgumentParser) -> None:
    add_profile(command)
    command.add_argument(
        "--http",
        metavar="[HOST:]PORT",
        nargs="?",
        const="8765",
        help="serve MCP and the pages over HTTP (default 127.0.0.1:8765); beyond loopback it needs HOUKI_HTTP_TOKEN",
    )
