import argparse
from pathlib import Path

from cli.option_types import day

SUMMARY = "check every citation, quotation and figure in Word, PDF, Excel, text or Markdown files"


def add_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("paths", nargs="+", metavar="PATH", help="a file, or a folder of them; - reads standard input")
    add("--at", type=day, metavar="DATE", help="judge by the law of that day (default: today)")
    add("--since", type=day, metavar="DATE", help="flag each provision that was amended after that day")
    add("--strict", action="store_true", help="exit 1 on a finding too, such as a wrong figure")
    add("--only-problems", action="store_true", help="leave out the citations that are in order")
    add("--encoding", default="utf-8-sig", help="of text files (default: UTF-8, with or without a BOM)")
    add("--html", type=Path, metavar="FILE", help="also write the report as one HTML file, in Japanese")
    add("--json", action="store_true", help="print check_text's result, with where each citation is")
