"""Words for a user, whose dates, commands and technical terms each front end shows in its own way."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from enum import Enum
from string import Formatter
from typing import NamedTuple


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


class SourceName(NamedTuple):
    """A source's name on the command line, as an aside to its label."""

    name: str

    def __str__(self) -> str:
        return f"（{self.name}）"


class IsoDay(NamedTuple):
    """A day or a timestamp as the store keeps it."""

    text: str

    def __str__(self) -> str:
        return self.text


MessagePart = str | date | IsoDay | Jargon | Command | SourceName


class Message(str):
    """A string that remembers its parts. `+` and `joined` keep them; an f-string loses them."""

    parts: tuple[MessagePart, ...]

    def __add__(self, other: str) -> str:
        return worded("{}{}", self, other)

    def __radd__(self, other: str) -> str:
        return worded("{}{}", other, self)


def clipped(words: str, room: int) -> str:
    return words if len(words) <= room else words[:room] + "…"


def some_of(names: Sequence[str], most: int = 5, joint: str = "・") -> str:
    """第1項・第2項など"""
    return joint.join(names[:most]) + ("など" if len(names) > most else "")


def worded(template: str, *values: object) -> str:
    """A Message: `worded("{}の {} の本文が{store} にありません", title, day)`.

    Each `{}` takes a value, and a name stands for that Jargon.
    """
    parts = tuple(part for part in _filled(template, iter(values)) if part)
    message = Message("".join(map(str, parts)))
    message.parts = parts
    return message


def joined(separator: str, messages: Iterable[str]) -> str:
    values = [each for message in messages for each in (separator, message)][1:]
    return worded("{}" * len(values), *values)


def _filled(template: str, values: Iterator[object]) -> Iterator[MessagePart]:
    for words, name, spec, _ in Formatter().parse(template):
        yield words
        if name is not None:
            value = Jargon[name.upper()] if name else next(values)
            if isinstance(value, Message):
                yield from value.parts
            else:
                yield value if isinstance(value, MessagePart) and not spec else format(value, spec or "")
