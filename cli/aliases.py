"""The flags of houki-egov-mcp and houki-nta-mcp, as our own commands."""

from collections.abc import Sequence
from typing import NamedTuple

from cli.parser import COMMANDS
from cli.terminal import UsageError

_FIRST_TSUTATSU = "--only=tsutatsu=消費税法基本通達"


class Alias(NamedTuple):
    words: tuple[str, ...]  # `{}` takes the flag's value
    takes: tuple[str, ...] = ()  # the options that may go with it


_LOAD = ("--refresh", "--accept-doubted")
ACTIONS = {
    "--status": Alias(("status",), ("--json", "--check")),
    "--sync": Alias(("crawl",), ("--accept-doubted",)),
    "--bulk-download-incremental": Alias(("crawl",), ("--accept-doubted",)),
    "--bulk-download-by-date": Alias(("crawl", "--day={}")),
    "--bulk-download-everything": Alias(
        ("crawl", "everything"), (*_LOAD, "--bunsho-taxonomy", "--tax-answer-taxonomy", "--qa-topic")
    ),
    "--quickstart": Alias(("crawl", "tsutatsu", _FIRST_TSUTATSU), (*_LOAD, "--tsutatsu")),
    "--bulk-download": Alias(("crawl", "tsutatsu", _FIRST_TSUTATSU), (*_LOAD, "--tsutatsu")),
    "--bulk-download-all": Alias(("crawl", "tsutatsu"), _LOAD),
    "--bulk-download-kaisei": Alias(("crawl", "kaisei"), _LOAD),
    "--bulk-download-jimu-unei": Alias(("crawl", "jimu-unei"), _LOAD),
    "--bulk-download-bunshokaitou": Alias(("crawl", "bunshokaitou"), (*_LOAD, "--bunsho-taxonomy")),
    "--bulk-download-tax-answer": Alias(("crawl", "tax-answer"), (*_LOAD, "--tax-answer-taxonomy")),
    "--bulk-download-qa": Alias(("crawl", "qa"), (*_LOAD, "--qa-topic")),
    "--refresh-stale": Alias(("crawl", "tsutatsu", "--older-than={}"), (*_LOAD, "--apply")),
    "--health-check": Alias(("crawl", "--health-check", "--json"), ("--strict",)),
    "--check-baseline-drift": Alias(
        ("crawl", "tsutatsu", "kaisei", "--health-check", "--json"), ("--strict",)
    ),
}
OPTIONS = {
    "--db-path": "--db-path={}",
    "--tsutatsu": "--only=tsutatsu={}",
    "--bunsho-taxonomy": "--only=bunshokaitou={}",
    "--tax-answer-taxonomy": "--only=tax-answer={}",
    "--qa-topic": "--only=qa={}",
    "--refresh": "--refresh",
    "--accept-doubted": "--accept-doubted",
    "--json": "--json",
    "--check": "--check",
    "--apply": "",
    "--strict": "",  # a health check that finds something always exits 1
}


def translate(argv: Sequence[str]) -> list[str]:
    if any(word in COMMANDS or word in ("-h", "--help", "-v", "--version") for word in argv):
        return list(argv)
    if not any(word.partition("=")[0] in ACTIONS for word in argv):
        return ["serve", *argv]
    given = _flags(argv)
    flag, *others = (name for name in given if name in ACTIONS)
    alias = ACTIONS[flag]
    if foreign := others or [
        name for name in given if name not in (flag, "--db-path", "--json", *alias.takes)
    ]:
        raise UsageError(f"{', '.join(foreign)} cannot be combined with {flag}")
    if flag == "--refresh-stale" and "--apply" not in given:
        raise UsageError("to see what is stale, use `houki status`; to fetch it again, add --apply")
    words = [
        word.format(given[flag])
        for word in alias.words
        if word != _FIRST_TSUTATSU or "--tsutatsu" not in given
    ]
    return words + [OPTIONS[name].format(value) for name, value in given.items() if OPTIONS.get(name)]


def _flags(argv: Sequence[str]) -> dict[str, str]:
    given: dict[str, str] = {}
    words = iter(argv)
    for word in words:
        name, equals, value = word.partition("=")
        if name not in ACTIONS and name not in OPTIONS:
            raise UsageError(f"unrecognized argument: {word} (see `houki --help`)")
        needs_value = "{}" in ("".join(ACTIONS[name].words) if name in ACTIONS else OPTIONS[name])
        if needs_value and not equals:
            value = next(words, "")
        if name in given:
            raise UsageError(f"{name} is given twice")
        if needs_value != bool(value):
            raise UsageError(f"{name} needs a value" if needs_value else f"{name} takes no value")
        given[name] = value
    return given
