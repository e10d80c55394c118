import argparse

SUMMARY = "show what the store holds and how fresh it is"


def add_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print what the tool mirror_status returns")
    command.add_argument(
        "--check",
        action="store_true",
        help="exit 1 if the file is damaged, a source is outdated or its last run failed",
    )
