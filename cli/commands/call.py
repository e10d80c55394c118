import json
import sys
from argparse import ArgumentParser, Namespace

from cli.parser import add_profile
from cli.terminal import UsageError, positive_number, say, say_json
from server.mcp.dispatch import DEFAULT_QUERY_SECONDS, Dispatcher
from server.mcp.tool import Profile
from store.location import Location


def add_options(command: ArgumentParser) -> None:
    command.add_argument("tool", metavar="TOOL", help="its name, such as get_law")
    command.add_argument(
        "json", metavar="JSON", nargs="?", default="{}", help="its arguments; - reads standard input"
    )
    add_profile(command)


def dispatcher_for(args: Namespace) -> Dispatcher:
    seconds = positive_number("HOUKI_QUERY_TIMEOUT", DEFAULT_QUERY_SECONDS)
    return Dispatcher(Location.choose(args.db_path), Profile(args.profile), seconds)


def run(args: Namespace) -> int:
    try:
        arguments = json.loads(sys.stdin.buffer.read() if args.json == "-" else args.json)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"the arguments are not JSON: {error}") from None
    if not isinstance(arguments, dict):
        raise UsageError('the arguments must be a JSON object, such as {"law_name": "民法"}')
    result = dispatcher_for(args).call(args.tool, arguments)
    if result.text.startswith("{"):
        say_json(json.loads(result.text), compact=not sys.stdout.isatty())
    else:
        say(*result.text.split("\n"))
    return int(result.is_error)
