"""Values that several commands take."""

import argparse
from datetime import date

from legal.text.dates import parse_day


def day(text: str) -> date:
    if parsed := parse_day(text):
        return parsed
    raise argparse.ArgumentTypeError(f"{text!r} is not a date (YYYY-MM-DD, YYYYMMDD or 令和8年4月1日)")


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
