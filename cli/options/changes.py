import argparse

from cli.option_types import day

SUMMARY = "list amendments, coming changes, last days and new guidance"
KINDS = ("amended", "upcoming", "expiring", "published", "revised", "withdrawn")


def add_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--since", type=day, metavar="DATE", help="the first day (default: 30 days ago)")
    add("--until", type=day, metavar="DATE", help="the last day, which may be in the future (default: today)")
    add(
        "--watch",
        metavar="CITE",
        action="extend",
        nargs="+",
        default=[],
        help="a law, a provision or a 通達; repeatable",
    )
    add(
        "--watch-file",
        metavar="PATH",
        action="append",
        default=[],
        help="watch what this document cites; - reads standard input",
    )
    add("--encoding", default="utf-8-sig", help="of a plain-text watch file (default: UTF-8)")
    add("--kind", choices=KINDS, action="append", default=[], help="only this kind; repeatable")
    output = command.add_mutually_exclusive_group().add_argument
    output("--json", action="store_true", help="print the result of the tool `list_changes`, uncut")
    output("--atom", action="store_true", help="print an Atom feed")
