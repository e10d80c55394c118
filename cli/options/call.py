import argparse

from cli.option_types import add_profile

SUMMARY = "call one tool and print its result"


def add_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("tool", metavar="TOOL", help="its name, such as get_law")
    command.add_argument(
        "json", metavar="JSON", nargs="?", default="{}", help="its arguments; - reads standard input"
    )
    add_profile(command)
