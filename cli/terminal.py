"""Writing to the terminal, reading a setting, and the failures that end a command."""

import json
import os
import re
import sys

_CONTROLS = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class CommandError(Exception):
    """Ends the command with its message and exit status 1."""

    status = 1


class UsageError(CommandError):
    status = 2


def printable(text: object) -> str:
    """Escapes line breaks and control characters, so that a user's or a site's text cannot steer the terminal."""
    return _CONTROLS.sub(lambda control: control[0].encode("unicode_escape").decode(), str(text))


def say(*lines: object) -> None:
    for line in lines:
        print(printable(line))


def say_json(value: object, *, compact: bool = False) -> None:
    indent, separators = (None, (",", ":")) if compact else (2, None)
    text = json.dumps(value, ensure_ascii=False, indent=indent, separators=separators)
    for line in text.split("\n"):
        print(_CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", line))


def log(*lines: object) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr, flush=True)


def positive_number(variable: str, default: int) -> int:
    value = os.environ.get(variable)
    if value and not re.fullmatch("[1-9][0-9]{0,8}", value):
        raise UsageError(f"{variable} must be a whole number from 1 up, not {value!r}")
    return int(value) if value else default
