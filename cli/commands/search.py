from argparse import ArgumentParser, ArgumentTypeError, Namespace

from cli.asking import asking
from cli.parser import add_when, day
from cli.terminal import say, say_json
from render.search import search_answer, terminal_lines
from research.searching.scope import CaseFilter
from research.searching.search import search

_MOST_HITS = 200


def _limit(text: str) -> int:
    if not text.isdecimal() or len(text) > 3 or not 1 <= int(text) <= _MOST_HITS:
        raise ArgumentTypeError(f"{text!r} is not a number from 1 to {_MOST_HITS}")
    return int(text)


def add_options(command: ArgumentParser) -> None:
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
        help="statute, guidance, or a source such as tsutatsu, saiketsu or hanketsu; may be repeated",
    )
    add("--law", metavar="NAME", default="", help="only this law or 通達")
    add_when(command, "the statutes of that day (default: today)")
    add("--outcome", default="", help="only judgments and 裁決 with this result, such as 認容 or 棄却")
    add("--tax", default="", help="only judgments and 裁決 on this tax, such as 法人税")
    add("--since", type=day, metavar="DATE", help="only judgments and 裁決 of that day or later")
    add("--until", type=day, metavar="DATE", help="only judgments and 裁決 of that day or earlier")
    add("--limit", type=_limit, default=10, metavar="N", help="of each list (default: 10)")
    add("--json", action="store_true", help="print the result of the tool `search`, uncut")


def run(args: Namespace) -> int:
    with asking(args.db_path) as mirror:
        results = search(
            mirror,
            " ".join(args.query),
            terms=args.terms,
            kinds=[kind for listed in args.kinds for kind in listed.split(",")],
            law=args.law,
            day=args.when,
            cases=CaseFilter(args.outcome, args.tax, args.since, args.until),
            limit=args.limit,
        )
    if args.json:
        say_json(search_answer(results, 0, args.limit).as_dict())
    else:
        say(*terminal_lines(results))
    return 0
