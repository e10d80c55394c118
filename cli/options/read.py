import argparse

from cli.option_types import day

SUMMARY = "print a provision, a clause or a document"


def add_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add(
        "cite", metavar="CITE", nargs="+", help="as you would write it: 法法34①二, 法基通9-2-13, 消法別表第二"
    )
    add("--at", type=day, metavar="DATE", help="the text of that day (default: today)")
    add("--view", choices=("text", "skeleton"), default="text", help="skeleton lifts the 括弧書き out")
    add("--rows", metavar="WORDS", default="", help="only the rows of a table that hold these words")
    add("--as-applied-by", metavar="CITE", default="", help="the text after that provision's 読替え")
    add("--json", action="store_true", help="print the result of the tool `read`, uncut")
