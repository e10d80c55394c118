"""What a tool is, and what it is handed when called."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, get_type_hints

from server.mcp.arguments import Arguments, Model
from server.mcp.errors import Json
from store.location import Location
from store.reader import Reader, open_reader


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


STATUTES = Need("法令", ("crawl", "laws"))


@dataclass
class Call:
    tool: str
    arguments: Json  # as sent
    profile: Profile
    location: Location
    seconds: float
    resources: ExitStack
    need: Need  # a tool that reads one of several kinds sets it once it knows which

    @cached_property
    def store(self) -> Reader:
        """Opened on first use. Raises StoreUnavailable, which the server answers with DOC_NOT_FOUND."""
        return self.resources.enter_context(open_reader(self.location, self.seconds))

    def again(self, **changes: Any) -> Json:
        """The same arguments with some changed, as the example of a next action."""
        return self.arguments | changes


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    need: Need
    model: type[Arguments]
    run: Callable[[Call, Any], Json | str]  # a string is sent as it is; anything else as JSON


def tool(description: str, need: Need = STATUTES) -> Callable[[Callable[[Call, Model], Json | str]], Tool]:
    """Makes `def name(call: Call, args: SomeArguments)` the tool of that name."""

    def declare(run: Callable[[Call, Model], Json | str]) -> Tool:
        return Tool(run.__name__, description, need, get_type_hints(run)["args"], run)

    return declare
