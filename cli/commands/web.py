from argparse import Namespace
from contextlib import suppress

from cli.commands.call import dispatcher_for
from cli.listening import listen


def run(args: Namespace) -> int:
    with suppress(KeyboardInterrupt):  # the usual way to stop it
        listen(dispatcher_for(args), args.http, opens_browser=not args.no_browser)
    return 0
