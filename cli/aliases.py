"""The flags of houki-egov-mcp and houki-nta-mcp, as our own commands."""

from collections.abc import Sequence

from cli.parser import COMMANDS


def translate(argv: Sequence[str]) -> list[str]:
    if any(word in COMMANDS or word in ("-h", "--help", "-v", "--version") for word in argv):
        return list(argv)
    return ["serve", *argv]
