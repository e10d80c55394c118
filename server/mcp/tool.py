"""What a tool is, and what it is handed when called."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from inspect import isclass
from typing import Any, get_type_hints

from legal.sources import ALL_LAWS, GuidanceSource
from render.answers import Json, Structured
from research.mirror import Location, Mirror
from server.mcp.arguments import Arguments, Model


class Profile(StrEnum):
    ALL = "all"
    RESEARCH = "research"
    NTA = "nta"
    EGOV = "egov"


@dataclass(frozen=True)
class Need:
    """The data that a tool reads, for telling the user how to load it."""

    label: str  # as in 「改正通達が 1 件も無い」
    load: tuple[str, ...]  # the `houki` arguments that load it


STATUTES = Need("法令", ("crawl", ALL_LAWS.name))


def need_of(source: GuidanceSource) -> Need:
    return Need(source.label, source.load)


@dataclass
class Call:
    tool: str
    arguments: Json  # as sent
    profile: Profile
    mirror: Mirror
    need: Need  # a tool that reads one of several kinds sets it once it knows which

    @property
    def location(self) -> Location:
        return self.mirror.location

    def again(self, **changes: Any) -> Json:
        """The same arguments with some changed, as the example of a next action."""
        return self.arguments | changes


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    need: Need
    model: type[Arguments]
    run: Callable[[Call, Any], Structured | Json | str]  # a string is sent as it is
    output: type[Structured] | None


def tool(
    description: str, need: Need = STATUTES
) -> Callable[[Callable[[Call, Model], Structured | Json | str]], Tool]:
    """Makes `def name(call: Call, args: SomeArguments)` the tool of that name."""

    def declare(run: Callable[[Call, Model], Structured | Json | str]) -> Tool:
        hints = get_type_hints(run)
        answer = hints["return"]
        output = answer if isclass(answer) and issubclass(answer, Structured) else None
        return Tool(run.__name__, description, need, hints["args"], run, output)

    return declare
