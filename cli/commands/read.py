from argparse import Namespace

from cli.asking import asking
from cli.terminal import say, say_json
from research.mirror import today
from research.reading.read import Reading, View, read
from server.mcp.tools.read import whole_answer
from server.plain_text import lines_of_blocks, unplaced_line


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
    for line in lines_of_blocks([*reading.lead_in, *reading.blocks]):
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
