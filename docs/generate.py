"""Writes the parts of the manual that come from the code: `uv run python -m docs.generate`."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from cli.parser import COMMANDS, add_command
from render.answers import Json
from server.mcp.arguments import input_schema
from server.mcp.registry import tools_of
from server.mcp.tool import Profile

DOCS = Path(__file__).parent
_GENERATED = re.compile(r"(?<=<!-- generated -->\n).*(?=<!-- end -->)", re.DOTALL)


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _argument_rows(schema: Json, prefix: str = "") -> Iterator[str]:
    for name, field in schema.get("properties", {}).items():
        if name == "cursor":  # the page explains it once
            continue
        facts = [" or ".join(field.get("enum") or [field["type"]])]
        if name in schema.get("required", ()):
            facts.append("required")
        bounds = {
            "minimum": "from",
            "maximum": "to",
            "maxItems": "up to",
            "maxLength": "up to",
            "default": "default",
        }
        facts += [f"{word} {field[key]}".lower() for key, word in bounds.items() if key in field]
        yield _row(f"`{prefix}{name}`", ", ".join(facts), field.get("description", ""))
        yield from _argument_rows(field.get("items", {}), f"{name}[].")


def tool_lines() -> Iterator[str]:
    for name, tool in tools_of(Profile.ALL).items():
        profiles = ", ".join(f"`{profile}`" for profile in Profile if name in tools_of(profile))
        yield from ("", f"### {name}", "", f"{tool.description} Profiles: {profiles}.")
        if rows := list(_argument_rows(input_schema(tool.model))):
            yield from ("", "| Argument | Type | Meaning |", "|---|---|---|", *rows)


def command_lines() -> Iterator[str]:
    for name, summary in COMMANDS.items():
        parser = argparse.ArgumentParser()
        add_command(parser, name)
        yield from ("", f"### houki {name}", "", f"{summary[0].upper()}{summary[1:]}.")
        options = [each for each in parser._actions if each.dest not in ("help", "db_path")]
        yield from ("", "| | |", "|---|---|") if options else ()
        for option in options:
            value = option.metavar or "|".join(option.choices or ())
            yield _row(f"`{' '.join(filter(None, [*option.option_strings, value]))}`", option.help)


def pages() -> dict[Path, str]:
    """Each page as it should read."""
    parts = {DOCS / "tools.md": tool_lines(), DOCS / "command-line.md": command_lines()}
    texts = {path: "\n".join([*lines, "", ""]) for path, lines in parts.items()}
    return {
        path: text.join(_GENERATED.split(path.read_text(encoding="utf-8"))) for path, text in texts.items()
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
