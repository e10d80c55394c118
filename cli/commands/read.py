from argparse import ArgumentParser, Namespace

from cli.asking import asking
from cli.parser import day
from cli.terminal import say, say_json
from render.read_json import whole_answer
from render.text import lines_of_blocks, lines_of_reading, unplaced_line
from research.mirror import today
from research.reading.read import Reading, View, read


def add_options(command: ArgumentParser) -> None:
    add = command.add_argument
    add(
        "cite", metavar="CITE", nargs="+", help="as you would write it: 法法34①二, 法基通9-2-13, 消法別表第二"
    )
    add("--at", type=day, metavar="DATE", help="the text of that day (default: today)")
    add("--view", choices=("text", "skeleton"), default="text", help="skeleton lifts the 括弧書き out")
    add("--rows", metavar="WORDS", default="", help="only the rows of a table that hold these words")
    add("--as-applied-by", metavar="CITE", default="", help="the text after that provision's 読替え")
    add("--json", action="store_true", help="print the result of the tool `read`, uncut")


def run(args: Namespace) -> int:
    with asking(args.db_path) as mirror:
        reading = read(
            mirror,
            " ".join(args.cite),
            args.at or today(),
            view=View(args.view),
            rows=args.rows,
            as_applied_by=args.as_applied_by,
        )
    if args.json:
        say_json(whole_answer(reading).model_dump(exclude_none=True))
    else:
        _print(reading)
    return 0


def _print(reading: Reading) -> None:
    say(reading.title, "")
    for notice in reading.notices:
        say(f"! {notice.kind}: {notice.message}")
    if reading.notices:
        say("")
    for line in [*lines_of_blocks(reading.lead_in), *lines_of_reading(reading)]:
        say(*line.split("\n"))
    say(*map(unplaced_line, reading.unplaced))
    say(
        *(
            f"{entry.title}  -> {entry.cite}"
            for entry in [*reading.contents, *reading.supplements, *reading.commentaries]
        )
    )
    say(*(f"PDF: {pdf.title} {pdf.url}" for pdf in reading.pdfs))
    origin = reading.origin
    facts = [f"{origin.publisher} {origin.url}"]
    if origin.dated:
        facts.append(f"{'dated' if origin.legal_status else 'in force since'} {origin.dated}")
    if origin.fetched_at:
        facts.append(f"fetched {origin.fetched_at[:10]}")
    say("", f"Source: {'; '.join(facts)}")
    if origin.legal_status:
        say(origin.legal_status.note)
