import gc
from argparse import Namespace

from cli.commands.call import dispatcher_for
from cli.terminal import log
from server.mcp.app import serve_stdio


def run(args: Namespace) -> int:
    dispatcher = dispatcher_for(args)
    gc.freeze()  # a search makes many short-lived objects, and each sweep would walk all that was imported
    gc.set_threshold(20_000)
    if args.http is None:
        log(f"houki: serving {dispatcher.location.path} (chosen by {dispatcher.location.setting}) on stdio")
        serve_stdio(dispatcher)
    else:
        from cli.listening import listen  # loads the pages, which stdio has no use for

        listen(dispatcher, args.http)
    return 0
