"""Where long work reports how far it has come."""

from collections.abc import Iterator, Sequence
from typing import Protocol, TypeVar

Item = TypeVar("Item")


class Progress(Protocol):
    def stage(self, subject: str, description: str, total: int | None) -> None: ...

    def advance(self, steps: int) -> None: ...


class Unwatched:
    def stage(self, subject: str, description: str, total: int | None) -> None:
        """Nobody is told."""

    def advance(self, steps: int) -> None:
        """Nobody is told."""


def step_through(progress: Progress, subject: str, description: str, items: Sequence[Item]) -> Iterator[Item]:
    progress.stage(subject, description, len(items))
    for item in items:
        yield item
        progress.advance(1)
