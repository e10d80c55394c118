from argparse import ArgumentParser, Namespace

from cli.commands.call import dispatcher_for
from cli.parser import add_profile
from cli.terminal import log
from server.mcp.app import serve_stdio


def add_options(command: ArgumentParser) -> None:
    add_profile(command)
    command.add_argument(
        "--http",
        metavar="[HOST:]PORT",
        nargs="?",
        const="8765",
        help="serve MCP and the pages over HTTP (default 127.0.0.1:8765); beyond loopback it needs HOUKI_HTTP_TOKEN",
    )


def run(args: Namespace) -> int:
    dispatcher = dispatcher_for(args)
    if args.http is None:
        log(f"houki: serving {dispatcher.location.path} (chosen by {dispatcher.location.setting}) on stdio")
        serve_stdio(dispatcher)
    else:
        from cli.commands.web import listen  # loads the pages, which stdio has no use for

        listen(dispatcher, args.http)
    return 0
