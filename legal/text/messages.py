"""Words for a user, whose dates, commands and technical terms each front end shows in its own way."""

from collections.abc import Iterable, Iterator
from datetime import date
from enum import Enum
from string import Formatter
from typing import NamedTuple, Self


class Jargon(Enum):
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


MessagePart = str | date | Jargon | Command


class Message(str):
    """A string that remembers its parts: `Message("{}の {} の本文が{store} にありません", title, day)`.

    Each `{}` takes a value, and a name stands for that Jargon. `+` and `joined` keep the parts; an f-string loses them.
    """

    parts: tuple[MessagePart, ...]

    def __new__(cls, template: str, *values: object) -> Self:
        parts = tuple(part for part in _filled(template, iter(values)) if part)
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = parts
        return message

    def __getnewargs__(self) -> tuple[str, ...]:  # type: ignore[override]  # for copy and pickle
        return "{}", str(self)

    def __add__(self, other: str) -> "Message":
        return Message("{}{}", self, other)

    def __radd__(self, other: str) -> "Message":
        return Message("{}{}", other, self)


def joined(separator: str, messages: Iterable[str]) -> Message:
    values = [each for message in messages for each in (separator, message)][1:]
    return Message("{}" * len(values), *values)


def _filled(template: str, values: Iterator[object]) -> Iterator[MessagePart]:
    for words, name, spec, _ in Formatter().parse(template):
        yield words
        if name is not None:
            value = Jargon[name.upper()] if name else next(values)
            if isinstance(value, Message):
                yield from value.parts
            else:
                yield value if isinstance(value, date | Jargon | Command) else format(value, spec or "")
