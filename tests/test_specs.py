"""specs/ and the tests name the same items."""

import ast
import re
from pathlib import Path

import pytest

from tests.support.corpus import SHARED
from tests.support.specs import PREFIXES

ROOT = Path(__file__).parents[1]


def ids_in(folder):
    texts = (path.read_text(encoding="utf-8") for path in folder.glob("*.md"))
    pattern = rf"(?:{'|'.join(PREFIXES.values())})-\d{{3}}"
    return {found for text in texts for found in re.findall(pattern, text)}


def test_every_item_has_a_test_and_every_mark_an_item():
    marks = [
        decorator
        for path in (ROOT / "tests").rglob("test_*.py")
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")
        for decorator in node.decorator_list
        if isinstance(decorator, ast.Call) and getattr(decorator.func, "id", "") in PREFIXES
    ]
    tested = {f"{PREFIXES[mark.func.id]}-{number.value:03}" for mark in marks for number in mark.args}
    assert tested == ids_in(ROOT / "specs")


@pytest.mark.skipif(not SHARED.exists(), reason="the specifications are not at ../shared")
def test_no_specified_item_is_left_out():
    assert ids_in(ROOT / "specs") == ids_in(SHARED / "reference" / "spec")
