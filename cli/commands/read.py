from argparse import ArgumentParser, Namespace

from cli.asking import asking
from cli.parser import add_when
from cli.terminal import say, say_json
from render.text import second_hand_lines, terminal_lines
from research.cited_judgments import OnlyCited
from research.errors import Refusal
from research.mirror import Mirror, today
from research.reading.read import Reading, View, read


def add_options(command: ArgumentParser) -> None:
    add = command.add_argument
    add(
        "cite",
        metavar="CITE",
        nargs="+",
        help="as you would write it: 法法34①二, 法基通9-2-13, 消法別表第二; or a topic's name",
    )
    add_when(command)
    add(
        "--view",
        choices=[view.value for view in View],
        default="text",
        help="skeleton lifts the 括弧書き out",
    )
    add("--rows", metavar="WORDS", default="", help="only the rows of a table that hold these words")
    add("--as-applied-by", metavar="CITE", default="", help="the text after that provision's 読替え")
    add("--json", action="store_true", help="print the result of the tool `read`, uncut")


def run(args: Namespace) -> int:
    with asking(args.db_path) as mirror:
        try:
            reading = read(
                mirror,
                " ".join(args.cite),
                args.when or today(),
                view=View(args.view),
                rows=args.rows,
                as_applied_by=args.as_applied_by,
            )
        except OnlyCited as refusal:
            _say_second_hand(mirror, args, refusal)
            return 0
        except Refusal as refusal:
            _say_topic(mirror, args, refusal)
            return 0
        if args.json:
            _say_as_json(reading)
        else:
            say(*terminal_lines(reading))
    return 0


def _say_as_json(reading: Reading) -> None:
    from render.reading import whole_answer  # pydantic is slow to load

    say_json(whole_answer(reading).as_dict())


def _say_second_hand(mirror: Mirror, args: Namespace, refusal: OnlyCited) -> None:
    from render.reading import second_hand_answer  # as slow
    from research.reading.second_hand import read_second_hand

    reading = read_second_hand(mirror.store, refusal.judgment)
    if args.json:
        say_json(second_hand_answer(reading).as_dict())
    else:
        say(*second_hand_lines(reading))


def _say_topic(mirror: Mirror, args: Namespace, refusal: Refusal) -> None:
    from render.topics import topic_answer, topic_lines, topic_terminal_lines  # as slow, with the search
    from research.topics import read_topic, topic_instead

    topic = read_topic(mirror, topic_instead(" ".join(args.cite), refusal), args.when or today())
    if args.json:
        lines = topic_lines(topic)
        say_json(topic_answer(topic, lines, 0, len(lines)).as_dict())
    else:
        say(*topic_terminal_lines(topic))
