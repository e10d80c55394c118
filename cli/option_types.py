"""Values that several commands take."""

import argparse
from datetime import date

from legal.text import fold_name


def day(text: str) -> date:
    try:
        return date.fromisoformat(fold_name(text))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a date (YYYY-MM-DD or YYYYMMDD)") from None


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
