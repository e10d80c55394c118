"""Environment variables that hold a value to be checked. An empty one counts as unset."""

import os
import re

from cli.terminal import UsageError
from store.clock import today


def check_today() -> None:
    try:
        today()
    except ValueError:
        raise UsageError(f"HOUKI_TODAY must be YYYY-MM-DD, not {os.environ['HOUKI_TODAY']!r}") from None


def positive_number(variable: str, default: int) -> int:
    value = os.environ.get(variable)
    if value and not re.fullmatch("[1-9][0-9]{0,8}", value):
        raise UsageError(f"{variable} must be a whole number from 1 up, not {value!r}")
    return int(value) if value else default
