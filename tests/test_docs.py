"""The manual says what the code does."""

import re
from pathlib import Path

from cli.aliases import ACTIONS, OPTIONS
from docs.generate import DOCS, pages

ROOT = Path(__file__).parents[1]


def read(path):
    return path.read_text(encoding="utf-8")


def test_the_generated_parts_are_current():
    stale = [path.name for path, text in pages().items() if read(path) != text]
    assert stale == [], "run `uv run python -m docs.generate`"


def test_every_old_flag_is_documented():
    documented = set(re.findall(r"--[a-z-]+", read(DOCS / "moving.md") + read(DOCS / "command-line.md")))
    assert {*ACTIONS, *OPTIONS} <= documented


def test_every_variable_is_documented():
    sources = (
        path
        for package in ("cli", "crawler", "legal", "render", "server", "store")
        for path in (ROOT / package).rglob("*.py")
    )
    used = {name for path in sources for name in re.findall(r"HOUKI_[A-Z_]+", read(path))}
    assert used == set(re.findall(r"HOUKI_[A-Z_]+", read(DOCS / "command-line.md")))


def test_every_link_leads_somewhere():
    for page in [ROOT / "README.md", *DOCS.glob("*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", read(page)):
            assert (page.parent / target).exists(), (page.name, target)


def test_every_link_to_a_section_finds_its_heading():
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS.glob("*.md")]:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", read(page)):
            headings = re.findall(r"^#+ (.+)", read(page.parent / target if target else page), re.MULTILINE)
            anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
            assert anchor in anchors, (page.name, target, anchor)
