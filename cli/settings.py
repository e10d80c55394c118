"""Settings that hold a value to be checked. An empty variable counts as unset."""

import os
import re

from cli.terminal import UsageError
from store.clock import today


def check_today() -> None:
    try:
        today()
    except ValueError:
        raise UsageError(f"HOUKI_TODAY must be YYYY-MM-DD, not {os.environ['HOUKI_TODAY']!r}") from None


def check_db_path(written: str | None) -> None:
    if written == ":memory:":  # houki-nta-mcp takes it for a trial run
        raise UsageError(
            "the store must be a file; to try the sites without one, use `houki crawl --health-check`"
        )


def positive_number(variable: str, default: int) -> int:
    value = os.environ.get(variable)
    if value and not re.fullmatch("[1-9][0-9]{0,8}", value):
        raise UsageError(f"{variable} must be a whole number from 1 up, not {value!r}")
    return int(value) if value else default
