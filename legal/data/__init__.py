"""The tables that ship with the program: names of laws and 通達, the trade's words, and topics."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent


@cache
def data_table(path: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / path).read_text(encoding="utf-8"))


def data_tables(folder: str) -> list[dict[str, Any]]:
    """In the order of their names."""
    names = sorted(each.name for each in (_FOLDER / folder).iterdir())
    return [data_table(f"{folder}/{name}") for name in names]
