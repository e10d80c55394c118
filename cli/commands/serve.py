from argparse import Namespace

from cli.commands.call import dispatcher_for
from cli.terminal import log
from server.app import serve_stdio


def run(args: Namespace) -> int:
    dispatcher = dispatcher_for(args)
    log(f"houki: serving {dispatcher.location.path} (chosen by {dispatcher.location.setting}) on stdio")
    serve_stdio(dispatcher)
    return 0
