"""`python -m tests.support.dying WORD N ARGUMENT…` is `houki`, dying at the Nth SQL statement that begins with WORD."""

import os
import sys
from itertools import count

from cli.main import main
from store import writer

DYING = [sys.executable, "-m", "tests.support.dying"]
KILLED = 137

if __name__ == "__main__":
    word, nth, *argv = sys.argv[1:]
    connect, seen = writer._connect, count(1)

    def die_if_due(statement):
        if statement.lstrip().startswith(word) and next(seen) == int(nth):
            os._exit(KILLED)  # as kill -9 does, it leaves nothing time to clean up

    def traced(location):
        connection = connect(location)
        connection.set_trace_callback(die_if_due)
        return connection

    writer._connect = traced
    sys.exit(main(argv))
