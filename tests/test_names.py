"""One class name means one thing across the source, so that a search for it finds one definition."""

import ast
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = ("cli", "crawler", "formats", "legal", "render", "research", "server", "store", "workers")


def test_no_class_name_is_defined_twice():
    places = defaultdict(list)
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ClassDef):
                places[node.name].append(path.relative_to(ROOT).as_posix())
    assert "Mirror" in places
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
