"""The entry point: parse, run one subcommand, and turn failures into exit statuses."""

import atexit
import gc
import io
import logging
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cli.aliases import translate
from cli.parser import build_parser
from cli.terminal import CommandError, UsageError, log
from store.clock import today
from store.credentials import without_credentials
from store.location import STOP_PARSING

# Caches make many objects that stay. At Python's usual 700, walking them takes a fifth of a first call.
# Much more than this would let dead responses pile up in a crawl.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # nothing needs collecting in a process that is ending
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a scheduled job's locale often cannot write Japanese
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    _set_up_logging()
    words = [word for word in (sys.argv[1:] if argv is None else argv) if word != STOP_PARSING]
    try:
        with _uncollected():  # parsing imports the command
            args = build_parser().parse_args(translate(words))
        _check_today()
        _check_db_path(args.db_path)
        status: int = args.run(args)
        sys.stdout.flush()
    except CommandError as error:
        log(f"houki: {error}")
        return error.status
    except KeyboardInterrupt:
        log("houki: interrupted")
        return 1
    except BrokenPipeError:  # as under `| head`; without this, Python complains again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


@contextmanager
def _uncollected() -> Iterator[None]:
    """What is made here stays for good, so no collection need walk it, now or later."""
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()


class _WithoutCredentials(logging.Formatter):
    """Libraries log a proxy's address as it was given, in tracebacks too."""

    def format(self, record: logging.LogRecord) -> str:
        return without_credentials(super().format(record))


def _set_up_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutCredentials(logging.BASIC_FORMAT))
    logging.basicConfig(
        level=logging.DEBUG if os.environ.get("DEBUG") else logging.WARNING, handlers=[handler]
    )


def _check_today() -> None:
    try:
        today()
    except ValueError:
        raise UsageError(f"HOUKI_TODAY must be YYYY-MM-DD, not {os.environ['HOUKI_TODAY']!r}") from None


def _check_db_path(written: str | None) -> None:
    if written == ":memory:":  # houki-nta-mcp takes it for a trial run
        raise UsageError(
            "the store must be a file; to try the sites without one, use `houki crawl --health-check`"
        )
