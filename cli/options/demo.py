import argparse

from cli.options.web import add_listening

SUMMARY = "try it on a small fictional site, with no network"


def add_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--web", action="store_true", help="open the pages in place of the tour of tools")
    add_listening(command)
