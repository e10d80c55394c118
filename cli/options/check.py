import argparse

from cli.option_types import day

SUMMARY = "check every citation in a text or Markdown file"


def add_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("file", metavar="FILE", help="text or Markdown; - reads standard input")
    add("--at", type=day, metavar="DATE", help="judge by the law of that day (default: today)")
    add("--encoding", default="utf-8-sig", help="of FILE (default: UTF-8, with or without a BOM)")
    add("--json", action="store_true", help="print check_text's result, with lines and columns")
