import argparse

from cli.option_types import add_profile

SUMMARY = "serve the pages, and open them in the browser"


def add_options(command: argparse.ArgumentParser) -> None:
    add_profile(command)
    add_listening(command)


def add_listening(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--http", metavar="[HOST:]PORT", help="where to listen (default 127.0.0.1:8765, or any free port)")
    add("--no-browser", action="store_true", help="only print the address")
