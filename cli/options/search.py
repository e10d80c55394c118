import argparse

from cli.option_types import day

SUMMARY = "search the statutes and the guidance by words, a citation or a question"
_MOST_HITS = 200


def _limit(text: str) -> int:
    if not text.isdecimal() or len(text) > 3 or not 1 <= int(text) <= _MOST_HITS:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to {_MOST_HITS}")
    return int(text)


def add_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("query", metavar="QUERY", nargs="+", help="keywords, a citation or a whole question")
    add(
        "--terms",
        metavar="WORDS",
        action="append",
        default=[],
        help="the statute's own words; may be repeated",
    )
    add(
        "--kinds",
        metavar="KIND",
        action="append",
        default=[],
        help="statute, guidance, or a source such as tsutatsu or saiketsu; may be repeated",
    )
    add("--law", metavar="NAME", default="", help="only this law or 通達")
    add("--at", type=day, metavar="DATE", help="the statutes of that day (default: today)")
    add("--limit", type=_limit, default=10, metavar="N", help="of each list (default: 10)")
    add("--json", action="store_true", help="print the result of the tool `search`, uncut")
