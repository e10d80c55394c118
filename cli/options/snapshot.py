import argparse
from pathlib import Path

SUMMARY = "write a compact copy of the store for read-only servers"


def add_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE", type=Path, help="the copy; replaced in one step")
