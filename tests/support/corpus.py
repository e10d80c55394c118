"""The recorded sites at ../shared, where that folder exists."""

import importlib.util
from functools import cache
from pathlib import Path

import pytest

SHARED = Path(__file__).absolute().parents[3] / "shared"


@cache
def replica_module():
    source = SHARED / "replica" / "replica.py"
    if not source.exists():
        pytest.skip("the corpus is not at ../shared")
    spec = importlib.util.spec_from_file_location("replica", source)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
