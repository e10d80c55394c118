"""Words for a user, whose dates, commands and technical terms each front end shows in its own way."""

from collections.abc import Iterable
from datetime import date
from enum import Enum
from typing import NamedTuple, Self


class Term(Enum):
    """A word that the tools and the command line use, and that the pages replace."""

    STORE = "ローカル DB"
    THIS_STORE = "この DB"
    SINCE = "since"
    UNTIL = "until"
    CITE = "cite"

    def __str__(self) -> str:
        return self.value


class Command(NamedTuple):
    line: str

    def __str__(self) -> str:
        return f"`{self.line}`"


MessagePart = str | date | Term | Command


class Message(str):
    """A string that remembers its parts: `Message(title, "は ", day, " に廃止されています")`.

    An f-string or `+` makes a plain string of it, so build a longer one with `Message` or `joined`.
    """

    parts: tuple[MessagePart, ...]

    def __new__(cls, *parts: MessagePart | None) -> Self:
        flat = tuple(each for part in parts if part for each in message_parts(part))
        message = super().__new__(cls, "".join(map(str, flat)))
        message.parts = flat
        return message

    @classmethod
    def joined(cls, separator: str, parts: Iterable[MessagePart]) -> Self:
        return cls(*[each for part in parts for each in (separator, part)][1:])


def message_parts(part: MessagePart) -> tuple[MessagePart, ...]:
    return part.parts if isinstance(part, Message) else (part,)
