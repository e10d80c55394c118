from argparse import ArgumentParser, Namespace

from cli.asking import asking
from cli.parser import add_when
from cli.terminal import say, say_json
from render.reading import second_hand_answer, second_hand_lines, terminal_lines, whole_answer
from render.topics import topic_answer, topic_lines, topic_terminal_lines
from research.cited_judgments import OnlyCited
from research.errors import Refusal
from research.mirror import today
from research.reading.read import View, read
from research.reading.second_hand import read_second_hand
from research.topics import read_topic, topic_instead


def add_options(command: ArgumentParser) -> None:
    add = command.add_argument
    add(
        "cite",
        metavar="CITE",
        nargs="+",
        help="as you would write it: 法法34①二, 法基通9-2-13, 消法別表第二; or a topic's name",
    )
    add_when(command)
    add("--view", choices=("text", "skeleton"), default="text", help="skeleton lifts the 括弧書き out")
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
            answer, lines = whole_answer(reading), terminal_lines(reading)
        except OnlyCited as refusal:
            second_hand = read_second_hand(mirror.store, refusal.judgment)
            answer, lines = second_hand_answer(second_hand), second_hand_lines(second_hand)
        except Refusal as refusal:
            topic = read_topic(mirror, topic_instead(" ".join(args.cite), refusal), args.when or today())
            text = topic_lines(topic)
            answer, lines = topic_answer(topic, text, 0, len(text)), topic_terminal_lines(topic)
    if args.json:
        say_json(answer.model_dump(exclude_none=True))
    else:
        say(*lines)
    return 0
