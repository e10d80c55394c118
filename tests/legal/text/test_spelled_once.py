"""The digits, the いろは and the eras are spelled out in legal/text only, so that all readers agree on them."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PACKAGES = ("cli", "crawler", "formats", "legal", "render", "research", "server", "store", "workers")
SPELLED_OUT = re.compile(
    r"""一二三四|二三四五|イロハニ|(?:明治|大正|昭和|平成)\??["', |]{1,4}(?:大正|昭和|平成|令和)"""
)


@pytest.mark.parametrize("package", PACKAGES)
def test_no_other_module_spells_them_out(package):
    modules = [path for path in (ROOT / package).rglob("*.py") if path.parent != ROOT / "legal" / "text"]
    assert modules
    found = {
        str(path.relative_to(ROOT)): match[0]
        for path in modules
        if (match := SPELLED_OUT.search(path.read_text(encoding="utf-8")))
    }
    assert found == {}, "use the fragments in legal/text/patterns.py"
