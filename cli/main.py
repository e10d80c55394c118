"""The entry point: parse, run one subcommand, and turn failures into exit statuses."""

import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from cli.aliases import translate
from cli.parser import build_parser
from cli.settings import check_db_path, check_today
from cli.terminal import CommandError, log
from store.credentials import without_credentials
from store.shell import STOP_PARSING


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a scheduled job's locale often cannot write Japanese
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    _set_up_logging()
    words = [word for word in (sys.argv[1:] if argv is None else argv) if word != STOP_PARSING]
    try:
        args = build_parser().parse_args(translate(words))
        check_today()
        check_db_path(args.db_path)
        status: int = import_module(f"cli.commands.{args.command}").run(args)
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
